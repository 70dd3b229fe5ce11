"""A compiled program's code, while it runs statements in place of the ROM's loop.

It doesn't keep PPC, SUBPPC, CH_ADD or NXTLIN up. IX names the statement that is running, unless it
holds `cold_place`: the ROM is then doing one statement for it, and those variables are right.
"""

from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import IXH, PC, SP, Core, T
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.compiled import CALL, Landmarks, landmarks_before, statement_places
from zxmines_tap.rom.places import StoredPlace

_RAMTOP = 23730
_SAVED_IX_WORDS = 8  # How far up the stack to look.
_LONGEST_START_FRAMES = 150  # To move the code up and sum the longest program takes about 70.
DEEPEST_STATEMENT = 1024  # Bytes of stack. If SP is further off, machine code has moved it.


class CompiledCode:
    """It never changes, so the copies of a machine share it."""

    def __init__(self, core: Core, marks: Landmarks) -> None:
        """The code must be where it runs."""
        self.marks = marks
        self.code = range(marks.line_table, marks.image_end)
        self.places = statement_places(core.ram, marks)  # By IX.
        call = bytes([CALL]) + marks.on_rom.to_bytes(2, "little")
        # For each statement that is passed to the ROM, the addresses of its line and its text.
        self.passed_on = {
            at: (core.word(at + 3), core.word(at + 5))
            for at in self.places
            if core.ram.startswith(call, at)
        }
        # The statements that are all Z80 code.
        self.native = {place for at, place in self.places.items() if at not in self.passed_on}

    def is_in_memory(self, core: Core) -> bool:
        return landmarks_before(core.ram, core.word(sysvars.VARS)) == self.marks

    def was_bypassed(self, core: Core) -> bool:
        """Whether the ROM's loop is running again, as after machine code has jumped into it."""
        return _is_rom_in_statement(core) and not self.is_under_way(core)

    def is_under_way(self, core: Core) -> bool:
        """Whether the Z80 is in this code, or in something that it has called."""
        registers, bottom = core.registers, core.word(sysvars.ERR_SP)
        top = registers[SP] if 0 <= bottom - registers[SP] < DEEPEST_STATEMENT else bottom - 2
        # INPUT points ERR_SP at a handler of its own, so the statement's frame may go on past it.
        for at in range(top, min(bottom + DEEPEST_STATEMENT, core.word(_RAMTOP)), 2):
            if core.word(at) in self.code:
                return True
            if at >= bottom and core.word(at) in addresses.ERROR_HANDLERS:
                break
        return registers[PC] in self.code

    def is_in_compiled_statement(self, core: Core) -> bool:
        return core.pair(IXH) in self.places

    def saved_place(self, core: Core) -> StoredPlace | None:
        """The statement that is on the stack, while a routine such as BEEPER is using IX."""
        if core.pair(IXH) == self.marks.cold_place or self.is_in_compiled_statement(core):
            return None
        stack = range(core.registers[SP], core.word(sysvars.ERR_SP), 2)[:_SAVED_IX_WORDS]
        return next(filter(None, (self.places.get(core.word(at)) for at in stack)), None)


def about_to_start(core: Core, marks: Landmarks) -> CompiledCode | None:
    """From the entry line. None if the code declines, as it does once the program is edited.

    The simulator can stop at the ROM's next statement or at the code's, but not at both. So a copy
    goes ahead. If the entry line comes to its end, the ROM gives that away by looking for BREAK.
    """
    copy, readers = Core(core.state()), set()

    def read_port(registers: list[int], port: int) -> int:
        readers.add(registers[PC])
        return 0xFF

    copy.connect(read_port, lambda *_: None)
    for _ in range(_LONGEST_START_FRAMES):
        limit = copy.registers[T] + copy.model.frame
        copy.trace(None, marks.statement_stop, 0, limit, False, None, None, None, None, None)
        if readers - {addresses.KEY_SCAN_IN}:
            break
        if copy.registers[PC] == marks.statement_stop:
            return CompiledCode(copy, marks)
    return None


def in_snapshot(core: Core) -> CompiledCode | None:
    """The code that is in charge of a machine whose past is not known."""
    end = core.word(sysvars.VARS)
    if not (marks := landmarks_before(core.ram, end)):
        return None
    if not core.word(sysvars.PPC) and _is_rom_in_statement(core):
        return about_to_start(core, marks)
    if end != marks.image_end or _is_rom_in_statement(core):
        return None
    runtime = CompiledCode(core, marks)
    return runtime if runtime.is_under_way(core) else None


def _is_rom_in_statement(core: Core) -> bool:
    return core.word(core.word(sysvars.ERR_SP) - 2 & 0xFFFF) in addresses.STATEMENT_RETURNS
