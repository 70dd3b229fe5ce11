"""Stored bytes as the text that reads back to them, in bas2tap's notation."""

import re

from zxmines_tap.reading.dialects import NOTATIONS
from zxmines_tap.reading.literals import exact_number
from zxmines_tap.rom import numbers
from zxmines_tap.rom.charset import CONTROLS, TO_UNICODE
from zxmines_tap.rom.keywords import KEYWORDS

_ESCAPED = {code: f"{{{code:02X}}}" for code in range(256)}
_IN_TEXT = _ESCAPED | {code: f"{{{name}}}" for code, name in KEYWORDS.items()} | TO_UNICODE
_CONTROL = re.compile("[\x10-\x15].|[\x16\x17]..", re.DOTALL)


def in_hex(data: bytes) -> str:
    return data.decode("latin-1").translate(_ESCAPED)


def control_text(data: bytes) -> str:
    return f"{{{CONTROLS[data[0]][0]} {','.join(map(str, data[1:]))}}}"


def quoted_text(data: bytes) -> str:
    """The inside of a string or a REM, or a name."""
    text = data.decode("latin-1")
    if text.isascii() and text.isprintable() and "{" not in text:
        return text.translate(TO_UNICODE)
    pieces: list[str] = []
    done = 0
    for control in _CONTROL.finditer(text):
        # A quote has to stay a quote, or the string would end somewhere else.
        if '"' not in control[0]:
            pieces += (
                _plain(text[done : control.start()]),
                control_text(data[slice(*control.span())]),
            )
            done = control.end()
    return "".join(pieces) + _plain(text[done:])


def _plain(text: str) -> str:
    pieces = text.split("{")
    for index in range(len(pieces) - 1, -1, -1):
        pieces[index] = piece = pieces[index].translate(_IN_TEXT)
        if index:
            looks_escaped = NOTATIONS["bas2tap"].escape("{" + piece, 0) or " " in piece[:8]
            pieces[index] = ("{7B}" if looks_escaped else "{") + piece
    return "".join(pieces)


def number_text(number: bytes) -> str:
    """The shortest decimal that `exact_number` turns back into these five bytes, or else hex."""
    value = numbers.to_value(number)
    candidates = (
        [str(value)] if number[0] == 0 else [f"{value:.{digits}g}" for digits in range(8, 12)]
    )
    if number[0] and value == int(value) and abs(value) <= 0xFFFF:
        candidates = [f"{value:.1f}"]
    for text in candidates:
        try:
            if exact_number(text) == number:
                return text
        except ValueError:
            continue  # Rounded up past the largest number.
    return number.hex(" ").upper()
