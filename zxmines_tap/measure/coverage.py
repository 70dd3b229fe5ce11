"""Which statements ran, and which ways each IF went."""

from collections import defaultdict
from typing import Any

from zxmines_tap.machine.machine import Machine, unpack_place
from zxmines_tap.program.sourcemap import SourceMap
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.tree import INERT

_NOWHERE = 0xFFFFFF  # Before the first statement, or after a jump by the harness.
_END = 0xFFFFFE
_NEXT_STATEMENT = 1 << 16

# For each file, each statement by its offset: the file's line, how often it ran, and for an IF
# how often it held and how often not. Plain data, so that it can cross between processes.
Counts = dict[str, dict[str, list[int]]]


class _Recorder:
    """Counts the steps from one statement to the next."""

    def __init__(self, machine: Machine, steps: dict[int, int], size: int, previous: int) -> None:
        self._steps, self._previous = steps, previous
        self._core, self._size = machine.core, size
        self._deck = machine.deck
        self._loaded: Any = None
        self._is_ours = False

    def statement(self, place: int) -> None:
        if self._deck.last_loaded is not self._loaded:
            # A LOAD may have brought in another program, whose lines are not this file's.
            self._loaded, word = self._deck.last_loaded, self._core.word
            self._is_ours = word(sysvars.VARS) - word(sysvars.PROG) == self._size
        if self._is_ours:
            self._steps[self._previous << 24 | place] += 1
            self._previous = place

    def interruption(self, ended: bool) -> None:
        if ended and self._is_ours:
            self._steps[self._previous << 24 | _END] += 1
        self._previous = _NOWHERE


class Coverage:
    def __init__(self) -> None:
        self._steps: dict[tuple[str, bytes], tuple[SourceMap, dict[int, int]]] = {}
        self._merged: Counts = {}

    def watch(
        self, machine: Machine, path: str, source: SourceMap, forked_from: Machine | None
    ) -> None:
        _, steps = self._steps.setdefault((path, source.stored.data), (source, defaultdict(int)))
        previous = forked_from.trail[-1] if forked_from and forked_from.trail else _NOWHERE
        machine.observers.append(_Recorder(machine, steps, len(source.stored.data), previous))

    def merge(self, counts: Counts) -> None:
        _add(self._merged, counts)

    def counts(self) -> Counts:
        total: Counts = {}
        _add(total, self._merged)
        for (path, _), (source, steps) in self._steps.items():
            _add(total, {path: _count(source, steps)})
        return total


def _count(source: SourceMap, steps: dict[int, int]) -> dict[str, list[int]]:
    counts = {
        str(origin.start): [source.source.position(origin.start)[0], 0]
        + [0, 0] * (origin.statement.keyword == "IF")
        for origin in source.origins
        if origin.statement.keyword not in INERT
    }

    def counts_at(place: int) -> list[int]:
        origin = source.origin(unpack_place(place))
        return counts.get(str(origin.start), []) if origin and origin.statement.tokens else []

    for step, times in steps.items():
        previous, place = divmod(step, 1 << 24)
        if here := counts_at(place):
            here[1] += times
        if len(before := counts_at(previous)) == 4:
            before[2 if place == previous + _NEXT_STATEMENT else 3] += times
    return counts


def _add(total: Counts, more: Counts) -> None:
    for path, statements in more.items():
        for key, (line, *counts) in statements.items():
            own = total.setdefault(path, {}).setdefault(key, [line] + [0] * len(counts))
            own[1:] = map(sum, zip(own[1:], counts))
