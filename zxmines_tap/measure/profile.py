"""Charges every T-state to a statement, or to waiting for a key.

Statement times and counts are exact. The share of them that the ROM spends searching, and the
moment at which a wait begins, come from looking at the program counter at short intervals.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import IFF, ROM_48K, SP, T
from zxmines_tap.machine.machine import Machine, unpack_place
from zxmines_tap.machine.typist import Site, fingerprint
from zxmines_tap.program.sourcemap import SourceMap

_SHORTEST_INTERVAL = 300  # T-states
_SAMPLES_PER_ELAPSED = 400
_LONGEST_WAITING_LOOP = 500  # statements

Calls = tuple[int, ...]  # The first statement of each subroutine that has been entered.


class Cost(NamedTuple):
    """Of a line, or of one statement. The searches are part of `seconds`."""

    line: int
    statement: int
    count: int  # type: ignore[assignment]
    seconds: float
    line_search: float
    variable_search: float


class Subroutine(NamedTuple):
    line: int
    calls: int
    own: float
    total: float


class Profile:
    """Filled in when its `with` block ends. Lines are the source's, and times emulated seconds."""

    def __init__(self, machine: Machine) -> None:
        if machine.sampler:
            raise RuntimeError("this Spectrum is already being profiled")
        self.seconds = self.waiting = 0.0
        self.lines: dict[int, Cost] = {}
        self.statements: dict[tuple[int, int], Cost] = {}
        self.subroutines: dict[int, Subroutine] = {}
        self._stacks: dict[tuple[tuple[int, ...], int], float] = {}
        self._recorder = _Recorder(machine)

    def _finish(self, source: SourceMap) -> None:
        recorder, self._source = self._recorder, source
        recorder.stop()
        clock = recorder.machine.core.model.clock
        self.seconds = (recorder.machine.now - recorder.began) / clock
        self.waiting = recorder.waiting / clock

        def written(place: int) -> tuple[int, int]:
            stored = unpack_place(place)
            return (source.origin(stored) or stored)[:2]

        spent: Counter[int] = Counter()
        stacks: Counter[tuple[tuple[int, ...], int]] = Counter()
        for (calls, place), time in recorder.charges.items():
            spent[place] += time
            stacks[tuple(written(call)[0] for call in calls), written(place)[0]] += time
        self._stacks = {key: time / clock for key, time in stacks.items() if time}
        for place in sorted(spent, key=written):
            line, statement = written(place)
            seen = recorder.samples[place]
            shares = (seen[kind] / (sum(seen) or 1) for kind in (1, 2))
            seconds = spent[place] / clock
            cost = Cost(
                line, statement, recorder.counts[place], seconds, *(seconds * s for s in shares)
            )
            self.statements[line, statement] = _sum(self.statements.get((line, statement)), cost)
            # A line's count is that of its first statement.
            first = cost._replace(statement=0, count=cost.count * (statement == 1))
            self.lines[line] = _sum(self.lines.get(line), first)
        for place, calls_made in recorder.calls_made.items():
            line = written(place)[0]
            own = sum(time for (calls, _), time in self._stacks.items() if calls[-1:] == (line,))
            total = sum(time for (calls, _), time in self._stacks.items() if line in calls)
            self.subroutines[line] = Subroutine(line, calls_made, own, total)

    def table(self, rows: int = 20) -> str:
        """The hottest lines beside their source, then the subroutines."""
        from zxmines_tap.measure.profile_reports import table

        return table(self, self._source, rows)

    def __str__(self) -> str:
        return self.table()


def _sum(before: Cost | None, cost: Cost) -> Cost:
    return Cost(*cost[:2], *map(sum, zip(before[2:], cost[2:]))) if before else cost  # type: ignore[arg-type]


class _Samples(dict[int, list[int]]):
    """For each statement, T-states seen elsewhere, in a line search, and in a variable search."""

    def __missing__(self, place: int) -> list[int]:
        return self.setdefault(place, [0, 0, 0])


class _Recorder:
    def __init__(self, machine: Machine) -> None:
        self.machine, self._registers = machine, machine.registers
        self.began = self._charged_to = self._sampled_at = machine.now
        self.waiting = 0
        # Not Counters, which take twice as long to add to.
        self.charges: dict[tuple[Calls, int], int] = defaultdict(int)
        self.counts: dict[int, int] = defaultdict(int)
        self.calls_made: Counter[int] = Counter()
        self.samples = _Samples()
        self._calls: Calls = ()
        self._stack = machine.statement_stack
        self._key: tuple[Calls, int] = (self._calls, machine.trail[-1] if machine.trail else 0)
        self._is_blocked = False
        self._jitter = 1
        # What has been charged since each site found no key, in case its loop was only waiting.
        self._recent: list[tuple[tuple[Calls, int], int]] = []
        self._polls: dict[Site, tuple[int, bytes]] = {}
        self.counts[self._key[1]] += machine.at_statement
        machine.observers.append(self)
        machine.sampler = self

    def stop(self) -> None:
        self._charge()
        self.counts[self._key[1]] -= self.machine.at_statement  # It has yet to begin.
        self.machine.observers.remove(self)
        self.machine.sampler = None

    def _charge(self) -> None:
        now = self._registers[T]
        self.charges[self._key] += now - self._charged_to
        if self._polls:
            self._recent.append((self._key, now - self._charged_to))
        self._charged_to = now

    def statement(self, place: int) -> None:
        self._charge()
        self.counts[place] += 1
        stack = self._registers[SP]
        if stack != self._stack:
            # A GO SUB takes three bytes of the stack; CLEAR moves it altogether.
            if stack == self._stack - 3:
                self._calls += (place,)
                self.calls_made[place] += 1
            else:
                self._calls = self._calls[:-1] if stack == self._stack + 3 else ()
            self._stack = stack
        self._key, self._is_blocked = (self._calls, place), False

    def interruption(self, ended: bool) -> None:
        self._registers = self.machine.registers

    def poll(self, site: Site) -> None:
        self._charge()
        state = fingerprint(self.machine)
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
        wait = self.machine.wait_at(pc, stack)
        # Inside the interrupt, the program is doing whatever it was doing before.
        if wait or self._registers[IFF]:
            self._is_blocked = bool(wait and not wait.pause)
        if self._is_blocked:
            waited = min(elapsed, now - self._charged_to)
            self.waiting += waited
            self._charged_to += waited
        else:
            self.samples[self._key[1]][self._activity(pc, stack)] += elapsed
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

    def _activity(self, pc: int, stack: int) -> int:
        core = self.machine.core
        if not core.paging & ROM_48K:
            return 0
        if pc in addresses.NEXT_ONE:
            callers = core.word(stack), core.word(stack + 2)
            is_for_line = addresses.NEXT_ONE_RETURN_LINE in callers
            return 2 if addresses.NEXT_ONE_RETURN_VARIABLE in callers else is_for_line
        return 2 if pc in addresses.VARIABLE_SEARCH else pc in addresses.LINE_SEARCH
