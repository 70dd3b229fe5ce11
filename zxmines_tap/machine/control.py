"""Moving the interpreter by hand, to call a subroutine from a test."""

from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import ALT_H, HALT, IFF, IYH, PC, ROM_48K, SP, Core
from zxmines_tap.machine.interpreter import Interpreter
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.places import StoredPlace
from zxmines_tap.rom.skipping import skip_line

_ERROR_HANDLER = 0x1303
_ERROR_HANDLER_128 = 0x5B1D
_TARGET_128 = 0x5B8B  # Where the 128K's error handler goes once it has paged in ROM 0.
_REPORT_128 = 0x0321


def _line_addresses(core: Core) -> dict[int, int]:
    at, end = core.word(sysvars.PROG), core.word(sysvars.VARS)
    found: dict[int, int] = {}
    while at + 4 < end and core.ram[at] < 0x40:
        found.setdefault(core.ram[at] << 8 | core.ram[at + 1], at)
        at += 4 + core.word(at + 2)
    return found


def push_call(core: Core, basic: Interpreter, place: StoredPlace) -> int:
    """Do what GO SUB does, from the start of a statement. The result is SP as it was before."""
    lines, back, stack = _line_addresses(core), basic.place, core.registers[SP]
    if not back or back.line not in lines:
        back = StoredPlace(0, 0)
    entry = back.line.to_bytes(2, "little") + bytes([back.statement])
    core.write(stack - 3, core.read(stack, 2) + entry)
    core.registers[SP] = stack - 3
    core.set_word(sysvars.ERR_SP, stack - 3)
    body, length = lines[place.line] + 4, core.word(lines[place.line] + 2)
    starts = [0, *skip_line(core.read(body, length))[0]]
    core.set_word(sysvars.PPC, place.line)
    core.set_word(sysvars.NXTLIN, body + length)
    core.set_word(sysvars.CH_ADD, body + starts[place.statement - 1])
    core.ram[sysvars.SUBPPC], core.ram[sysvars.NSPPC] = place.statement - 1, 0xFF
    return stack


def abandon_statement(core: Core, basic: Interpreter) -> None:
    """Leave a PAUSE, an INPUT or the editor, and stand where a statement starts."""
    stack = basic.statement_stack
    if basic.is_128_basic:
        core.page(core.paging & ~ROM_48K & ~7)
        core.ram[sysvars.BANKM] = core.paging
        core.set_word(_TARGET_128, _REPORT_128)
    registers, ram = core.registers, core.ram
    core.set_word(stack, _ERROR_HANDLER_128 if basic.is_128_basic else _ERROR_HANDLER)
    core.set_pair(IYH, sysvars.ERR_NR)
    core.set_pair(ALT_H, addresses.CALCULATOR_RETURN)
    registers[SP], registers[PC] = stack, basic.statement_address
    registers[IFF], registers[HALT] = 1, 0
    ram[sysvars.ERR_NR], ram[sysvars.FLAGX] = 0xFF, 0
    ram[sysvars.FLAGS] |= 0x80  # Running, not checking syntax.
    core.set_word(sysvars.DEFADD, 0)
