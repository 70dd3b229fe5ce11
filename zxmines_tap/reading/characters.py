"""The text of a string or a REM as stored bytes."""

import re
from collections.abc import Iterator

from zxmines_tap.reading.dialects import Dialect
from zxmines_tap.records import Record
from zxmines_tap.rom.charset import FROM_UNICODE
from zxmines_tap.rom.keywords import CODES

# What web pages and word processors put in the place of plain characters.
BLANKS = " \t\f\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
CURLY_QUOTES = "“”„″"
LOOK_ALIKES = (
    dict.fromkeys(BLANKS, b" ")
    | dict.fromkeys(INVISIBLE, b"")
    | dict.fromkeys("‘’′´", b"'")
    | dict.fromkeys("‐‑–—−", b"-")
    | dict.fromkeys(CURLY_QUOTES, b'"')
    | {"…": b"...", "×": b"*", "÷": b"/", "\t": b"\x06"}
    | {sign: bytes([CODES[name]]) for sign, name in zip("≤≥≠π", ("<=", ">=", "<>", "PI"))}
)


def encode_character(char: str) -> bytes | None:
    code = FROM_UNICODE.get(char)
    return LOOK_ALIKES.get(char) if code is None else bytes([code])


def encode_text(text: str, dialect: Dialect, quoted: bool = False) -> tuple[bytes, list[int]]:
    """The bytes, and the offsets of characters that the Spectrum lacks or that begin no escape.

    A missing character is stored as its unaccented form, or a question mark.
    """
    if text.isascii() and text.isprintable() and dialect.opener not in text:
        return text.encode(), []
    units = list(_units(text, dialect, quoted))
    return b"".join(unit.data for unit in units), [u.start for u in units if u.is_doubtful]


def byte_spans(text: str, dialect: Dialect, base: int) -> list[tuple[int, int]]:
    """For each byte that the text of a string stores, the start and end of what spells it."""
    return [(base + u.start, base + u.end) for u in _units(text, dialect, True) for _ in u.data]


class _Unit(Record):
    """One character or escape."""

    data: bytes
    start: int
    end: int
    is_doubtful: bool = False


def _units(text: str, dialect: Dialect, quoted: bool) -> Iterator[_Unit]:
    at = 0
    while at < len(text):
        char = text[at]
        if char == dialect.opener and (escape := dialect.escape(text, at)):
            yield _Unit(escape[0], at, escape[1])
            at = escape[1]
            continue
        data = b'""' if quoted and char in CURLY_QUOTES else encode_character(char)
        if data is None:
            yield _Unit((unaccented(char) or "?").encode(), at, at + 1, True)
        else:
            yield _Unit(data, at, at + 1, char == dialect.opener)
        at += 1


def unaccented(char: str) -> str:
    import unicodedata

    return re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", char))
