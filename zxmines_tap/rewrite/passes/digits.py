"""Cuts the digits before a hidden number to one: a running program only skips them."""

from zxmines_tap.analysis.constants import exact_value
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Job
from zxmines_tap.syntax.tree import Line, Node, Statement, Token

_WARM = 20


def run(job: Job) -> list[Line]:
    def cut(node: Node, _: Node | None) -> list[Token] | None:
        value = exact_value(node) if node.kind == "number" else None
        if value is None or sum(len(token.data) for token in node.tokens()) <= 7:
            return None
        return [edits.token("number", b"0\x0e" + value)]

    def change(_: int, statement: Statement) -> list[Statement]:
        # A listing that shows other numbers than it uses is a price worth paying only here.
        is_worth_it = job.for_size or job.heat(statement) >= _WARM
        return [edits.replace_nodes(statement, cut) if is_worth_it else statement]

    return edits.map_statements(job.lines, change)
