"""Charges every T-state to a statement, or to waiting for a key.

Statement times and counts are exact. The share of them that the ROM spends searching, and the
moment at which a wait begins, come from looking at the program counter at short intervals.
"""

from collections import Counter, defaultdict

from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import HALT, IFF, ROM_48K, SP, T
from zxmines_tap.machine.keyboard import Site
from zxmines_tap.machine.machine import Ending, Machine
from zxmines_tap.measure.figures import Calls, Figures, Samples, Tally, in_source_terms
from zxmines_tap.measure.report_time import time_of_report
from zxmines_tap.program.sourcemap import SourceMap
from zxmines_tap.rom.places import StoredPlace

_SHORTEST_INTERVAL = 300  # T-states
# The interval grows to this fraction of the time so far, so that a long profile stays quick.
_SAMPLES_PER_ELAPSED = 400
_LONGEST_WAITING_LOOP = 500  # Statements. A longer loop is working, whatever it leaves unchanged.
_A_CALL = 3  # Bytes of the stack.
_NO_STATEMENT = StoredPlace(0, 1)  # What time is charged to before the first statement.


class Recording:
    """It starts as it is made. `figures` are empty until it is stopped."""

    def __init__(self, machine: Machine) -> None:
        machine.set_sampler(self)
        machine.add_observer(self)
        self.figures = Figures()
        self.machine, self._registers = machine, machine.core.registers
        self.began = self._charged_to = self._sampled_at = machine.now
        self.waiting = 0
        # A defaultdict is twice as quick to add to as a Counter.
        self.charges: dict[tuple[Calls, StoredPlace], int] = defaultdict(int)
        self.counts: dict[StoredPlace, int] = defaultdict(int)
        self.calls_made: Counter[StoredPlace] = Counter()
        self.samples: dict[StoredPlace, Samples] = defaultdict(Samples)
        self._calls: Calls = ()
        self._stack = machine.basic.statement_stack
        self._key: tuple[Calls, StoredPlace] = (self._calls, machine.basic.place or _NO_STATEMENT)
        self._is_blocked = False
        self._jitter = 1
        # What has been charged since each site found no key, in case its loop was only waiting.
        self._recent: list[tuple[tuple[Calls, StoredPlace], int]] = []
        self._polls: dict[Site, tuple[int, bytes]] = {}
        self.counts[self._key[1]] += machine.at_statement
        # The clock stops at a report, and starts again if a test then calls a subroutine.
        self._stopped_at = machine.now if machine.ending else None
        self._time_stopped = 0
        self._recent_state, self._state_due = machine.core.state(), 0

    def stop(self, source: SourceMap, name: str) -> None:
        self._restart_clock()
        self._charge()
        self.counts[self._key[1]] -= self.machine.at_statement  # It has yet to begin.
        self.machine.remove_observer(self)
        self.machine.set_sampler(None)
        elapsed = self.machine.now - self.began - self._time_stopped
        tally = Tally(
            elapsed, self.waiting, self.charges, self.counts, self.calls_made, self.samples
        )
        self.figures = in_source_terms(tally, self.machine.core.model.clock, source, name)

    def _charge(self) -> None:
        now = self._registers[T]
        self.charges[self._key] += now - self._charged_to
        if self._polls:
            self._recent.append((self._key, now - self._charged_to))
        self._charged_to = now

    def statement(self, place: StoredPlace) -> None:
        self._charge()
        self.counts[place] += 1
        stack = self._registers[SP]
        if stack != self._stack:
            # GO SUB and RETURN move the stack by one call. CLEAR moves it altogether.
            if stack == self._stack - _A_CALL:
                self._calls += (place,)
                self.calls_made[place] += 1
            else:
                self._calls = self._calls[:-1] if stack == self._stack + _A_CALL else ()
            self._stack = stack
        self._key, self._is_blocked = (self._calls, place), False
        if not self.machine.keyboard.is_quiet:
            self._recent_state = self.machine.core.state()  # Running again would miss a key.

    def interruption(self, ended: bool) -> None:
        machine = self.machine
        self._registers = machine.core.registers
        self._restart_clock()
        if machine.ending is Ending.REPORT:
            self._stopped_at = max(time_of_report(self._recent_state, machine), self._charged_to)
        else:
            self._recent_state = machine.core.state()

    def _restart_clock(self) -> None:
        if self._stopped_at is not None:
            gap, self._stopped_at = self.machine.now - self._stopped_at, None
            self._time_stopped += gap
            self._charged_to += gap
            self._sampled_at = self.machine.now

    def poll(self, site: Site) -> None:
        """If nothing has changed since this site last polled, the time between was waiting."""
        self._charge()
        state = self.machine.basic.fingerprint()
        since, before = self._polls.get(site, (0, b""))
        if before == state:
            for key, time in self._recent[since:]:
                self.charges[key] -= time
                self.waiting += time
        if before == state or len(self._recent) > _LONGEST_WAITING_LOOP:
            self._recent.clear()
            self._polls.clear()
        self._polls[site] = len(self._recent), state

    def sample(self, pc: int, stack: int) -> int:
        now = self._registers[T]
        elapsed, self._sampled_at = now - self._sampled_at, now
        if now >= self._state_due and not self._registers[HALT]:
            frame = self.machine.core.model.frame
            self._recent_state = self.machine.core.state()
            self._state_due = now - now % frame + frame
        wait = self.machine.basic.wait_at(pc, stack)
        # Inside the interrupt, the program is doing whatever it was doing before.
        if wait or self._registers[IFF]:
            self._is_blocked = bool(wait and not wait.pause)
        if self._is_blocked:
            waited = min(elapsed, now - self._charged_to)
            self.waiting += waited
            self._charged_to += waited
        else:
            self._note_activity(self.samples[self._key[1]], pc, stack, elapsed)
        if len(self._recent) > _LONGEST_WAITING_LOOP:
            self._recent.clear()
            self._polls.clear()
        # Uneven intervals, so that they can't fall into step with a loop.
        self._jitter = self._jitter * 75 % 257
        return (
            max(_SHORTEST_INTERVAL, (now - self.began) // _SAMPLES_PER_ELAPSED)
            * (128 + self._jitter)
            >> 8
        )

    def _note_activity(self, samples: Samples, pc: int, stack: int, elapsed: int) -> None:
        core = self.machine.core
        samples.seen += elapsed
        if not core.paging & ROM_48K:
            return
        callers = (core.word(stack), core.word(stack + 2)) if pc in addresses.NEXT_ONE else ()
        if pc in addresses.VARIABLE_SEARCH or addresses.NEXT_ONE_RETURN_VARIABLE in callers:
            samples.variable_search += elapsed
        elif pc in addresses.LINE_SEARCH or addresses.NEXT_ONE_RETURN_LINE in callers:
            samples.line_search += elapsed
