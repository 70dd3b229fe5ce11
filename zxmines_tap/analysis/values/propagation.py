"""Carries the values along the edges of a flow graph, as a problem for the solver."""

from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from operator import and_

from zxmines_tap.analysis.flow import ALL_WAYS, WITHIN_ROUTINE, Flow, Way
from zxmines_tap.analysis.solver import Problem, reverse_postorder, solve
from zxmines_tap.analysis.values import domain
from zxmines_tap.analysis.values.domain import INFINITY, Numbers, Value
from zxmines_tap.analysis.values.effects import Effects
from zxmines_tap.analysis.values.slots import loop_keys
from zxmines_tap.analysis.values.table import Table
from zxmines_tap.syntax import statements as st

# How often a variable may outgrow its bounds at one place, before they are taken to be endless.
_PATIENCE = 3
_FEW_CHOICES = 6  # A set this small is left to grow: it is more likely states than a count.


class Propagation(Problem[Table]):
    """After a GO SUB, what the routine may change comes from its RETURNs, and the rest from the
    GO SUB itself. So one caller's variables don't leak to the others."""

    def __init__(self, flow: Flow, effects: Effects) -> None:
        self._flow, self._effects, self._tables = flow, effects, effects.slots.tables
        self._changed_by = _Changes(flow, effects).by_exit()
        self._outgrown: Counter[tuple[int, int]] = Counter()
        self._loop_slots = {effects.slots.index[loop_keys(name)[2]] for name in flow.steps.loops}

    def solve(self) -> dict[int, Table]:
        flow, slots = self._flow, self._effects.slots
        starts = dict.fromkeys(flow.starts, slots.loaded) | dict.fromkeys(
            flow.reloads, slots.unknown
        )
        nodes = range(len(flow.edges))
        # A routine is worked on after all its callers, so the order leaves out the way back.
        onward = [flow.successors(node, ALL_WAYS - {Way.RETURN}) for node in nodes]
        for index, _ in flow.steps.all(st.Return):
            onward[index] = flow.successors(index, ALL_WAYS)
        order = reverse_postorder(starts, onward)
        self._reached = set(order)
        return solve(self, starts, [flow.successors(node, ALL_WAYS) for node in nodes], order)

    def transfer(self, node: int, state: Table) -> Iterator[tuple[int, Table]]:
        effects, edges = self._effects, self._flow.edges[node]
        statement = self._flow.steps.statement(node)
        match statement:
            case None:
                yield from ((target, state) for _, target in edges if target in self._reached)
            case st.If():
                state = effects.narrower.survived(node, state)
                for way, target in edges:
                    holds = way is Way.IF_TRUE
                    yield target, effects.narrower.assuming(statement.condition, holds, state)
            case st.For():
                inside, skipped = effects.begin_loop(node, statement, state)
                for way, target in edges:
                    if after := inside if way is Way.LOOP_ENTER else skipped:
                        yield target, after
            case st.Next():
                yield from self._next(node, statement, state)
            case st.GoSub():
                exits = (self._flow.exits.get(target) for way, target in edges if way is Way.CALL)
                changes = [self._changed_by[junction] for junction in exits if junction]
                kept = self._tables.only(state, ~reduce(and_, changes)) if changes else state
                yield from ((target, state if way is Way.CALL else kept) for way, target in edges)
            case st.Return():
                yield from (
                    (end, self._tables.only(state, self._changed_by[end])) for _, end in edges
                )
            case _:
                state = effects.after(node, statement, state)
                yield from ((target, state) for _, target in edges)

    def _next(self, node: int, turn: st.Next, state: Table) -> Iterator[tuple[int, Table]]:
        slots, key = self._effects.slots, loop_keys(turn.counter.name)[2]
        again, done = self._effects.end_turn(turn, state)
        loops = slots.number(state, key)
        for way, target in self._flow.edges[node]:
            if way is Way.LOOP_EXIT:
                yield target, done
            elif target > self._flow.steps.end:
                yield target, again
            elif loops and loops.overlaps(range(target - 1, target)):
                yield target, slots.put(again, key, domain.exactly(target - 1))

    def join(self, old: Table, new: Table) -> Table:
        return self._tables.merge(old, new, lambda _, one, other: domain.join(one, other))

    def widen(self, node: int, old: Table, new: Table, is_urgent: bool) -> Table:
        if is_urgent and self.join(old, new) is not old:
            return self._effects.slots.unknown
        return self._tables.merge(old, new, partial(self._widen_one, node))

    def _widen_one(
        self, node: int, slot: int, old: Value | None, new: Value | None
    ) -> Value | None:
        joined = domain.join(old, new)
        if joined is old or not (isinstance(old, Numbers) and isinstance(joined, Numbers)):
            return joined
        if slot in self._loop_slots or (joined.choices and len(joined.choices) <= _FEW_CHOICES):
            return joined
        narrower = self._effects.narrower
        low = narrower.landmark_below(slot, joined.low) if joined.low < old.low else old.low
        high = narrower.landmark_above(slot, joined.high) if joined.high > old.high else old.high
        self._outgrown[node, slot] += low is None or high is None
        is_endless = self._outgrown[node, slot] > _PATIENCE
        if low is None:
            low = -INFINITY if is_endless else joined.low
        if high is None:
            high = INFINITY if is_endless else joined.high
        is_same = (low, high) == (joined.low, joined.high)
        return joined if is_same else Numbers(low, high, joined.is_whole)


class _Changes(Problem[int]):
    """Backwards: the slots that may be changed between a node and its routine's RETURN."""

    def __init__(self, flow: Flow, effects: Effects) -> None:
        self._flow, self._effects = flow, effects
        before = flow.predecessors(WITHIN_ROUTINE | {Way.CALL})
        self._before = [[node for node in own if node in flow.can_return] for own in before]

    def by_exit(self) -> dict[int, int]:
        returns = {index: 0 for index, _ in self._flow.steps.all(st.Return)}
        after = solve(self, returns, self._before) if self._flow.exits else {}
        found: dict[int, int] = {}
        for entry, junction in self._flow.exits.items():
            found[junction] = found.get(junction, 0) | after[entry] | self._own(entry)
        return found

    def _own(self, node: int) -> int:
        statement, index = self._flow.steps.statement(node), self._effects.slots.index
        keys = set(self._effects.changed_keys(statement)) if statement else ()
        return sum(1 << index[key] for key in keys if key in index)

    def transfer(self, node: int, state: int) -> list[tuple[int, int]]:
        state |= self._own(node)
        return [(earlier, state) for earlier in self._before[node]]

    def join(self, old: int, new: int) -> int:
        return old | new
