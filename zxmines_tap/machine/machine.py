"""The one run loop.

The ROM is never patched. The simulator stops at the start of every statement and every frame,
and all else is learnt from where the frame's interrupt finds the program, or from port traffic.

Other modules read a machine's attributes, but only its own methods change them.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol

from zxmines_tap.machine import addresses, control, program_text
from zxmines_tap.machine.core import HALT, IFF, PC, ROM_48K, SP, B, Core, State, T
from zxmines_tap.machine.interpreter import Interpreter, Wait
from zxmines_tap.machine.keyboard import Keyboard, PlainKeyboard, Site
from zxmines_tap.machine.ports import Ports
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.keywords import CODES
from zxmines_tap.rom.places import StoredPlace
from zxmines_tap.rom.reports import Report, report_code
from zxmines_tap.screen.cells import Screen

Condition = Callable[[], object]

_CH_ADD = sysvars.CH_ADD
_WAITING_OR_ENDED = addresses.WAITING_OR_ENDED
_RANDOMIZE = CODES["RANDOMIZE"]
_FRAMES_TO_BOOT = 500
_FRAMES_TO_PRINT_REPORT = 25
_FRAMES_BETWEEN_PROGRAM_CHECKS = 50  # A program may LOAD or MERGE another.


class Ending(Enum):
    """Why a machine runs no more."""

    REPORT = auto()
    RESET = auto()
    OUT_OF_TAPE = auto()
    HANG = auto()


class Observer(Protocol):
    def statement(self, place: StoredPlace) -> None:
        """A statement is about to start."""

    def interruption(self, ended: bool) -> None:
        """The program has ended (with OK, if `ended`), or the harness has moved it elsewhere."""


class Sampler(Protocol):
    def sample(self, pc: int, stack: int) -> int:
        """Note where the program is, and say in how many T-states to look again."""

    def poll(self, site: Site) -> None:
        """The program has looked for a key and found none."""


class Machine:
    def __init__(self, state: State, like: "Machine | None" = None) -> None:
        self.core = core = Core(state)
        self.ram = core.ram
        self.basic: Interpreter = Interpreter(core, like.basic if like else None)
        self._ports: Ports = Ports(core, self.basic, like._ports if like else None)
        self.deck, self.outputs = self._ports.deck, self._ports.outputs
        self.wait: Wait | None = like.wait if like else None  # As the frame began.
        self.report: Report | None = like.report if like else None
        self.ending: Ending | None = like.ending if like else None
        self._observers: list[Observer] = []
        self._sampler: Sampler | None = None
        self._is_booting = False
        self._is_seed_fixed: bool = bool(like and like._is_seed_fixed)
        # The simulator has one stop address. This one, if set, comes before the next statement.
        self._detour: int | None = like._detour if like else None
        self._stream_reads: int = like._stream_reads if like else 0  # Left in this statement.
        self._is_reading_stream: bool = bool(like and like._is_reading_stream)
        # Whether the program has an INKEY$#n, which reads no port and so needs a detour.
        self._reads_streams: bool | None = like._reads_streams if like else None
        self._calls: tuple[control.Call, ...] = like._calls if like else ()  # Yet to return.
        # The variables have been changed behind the back of compiled code.
        self._has_new_variables: bool = bool(like and like._has_new_variables)
        self._next_frame: int = like._next_frame if like else (self.frames + 1) * core.model.frame

    def clone(self) -> "Machine":
        """An independent copy, which may be taken in the middle of a port read.

        It has no observers, and a plain keyboard with the same keys held.
        """
        return Machine(self.core.state(), self)

    @property
    def now(self) -> int:
        return self.core.registers[T]

    @property
    def frames(self) -> int:
        return self.core.registers[T] // self.core.model.frame

    @property
    def at_statement(self) -> bool:
        return self.basic.at_statement

    @property
    def keyboard(self) -> Keyboard:
        return self._ports.keyboard

    def screen(self) -> Screen:
        return Screen(self.core.display(), self.outputs.border, self.core.reader())

    def connect_keyboard(self, keyboard: Keyboard) -> None:
        self._ports.connect_keyboard(keyboard)

    def add_observer(self, observer: Observer) -> None:
        self._observers.append(observer)

    def remove_observer(self, observer: Observer) -> None:
        self._observers.remove(observer)

    def set_sampler(self, sampler: Sampler | None) -> None:
        if sampler and self._sampler:
            raise RuntimeError("this Spectrum is already being profiled")
        self._sampler = sampler
        self._ports.report_empty_polls(sampler.poll if sampler else None)

    def fix_seed(self, seed: int) -> None:
        """From now on, a RANDOMIZE that would take its seed from the clock does nothing."""
        self.core.set_word(sysvars.SEED, seed)
        self._is_seed_fixed = True

    def boot(self) -> None:
        """Run from power on until the ROM waits for a key."""
        self._is_booting = True
        has_started = self.run_frames(_FRAMES_TO_BOOT, at_frame=lambda: self.wait)
        self._is_booting = False
        if not has_started:
            raise RuntimeError("the ROM did not start")

    def run(
        self,
        deadline: int,
        at_statement: Condition | None = None,
        at_frame: Condition | None = None,
    ) -> bool:
        """Run until a condition holds (True), or until the deadline or the program's end."""
        registers, trace, ram, basic = self.core.registers, self.core.trace, self.ram, self.basic
        observers, is_128, is_seeded = self._observers, self.core.is_128, self._is_seed_fixed
        if self._is_reading_stream:
            self._read_stream()  # This is a copy, taken during the read.
        while not self.ending and registers[T] < deadline:
            limit = min(deadline, self._next_frame)
            if self._sampler:
                limit = min(limit, registers[T] + self._sampler.sample(*basic.interrupted()))
            address, runtime = basic.statement_address, basic.runtime
            has_chores = self._calls or self._has_new_variables
            begin_statement = self._begin_after_chores if has_chores else basic.begin_statement
            while registers[T] < limit:
                stop = self._detour or address
                trace(None, stop, 0, limit, True, None, None, None, None, None)
                if registers[PC] != stop:
                    break
                if stop != address:
                    self._take_detour()
                    break
                if is_128 and not basic.is_paged_in:
                    continue
                # This is `enter_statement`, written out because it runs so often.
                place, self.wait = begin_statement(), None
                if not place:
                    break  # The next stop may be another.
                for observer in observers:
                    observer.statement(place)
                if is_seeded and (
                    place not in runtime.native
                    if runtime
                    else ram[ram[_CH_ADD] | ram[_CH_ADD + 1] << 8] in (_RANDOMIZE, 0x20)
                ):
                    self._watch_for_randomize()
                if self._reads_streams:
                    self._watch_for_stream_reads()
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
        place, self.wait, self._detour = self._begin_after_chores(), None, None
        if not place:
            return
        for observer in self._observers:
            observer.statement(place)
        if self._is_seed_fixed:
            self._watch_for_randomize()
        self._reads_streams = program_text.may_read_a_stream(self.core)
        if self._reads_streams:
            self._watch_for_stream_reads()

    def _begin_after_chores(self) -> StoredPlace | None:
        core, basic = self.core, self.basic
        if self._has_new_variables and basic.runtime:
            control.forget_variables(core, basic.runtime)
        self._has_new_variables = False
        while self._calls and core.registers[SP] >= self._calls[-1].stack:
            control.finish_call(core, basic, self._calls[-1].back)
            self._calls = self._calls[:-1]
        return basic.begin_statement()

    def note_write(self) -> None:
        """Memory has been changed from outside, and compiled code may have copies of it."""
        if runtime := self.basic.runtime:
            # Anywhere else, the code may be using a copy that it has just checked.
            is_blocked = self.wait and runtime.is_in_compiled_statement(self.core)
            if not self.ending and (self.at_statement or is_blocked):
                control.forget_variables(self.core, runtime)
            else:
                self._has_new_variables = True

    def call(self, place: StoredPlace) -> int:
        """Begin a GO SUB, and give the value that SP will have once it has returned.

        It returns to the start of the statement that was about to run, or was waiting.
        """
        if self.ending or not self.at_statement:
            control.abandon_statement(self.core, self.basic)
        call = control.push_call(self.core, self.basic, place)
        self._calls += (call,)
        self.ending = self.wait = self._detour = None
        self.keyboard.forget()
        for observer in self._observers:
            observer.interruption(False)
        if self.at_statement:  # Compiled code has yet to find the line.
            self.enter_statement()
        return call.stack

    def end_again(self) -> None:
        """After a `call` on a program that had given its report, let it be ended once more."""
        self.ending = Ending.REPORT

    def show_report(self) -> None:
        """Let the ROM print the report that has just ended the program, with nobody watching."""
        observers, sampler, keyboard = self._observers, self._sampler, self.keyboard
        self.ending, self._observers = None, []
        self.set_sampler(None)
        self.connect_keyboard(PlainKeyboard())
        self.run_frames(_FRAMES_TO_PRINT_REPORT, at_frame=lambda: self.wait)
        self.ending, self._observers = Ending.REPORT, observers
        self.set_sampler(sampler)
        self.connect_keyboard(keyboard)
        keyboard.forget()

    def _watch_for_randomize(self) -> None:
        if self.basic.text_ahead().lstrip(b" ")[:1] == bytes([_RANDOMIZE]):
            self._detour = addresses.RANDOMIZE_HAS_OPERAND

    def _watch_for_stream_reads(self) -> None:
        self._stream_reads = program_text.stream_reads_in(self.basic.text_ahead())
        if self._stream_reads and not self._detour:
            self._detour = addresses.STREAM_READ

    def _take_detour(self) -> None:
        if not self.core.paging & ROM_48K:
            return  # The same address in the 128K's other ROM.
        self.basic.check_runtime_is_there()
        if self._detour == addresses.STREAM_READ:
            self._read_stream()
        else:
            self._keep_seed()

    def _read_stream(self) -> None:
        self._is_reading_stream = True
        self._ports.read_stream()
        self._is_reading_stream, self._stream_reads = False, self._stream_reads - 1
        if not self._stream_reads:
            self._detour = None

    def _keep_seed(self) -> None:
        """RANDOMIZE 0 would take its seed from the clock; make it leave the seed as it is."""
        core, self._detour = self.core, None
        if core.pair(B) == 0:
            core.set_pair(B, core.word(sysvars.SEED))
            core.registers[PC] = addresses.RANDOMIZE_STORES_SEED

    def _begin_frame(self) -> None:
        core, basic, registers = self.core, self.basic, self.core.registers
        frame = core.model.frame
        self._next_frame = (registers[T] // frame + 1) * frame
        pc, stack = basic.interrupted()
        self.wait = basic.wait_at(pc, stack) if pc in _WAITING_OR_ENDED else None
        if core.is_128:
            basic.choose_rom(self._is_booting)
        if basic.runtime:
            basic.check_runtime()
        if self._detour and basic.has_left_statement():
            self._detour = None  # The statement never reached it, as when USR jumps back to BASIC.
        if self._reads_streams is None or not self.frames % _FRAMES_BETWEEN_PROGRAM_CHECKS:
            self._reads_streams = program_text.may_read_a_stream(core)
        may_have_ended = pc in _WAITING_OR_ENDED or registers[HALT] or self.deck.ran_out
        if may_have_ended and not self._is_booting and (ending := self._ending_at(pc)):
            self._end(ending)
        if not self._ports.keyboard.is_quiet:
            self.keyboard.begin_frame()

    def _ending_at(self, pc: int) -> Ending | None:
        in_48k_rom, registers = self.core.paging & ROM_48K, self.core.registers
        if pc == (addresses.AFTER_REPORT_HALT if in_48k_rom else addresses.AFTER_REPORT_HALT_128):
            return Ending.REPORT
        if pc in (addresses.MEMORY_TEST if in_48k_rom else addresses.MEMORY_TEST_128):
            return Ending.RESET
        if pc in self.basic.menu_wait and not in_48k_rom and self.basic.trail:
            return Ending.RESET  # The 128K's NEW may be back at its menu within one frame.
        if registers[HALT] and not registers[IFF]:
            return Ending.HANG
        return Ending.OUT_OF_TAPE if self.deck.ran_out else None

    def _end(self, ending: Ending) -> None:
        self.ending, self._detour, is_ok = ending, None, False
        if ending is Ending.REPORT:
            line, code = self.core.word(sysvars.PPC), report_code(self.ram[sysvars.ERR_NR])
            self.report = Report(code, line if line < 0x8000 else 0, self.ram[sysvars.SUBPPC])
            is_ok = code == "0"
        for observer in self._observers:
            observer.interruption(is_ok)
