"""Sends each jump straight to where it ends up, and drops a jump to the next line."""

from collections.abc import Sequence

from zxmines_tap.analysis.assigned import Assigned
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Draft, Job, named_line
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.listing import Line
from zxmines_tap.syntax.statements import Statement

_LONGEST_CHAIN = 20  # This also ends a circle of GO TOs.


def run(job: Job) -> Draft:
    job = job.following(job.with_lines(_with_named_targets_resolved(job)))
    steps = job.steps

    def target_of(statement: Statement | None) -> int | None:
        number = named_line(statement) if isinstance(statement, (st.GoTo, st.GoSub)) else None
        return (
            None
            if number is None or steps.index_of(number) == steps.end
            else steps.index_of(number)
        )

    def change(index: int, statement: Statement) -> list[Statement]:
        first = target = target_of(statement)
        if target is None:
            return [statement]
        if isinstance(statement, st.GoTo) and target == index + 1:
            return []
        for _ in range(_LONGEST_CHAIN):
            onward = target_of(steps.statement(target))
            if onward is None or not isinstance(steps.statement(target), st.GoTo):
                break
            target = onward
        if target == first:
            return [statement]
        return [edits.with_target(statement, steps[target].line.number)]

    return job.with_lines(edits.map_statements(job.lines, change))


def _with_named_targets_resolved(job: Job) -> Sequence[Line]:
    """Turns `GO SUB draw` into `GO SUB 500`, if 500 is all that `draw` can be by then."""
    facts, numbers = job.original, {}
    jumps = facts.steps.all(st.GoTo, st.GoSub, st.Run)
    named = [
        (index, jump, jump.line) for index, jump in jumps if isinstance(jump.line, ex.Variable)
    ]
    assigned = Assigned(facts.flow, facts.symbols.writes) if named else None
    for index, jump, variable in named:
        lines = facts.values.whole(variable, index)
        if not (assigned and lines and lines.low >= 0 and lines.high <= sysvars.MAX_LINE_NUMBER):
            continue
        # Guard: it may go to one line now, and to another later.
        if lines.single is None:
            continue
        # Guard: if the variable may not be set yet, that has to go on giving report 2.
        if not assigned.exists(variable.name, index):
            continue
        numbers[jump.origin] = int(lines.low)

    def change(_: int, statement: Statement) -> list[Statement]:
        number = numbers.get(statement.origin)
        return [statement if number is None else edits.with_target(statement, number)]

    return edits.map_statements(job.lines, change)
