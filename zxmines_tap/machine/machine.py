"""The one run loop.

The ROM is never patched. The simulator stops at the start of every statement and every frame,
and all else is learnt from where the frame's interrupt finds the program, or from port traffic.
"""

import copy
import weakref
from collections import deque
from collections.abc import Callable
from typing import Protocol

from zxmines_tap.machine import addresses, ports
from zxmines_tap.machine.core import (
    HALT,
    IFF,
    IM,
    PAGING_LOCKED,
    PC,
    ROM_48K,
    SP,
    B,
    Core,
    I,
    State,
    T,
    roms,
)
from zxmines_tap.machine.deck import Deck
from zxmines_tap.machine.outputs import Outputs
from zxmines_tap.machine.typist import Site, Typist, Wait
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.keywords import CODES
from zxmines_tap.rom.reports import Report, report_code
from zxmines_tap.screen.cells import Screen
from zxmines_tap.screen.text import Reader, reader_for

Condition = Callable[[], object]

DIRECT_COMMAND = 0xFFFE  # The line number of a command that was typed, such as LOAD "".
_CH_ADD = sysvars.CH_ADD
_TELLING = addresses.TELLING
_RANDOMIZE = CODES["RANDOMIZE"]


def unpack_place(place: int) -> tuple[int, int]:
    """A line and statement from PPC and SUBPPC, as they stand when a statement starts."""
    return place & 0xFFFF, (place >> 16) + 1


class Observer(Protocol):
    def statement(self, place: int) -> None:
        """A statement is about to start."""

    def interruption(self, ended: bool) -> None:
        """The program has ended (with OK, if `ended`), or the harness has moved it elsewhere."""


class Sampler(Protocol):
    def sample(self, pc: int, stack: int) -> int:
        """Note where the program is, and say in how many T-states to look again."""

    def poll(self, site: Site) -> None:
        """The program has looked for a key and found none."""


class Machine:
    def __init__(self, state: State) -> None:
        self.deck, self.outputs, self.typist = Deck(), Outputs(), Typist()
        self.border = 7
        self.held = 0
        self.fixed_seed = False
        self.trail: deque[int] = deque(maxlen=400)
        self.observers: list[Observer] = []
        self.sampler: Sampler | None = None
        self.wait: Wait | None = None  # What the program was blocked in when the frame began.
        self.report: Report | None = None
        self.ending = ""  # Why it runs no more: "report", "reset", "tape" or "hang".
        self.is_booting = False
        self.statement_stack = 0  # SP when the last statement began.
        self.reads = 0  # Of the keyboard, in this statement.
        self.scans: dict[int, int] = {}  # The keys down for each caller of KEY-SCAN.
        self._detour: int | None = None
        self.rom_font = roms(state.model)[-1][addresses.FONT :]
        self.restore(state)

    def restore(self, state: State) -> None:
        # Weak, so that a dropped machine frees its memory without waiting for the collector.
        core = self.core = Core(state, ports.connect(weakref.ref(self)))
        self.registers, self.ram = core.registers, core.ram
        # PPC and SUBPPC, read in one step.
        self.position = memoryview(core.ram)[sysvars.PPC : sysvars.PPC + 4].cast("I")
        self._next_frame = (self.now // core.model.frame + 1) * core.model.frame
        self._choose_interpreter()

    def clone(self) -> "Machine":
        """An independent copy, with no observers. It may be taken in the middle of a port read."""
        other = copy.copy(self)
        other.deck, other.outputs = self.deck.copy(), self.outputs.copy()
        other.typist, other.trail = self.typist.copy(), self.trail.copy()
        other.observers, other.sampler, other.scans = [], None, dict(self.scans)
        other.restore(self.core.state())
        other._next_frame = self._next_frame
        return other

    @property
    def now(self) -> int:
        return self.registers[T]

    @property
    def frames(self) -> int:
        return self.registers[T] // self.core.model.frame

    @property
    def at_statement(self) -> bool:
        return self.registers[PC] == self.statement_address and self._rom_is_right()

    @property
    def place(self) -> tuple[int, int] | None:
        """The statement that began last."""
        return unpack_place(self.trail[-1]) if self.trail else None

    def reader(self) -> Reader:
        core, rom_font = self.core, self.rom_font
        font = core.read(core.word(sysvars.CHARS) + 256 & 0xFFFF, 768)
        return reader_for(font, core.read(core.word(sysvars.UDG), 168), rom_font)

    def screen(self) -> Screen:
        return Screen(self.core.display(), self.border, self.reader())

    def run(
        self,
        deadline: int,
        at_statement: Condition | None = None,
        at_frame: Condition | None = None,
    ) -> bool:
        """Run until a condition holds (True), or until the deadline or the program's end."""
        registers, trace, ram = self.registers, self.core.trace, self.ram
        place, remember, observers = self.position, self.trail.append, self.observers
        is_128, seeded = self.core.is_128, self.fixed_seed
        while not self.ending and registers[T] < deadline:
            limit = min(deadline, self._next_frame)
            if self.sampler:
                limit = min(limit, registers[T] + self.sampler.sample(*self.interrupted()))
            address = self.statement_address
            while registers[T] < limit:
                stop = self._detour or address
                trace(None, stop, 0, limit, True, None, None, None, None, None)
                if registers[PC] != stop:
                    break
                if stop != address:
                    self._keep_seed()
                    continue
                if is_128 and not self._rom_is_right():
                    continue
                remember(here := place[0] & 0xFFFFFF)
                self.statement_stack, self.reads, self.wait = registers[SP], 0, None
                for observer in observers:
                    observer.statement(here)
                if seeded and ram[ram[_CH_ADD] | ram[_CH_ADD + 1] << 8] in (_RANDOMIZE, 0x20):
                    self.watch_randomize()
                if at_statement and at_statement():
                    return True
            if registers[T] >= self._next_frame:
                self._begin_frame()
                if at_frame and at_frame():
                    return True
        return False

    def run_frames(
        self, count: int, at_statement: Condition | None = None, at_frame: Condition | None = None
    ) -> bool:
        return self.run((self.frames + count) * self.core.model.frame, at_statement, at_frame)

    def enter_statement(self) -> None:
        """What `run` does at each statement, for one that was not reached by running."""
        self.trail.append(here := self.position[0] & 0xFFFFFF)
        self.reads, self._detour = 0, None
        for observer in self.observers:
            observer.statement(here)
        if self.fixed_seed:
            self.watch_randomize()

    def watch_randomize(self) -> None:
        text = self.core.read(self.core.word(sysvars.CH_ADD), 16).replace(b" ", b"")
        if text[:1] == bytes([_RANDOMIZE]):
            self._detour = addresses.RANDOMIZE_HAS_OPERAND

    def _keep_seed(self) -> None:
        """RANDOMIZE 0 would take its seed from the clock; make it leave the seed as it is."""
        core = self.core
        if core.paging & ROM_48K:
            self._detour = None
            if core.pair(B) == 0:
                core.set_pair(B, core.word(sysvars.SEED))
                self.registers[PC] = addresses.RANDOMIZE_STORES_SEED

    def _choose_interpreter(self) -> None:
        core = self.core
        in_128 = core.is_128 and not core.paging & PAGING_LOCKED
        self._in_128_basic = in_128 and bool(self.is_booting or self.ram[sysvars.FLAGS] & 0x10)
        self.statement_address = (
            addresses.STATEMENT_128 if self._in_128_basic else addresses.STATEMENT
        )

    def _rom_is_right(self) -> bool:
        return bool(self.core.paging & ROM_48K) != self._in_128_basic

    def interrupted(self) -> tuple[int, int]:
        """The program's PC and SP, looking past an interrupt that has just been accepted."""
        registers, word = self.registers, self.core.word
        pc, stack = registers[PC], registers[SP]
        entry = addresses.INTERRUPT if registers[IM] < 2 else word(registers[I] << 8 | 0xFF)
        return (word(stack), stack + 2) if pc == entry and not registers[IFF] else (pc, stack)

    def _begin_frame(self) -> None:
        core, registers = self.core, self.registers
        frame = core.model.frame
        self._next_frame = (registers[T] // frame + 1) * frame
        pc, stack = self.interrupted()
        self.wait = self.wait_at(pc, stack) if pc in _TELLING else None
        if core.is_128:
            self._choose_interpreter()
        if self._detour and (self.position[0] & 0xFFFFFF) - self.trail[-1] not in (0, 1 << 16):
            self._detour = None  # A RANDOMIZE USR has gone back to BASIC by a way of its own.
        if pc in _TELLING or registers[HALT] or self.deck.ran_out:
            self._look_for_ending(pc)
        if self.typist.is_busy:
            self.typist.frame(self)

    def _look_for_ending(self, pc: int) -> None:
        in_48k_rom = self.core.paging & ROM_48K
        if pc == (addresses.AFTER_REPORT_HALT if in_48k_rom else addresses.AFTER_REPORT_HALT_128):
            self._end("report")
        elif pc in (addresses.MEMORY_TEST if in_48k_rom else addresses.MEMORY_TEST_128):
            self._end("reset")
        elif pc in addresses.MENU_WAIT_128 and not in_48k_rom and self.trail:
            self._end("reset")  # The 128K's NEW is too quick to be caught in the act.
        elif self.registers[HALT] and not self.registers[IFF]:
            self._end("hang")
        elif self.deck.ran_out:
            self._end("tape")

    def wait_at(self, pc: int, stack: int) -> Wait | None:
        """What the program is blocked in, if it is at this place."""
        if not self.core.paging & ROM_48K:
            return Wait(None) if pc in addresses.MENU_WAIT_128 else None
        if pc in (addresses.PAUSE_HALT, addresses.AFTER_PAUSE_HALT):
            return Wait(self.core.pair(B))
        word = self.core.word
        if pc in addresses.WAIT_KEY or (
            pc in addresses.WAIT_KEY_CALLEES
            and addresses.WAIT_KEY_RETURN in (word(stack), word(stack + 2), word(stack + 4))
        ):
            return Wait(None)
        return None

    def _end(self, why: str) -> None:
        if self.is_booting:
            return
        self.ending, self._detour = why, None
        if why == "report":
            line = self.core.word(sysvars.PPC)
            code = report_code(self.ram[sysvars.ERR_NR])
            self.report = Report(code, line if line < 0x8000 else 0, self.ram[sysvars.SUBPPC])
        for observer in self.observers:
            observer.interruption(
                why == "report" and self.report is not None and self.report.code == "0"
            )

    def show_report(self) -> None:
        """Let the ROM print the report that has just ended the program."""
        observers, sampler = self.observers, self.sampler
        self.ending, self.observers, self.sampler, self.typist = "", [], None, Typist()
        held, self.held = self.held, 0
        self.run_frames(25, at_frame=lambda: self.wait)
        self.ending, self.observers, self.sampler, self.held = "report", observers, sampler, held
