"""The public face of the emulator."""

import copy
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from zxmines_tap import project
from zxmines_tap.diagnostics import InputError
from zxmines_tap.harness import goldens, loading, settings
from zxmines_tap.harness.errors import WaitTimeout
from zxmines_tap.harness.memory import Memory
from zxmines_tap.harness.runner import Runner
from zxmines_tap.harness.variables import NoSuchVariable, Variables
from zxmines_tap.harness.watchers import IdleWatcher, Region, TextWatcher
from zxmines_tap.machine import boot, control, keyboard
from zxmines_tap.machine.core import MODELS, SP
from zxmines_tap.machine.machine import DIRECT_COMMAND, Machine
from zxmines_tap.machine.outputs import Beep
from zxmines_tap.measure.profile import Profile
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.reports import Report
from zxmines_tap.screen.cells import Screen
from zxmines_tap.tape.blocks import files_in
from zxmines_tap.tape.read import MAX_TAPE_BYTES

__tracebackhide__ = True

DEADLINE = 60.0


class SavedFile(NamedTuple):
    name: str
    kind: str  # "program", "numbers", "characters" or "code".
    start: int  # A program's start line, or the address of code.
    data: bytes


class Spectrum:
    """A headless ZX Spectrum. It runs only inside its methods, and times are emulated seconds."""

    def __init__(self, model: str = "48k") -> None:
        if model not in MODELS:
            raise ValueError(f"the model is '48k' or '128k', not {model!r}")
        self._model = model
        self._use(Runner(boot.switched_on(model)))
        self._began = self._machine.now

    def _use(self, runner: Runner) -> None:
        self._runner = runner
        self._machine = runner.machine
        self._vars = Variables(runner)
        self._acted_at = -1  # When a load or a key last returned, with the program yet to respond.

    def load(
        self,
        path: str | os.PathLike[str],
        seed: int | None = None,
        *,
        optimise: bool | None = None,
        within: float = DEADLINE,
    ) -> None:
        """Switch on afresh, load a listing or a tape with LOAD "", and stop at its first statement.

        A snapshot is resumed where it was taken. `seed` fixes RND, even across a bare RANDOMIZE.
        """
        if seed is not None and not 0 <= seed <= 0xFFFF:
            raise ValueError(f"a seed goes from 0 to 65535, not {seed}")
        name = loading.find(path)
        if project.extension(name) in project.SNAPSHOTS:
            self._load_snapshot(name)
        else:
            self._load_tape(
                name, settings.current.optimise if optimise is None else optimise, within
            )
        machine = self._machine
        self._began = self._acted_at = machine.now
        machine.outputs.beeps.clear()  # The 128K's menu has just clicked.
        if seed is not None:
            machine.core.set_word(sysvars.SEED, seed)
            machine.fixed_seed = True
        self._measure_coverage()
        if machine.at_statement:
            machine.trail.clear()
            machine.enter_statement()

    def _load_tape(self, name: str, optimise: bool, within: float) -> None:
        blocks, source, is_source = loading.prepare(name, optimise)
        if source and source.build.listing.options.model == "128k":
            self._model = "128k"
        self._start(Runner(boot.about_to_load(self._model), name, source))
        machine, runner = self._machine, self._runner
        machine.deck.insert(
            loading.started_by_itself(blocks, blocks[-1].data if is_source else None)
        )

        def has_started() -> bool:
            is_program = machine.place is not None and machine.place[0] != DIRECT_COMMAND
            return is_program and machine.deck.position >= (len(blocks) if is_source else 1)

        runner.advance("the tape to load", within, has_started)
        if not machine.at_statement:
            machine.trail.clear()
        # Loading took no time, so the ROM has yet to see the ENTER of LOAD "" go up.
        machine.ram[sysvars.KSTATE] = machine.ram[sysvars.KSTATE + 4] = 0xFF

    def _load_snapshot(self, name: str) -> None:
        from zxmines_tap.machine.snapshots import MAX_SNAPSHOT_BYTES, read_snapshot

        data = project.read_file(name, MAX_SNAPSHOT_BYTES)
        try:
            self._start(Runner(read_snapshot(data, project.extension(name)), name))
        except InputError as fault:
            raise InputError(f"{name}: {fault}") from None
        self._model = self._machine.core.model.name

    def _start(self, runner: Runner) -> None:
        runner.every_frame, runner.every_second = (
            self._runner.every_frame,
            self._runner.every_second,
        )
        self._use(runner)
        self._began = runner.machine.now

    def _measure_coverage(self, continuing: Machine | None = None) -> None:
        coverage, source = settings.current.coverage, self._runner.known_source
        if coverage and source:
            coverage.watch(self._machine, source.path, source.map, continuing)

    def insert_tape(self, path: str | os.PathLike[str]) -> None:
        """Change the tape, for a later LOAD."""
        name = loading.find(path)
        self._machine.deck.insert(
            loading.read_blocks(name, project.read_file(name, MAX_TAPE_BYTES))
        )

    def fork(self) -> "Spectrum":
        """An independent copy, at the same instant."""
        other = copy.copy(self)
        other._use(self._runner.fork())
        other._acted_at = self._acted_at
        other._measure_coverage(self._machine)
        return other

    def save_snapshot(self, path: str | os.PathLike[str]) -> None:
        """Write a .z80 or .szx file."""
        from zxmines_tap.machine.snapshots import snapshot_bytes

        name = os.fspath(path)
        project.write_file(name, snapshot_bytes(self._machine, project.extension(name)))

    @property
    def model(self) -> str:
        return self._model

    @property
    def screen(self) -> Screen:
        return self._machine.screen()

    @property
    def vars(self) -> Variables:
        return self._vars

    @property
    def memory(self) -> Memory:
        return Memory(self._runner)

    @property
    def seconds(self) -> float:
        """Emulated time since the program was loaded."""
        return (self._machine.now - self._began) / self._machine.core.model.clock

    @property
    def report(self) -> Report | None:
        return self._runner.report()

    @property
    def beeps(self) -> list[Beep]:
        began = self._began / self._machine.core.model.clock
        return [beep._replace(at=beep.at - began) for beep in self._machine.outputs.beeps]

    @property
    def printed(self) -> list[str]:
        """The lines that LPRINT, LLIST and COPY have sent to the printer."""
        return self._machine.outputs.printed[:]

    @property
    def saved(self) -> list[SavedFile]:
        kinds = ("program", "numbers", "characters", "code")
        return [
            SavedFile(
                header.name.decode("latin-1").rstrip(),
                kinds[header.kind],
                header.start,
                block[1:-1],
            )
            for header, block in files_in(list(self._machine.deck.saved))
        ]

    def press(self, *keys: str, within: float = DEADLINE) -> None:
        """Have the program read each key exactly once. Returns as soon as it has read the last."""
        machine, typist = self._machine, self._machine.typist
        for key in [stroke for name in keys for stroke in keyboard.strokes(name)]:
            what = f"the program to read the key {key.name!r}"

            def is_read() -> bool:
                return typist.pending is None

            typist.press(machine, key)
            try:
                if not self._runner.advance(what, within, is_read, is_read):
                    self._runner.give_up(f"{what}: nothing read it", within)
            finally:
                typist.press(machine, None)
            if not machine.at_statement:
                self._runner.advance(what, 1, lambda: True, self._has_taken_key)
            self._acted_at = machine.now

    def _has_taken_key(self) -> bool:
        machine = self._machine
        in_machine_code = machine.interrupted()[0] >= sysvars.PROGRAM_START
        return bool(machine.wait or in_machine_code) and not machine.typist.is_delivering(machine)

    def type(self, text: str, *, within: float = DEADLINE) -> None:
        """Press each character in turn; a newline is ENTER."""
        self.press(*text.replace("\r\n", "\n"), within=within)

    @contextmanager
    def hold(self, *keys: str) -> Iterator[None]:
        """Keep keys, or directions of the Kempston joystick, physically down."""
        machine, before = self._machine, self._machine.held
        for mask in [keyboard.mask_of(name) for name in keys]:
            machine.held |= mask
        machine.typist.forget()
        try:
            yield
        finally:
            machine.held = before
            machine.typist.forget()

    def run(self, seconds: float = 0, *, frames: int = 0) -> None:
        """Let time pass, or run until the program stops if that is sooner."""
        model = self._machine.core.model
        self._runner.advance("", seconds + frames * model.frame / model.clock, tape_is_free=False)

    def expect(
        self, text: str | re.Pattern[str], within: float = DEADLINE, *, region: Region | None = None
    ) -> re.Match[str]:
        """Run until the text shows. A region is a row, column, height and width."""
        watcher = TextWatcher(self._machine, text, region)
        if not watcher.is_shown():
            self._runner.wait(str(watcher), within, at_frame=watcher.is_shown)
        first = watcher.match
        self._runner.settle(str(watcher))
        watcher.is_shown()
        match = watcher.match or first
        assert match
        return match

    def expect_gone(
        self, text: str | re.Pattern[str], within: float = DEADLINE, *, region: Region | None = None
    ) -> None:
        """Run until the text does not show."""
        watcher = TextWatcher(self._machine, text, region)
        if watcher.is_shown():
            self._runner.wait(f"{watcher} to go", within, at_frame=lambda: not watcher.is_shown())
            self._runner.settle(f"{watcher} to go")

    def expect_screen(self, name: str, within: float = DEADLINE) -> None:
        """Compare the screen with a golden one. After a load or a key, first run until idle."""
        if self._acted_at == self._machine.now:
            self.run_until_idle(within)
        goldens.check(self._machine, name)

    def run_until_idle(self, within: float = DEADLINE) -> None:
        """Run until the program waits for a key, or stops."""
        if not self._machine.ending:
            watcher = IdleWatcher(self._machine)
            self._runner.wait("it to wait for a key", within, watcher.is_polling, watcher.is_idle)

    def run_until(self, condition: Callable[[], object], within: float = DEADLINE) -> None:
        """Run until the function gives a true value. It is called before every statement."""
        machine = self._machine
        checked = [machine.frames]

        def holds() -> object:
            checked[0] = machine.frames
            try:
                return condition()
            except NoSuchVariable:
                return False  # The program may set it yet.

        def holds_between_statements() -> object:
            return (machine.ending or machine.frames > checked[0] + 1 or machine.wait) and holds()

        if not holds():
            self._runner.wait(_describe(condition), within, holds, holds_between_statements)

    def run_to(self, line: int | str, within: float = DEADLINE) -> None:
        """Run until a line, given by its number or label, is about to start."""
        machine = self._machine
        place = (
            self._place_of(line)
            if self._runner.has_own_program or isinstance(line, str)
            else (line, 1)
        )
        if not (machine.place == place and machine.at_statement and machine.now == self._began):
            self._runner.wait(f"line {line}", within, lambda: machine.place == place)

    def gosub(self, line: int | str, within: float = DEADLINE) -> None:
        """Call a subroutine and run until it returns. The program then stands where it stood."""
        machine, runner, what = self._machine, self._runner, f"the subroutine at {line} to return"
        if machine.ending not in ("", "report"):
            runner.give_up(what, within)
        if not (machine.at_statement or machine.wait or machine.ending):
            runner.advance(what, within, lambda: True, lambda: machine.wait)
        number, statement = self._place_of(line)
        ending = machine.ending
        stack = control.call(machine, control.line_addresses(machine)[number], statement)
        runner.wait(what, within, lambda: machine.registers[SP] >= stack)
        machine.ending = ending

    def _place_of(self, line: int | str) -> tuple[int, int]:
        source = self._runner.source()
        number = (
            line
            if isinstance(line, int)
            else source.build.listing.labels().get("@" + line.lstrip("@"))
        )
        if number is None or all(
            written.number != number for written in source.build.written.lines
        ):
            raise ValueError(f"{self._runner.name or 'the program'} has no line {line}")
        place = source.map.place_of_line(number)
        if not place:
            raise ValueError(
                f"line {line} was optimised away; load with optimise=False to reach it"
            )
        return place

    @contextmanager
    def profile(self) -> Iterator[Profile]:
        """Charge the time that the block runs for to statements, lines and subroutines."""
        profile = Profile(self._machine)
        try:
            yield profile
        finally:
            profile._finish(self._runner.source().map)

    @contextmanager
    def budget(self, seconds: float) -> Iterator[None]:
        """Fail, showing the hottest lines, if the block takes longer than this."""
        with self.profile() as profile:
            yield
        if profile.seconds > seconds:
            cause = f"this took {profile.seconds:.3f} s, which is over its budget of {seconds:g} s"
            error = self._runner.failure(WaitTimeout(), cause, "")
            error.args = (f"{error}\n{profile.table(5)}",)
            raise error


def _describe(condition: Callable[[], object]) -> str:
    import inspect

    try:
        source = " ".join(inspect.getsource(condition).split())
    except (OSError, TypeError):
        source = ""
    if found := re.search(r"lambda: (.*?)(?:, within=.*|\)$)", source):
        return found[1]
    name = getattr(condition, "__name__", "<lambda>")
    return "a condition" if name == "<lambda>" else f"{name}()"
