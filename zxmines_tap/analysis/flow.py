"""The control-flow graph. Its nodes are a program's statements, by index."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from zxmines_tap.analysis.constants import value_of, whole_value
from zxmines_tap.syntax.tree import Line, Node, Statement, Token, name_of

JUMPS = ("GO TO", "GO SUB", "RUN")
_NAMES_A_LINE = (*JUMPS, "RESTORE", "LIST", "LLIST")


class Step(NamedTuple):
    statement: Statement
    line: Line
    is_guarded: bool  # By an IF earlier in its line.
    next_line: int  # The index of the next line's first step.


def line_reference(statement: Statement) -> Node | None:
    """The operand that is a line number, if the statement has one."""
    parts = statement.parts
    if statement.keyword in _NAMES_A_LINE:
        is_stream = len(parts) == 3
        last = None if is_stream else parts[-1]
    else:
        before = parts[-2] if statement.keyword == "SAVE" else None
        last = parts[-1] if isinstance(before, Token) and before.kind == "LINE" else None
    return last if isinstance(last, Node) else None


def loop_bounds(statement: Statement) -> tuple[float | None, ...]:
    """A FOR's first value, limit and step, each None unless it is a constant."""
    return (*map(value_of, statement.operands[1:]), 1)[:3]


def always_loops(statement: Statement) -> bool:
    """Whether a FOR is sure to enter its body, and not to search for its NEXT."""
    first, last, step = loop_bounds(statement)
    if first is None or last is None or step is None:
        return False
    return first <= last if step >= 0 else first >= last


class Flow:
    """`end`, one past the last step, stands for running off the end of the program.

    `resolve` may give the values that a computed line number can have.
    """

    def __init__(
        self,
        lines: Sequence[Line],
        autostart: int,
        resolve: Callable[[Node], set[int] | None] | None = None,
    ) -> None:
        self.lines = lines
        self.steps: list[Step] = []
        self.line_starts: list[int] = []
        for line in lines:
            self.line_starts.append(len(self.steps))
            next_line, is_guarded = len(self.steps) + len(line.statements), False
            for statement in line.statements:
                self.steps.append(Step(statement, line, is_guarded, next_line))
                is_guarded = is_guarded or statement.keyword == "IF"
        self.end = len(self.steps)
        self._numbers = [line.number for line in lines]
        self.by_keyword: dict[str, list[int]] = {}
        for index, step in enumerate(self.steps):
            self.by_keyword.setdefault(step.statement.keyword, []).append(index)
        self.entries = {0, self.index_of(autostart if autostart < 0x4000 else 0)}
        # Where each jump may go; None where that can't be told.
        self.targets: dict[int, list[int] | None] = dict.fromkeys(self.all("CONTINUE"))
        for index in self.all(*JUMPS):
            node = line_reference(self.steps[index].statement)
            number = whole_value(node) if node else 0
            numbers = (
                {number} if number is not None else resolve(node) if node and resolve else None
            )
            self.targets[index] = None if numbers is None else [self.index_of(n) for n in numbers]
        for index in self.all("SAVE"):
            if node := line_reference(self.steps[index].statement):
                self.entries.add(self.index_of(whole_value(node) or 0))
        self.computed = [index for index, found in self.targets.items() if found is None]
        self.loops: dict[str, list[int]] = {}
        self.nexts: dict[str, list[int]] = {}
        for keyword, table in (("FOR", self.loops), ("NEXT", self.nexts)):
            for index in self.all(keyword):
                table.setdefault(self.counter(index), []).append(index)

    def all(self, *keywords: str) -> list[int]:
        return sorted(index for keyword in keywords for index in self.by_keyword.get(keyword, ()))

    def keyword(self, index: int) -> str:
        return self.steps[index].statement.keyword if index < self.end else ""

    def counter(self, index: int) -> str:
        return name_of(self.steps[index].statement.parts[1])

    def index_of(self, number: int) -> int:
        """Where GO TO goes: to that line, or the first after it."""
        at = bisect_left(self._numbers, number)
        return self.line_starts[at] if at < len(self._numbers) else self.end

    def next_after(self, loop: int) -> int | None:
        """The NEXT that a FOR finds when it skips its body."""
        nexts = self.nexts.get(self.counter(loop), [])
        at = bisect_right(nexts, loop)
        return nexts[at] if at < len(nexts) else None

    def jump_targets(self, index: int) -> list[int]:
        found = self.targets[index]
        return self.line_starts if found is None else found

    @cached_property
    def local(self) -> list[list[int]]:
        """Each step's successors within its routine: a GO SUB comes back, and a RETURN ends."""
        return [self._successors(index) for index in range(self.end)] + [[]]

    def _successors(self, index: int) -> list[int]:
        step = self.steps[index]
        keyword = step.statement.keyword
        if keyword == "IF":
            condition = value_of(step.statement.operands[0])
            return [index + 1] if condition else [index + 1, step.next_line]
        if keyword in ("GO TO", "CONTINUE"):
            return self.jump_targets(index)
        if keyword in ("RETURN", "RUN", "STOP", "NEW"):
            return []
        if keyword == "FOR" and not always_loops(step.statement):
            skipped_to = self.next_after(index)
            return [index + 1] if skipped_to is None else [index + 1, skipped_to + 1]
        # A NEXT also goes back to its FOR, but only to where control has already been.
        return [index + 1]

    def everywhere(self, index: int) -> list[int]:
        """The successors of a step, into subroutines too."""
        if self.keyword(index) in ("GO SUB", "RUN"):
            return self.local[index] + self.jump_targets(index)
        return self.local[index]

    def with_continue(self, index: int) -> list[int]:
        """As `everywhere`, but after a STOP the person at the keyboard may type CONTINUE."""
        return [index + 1] if self.keyword(index) == "STOP" else self.everywhere(index)

    def nexts_needed_by(self, steps: set[int]) -> set[int]:
        """A FOR that skips its body still needs its NEXT to be there."""
        found = (self.next_after(index) for index in self.all("FOR") if index in steps)
        return {index for index in found if index is not None}

    def reach(self, starts: Iterable[int], successors: Callable[[int], Iterable[int]]) -> set[int]:
        seen = set(starts)
        pending = list(seen)
        while pending:
            for successor in successors(pending.pop()):
                if successor not in seen:
                    seen.add(successor)
                    pending.append(successor)
        return seen

    @cached_property
    def can_return(self) -> set[int]:
        """The steps from which a RETURN of the same routine can be reached."""
        before: list[list[int]] = [[] for _ in self.local]
        for index, successors in enumerate(self.local):
            for successor in successors:
                before[successor].append(index)
        return self.reach(self.all("RETURN"), before.__getitem__)
