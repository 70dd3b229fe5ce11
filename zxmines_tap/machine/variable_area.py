"""The variables of a running machine, as the ROM stores them."""

from collections.abc import Iterator
from typing import NamedTuple

from zxmines_tap.machine.core import SP
from zxmines_tap.machine.machine import Machine
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.variables import StoredVariable, read_variables

_SPARE_BYTES = 100  # Left between the workspace and the stack.
_INPUT_UNDER_WAY = 0x20  # A bit of FLAGX.
_STRING_HEAD = 3  # A string's name and length come before its characters.


class Found(NamedTuple):
    variable: StoredVariable
    start: int
    end: int


def variables_of(machine: Machine) -> Iterator[Found]:
    base, end = machine.core.word(sysvars.VARS), machine.core.word(sysvars.E_LINE)
    for variable, start, stop in read_variables(bytes(machine.ram[base:end])):
        yield Found(variable, base + start, base + stop)


def replace(machine: Machine, old: Found | None, data: bytes) -> None:
    """Put `data` in a variable's place or after the last, and move what lies above it."""
    core = machine.core
    end_marker = core.word(sysvars.E_LINE) - 1
    start, end = (old.start, old.end) if old else (end_marker, end_marker)
    growth, top = len(data) - (end - start), core.word(sysvars.STKEND)
    ceiling = machine.basic.statement_stack if machine.ending else core.registers[SP]
    if growth > 0 and top + growth + _SPARE_BYTES > ceiling:
        raise ValueError(f"there is no room in the Spectrum for {growth} more bytes")
    is_destination = core.word(sysvars.DEST) == start + _STRING_HEAD
    if growth and is_destination and machine.ram[sysvars.FLAGX] & _INPUT_UNDER_WAY:
        # An INPUT is about to replace this very string, and remembers how long it is.
        core.set_word(sysvars.STRLEN, len(data) - _STRING_HEAD)
    core.write(start, data + core.read(end, top - end + 1) * bool(growth))
    for pointer in sysvars.POINTERS:
        stays = pointer == sysvars.DEST and is_destination
        if core.word(pointer) >= max(end, start + 1) and not stays:
            core.set_word(pointer, core.word(pointer) + growth & 0xFFFF)
    machine.note_write()
