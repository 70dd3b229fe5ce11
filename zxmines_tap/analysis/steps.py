"""A program's statements in one sequence. The analyses know a statement by its index in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from zxmines_tap.analysis.constants import value_of
from zxmines_tap.syntax.listing import Line
from zxmines_tap.syntax.statements import For, If, Next, Statement, StatementNode

_View = TypeVar("_View", bound=StatementNode)


class Step(NamedTuple):
    statement: Statement
    line: Line
    is_guarded: bool  # By an IF earlier in its line.
    next_line: int  # The index of the next line's first step.


class Steps:
    """`end`, one past the last index, stands for running off the end of the program."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.items: list[Step] = []
        self.line_starts: list[int] = []
        self._by_view: dict[type, list[int]] = {}
        for line in lines:
            self.line_starts.append(len(self.items))
            next_line, is_guarded = len(self.items) + len(line.statements), False
            for statement in line.statements:
                self._by_view.setdefault(type(statement), []).append(len(self.items))
                self.items.append(Step(statement, line, is_guarded, next_line))
                is_guarded = is_guarded or isinstance(statement, If)
        self.end = len(self.items)
        self._numbers = [line.number for line in lines]
        self.loops: dict[str, list[int]] = {}  # The FORs of each counter.
        self.nexts: dict[str, list[int]] = {}
        for index, loop in self.all(For):
            self.loops.setdefault(loop.counter.name, []).append(index)
        for index, turn in self.all(Next):
            self.nexts.setdefault(turn.counter.name, []).append(index)

    def __getitem__(self, index: int) -> Step:
        return self.items[index]

    def statement(self, index: int) -> Statement | None:
        return self.items[index].statement if index < self.end else None

    def all(self, *views: type[_View]) -> list[tuple[int, _View]]:
        """The statements of these kinds, with their indexes, in order."""
        found = (own for view, own in self._by_view.items() if issubclass(view, views))
        indexes = sorted(index for own in found for index in own)
        return [(index, self.items[index].statement) for index in indexes]  # type: ignore[misc]

    def index_of(self, number: int) -> int:
        """Where GO TO goes: to that line, or the first after it."""
        at = bisect_left(self._numbers, number)
        return self.line_starts[at] if at < len(self._numbers) else self.end

    def numbers_between(self, low: float, high: float) -> list[int]:
        return self._numbers[bisect_left(self._numbers, low) : bisect_right(self._numbers, high)]

    def next_after(self, index: int, loop: For) -> int | None:
        """The NEXT that a FOR finds when it skips its body."""
        nexts = self.nexts.get(loop.counter.name, [])
        at = bisect_right(nexts, index)
        return nexts[at] if at < len(nexts) else None

    def loop_before(self, index: int, counter: str) -> int | None:
        """The nearest FOR of this counter above a step."""
        loops = self.loops.get(counter, [])
        at = bisect_left(loops, index)
        return loops[at - 1] if at else None


def constant_turns(loop: For) -> float | None:
    """How often a FOR runs its body, if its bounds are constants. With STEP 0 it never ends."""
    first, limit = value_of(loop.first), value_of(loop.limit)
    step = value_of(loop.step) if loop.step else 1
    if first is None or limit is None or step is None:
        return None
    if first > limit if step >= 0 else first < limit:
        return 0
    return (limit - first) // step + 1 if step else float("inf")
