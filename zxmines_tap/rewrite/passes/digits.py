"""For size: cuts the digits before a hidden number to one, as a running program only skips them."""

from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Draft, Job
from zxmines_tap.scanning.tokens import Token, token_bytes
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax.expressions import Expression
from zxmines_tap.syntax.node import Node

_SHORTEST = 7  # Bytes: one digit and the hidden number.


def run(job: Job) -> Draft:
    # Guard: LIST then shows the wrong numbers, and it gains under 0.1% in speed.
    if not job.for_size:
        return job.draft
    return job.with_lines(edits.map_expressions(job.lines, _cut))


def _cut(node: Expression, _: Node) -> list[Token] | None:
    if not isinstance(node, ex.Number) or len(token_bytes(node.tokens())) <= _SHORTEST:
        return None
    return [edits.token("number", b"0\x0e" + node.value)]
