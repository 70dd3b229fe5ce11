"""For size: a number takes six hidden bytes, and these forms of it take none."""

from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Draft, Job
from zxmines_tap.rom import numbers
from zxmines_tap.rom.charset import QUOTE
from zxmines_tap.scanning.tokens import Token, TokenKind
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax.expressions import Expression
from zxmines_tap.syntax.node import Node

_BY_PI: dict[int, TokenKind] = {0: "NOT", 1: "SGN", 3: "INT"}
_LARGEST = 999  # With four digits, `VAL "1000"` is no shorter than one digit and a hidden number.


def run(job: Job) -> Draft:
    return job.with_lines(edits.map_expressions(job.lines, _shorter)) if job.for_size else job.draft


def _shorter(node: Expression, parent: Node) -> list[Token] | None:
    if not isinstance(node, ex.Number):
        return None
    whole = int(numbers.to_value(node.value))
    # Guard: these forms give a whole number, in the integer form.
    if node.value != numbers.from_int(whole):
        return None
    function = _BY_PI.get(whole)
    # Guard: NOT takes in all that follows it, so `0+1` can't be `NOT PI+1`.
    if function == "NOT" and isinstance(parent, (ex.Unary, ex.Binary, ex.StreamKey)):
        function = None
    if function:
        return [edits.token(function), edits.token("PI")]
    if 32 <= whole < 256 and whole != QUOTE:
        return [edits.token("CODE"), edits.token("string", bytes([QUOTE, whole, QUOTE]))]
    if not 0 <= whole <= _LARGEST:
        return None
    return [edits.token("VAL"), edits.token("string", b'"%d"' % whole)]
