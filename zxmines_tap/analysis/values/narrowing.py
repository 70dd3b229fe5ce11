"""What a test, or a statement that gave no report, tells of the variables in it."""

from bisect import bisect_left, bisect_right, insort
from typing import NamedTuple, TypeGuard

from zxmines_tap.analysis.constants import value_of, whole_value
from zxmines_tap.analysis.steps import Steps
from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.analysis.values import arithmetic
from zxmines_tap.analysis.values.domain import INFINITY, ZERO, Numbers, Value, join
from zxmines_tap.analysis.values.evaluator import Evaluator
from zxmines_tap.analysis.values.slots import Slots
from zxmines_tap.analysis.values.table import Table
from zxmines_tap.syntax import clauses
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.expressions import COMPARISONS, Expression, ungrouped

_OPPOSITE = {"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"=": "=", "<>": "<>", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_DEEPEST = 12  # Of AND, OR and NOT. What lies deeper in a condition tells us nothing.
_MOST_LANDMARKS = 24  # For one variable. Each may cost the solver a sweep.
_MOST_CASES = 3
# The ROM drops the sign of a coordinate, and rounds it.
_LAST_ROW, _LAST_COLUMN, _LAST_X, _LAST_Y = 22.5, 31.5, 255.5, 175.5


class _Limit(NamedTuple):
    name: str
    low: float
    high: float


class Narrower:
    def __init__(
        self,
        steps: Steps,
        symbols: Symbols,
        saved_arrays: set[str],
        slots: Slots,
        evaluator: Evaluator,
    ) -> None:
        self._steps, self._slots, self._evaluator = steps, slots, evaluator
        self._landmarks: dict[int, list[float]] = {}
        self._cases: dict[st.Let, list[float]] = {}
        self._limits: dict[int, list[_Limit]] = {}
        self._find_screen_limits(steps)
        self._find_subscript_limits(steps, symbols, saved_arrays)

    def landmark_above(self, slot: int, value: float) -> float | None:
        """The next bound that the program holds a variable to. Widening stops there first."""
        landmarks = self._landmarks.get(slot, [])
        return next(iter(landmarks[bisect_left(landmarks, value) :]), None)

    def landmark_below(self, slot: int, value: float) -> float | None:
        landmarks = self._landmarks.get(slot, [])
        return next(reversed(landmarks[: bisect_right(landmarks, value)]), None)

    def survived(self, index: int, table: Table) -> Table:
        """After `PRINT AT y,x` has run without a report, y is at most 22."""
        limits = self._limits.get(index, ())
        if limits and self._evaluator.strays.may_leave_one(self._steps[index].statement):
            return table
        for name, low, high in limits:
            table = self._slots.put(table, name, self.held(name, table, low, high))
        return table

    def held(self, name: str, table: Table, low: float, high: float) -> Numbers | None:
        value = self._slots.number(table, name)
        for bound in (low, high):
            self.note_landmark(name, bound)
        return value and value.within(low, high)

    def note_landmark(self, name: str, bound: float) -> None:
        landmarks = self._landmarks.setdefault(self._slots.index[name], [])
        if (
            abs(bound) < INFINITY
            and len(landmarks) < _MOST_LANDMARKS
            and round(bound) not in landmarks
        ):
            insort(landmarks, round(bound))

    def assuming(self, condition: Expression, holds: bool, table: Table, depth: int = 0) -> Table:
        """The variables, given that a condition came out true or false."""
        node = ungrouped(condition)
        if depth > _DEEPEST or node.is_string:
            return table
        if isinstance(node, ex.Unary) and node.operator == "NOT":
            return self.assuming(node.operand, not holds, table, depth + 1)
        if self._is_followed(node):
            return self._compared(node, "<>" if holds else "=", ZERO, table)
        if not isinstance(node, ex.Binary) or node.left.is_string:
            return table
        if self._evaluator.strays.may_leave_one(node.right):
            return table
        if node.operator in COMPARISONS:
            sign = node.operator if holds else _OPPOSITE[node.operator]
            for one, other, own in (
                (node.left, node.right, sign),
                (node.right, node.left, _MIRRORED[sign]),
            ):
                if self._is_followed(variable := ungrouped(one)):
                    table = self._compared(
                        variable, own, self._evaluator.number(other, table), table
                    )
            return table
        if node.operator not in ("AND", "OR"):
            return table
        left = self.assuming(node.left, holds, table, depth + 1)
        if holds == (node.operator == "AND"):
            return self.assuming(node.right, holds, left, depth + 1)
        right = self.assuming(node.right, holds, table, depth + 1)
        return self._slots.tables.merge(left, right, lambda _, old, new: join(old, new))

    def _is_followed(self, node: Expression) -> TypeGuard[ex.Variable]:
        return isinstance(node, ex.Variable) and node.name in self._slots.index

    def _compared(
        self, variable: ex.Variable, sign: str, other: Numbers | None, table: Table
    ) -> Table:
        name = variable.name
        value = self._slots.number(table, name)
        if not (value and other):
            return self._slots.put(table, name, None)
        margin = arithmetic.slack(value, other)
        if sign == "<>":
            if margin or other.single is None:
                return table
            for bound in (other.low - 1, other.low + 1):
                self.note_landmark(name, bound)
            return self._slots.put(table, name, value.without(other.single))
        gap = -margin if margin or sign in ("=", "<=", ">=") else 1
        low = -INFINITY if sign in ("<", "<=") else other.low + gap
        high = INFINITY if sign in (">", ">=") else other.high - gap
        return self._slots.put(table, name, self.held(name, table, low, high))

    def by_cases(self, statement: st.Let, name: str, table: Table) -> Value | None:
        """The value of `LET x=x+(k$="p" AND x<31)`, worked out below, at and above 31."""
        if statement not in self._cases:
            self._cases[statement] = _compared_with(name, statement.value)
        cuts, value = self._cases[statement], self._slots.number(table, name)
        if not (cuts and value and value.is_whole):
            return self._evaluator.value(statement.value, table)
        result, low = None, -INFINITY
        for cut in (*cuts, INFINITY):
            for part in (self.held(name, table, low, cut - 1), self.held(name, table, cut, cut)):
                if part and part.low < INFINITY:
                    case = self._slots.put(table, name, part)
                    result = join(result, self._evaluator.value(statement.value, case))
            low = cut + 1
        return result

    def _limit(self, index: int, node: Expression, low: float, high: float) -> None:
        if isinstance(node, ex.Variable) and node.name in self._slots.index:
            self._limits.setdefault(index, []).append(_Limit(node.name, low, high))

    def _find_screen_limits(self, steps: Steps) -> None:
        for index, plot in steps.all(st.Plot):
            self._limit(index, plot.x, -_LAST_X, _LAST_X)
            self._limit(index, plot.y, -_LAST_Y, _LAST_Y)
        # Other channels than the screen take any position.
        for index, statement in () if steps.all(st.OpenStream) else steps.all(st.Print):
            items = statement.items
            if not (statement.is_to_printer or any(isinstance(i, clauses.Stream) for i in items)):
                for at in (item for item in items if isinstance(item, clauses.At)):
                    self._limit(index, at.row, -_LAST_ROW, _LAST_ROW)
                    self._limit(index, at.column, -_LAST_COLUMN, _LAST_COLUMN)

    def _find_subscript_limits(
        self, steps: Steps, symbols: Symbols, saved_arrays: set[str]
    ) -> None:
        largest: dict[tuple[str, int], float] = {}
        for _, dim in steps.all(st.Dim):
            for position, size in enumerate(dim.array.subscripts):
                axis = dim.array.key, position
                largest[axis] = max(largest.get(axis, 0), whole_value(size) or INFINITY)
        only_from_dim = {
            key
            for key, writes in symbols.writes.items()
            if all(isinstance(steps.statement(index), st.Dim) for index in writes)
            and key not in saved_arrays
        }
        for use in symbols.elements:
            # READ and INPUT change variables as they go, and DATA and DEF FN don't run here.
            runs_at_once = isinstance(steps.statement(use.step), (st.Let, st.If, st.Print, st.Poke))
            if runs_at_once and use.node.key in only_from_dim:
                for position, subscript in enumerate(use.node.subscripts):
                    last = largest.get((use.node.key, position), INFINITY)
                    self._limit(use.step, subscript, 0.49, last + 0.5)


def _compared_with(name: str, root: Expression) -> list[float]:
    """The whole constants that an expression compares a variable with."""
    cuts = set()
    for node in root.walk():
        if isinstance(node, ex.Binary) and node.operator in COMPARISONS:
            for one, other in ((node.left, node.right), (node.right, node.left)):
                if isinstance(one, ex.Variable) and one.name == name:
                    cut = value_of(other)
                    cuts |= {cut} if cut is not None and cut == int(cut) else set()
    return sorted(cuts)[:_MOST_CASES]
