"""The expression inside the string of a VAL or VAL$."""

from functools import lru_cache

from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.parsing.expression_parser import ExpressionParser, Refused
from zxmines_tap.rom.charset import QUOTE
from zxmines_tap.scanning.stored_text import scan_stored
from zxmines_tap.syntax.expressions import Expression, String


@lru_cache(maxsize=4096)
def expression_in(literal: String) -> Expression | None:
    """What VAL makes of a literal; None if it is nonsense. Its spans lie inside the literal."""
    token, inside = literal.token, literal.token.data[1:-1]
    spans = token.byte_spans
    if not spans and len(token.text) == len(token.data):
        spans = tuple((at, at + 1) for at in range(token.start + 1, token.end - 1))
    # A doubled quote is one byte of the value.
    kept: list[tuple[int, int]] = []
    is_second_quote = False
    for byte, span in zip(inside, spans):
        if is_second_quote:
            kept[-1] = kept[-1][0], span[1]
        else:
            kept.append(span)
        is_second_quote = byte == QUOTE and not is_second_quote
    return expression_of(literal.value, token.span, kept)


def expression_of(
    text: bytes, span: Span, byte_spans: list[tuple[int, int]] | None = None
) -> Expression | None:
    """What VAL makes of any string. Without `byte_spans`, all of the result points at `span`."""
    parser = ExpressionParser(scan_stored(text, byte_spans or (), span))
    try:
        expression = parser.expression()
    except Refused:
        return None
    return expression if parser.kind == "end" else None
