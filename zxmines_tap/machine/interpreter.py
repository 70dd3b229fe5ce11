"""What BASIC is doing, on the ROM or in compiled code, as far as registers and memory show it."""

from collections import deque
from typing import NamedTuple

from zxmines_tap.machine import addresses, program_text
from zxmines_tap.machine.core import IFF, IM, IXH, IXL, PAGING_LOCKED, PC, ROM_48K, SP, B, Core, I
from zxmines_tap.machine.keyboard import Site
from zxmines_tap.machine.runtime import DEEPEST_STATEMENT, CompiledCode, about_to_start, in_snapshot
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.compiled import entry_line_in, landmarks_before
from zxmines_tap.rom.places import DIRECT_COMMAND, StoredPlace

_TRAIL_LENGTH = 400
_LONG_PAUSE_FRAMES = 250  # A PAUSE of 5 s or more is taken for a wait for a key.
_IN_128_BASIC = 0x10  # A bit of FLAGS.
NEW_KEY = 0x20  # Another: the interrupt has put a key in LAST_K.
_HALT, _CALL = 0x76, 0xCD
_ANY_LINE = 0xFFFF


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
        self.runtime: CompiledCode | None = like.runtime if like else None  # While it is in charge.
        self.compiled_statements: int = like.compiled_statements if like else 0  # Begun so far.
        # The ROM's next statement is looked at closely if its line is no higher than this. The
        # entry line is 0.
        self._doubtful_lines: int = like._doubtful_lines if like else 0
        # The runtime has left the ROM a statement that it had already begun.
        self._has_begun: bool = bool(like and like._has_begun)
        self.choose_rom(is_booting=False)

    def choose_rom(self, is_booting: bool) -> None:
        """128 BASIC runs statements in ROM 0, and 48 BASIC in the other."""
        core = self._core
        can_page = core.is_128 and not core.paging & PAGING_LOCKED
        self.is_128_basic = can_page and bool(is_booting or core.ram[sysvars.FLAGS] & _IN_128_BASIC)
        in_rom_0 = addresses.STATEMENT_PLUS2 if core.model.is_plus2 else addresses.STATEMENT_128
        self.statement_address = in_rom_0 if self.is_128_basic else addresses.STATEMENT
        if self.runtime:
            self.statement_address = self.runtime.marks.statement_stop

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

    @property
    def upcoming(self) -> StoredPlace:
        """The statement that is about to start, when `at_statement`."""
        return self._compiled_place() or _PLACES[self._counters[0] & 0xFFFFFF]

    def _compiled_place(self) -> StoredPlace | None:
        return self.runtime.places.get(self._core.pair(IXH)) if self.runtime else None

    def begin_statement(self) -> StoredPlace | None:
        """None if it is no statement of the program's, but compiled code coming or going."""
        registers = self._core.registers
        if runtime := self.runtime:
            ix = registers[IXH] << 8 | registers[IXL]
            place = runtime.places.get(ix) or self._without_code(runtime, ix)
            if not place:
                return None
            self.compiled_statements += 1
        else:
            place = _PLACES[self._counters[0] & 0xFFFFFF]
            if place.line <= self._doubtful_lines and self._is_hidden():
                return None
        self.trail.append(place)
        self.statement_stack, self._reads = registers[SP], 0
        return place

    def _without_code(self, runtime: CompiledCode, ix: int) -> StoredPlace | None:
        marks = runtime.marks
        if ix == marks.cold_place:
            return _PLACES[self._counters[0] & 0xFFFFFF]
        if ix in (marks.left_again, marks.left_after):
            self._follow(None)
            if ix == marks.left_again:
                self._has_begun, self._doubtful_lines = True, _ANY_LINE
        return None

    def _is_hidden(self) -> bool:
        """Whether the ROM is starting a statement that the plain program would not, just here."""
        core, has_begun, is_just_loaded = self._core, self._has_begun, self._doubtful_lines
        self._has_begun, self._doubtful_lines = False, 0
        start, end = core.word(sysvars.PROG), core.word(sysvars.VARS)
        if has_begun or not (marks := landmarks_before(core.ram, end)):
            return has_begun
        if not (entry := entry_line_in(bytes(core.ram[start:end]), start)):
            return False
        at = core.word(sysvars.CH_ADD) - start
        if at in entry:
            self._follow(about_to_start(core, marks))
            return True
        # These REMs are only the way to the entry line, which then jumps to the start line.
        if is_just_loaded and 0 <= at < entry.start and marks.has_start_line:
            self._doubtful_lines = _ANY_LINE
            return True
        return False

    def _follow(self, runtime: CompiledCode | None) -> None:
        self.runtime, self._doubtful_lines = runtime, 0
        self.choose_rom(is_booting=False)

    def note_load(self) -> None:
        """The ROM is loading a block, which may be a compiled program."""
        if not self.runtime:
            self._doubtful_lines = _ANY_LINE

    def check_runtime(self) -> None:
        """Go back to the ROM's statements if the runtime has lost charge without being seen to."""
        core, runtime = self._core, self.runtime
        # The ROM's loop also runs the entry line, before the runtime has begun.
        if runtime and core.word(sysvars.PPC) and runtime.was_bypassed(core):
            self._follow(None)

    def check_runtime_is_there(self) -> None:
        """After a stop inside a statement. On the way to that, it may have left unseen."""
        if self.runtime and not self.runtime.is_in_memory(self._core):
            self._follow(None)

    def has_left_statement(self) -> bool:
        """Whether the program has moved on, though no new statement was seen to begin."""
        if compiled := self._compiled_place():
            return compiled != self.place
        pc = self.interrupted()[0]
        if self.runtime and (pc in self.runtime.code or pc in addresses.LINE_SEARCH):
            return False  # It may be half way through setting PPC and SUBPPC.
        counted = _PLACES[self._counters[0] & 0xFFFFFF]
        return not self.place or counted not in (self.place, self.place.following)

    def text_ahead(self) -> bytes:
        """The rest of the line, as a statement starts. Empty if the ROM is not going to read it."""
        core, runtime = self._core, self.runtime
        at, end = core.word(sysvars.CH_ADD), core.word(sysvars.NXTLIN)
        if runtime and (ix := core.pair(IXH)) in runtime.places:
            if ix not in runtime.passed_on:
                return b""
            line, at = runtime.passed_on[ix]
            end = line + 4 + core.word(line + 2)
        elif self._counters[0] & 0xFFFF == DIRECT_COMMAND:
            end = core.word(sysvars.WORKSP)
        return core.read(at, max(0, end - at))

    def forget_trail(self) -> None:
        self.trail.clear()

    def resume(self) -> None:
        """Work out where a snapshot was taken."""
        core = self._core
        self._follow(None if self.is_in_editor else in_snapshot(core))
        self.statement_stack = core.word(sysvars.ERR_SP)
        line, statement = (self.runtime and self.runtime.saved_place(core)) or self._running()
        if 0 < line < sysvars.NO_START_LINE and statement and core.ram[sysvars.ERR_NR] == 0xFF:
            self.trail.append(StoredPlace(line, statement))

    def site_of_read(self) -> Site:
        """Of the INKEY$ or IN that is being worked out."""
        word = self._core.word
        # Above the error handler's address is the line and statement that RETURN would go to.
        caller = word(self.statement_stack + 2) << 8 | word(self.statement_stack + 3) >> 8
        return Site(*self._running(), self._reads, caller)

    def _running(self) -> tuple[int, int]:
        """The line and statement, from the machine alone: a copy may have forgotten its trail."""
        counters = self._counters[0]
        return self._compiled_place() or (counters & 0xFFFF, counters >> 16 & 0xFF)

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

    def is_runtime(self, address: int) -> bool:
        """Compiled code counts as BASIC, and not as the program's own machine code."""
        return bool(self.runtime and address in self.runtime.code)

    @property
    def machine_code_address(self) -> int | None:
        """Where the Z80 is, if that is in the program's own machine code."""
        pc = self.interrupted()[0]
        return pc if pc >= sysvars.PROGRAM_START and not self.is_runtime(pc) else None

    @property
    def is_in_machine_code(self) -> bool:
        """Whether a USR is under way, even if its code has called the ROM."""
        core, (pc, stack) = self._core, self.interrupted()
        if self.is_runtime(pc):
            return False
        if pc >= sysvars.SCREEN and not (core.is_128 and pc in addresses.PAGING_ROUTINES_128):
            return True
        if not core.paging & ROM_48K or (core.is_128 and stack < sysvars.PROGRAM_START):
            return False  # 128 BASIC has a second stack, among its system variables.
        depth = self.statement_stack - stack
        return abs(depth) > DEEPEST_STATEMENT or self._will_return_to(addresses.USR_RETURN, depth)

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

    def program(self) -> bytes:
        return program_text.stored(self._core)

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
