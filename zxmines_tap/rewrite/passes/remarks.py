"""Drops REMs, empty statements, and the spaces and colour codes between tokens."""

from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Job
from zxmines_tap.syntax.tree import Line, Statement


def run(job: Job) -> list[Line]:
    def change(_: int, statement: Statement) -> list[Statement]:
        if statement.keyword in ("", "REM"):
            return []
        if any(token.lead for token in statement.tokens):
            return [edits.statement([token._replace(lead=b"") for token in statement.tokens])]
        return [statement]

    return edits.map_statements(job.lines, change)
