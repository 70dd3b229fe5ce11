"""Which variables are sure to exist at each statement, whatever way it was reached."""

from functools import reduce
from heapq import heappop, heappush
from operator import and_

from zxmines_tap.analysis.flow import Flow
from zxmines_tap.analysis.symbols import Symbols

_ALL = -1


class Assigned:
    """Sets of variables are bit masks. A step that is never reached has them all."""

    def __init__(self, flow: Flow, symbols: Symbols, by_for_alone: bool = False) -> None:
        self._flow = flow
        self._bits = {key: 1 << bit for bit, key in enumerate(symbols.writes)}
        self._makes = [0] * (flow.end + 1)
        for key, steps in symbols.writes.items():
            for index in steps:
                if not by_for_alone or flow.keyword(index) == "FOR":
                    self._makes[index] |= self._bits[key]
        self._before = [0 if flow.computed else _ALL] * (flow.end + 1)
        if not flow.computed:
            self._by_return = self._made_before_returning()
            self._spread()

    def exists(self, key: str, index: int) -> bool:
        return bool(self._before[index] & self._bits.get(key, 0))

    def _made_before_returning(self) -> list[int]:
        """From each step, what is made on every way to its routine's RETURN."""
        flow, made = self._flow, [_ALL] * (self._flow.end + 1)
        steps = sorted(flow.can_return, reverse=True)
        is_changed = True
        while is_changed:
            is_changed = False
            for index in steps:
                after = 0 if flow.keyword(index) == "RETURN" else _ALL
                for successor in flow.local[index]:
                    after &= made[successor]
                if flow.keyword(index) == "GO SUB":
                    after |= reduce(and_, (made[target] for target in flow.jump_targets(index)))
                if made[index] != after | self._makes[index]:
                    made[index], is_changed = after | self._makes[index], True
        return made

    def _spread(self) -> None:
        flow, before = self._flow, self._before
        pending = sorted(flow.entries)
        for entry in pending:
            before[entry] = 0
        seen = set(pending)
        while pending:
            index = heappop(pending)
            for successor, after in self._after(index):
                if before[successor] & ~after or successor not in seen:
                    before[successor] &= after
                    seen.add(successor)
                    heappush(pending, successor)

    def _after(self, index: int) -> list[tuple[int, int]]:
        flow, keyword = self._flow, self._flow.keyword(index)
        after = 0 if keyword in ("CLEAR", "RUN") else self._before[index] | self._makes[index]
        if keyword == "GO SUB":
            # A CLEAR inside it would empty the stack too, so it couldn't come back here.
            targets = flow.jump_targets(index)
            return [(target, after) for target in targets] + [
                (index + 1, after | self._by_return[target]) for target in targets
            ]
        return [(successor, after) for successor in flow.with_continue(index)]
