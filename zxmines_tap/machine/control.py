"""Changing the interpreter's state by hand: to call a subroutine, give it a key, and so on."""

from functools import cache
from typing import NamedTuple

from zxmines_tap.machine import addresses, keys, program_text
from zxmines_tap.machine.core import ALT_H, HALT, IFF, IXH, IYH, PC, ROM_48K, SP, Core, T, power_on
from zxmines_tap.machine.interpreter import NEW_KEY, Interpreter
from zxmines_tap.machine.runtime import CompiledCode
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.models import MODELS
from zxmines_tap.rom.places import StoredPlace
from zxmines_tap.rom.skipping import skip_line

_TARGET_128 = 0x5B8B  # Where the 128K's error handler goes once it has paged in ROM 0.
_REPORT_128 = 0x0321
_MODE, _FLAGS2 = 23617, 23658  # With FLAGS, they say which character a key stands for.
_LETTER_MODE = _CAPS_LOCK = 0x08


class Call(NamedTuple):
    stack: int  # What SP will be once it has returned.
    back: StoredPlace


def push_call(core: Core, basic: Interpreter, place: StoredPlace) -> Call:
    """Do what GO SUB does, from the start of a statement.

    The ROM can't RETURN to a statement after THEN. So the stack names the start of the line, and
    `finish_call` goes on from there.
    """
    lines, back, stack = program_text.line_addresses(core), basic.place, core.registers[SP]
    if not back or back.line not in lines:
        back = StoredPlace(0, 0)
    entry = back.line.to_bytes(2, "little") + bytes([min(back.statement, 1)])
    core.write(stack - 3, core.read(stack, 2) + entry)
    core.registers[SP] = stack - 3
    core.set_word(sysvars.ERR_SP, stack - 3)
    if basic.runtime:
        core.set_word(sysvars.NEWPPC, place.line)
        core.ram[sysvars.NSPPC], core.registers[PC] = place.statement, basic.runtime.marks.restart
    else:
        _point_rom_at(core, place)
    return Call(stack, back)


def finish_call(core: Core, basic: Interpreter, back: StoredPlace) -> None:
    """As the first statement starts after the RETURN."""
    if back.statement <= 1 or basic.upcoming != (back.line, 1):
        return
    if (runtime := basic.runtime) and runtime.is_in_compiled_statement(core):
        core.set_pair(IXH, next(at for at, own in runtime.places.items() if own == back))
    else:
        _point_rom_at(core, back)


def _point_rom_at(core: Core, place: StoredPlace) -> None:
    line = program_text.line_addresses(core)[place.line]
    body, length = line + 4, core.word(line + 2)
    starts = [0, *skip_line(core.read(body, length))[0]]
    if place.statement <= len(starts):  # A MERGE may have changed the line.
        core.set_word(sysvars.PPC, place.line)
        core.set_word(sysvars.NXTLIN, body + length)
        core.set_word(sysvars.CH_ADD, body + starts[place.statement - 1])
        core.ram[sysvars.SUBPPC], core.ram[sysvars.NSPPC] = place.statement - 1, 0xFF


def forget_variables(core: Core, runtime: CompiledCode) -> None:
    """Have compiled code drop what it remembers of the variables. It takes no emulated time."""
    registers, before = core.registers, core.registers[:]
    registers[SP] -= 2
    core.set_word(registers[SP], 0)
    registers[PC], registers[HALT] = runtime.marks.forget_all, 0
    core.trace(None, 0, 0, registers[T] + core.model.clock, False, None, None, None, None, None)
    registers[:] = before


def abandon_statement(core: Core, basic: Interpreter) -> None:
    """Leave a PAUSE, an INPUT or the editor, and stand where a statement starts."""
    stack = basic.statement_stack
    if basic.is_128_basic:
        # Compiled code runs with the 48K's ROM in, as any USR does.
        core.page(core.paging & ~ROM_48K & ~7 | (ROM_48K if basic.runtime else 0))
        core.ram[sysvars.BANKM] = core.paging
        core.set_word(_TARGET_128, _REPORT_128)
    registers, ram = core.registers, core.ram
    core.set_word(stack, addresses.ERROR_HANDLERS[basic.is_128_basic])
    core.set_pair(IYH, sysvars.ERR_NR)
    core.set_pair(ALT_H, addresses.CALCULATOR_RETURN)
    registers[SP], registers[PC] = stack, basic.statement_address
    registers[IFF], registers[HALT] = 1, 0
    ram[sysvars.ERR_NR], ram[sysvars.FLAGX] = 0xFF, 0
    ram[sysvars.FLAGS] |= 0x80  # Running, not checking syntax.
    core.set_word(sysvars.DEFADD, 0)


def set_last_key(core: Core, mask: int) -> None:
    """Leave in LAST_K what the interrupt would, had it seen this key as well as INKEY$ did.

    The key is not flagged as new, since the next PAUSE would then take it for a second press.
    """
    if keys.types_a_character(mask):
        ram = core.ram
        mode = ram[_MODE], ram[sysvars.FLAGS] & _LETTER_MODE, ram[_FLAGS2] & _CAPS_LOCK
        if (code := _code_of(mask & keys.KEYBOARD, *mode)) is not None:
            ram[sysvars.LAST_K] = code


@cache
def _code_of(mask: int, mode: int, flags: int, flags2: int) -> int | None:
    """Ask the ROM's keyboard routine, on a machine of its own."""
    core = Core(power_on(MODELS["48k"]))
    core.connect(lambda _, port: keys.port_value(port, mask), lambda *_: None)
    ram = core.ram
    ram[_MODE], ram[sysvars.FLAGS], ram[_FLAGS2] = mode, flags, flags2
    ram[sysvars.KSTATE] = ram[sysvars.KSTATE + 4] = 0xFF
    core.set_pair(IYH, sysvars.ERR_NR)
    core.registers[SP], core.registers[PC] = sysvars.DEFAULT_RAMTOP, addresses.KEYBOARD_ROUTINE
    # The stack is all zeros, so the routine returns to address 0.
    core.trace(None, 0, 0, core.model.frame, False, None, None, None, None, None)
    return ram[sysvars.LAST_K] if ram[sysvars.FLAGS] & NEW_KEY else None


def hold_back_clock(core: Core) -> None:
    """As a frame begins, take from FRAMES the tick that the interrupt is about to add."""
    if core.registers[PC] == addresses.INTERRUPT:
        ticks = int.from_bytes(core.read(addresses.CLOCK, 3), "little")
        core.write(addresses.CLOCK, (ticks - 1 & 0xFFFFFF).to_bytes(3, "little"))
