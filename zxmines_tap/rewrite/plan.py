"""A program as lines that can be moved, whose references to each other survive it."""

from itertools import count
from typing import NamedTuple

from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Job, named_line
from zxmines_tap.rom.sysvars import MAX_LINE_NUMBER, NO_START_LINE
from zxmines_tap.scanning.tokens import TokenKind
from zxmines_tap.syntax.statements import For, GoSub, Statement

# A line is named by its old number. This name is the place past the last line.
END = MAX_LINE_NUMBER + 1


class MovableLine(NamedTuple):
    name: int | None  # None if nothing can refer to it.
    statements: list[Statement]


class Plan:
    def __init__(self, job: Job) -> None:
        self.job, steps = job, job.steps
        self._fresh_names = count(END + 1)
        self._turns: dict[Statement, float] = {
            loop: job.heat(steps[end].statement)
            for index, loop in steps.all(For)
            if (end := steps.next_after(index, loop))
        }

        def name_at(number: int) -> int:
            index = steps.index_of(number)
            return END if index == steps.end else steps[index].line.number

        self.targets: dict[Statement, int] = {}  # The name of the line that each refers to.
        self._jumps_to: dict[int | None, float] = {}
        for step in steps.items:
            if (number := named_line(step.statement)) is not None:
                self.refer(step.statement, name_at(number))
        self.lines = [MovableLine(line.number, list(line.statements)) for line in job.lines]
        start = job.draft.autostart
        self.autostart = name_at(start) if start < NO_START_LINE else None

    def fresh_name(self) -> int:
        return next(self._fresh_names)

    def refer(self, statement: Statement, name: int) -> None:
        self.targets[statement] = name
        self._jumps_to[name] = self._jumps_to.get(name, 0) + self.job.heat(statement)

    def reference(self, keyword: TokenKind, name: int) -> Statement:
        """A new GO TO or RESTORE. It gets its number once the lines have theirs."""
        statement = edits.statement([edits.token(keyword), edits.number(0)], None)
        self.refer(statement, name)
        return statement

    def names_in_use(self) -> set[int | None]:
        statements = (own for line in self.lines for own in line.statements)
        return {*map(self.targets.get, statements), self.autostart}

    def resumes(self, statement: Statement) -> float:
        """How often a NEXT or RETURN comes back to just after this statement."""
        is_call = isinstance(statement, GoSub)
        return self.job.heat(statement) if is_call else self._turns.get(statement, 0)

    def arrivals(self, line: MovableLine) -> float:
        """How often the ROM searches for this line from the top."""
        return self._jumps_to.get(line.name, 0) + sum(map(self.resumes, line.statements))
