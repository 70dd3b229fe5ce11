"""Sends each jump straight to where it ends up, and drops a jump to the next line."""

from collections.abc import Sequence

from zxmines_tap.analysis.assigned import Assigned
from zxmines_tap.analysis.flow import line_reference
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import (
    Job,
)
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.tree import Line, Statement, name_of

_LONGEST_CHAIN = 20


def run(job: Job) -> list[Line]:
    job.update(_with_named_targets_resolved(job))
    flow = job.flow

    def change(index: int, statement: Statement) -> list[Statement]:
        targets = flow.targets.get(index)
        if not targets or statement.keyword == "RUN" or targets[0] == flow.end:
            return [statement]
        target = targets[0]
        if statement.keyword == "GO TO" and target == index + 1:
            return []
        for _ in range(_LONGEST_CHAIN):
            onward = flow.targets[target] if flow.keyword(target) == "GO TO" else None
            if not onward or onward[0] == flow.end:
                break
            target = onward[0]
        if target == targets[0]:
            return [statement]
        return [edits.with_target(statement, flow.steps[target].line.number)]

    return edits.map_statements(job.lines, change)


def _with_named_targets_resolved(job: Job) -> Sequence[Line]:
    """Turns `GO SUB draw` into `GO SUB 500`, if 500 is all that `draw` can ever be by then."""
    known = job.original.flow
    if known.computed or not job.flow.computed:
        return job.lines
    symbols = job.original.symbols
    assigned = Assigned(known, symbols)
    values = {}
    for index in known.all("GO TO", "GO SUB", "RUN"):
        statement = known.steps[index].statement
        node = line_reference(statement)
        if node and node.kind == "variable":
            possible = symbols.possible_values(node) or set()
            if len(possible) != 1 or not 0 <= min(possible) <= sysvars.MAX_LINE_NUMBER:
                return job.lines
            if not assigned.exists(name_of(node), index):
                return job.lines
            values[statement.tokens[0].start] = min(possible)

    def change(_: int, statement: Statement) -> list[Statement]:
        value = values.get(statement.tokens[0].start) if statement.tokens else None
        return [statement if value is None else edits.with_target(statement, value)]

    return edits.map_statements(job.lines, change)
