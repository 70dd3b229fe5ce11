"""Drops REMs, empty statements, and the spaces and colour codes between tokens."""

from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Draft, Job
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.statements import Statement


def run(job: Job) -> Draft:
    def change(_: int, statement: Statement) -> list[Statement]:
        if isinstance(statement, (st.Empty, st.Rem)):
            return []
        tokens = statement.tokens()
        if not any(token.lead for token in tokens):
            return [statement]
        return [edits.statement([token._replace(lead=b"") for token in tokens], statement.origin)]

    return job.with_lines(edits.map_statements(job.lines, change))
