"""For size: cuts the digits before a hidden number to one, as a running program only skips them."""

from collections.abc import Sequence

from zxmines_tap.analysis.constants import exact_value
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Job
from zxmines_tap.syntax.tree import Line, Node, Token


def run(job: Job) -> Sequence[Line]:
    # It gains under 0.1% in speed, which is not worth a listing that shows the wrong numbers.
    if not job.for_size:
        return job.lines
    return edits.map_statements(job.lines, lambda _, own: [edits.replace_nodes(own, _cut)])


def _cut(node: Node, _: Node | None) -> list[Token] | None:
    value = exact_value(node) if node.kind == "number" else None
    if value is None or sum(len(token.data) for token in node.tokens()) <= 7:
        return None
    return [edits.token("number", b"0\x0e" + value)]
