"""Scans the stored bytes that VAL is given. There a keyword is a code, and letters are names."""

import re
from collections.abc import Sequence

from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.reading.literals import hidden_bits, hidden_number
from zxmines_tap.rom.keywords import KEYWORDS
from zxmines_tap.rom.numbers import NumberTooBig
from zxmines_tap.scanning.lexer import MARKS, NUMBER_PATTERN
from zxmines_tap.scanning.tokens import Token, TokenKind

_UNIT = re.compile(
    r"(?P<skipped> |[\x10-\x15].|[\x16\x17]..)|(?P<bits>\xc4[01 ]*)"
    rf"|(?P<number>{NUMBER_PATTERN})|(?P<name>[A-Za-z](?: *[A-Za-z0-9])*(?: *\$)?)"
    r'|(?P<string>"(?:[^"\r]|"")*")|.',
    re.DOTALL,
)


def scan_stored(data: bytes, byte_spans: Sequence[tuple[int, int]], whole: Span) -> list[Token]:
    """Tokens that point at their own text if `byte_spans` says where it is, or else at `whole`."""
    tokens: list[Token] = []

    def add(kind: TokenKind, start: int, end: int, stored: bytes) -> None:
        own = tuple(byte_spans[start:end])
        span = Span(whole.source, own[0][0], own[-1][1]) if own else whole
        inside = own[1:-1] if kind == "string" else ()
        tokens.append(Token(kind, span.text, "", span.source, span.start, stored, b"", inside))

    for match in _UNIT.finditer(data.decode("latin-1")):
        start, end = match.span()
        stored, digits = data[start:end], match[0].replace(" ", "")
        try:
            if match.lastgroup == "bits":
                add("BIN", start, start + 1, stored[:1])
                add("number", start, end, stored[1:] + hidden_bits(digits[1:]))
            elif match.lastgroup == "number":
                add("number", start, end, stored + hidden_number(digits, "rom"))
            elif match.lastgroup in ("name", "string"):
                add("name" if match.lastgroup == "name" else "string", start, end, stored)
            elif match.lastgroup != "skipped":
                add(KEYWORDS.get(stored[0]) or MARKS.get(match[0], "bad"), start, end, stored)
        except NumberTooBig:
            add("bad", start, end, stored)
    return [*tokens, Token("end", "", "", whole.source, whole.end, b"")]
