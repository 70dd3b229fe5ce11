"""Which variables are sure to exist at each statement, whatever way it was reached."""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import and_

from zxmines_tap.analysis.flow import TO_NEW_CODE, WITHIN_ROUTINE, Flow, Way
from zxmines_tap.analysis.solver import Problem, solve
from zxmines_tap.syntax.statements import Clear, GoSub, Return, Run

_ALL = -1  # A set of variables is a bit mask.
_CALL_DEPTH = 4  # What a routine makes through more GO SUBs than this is not counted on.


class Assigned:
    def __init__(self, flow: Flow, writes: Mapping[str, Iterable[int]]) -> None:
        self._bits = {key: 1 << bit for bit, key in enumerate(writes)}
        makes = [0] * len(flow.edges)
        for key, steps in writes.items():
            for index in steps:
                makes[index] |= self._bits[key]
        forwards = _MadeSoFar(flow, makes, _MadeBeforeReturn(flow, makes).solve())
        # NEXT's way back is left out: nothing that existed at its FOR can have gone since.
        successors = [flow.successors(node, TO_NEW_CODE) for node in range(len(flow.edges))]
        self._before = solve(forwards, dict.fromkeys(flow.entries, 0), successors)

    def exists(self, key: str, index: int) -> bool:
        """At a step that is never reached, every variable that the program has is said to."""
        return bool(self._before.get(index, _ALL) & self._bits.get(key, 0))


class _MadeBeforeReturn(Problem[int]):
    """Backwards: what is made, after a node, on every way from it to its routine's RETURN."""

    def __init__(self, flow: Flow, makes: list[int]) -> None:
        self._flow, self._makes = flow, makes
        self._before = flow.predecessors(WITHIN_ROUTINE)
        self._from_entry: dict[int, int] = {}

    def solve(self) -> dict[int, int]:
        """For each routine that can return, what it has surely made by then."""
        returns = {index: 0 for index, _ in self._flow.steps.all(Return)}
        # Each round adds what the routines one call deeper make. Stopping early only loses some.
        for _ in range(_CALL_DEPTH):
            after = solve(self, returns, self._before)
            found = {entry: after[entry] | self._made_by(entry) for entry in self._flow.exits}
            if found == self._from_entry:
                break
            self._from_entry = found
        return self._from_entry

    def _made_by(self, node: int) -> int:
        if not isinstance(self._flow.steps.statement(node), GoSub):
            return self._makes[node]
        entries = self._flow.jump_targets(node)
        return reduce(and_, (self._from_entry.get(entry, 0) for entry in entries), _ALL)

    def transfer(self, node: int, state: int) -> list[tuple[int, int]]:
        state |= self._made_by(node)
        return [(earlier, state) for earlier in self._before[node]]

    def join(self, old: int, new: int) -> int:
        return old & new


class _MadeSoFar(Problem[int]):
    def __init__(self, flow: Flow, makes: list[int], by_routine: Mapping[int, int]) -> None:
        self._flow, self._makes, self._by_routine = flow, makes, by_routine

    def transfer(self, node: int, state: int) -> list[tuple[int, int]]:
        flow = self._flow
        is_cleared = isinstance(flow.steps.statement(node), (Clear, Run))
        state = 0 if is_cleared else state | self._makes[node]
        found = []
        for way, target in flow.edges[node]:
            if way is Way.OVER_CALL:
                # A CLEAR in the routine would empty the stack too, so it couldn't come back here.
                made = (self._by_routine.get(entry, _ALL) for entry in flow.jump_targets(node))
                found.append((target, state | reduce(and_, made, _ALL)))
            elif way in TO_NEW_CODE:
                found.append((target, state))
        return found

    def join(self, old: int, new: int) -> int:
        return old & new
