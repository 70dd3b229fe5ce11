"""Drops statements that nothing reaches."""

from zxmines_tap.analysis.flow import TO_NEW_CODE
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Draft, Job
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.statements import Statement


def run(job: Job) -> Draft:
    job.require_known_jumps()
    flow = job.flow
    reached = flow.reach(flow.entries, TO_NEW_CODE)
    searched_for = flow.with_needed_nexts(reached) - reached

    def change(index: int, statement: Statement) -> list[Statement]:
        # Guard: READ and FN find these wherever they are.
        if isinstance(statement, (st.Data, st.DefFn)):
            return [statement]
        # Guard: a FOR that skips its body goes on after its NEXT, which must be there.
        if index in searched_for:
            return [statement]
        return [statement] if index in reached else []

    return job.with_lines(edits.map_statements(job.lines, change))
