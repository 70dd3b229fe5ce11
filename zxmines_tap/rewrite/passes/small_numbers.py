"""For size: a number takes six hidden bytes, and these forms of it take none."""

from collections.abc import Sequence

from zxmines_tap.analysis.constants import (
    exact_value,
)
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import (
    Job,
)
from zxmines_tap.rom import numbers
from zxmines_tap.syntax.tree import Line, Node, Token

_SHORTEST = {1: ("SGN", "PI"), 3: ("INT", "PI")}


def run(job: Job) -> Sequence[Line]:
    if not job.for_size:
        return job.lines
    return edits.map_statements(job.lines, lambda _, own: [edits.replace_nodes(own, _shorter)])


def _shorter(node: Node, parent: Node | None) -> list[Token] | None:
    value = exact_value(node) if node.kind == "number" else None
    if value is None or value[0] or value[1]:
        return None
    whole = int(numbers.to_value(value))
    # NOT takes in all that follows it, so it will do only where nothing does.
    if whole == 0 and (not parent or parent.kind not in ("unary", "binary")):
        return [edits.token("NOT"), edits.token("PI")]
    if whole in _SHORTEST:
        return [edits.token(keyword) for keyword in _SHORTEST[whole]]
    if 32 <= whole < 256 and whole != ord('"'):
        return [edits.token("CODE"), edits.token("string", bytes([0x22, whole, 0x22]))]
    return [edits.token("VAL"), edits.token("string", b'"%d"' % whole)] if whole < 1000 else None
