"""The text of a string or a REM as stored bytes."""

import re

from zxmines_tap.rom.charset import FROM_UNICODE
from zxmines_tap.rom.keywords import CODES
from zxmines_tap.syntax.dialects import Dialect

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
    data, doubtful, at = bytearray(), [], 0
    while at < len(text):
        char = text[at]
        if char == dialect.opener:
            escape = dialect.escape(text, at)
            if escape:
                data += escape[0]
                at = escape[1]
                continue
            doubtful.append(at)
        encoded = b'""' if quoted and char in CURLY_QUOTES else encode_character(char)
        if encoded is None:
            doubtful.append(at)
            encoded = (unaccented(char) or "?").encode()
        data += encoded
        at += 1
    return bytes(data), doubtful


def unaccented(char: str) -> str:
    import unicodedata

    return re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", char))
