"""What READ may find. The data pointer is a set of indexes into all the items of DATA."""

from bisect import bisect_left
from itertools import accumulate

from zxmines_tap.analysis.steps import Steps
from zxmines_tap.analysis.values.domain import Numbers, Value, join, one_of, whole_range
from zxmines_tap.analysis.values.evaluator import Evaluator
from zxmines_tap.analysis.values.table import Table
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax.statements import Data

# An item such as `x+1` is worked out at each READ. With more than this, they all count as unknown.
_MOST_VARYING = 30


class DataItems:
    def __init__(self, steps: Steps, evaluator: Evaluator, unknown: Table) -> None:
        self._steps, self._evaluator = steps, evaluator
        pairs = [(index, item) for index, data in steps.all(Data) for item in data.items]
        self._item_steps = [index for index, _ in pairs]
        self._items = [item for _, item in pairs]
        varying = [at for at, item in enumerate(self._items) if _may_vary(item)]
        self._varying = varying if len(varying) <= _MOST_VARYING else []
        self.unfollowed = [] if self._varying else [pairs[at] for at in varying]
        self._fixed = [
            None if at in self._varying else evaluator.value(item, unknown)
            for at, item in enumerate(self._items)
        ]
        # For each index, all the fixed numbers, or strings, from there to the end.
        self._from: dict[bool, list[Value | None]] = {}
        for is_string in (False, True):
            own = [
                v if item.is_string == is_string else None
                for v, item in zip(self._fixed, self._items)
            ]
            self._from[is_string] = list(accumulate(reversed(own), join))[::-1]

    def pointer_at(self, lines: Numbers) -> Numbers | None:
        """After a RESTORE to one of these lines."""

        def first_item(line: float) -> int:
            return bisect_left(
                self._item_steps, self._steps.index_of(int(max(0, min(line, 0xFFFF))))
            )

        if lines.choices:
            return one_of(map(first_item, lines.choices))
        return whole_range(first_item(lines.low), first_item(lines.high))

    def read(self, pointer: Numbers, is_string: bool, table: Table) -> Value | None:
        within = pointer.within(0, len(self._items) - 1)
        if not within:
            return None
        found = None if within.choices else self._from[is_string][int(within.low)]
        for at in within.choices or [at for at in self._varying if at >= within.low]:
            if (item := self._items[at]).is_string == is_string:
                found = join(found, self._fixed[at] or self._evaluator.value(item, table))
        return found


def _may_vary(item: ex.Expression) -> bool:
    return not isinstance(item, (ex.Number, ex.String)) and any(
        isinstance(node, ex.Named)
        or (isinstance(node, ex.Unary) and node.operator in ("PEEK", "USR", "VAL", "VAL$"))
        for node in item.walk()
    )
