"""A program as rows that can be moved, whose references to each other survive it."""

from itertools import count
from typing import NamedTuple

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.flow import line_reference
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Job
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.tree import Statement

# Rows are named by their old line numbers. This name is the place past the last line.
END = 10_000


class Row(NamedTuple):
    name: int | None
    statements: list[Statement]


class Plan:
    def __init__(self, job: Job) -> None:
        self.job = job
        flow = job.flow
        self._fresh_names = count(END + 1)
        self._resumes = {
            id(flow.steps[loop].statement): job.heat(flow.steps[end].statement)
            for loop in flow.all("FOR")
            if (end := flow.next_after(loop))
        }

        def name_at(number: int) -> int:
            index = flow.index_of(number)
            return END if index == flow.end else flow.steps[index].line.number

        self._targets: dict[int, tuple[Statement, int]] = {}
        self._jumps_to: dict[int | None, float] = {}
        for step in flow.steps:
            node = line_reference(step.statement)
            number = whole_value(node) if node else None
            if number is not None and 0 <= number < sysvars.JUMP_LIMIT:
                self.refer(step.statement, name_at(number))
        self.rows = [Row(line.number, list(line.statements)) for line in job.lines]
        self.autostart = name_at(job.autostart) if job.autostart < 0x4000 else None

    def fresh_name(self) -> int:
        return next(self._fresh_names)

    def refer(self, statement: Statement, name: int) -> None:
        # The statement is kept, so that its id can't be used again.
        self._targets[id(statement)] = statement, name
        self._jumps_to[name] = self._jumps_to.get(name, 0) + self.job.heat(statement)

    def reference(self, keyword: str, name: int) -> Statement:
        statement = edits.statement([edits.token(keyword), edits.number(0)])
        self.refer(statement, name)
        return statement

    def target_of(self, statement: Statement) -> int | None:
        found = self._targets.get(id(statement))
        return found[1] if found else None

    def named(self) -> set[int | None]:
        return {self.target_of(own) for row in self.rows for own in row.statements} | {
            self.autostart
        }

    def resumes(self, statement: Statement) -> float:
        """How often a NEXT or RETURN comes back to just after this statement."""
        return (
            self.job.heat(statement)
            if statement.keyword == "GO SUB"
            else self._resumes.get(id(statement), 0)
        )

    def arrivals(self, row: Row) -> float:
        """How often the ROM searches for this row from the top."""
        return self._jumps_to.get(row.name, 0) + sum(map(self.resumes, row.statements))
