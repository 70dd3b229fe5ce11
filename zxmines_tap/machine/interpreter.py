"""What the ROM's BASIC interpreter is doing, as far as it shows in registers and memory."""

import re
from collections import deque
from typing import NamedTuple

from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import IFF, IM, IXH, IXL, PAGING_LOCKED, PC, ROM_48K, SP, B, Core, I
from zxmines_tap.machine.keyboard import Site
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.compiled import Landmarks, basic_lines, landmarks_before, statement_places
from zxmines_tap.rom.keywords import CODES
from zxmines_tap.rom.places import StoredPlace
from zxmines_tap.rom.skipping import skip_line

_TRAIL_LENGTH = 400
_LONG_PAUSE_FRAMES = 250  # A PAUSE of 5 s or more is taken for a wait for a key.
_IN_128_BASIC = 0x10  # A bit of FLAGS.
NEW_KEY = 0x20  # Another: the interrupt has put a key in LAST_K.
_DEEPEST_STATEMENT = 1024  # Bytes of stack. If SP is further off, machine code has moved it.
_HALT, _CALL = 0x76, 0xCD
_STREAM_READ = re.compile(re.escape(bytes([CODES["INKEY$"]])) + b" *#")
_STRINGS_AND_NUMBERS = re.compile(b'"[^"]*"|\x0e.{5}', re.DOTALL)


class Wait(NamedTuple):
    """Blocked in a PAUSE with so many frames to go, or (None) in INPUT or "scroll?"."""

    pause: int | None

    @property
    def is_for_key(self) -> bool:
        return not self.pause or self.pause >= _LONG_PAUSE_FRAMES


class _Places(dict[int, StoredPlace]):
    """From the three bytes of PPC and SUBPPC. Looking one up is quicker than making it."""

    def __missing__(self, raw: int) -> StoredPlace:
        # As a statement starts, SUBPPC still counts the one before.
        return self.setdefault(raw, StoredPlace(raw & 0xFFFF, (raw >> 16) + 1))


_PLACES = _Places()


class Interpreter:
    def __init__(self, core: Core, like: "Interpreter | None" = None) -> None:
        self._core = core
        is_plus2 = core.model.is_plus2
        self.menu_wait = addresses.MENU_WAIT_PLUS2 if is_plus2 else addresses.MENU_WAIT_128
        self._counters = memoryview(core.ram)[sysvars.PPC : sysvars.PPC + 4].cast("I")
        # The statements that began last, oldest first.
        self.trail: deque[StoredPlace] = like.trail.copy() if like else deque(maxlen=_TRAIL_LENGTH)
        self.statement_stack: int = like.statement_stack if like else 0  # SP as the last began.
        self._reads: int = like._reads if like else 0  # Of the keyboard, in this statement.
        # Of the compiled code, while that is in charge.
        self.runtime: Landmarks | None = like.runtime if like else None
        # The runtime has left the ROM a statement that it had already begun.
        self._has_begun: bool = bool(like and like._has_begun)
        self._compiled_places: dict[int, StoredPlace] = like._compiled_places if like else {}
        self.choose_rom(is_booting=False)

    def choose_rom(self, is_booting: bool) -> None:
        """128 BASIC runs statements in ROM 0, and 48 BASIC in the other."""
        core = self._core
        can_page = core.is_128 and not core.paging & PAGING_LOCKED
        self.is_128_basic = can_page and bool(is_booting or core.ram[sysvars.FLAGS] & _IN_128_BASIC)
        in_rom_0 = addresses.STATEMENT_PLUS2 if core.model.is_plus2 else addresses.STATEMENT_128
        self.statement_address = in_rom_0 if self.is_128_basic else addresses.STATEMENT
        if self.runtime:
            self.statement_address = self.runtime.statement_stop

    @property
    def is_paged_in(self) -> bool:
        return bool(self.runtime) or bool(self._core.paging & ROM_48K) != self.is_128_basic

    @property
    def at_statement(self) -> bool:
        return self._core.registers[PC] == self.statement_address and self.is_paged_in

    @property
    def place(self) -> StoredPlace | None:
        """The statement that began last."""
        return self.trail[-1] if self.trail else None

    @property
    def previous_place(self) -> StoredPlace | None:
        return self.trail[-2] if len(self.trail) > 1 else None

    def since_this_statement(self) -> list[StoredPlace]:
        """The other statements that have run since this one last did."""
        places = list(reversed(self.trail))[1:]
        return places[: places.index(self.trail[-1])] if self.place in places else places

    def begin_statement(self) -> StoredPlace | None:
        """None if it is no statement of the program's, but compiled code coming or going."""
        registers = self._core.registers
        if self.runtime:
            ix = registers[IXH] << 8 | registers[IXL]
            if not self._compiled_places:
                self._compiled_places = statement_places(self._core.ram, self.runtime)
            place = self._compiled_places.get(ix)
            if not place and ix != self.runtime.cold_place:
                self._has_begun = ix == self.runtime.left_again
                self._follow(None)
                return None
            place = place or _PLACES[self._counters[0] & 0xFFFFFF]
        else:
            place = _PLACES[self._counters[0] & 0xFFFFFF]
            if self._has_begun or (not place.line and self._enters_runtime()):
                self._has_begun = False
                return None
        self.trail.append(place)
        self.statement_stack, self._reads = registers[SP], 0
        return place

    def _enters_runtime(self) -> bool:
        core = self._core
        marks = landmarks_before(core.ram, core.word(sysvars.VARS))
        if marks and core.word(sysvars.NXTLIN) == marks.entry_line + marks.entry_size:
            self._follow(marks)
        return bool(self.runtime)

    def _follow(self, marks: Landmarks | None) -> None:
        self.runtime, self._compiled_places = marks, {}
        self.choose_rom(is_booting=False)

    def has_left_statement(self) -> bool:
        """Whether PPC and SUBPPC have moved on, though no new statement was seen to begin."""
        counted = _PLACES[self._counters[0] & 0xFFFFFF]
        return not self.place or counted not in (self.place, self.place.following)

    def forget_trail(self) -> None:
        self.trail.clear()

    def resume(self) -> None:
        """Work out from the system variables where a snapshot was taken."""
        core = self._core
        self.statement_stack = core.word(sysvars.ERR_SP)
        line, statement = core.word(sysvars.PPC), core.ram[sysvars.SUBPPC]
        if 0 < line < sysvars.NO_START_LINE and statement and core.ram[sysvars.ERR_NR] == 0xFF:
            self.trail.append(StoredPlace(line, statement))

    def site_of_read(self) -> Site:
        """Of the INKEY$ or IN that is being worked out."""
        counters, word = self._counters[0], self._core.word
        # Above the error handler's address is the line and statement that RETURN would go to.
        caller = word(self.statement_stack + 2) << 8 | word(self.statement_stack + 3) >> 8
        return Site(counters & 0xFFFF, counters >> 16 & 0xFF, self._reads, caller)

    def count_read(self) -> None:
        self._reads += 1

    def interrupted(self) -> tuple[int, int]:
        """The program's PC and SP, looking past an interrupt that has just been accepted."""
        registers, word = self._core.registers, self._core.word
        pc, stack = registers[PC], registers[SP]
        entry = addresses.INTERRUPT if registers[IM] < 2 else word(registers[I] << 8 | 0xFF)
        return (word(stack), stack + 2) if pc == entry and not registers[IFF] else (pc, stack)

    def wait_at(self, pc: int, stack: int) -> Wait | None:
        """What the program is blocked in, if it is at this address."""
        core = self._core
        if not core.paging & ROM_48K:
            return Wait(None) if pc in self.menu_wait else None
        if pc in (addresses.PAUSE_HALT, addresses.AFTER_PAUSE_HALT):
            return Wait(core.pair(B))
        if pc in addresses.WAIT_KEY_CALLEES:
            callers = core.word(stack), core.word(stack + 2), core.word(stack + 4)
            return Wait(None) if addresses.WAIT_KEY_RETURN in callers else None
        return Wait(None) if pc in addresses.WAIT_KEY else None

    @property
    def is_in_machine_code(self) -> bool:
        """Whether a USR is under way, even if its code has called the ROM."""
        core, (pc, stack) = self._core, self.interrupted()
        if pc >= sysvars.SCREEN and not (core.is_128 and pc in addresses.PAGING_ROUTINES_128):
            return True
        if not core.paging & ROM_48K or (core.is_128 and stack < sysvars.PROGRAM_START):
            return False  # 128 BASIC has a second stack, among its system variables.
        depth = self.statement_stack - stack
        return abs(depth) > _DEEPEST_STATEMENT or self._will_return_to(addresses.USR_RETURN, depth)

    @property
    def was_halted(self) -> bool:
        """Whether the interrupt that has just been accepted found machine code at a HALT."""
        pc = self.interrupted()[0]
        if pc < sysvars.SCREEN or pc == self._core.registers[PC]:
            return False
        before = self._core.read(pc - 3, 3)
        return before[2] == _HALT and before[0] != _CALL  # Not the end of CALL 76xxh.

    @property
    def is_in_editor(self) -> bool:
        """Whether the key that the ROM waits for is for a command, and not for the program."""
        return self._will_return_to(addresses.EDITOR_RETURN, 32)

    def _will_return_to(self, address: int, depth: int) -> bool:
        stack = self._core.read(self._core.registers[SP], max(0, depth) & ~1)
        return address in memoryview(stack).cast("H")

    def line_addresses(self) -> dict[int, int]:
        core = self._core
        at, end = core.word(sysvars.PROG), core.word(sysvars.VARS)
        found: dict[int, int] = {}
        while at + 4 < end and core.ram[at] < 0x40:
            found.setdefault(core.ram[at] << 8 | core.ram[at + 1], at)
            at += 4 + core.word(at + 2)
        return found

    def statement_bytes(self, place: StoredPlace | None) -> bytes:
        """From its keyword to the end of its line. Empty if the program has no such statement."""
        if not place or not (at := self.line_addresses().get(place.line)):
            return b""
        body = self._core.read(at + 4, self._core.word(at + 2))
        starts = [0, *skip_line(body)[0]]
        if not 0 < place.statement <= len(starts):
            return b""
        return body[starts[place.statement - 1] :].lstrip(b" ")

    def may_poll(self) -> bool:
        """False if no byte of the program could be an INKEY$ or an IN."""
        program = self.program()
        return CODES["INKEY$"] in program or CODES["IN"] in program

    def may_read_a_stream(self) -> bool:
        """Whether the program seems to have an INKEY$#n."""
        start, end = self._core.word(sysvars.PROG), self._core.word(sysvars.VARS)
        return bool(_STREAM_READ.search(self._core.ram, start, end))

    def stream_reads_ahead(self) -> int:
        """How many INKEY$#n there are in the statement that is about to start."""
        at = self._core.word(sysvars.CH_ADD)
        rest = self._core.read(at, max(0, self._core.word(sysvars.NXTLIN) - at))
        if not _STREAM_READ.search(rest):
            return 0
        statement = rest[: next(iter(skip_line(rest)[0]), None)]
        return len(_STREAM_READ.findall(_STRINGS_AND_NUMBERS.sub(b"", statement)))

    def program(self) -> bytes:
        core = self._core
        start = core.word(sysvars.PROG)
        return basic_lines(bytes(core.ram[start : core.word(sysvars.VARS)]), start)

    def program_size(self) -> int:
        return len(self.program())

    def fingerprint(self) -> bytes:
        """The variables and the display: what a loop leaves alone if it is only waiting."""
        return self._core.display() + self.variables()

    def variables(self) -> bytes:
        core = self._core
        return bytes(core.ram[core.word(sysvars.VARS) : core.word(sysvars.E_LINE)])

    def calls(self) -> bytes:
        """Where the innermost GO SUB will return to."""
        return self._core.read(self.statement_stack + 2, 3)
