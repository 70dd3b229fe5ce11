"""Waits, with their deadlines and their failures."""

import copy
from collections.abc import Callable
from typing import NoReturn

from zxmines_tap.harness import failures
from zxmines_tap.harness.errors import BasicError, WaitTimeout
from zxmines_tap.harness.loading import Source, listed
from zxmines_tap.machine.machine import Condition, Machine
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.reports import Report

__tracebackhide__ = True

_ENDINGS = {
    "reset": "the Spectrum was reset, by NEW or by a crash",
    "tape": "the tape ran out while the Spectrum was still loading",
    "hang": "the Spectrum hangs: it halted with interrupts disabled",
}


class Runner:
    def __init__(self, machine: Machine, name: str = "", source: Source | None = None) -> None:
        self.machine = machine
        self.name = name  # Of the file that was loaded.
        self.known_source = source
        self.every_frame: Callable[[], None] | None = None
        self.every_second: Callable[[], None] | None = None

    def fork(self) -> "Runner":
        other = copy.copy(self)
        other.machine, other.every_frame, other.every_second = self.machine.clone(), None, None
        return other

    @property
    def has_own_program(self) -> bool:
        """Whether the program in memory is the one whose source we have."""
        if not self.known_source:
            return False
        core, data = self.machine.core, self.known_source.build.stored.data
        start = core.word(sysvars.PROG)
        # No more is compared, since a program writes to itself whenever it calls an FN.
        return core.word(sysvars.VARS) - start == len(data) and core.read(start, 4) == data[:4]

    def source(self) -> Source:
        if self.known_source and (self.has_own_program or self.machine.ending == "reset"):
            return self.known_source
        core = self.machine.core
        return listed(self.name, bytes(core.ram[core.word(sysvars.PROG) : core.word(sysvars.VARS)]))

    def report(self) -> Report | None:
        """The last report, with the line and statement that it has in the source."""
        report, source = self.machine.report, self.known_source
        if report and source and source.build.stored is not source.build.written:
            origin = source.map.origin(report[1:]) if self.has_own_program else None
            return Report(report.code, origin.line, origin.ordinal) if origin else report
        return report

    def advance(
        self,
        what: str,
        seconds: float,
        at_statement: Condition | None = None,
        at_frame: Condition | None = None,
        tape_is_free: bool = True,
    ) -> bool:
        """Run until a condition holds, the time is up or the program stops. Errors raise."""
        if not 0 <= seconds < float("inf"):
            raise ValueError(f"a time is a number of seconds from 0 up, not {seconds}")
        machine = self.machine
        if machine.ending:
            return False
        if watch := self.every_frame:
            inner = at_frame

            def at_frame() -> object:
                watch()
                return inner and inner()

        clock = machine.core.model.clock
        deadline, is_met = machine.now + round(seconds * clock), False
        while not (is_met or machine.ending) and machine.now < deadline:
            played = machine.deck.played
            is_met = machine.run(min(deadline, machine.now + clock), at_statement, at_frame)
            deadline += machine.deck.played - played if tape_is_free else 0
            if self.every_second:
                self.every_second()
        if machine.ending:
            self._finish(what)
        return is_met or bool(machine.ending and at_frame and at_frame())

    def wait(
        self,
        what: str,
        seconds: float,
        at_statement: Condition | None = None,
        at_frame: Condition | None = None,
    ) -> None:
        if not self.advance(what, seconds, at_statement, at_frame):
            self.give_up(what, seconds)

    def give_up(self, what: str, seconds: float) -> NoReturn:
        machine = self.machine
        if machine.ending:
            cause = _ENDINGS.get(machine.ending) or f"the program stopped with {self.report()}"
        else:
            cause = f"timed out after {seconds:g} emulated seconds, {self._activity()}"
        raise self.failure(WaitTimeout(), cause, what)

    def settle(self, what: str) -> None:
        """Let a statement that is printing finish."""
        machine = self.machine
        if machine.at_statement or machine.wait:
            return
        displays = [machine.core.display()]

        def is_still() -> bool:
            displays.append(machine.core.display())
            return bool(machine.wait) or displays[-3:] == displays[-1:] * 3

        self.advance(what, 2, lambda: True, is_still)

    def failure(self, error: BasicError | WaitTimeout, cause: str, what: str) -> AssertionError:
        error.screen = self.machine.screen()
        headline = f"{cause} (while waiting for {what})" if what else cause
        error.args = (failures.describe(self.machine, self.source(), self.name, headline),)
        return error

    def _finish(self, what: str) -> None:
        machine = self.machine
        if machine.ending == "report":
            machine.show_report()
        error = BasicError()
        error.report = self.report() if machine.ending == "report" else None
        if not error.report or error.report.is_error:
            raise self.failure(error, str(error.report or _ENDINGS[machine.ending]), what)

    def _activity(self) -> str:
        machine = self.machine
        if (machine.wait and machine.wait.is_for_key) or machine.typist.is_polling:
            return "with the program waiting for a key"
        if (pc := machine.interrupted()[0]) >= sysvars.PROGRAM_START:
            return f"with the program in machine code at {pc}"
        return "with the program still running"
