"""Moving the interpreter by hand, to call a subroutine from a test."""

from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import ALT_H, HALT, IFF, IYH, PC, ROM_48K, SP
from zxmines_tap.machine.machine import Machine
from zxmines_tap.rom import sysvars

_ERROR_HANDLER = 0x1303
_ERROR_HANDLER_128 = 0x5B1D
_TARGET_128 = 0x5B8B  # Where the 128K's error handler goes once it has paged in ROM 0.
_REPORT_128 = 0x0321


def line_addresses(machine: Machine) -> dict[int, int]:
    word = machine.core.word
    at, end = word(sysvars.PROG), word(sysvars.VARS)
    found: dict[int, int] = {}
    while at + 4 < end and machine.ram[at] < 0x40:
        found.setdefault(machine.ram[at] << 8 | machine.ram[at + 1], at)
        at += 4 + word(at + 2)
    return found


def call(machine: Machine, address: int, statement: int) -> int:
    """Begin a GO SUB to a statement of the line at `address`.

    The subroutine returns to the start of the statement that was about to run, or was waiting.
    The result is the value that SP has at that moment.
    """
    back = machine.place or (0, 1)
    if machine.ending or not machine.at_statement:
        _abandon_statement(machine)
    if back[0] not in line_addresses(machine):
        back = 0, 0
    core, stack = machine.core, machine.registers[SP]
    frame = core.read(stack, 2) + back[0].to_bytes(2, "little") + bytes([back[1]])
    core.write(stack - 3, frame)
    machine.registers[SP] = machine.statement_stack = stack - 3
    core.set_word(sysvars.ERR_SP, stack - 3)
    line = machine.ram[address] << 8 | machine.ram[address + 1]
    core.set_word(sysvars.PPC, line)
    core.set_word(sysvars.NXTLIN, address + 4 + core.word(address + 2))
    core.set_word(sysvars.CH_ADD, _statement_address(machine, address + 4, statement))
    machine.ram[sysvars.SUBPPC], machine.ram[sysvars.NSPPC] = statement - 1, 0xFF
    machine.typist.forget()
    for observer in machine.observers:
        observer.interruption(False)
    machine.enter_statement()
    return stack


def _statement_address(machine: Machine, at: int, statement: int) -> int:
    in_string = False
    while statement > 1:
        code = machine.ram[at]
        in_string ^= code == 0x22
        statement -= code in (0x3A, 0xCB) and not in_string
        at += 6 if code == 0x0E and not in_string else 1
    return at


def _abandon_statement(machine: Machine) -> None:
    """Leave a PAUSE, an INPUT or the editor, and stand where a statement starts."""
    stack, in_128_basic = machine.statement_stack, machine.statement_address != addresses.STATEMENT
    if in_128_basic:
        paging = machine.core.paging & ~ROM_48K & ~7
        machine.ram[sysvars.BANKM] = paging
        machine.restore(machine.core.state()._replace(paging=paging))
        machine.core.set_word(_TARGET_128, _REPORT_128)
    core, registers, ram = machine.core, machine.registers, machine.ram
    core.set_word(stack, _ERROR_HANDLER_128 if in_128_basic else _ERROR_HANDLER)
    core.set_pair(IYH, sysvars.ERR_NR)
    core.set_pair(ALT_H, addresses.CALCULATOR_RETURN)
    registers[SP], registers[PC] = stack, machine.statement_address
    registers[IFF], registers[HALT] = 1, 0
    ram[sysvars.ERR_NR], ram[sysvars.FLAGX] = 0xFF, 0
    ram[sysvars.FLAGS] |= 0x80  # Running, not checking syntax.
    core.set_word(sysvars.DEFADD, 0)
    machine.ending, machine.wait = "", None
