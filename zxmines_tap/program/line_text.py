"""One stored line as text, with as many escapes as it is asked for."""

import re

from zxmines_tap.program.spelling import control_text, in_hex, number_text, quoted_text
from zxmines_tap.reading.literals import hidden_bits, hidden_number
from zxmines_tap.reading.options import Options
from zxmines_tap.rom.keywords import (
    KEYWORDS,
    KEYWORDS_128,
    SPACED_AFTER,
    SPACED_BEFORE,
    TIMEX_CODES,
    Keyword,
)
from zxmines_tap.rom.numbers import NumberTooBig
from zxmines_tap.scanning.words import resembles_keyword

# How much of a line is escaped.
AS_LISTED, _GUARDED, _KEYWORDS_TOO, ALL_HEX = range(4)

_UNIT = re.compile(
    rb'(?P<string>"[^"]*(?:""[^"]*)*"?)|(?P<remark>\xea.*)|(?P<name>[A-Za-z][A-Za-z0-9]*\$?)'
    rb"|(?P<number>(?:\xc4[01 ]*|[0-9.][0-9. ]*(?:[eE] *[-+]? *[0-9]+)?)"
    rb"(?: |[\x10-\x15].|[\x16\x17]..)*\x0e.{5})"
    rb"|(?P<hidden>\x0e.{5})|(?P<control>[\x10-\x15].|[\x16\x17]..)|(?P<spaces> +)|(?P<byte>.)",
    re.DOTALL,
)
Units = list[tuple[str | None, bytes]]


def digits_of(typed: bytes) -> bytes:
    """A number's text, up to any colour codes before its hidden number."""
    return re.split(rb"[\x10-\x17]", typed)[0]


def natural_hidden(digits: bytes, mode: str | None) -> bytes | None:
    text = digits.replace(b" ", b"").decode("latin-1")
    try:
        return (
            hidden_bits(text[1:])
            if text[0] == "\xc4"
            else hidden_number(text, mode)
            if text != "."
            else None
        )
    except (NumberTooBig, ValueError):
        return None


def line_text(number: int, units: Units, options: Options, level: int) -> str:
    if level == ALL_HEX:
        return f"{number:4} {in_hex(b''.join(data for _, data in units))}"
    adds_spaces = options.spaces == "extra"
    is_indented = bool(units) and units[0][0] == "spaces" and not adds_spaces
    text = f"{number:4}" if is_indented or not units else f"{number:4} "
    before: str | None = None  # The keyword before, if there is one.
    at_start = True
    for index, (kind, data) in enumerate(units):
        keyword = KEYWORDS.get(data[0]) or (KEYWORDS_128.get(data[0]) if at_start else None)
        following = units[index + 1 : index + 2]
        if level < _KEYWORDS_TOO:
            keyword = keyword or _timex_keyword(data, at_start, units[index + 1 : index + 3])
        if keyword:
            is_spaced = not index or before in SPACED_AFTER or (text[-1] == " " and not adds_spaces)
            text += " " * (keyword in SPACED_BEFORE and not is_spaced)
            text += f"{{{keyword}}}" if level == _KEYWORDS_TOO and not at_start else keyword
            text += " " * (keyword in SPACED_AFTER and bool(data[1:] or following))
            data = data[1:]
        if kind == "number":
            text += _number_text(data, keyword, options, level, following)
        elif data:
            text += _unit_text(kind, data, before, level)
        before = keyword if kind == "byte" else None
        if kind not in ("spaces", "control"):
            at_start = data == b":" or keyword == "THEN"
    return text[:-1] + "{5C}" if level >= _GUARDED and text.endswith("\\") else text


def _timex_keyword(data: bytes, at_start: bool, after: Units) -> Keyword | None:
    """Outside a string, `}` at a statement's start is SOUND, and `|` before a bracket is STICK."""
    if at_start and data[0] == TIMEX_CODES["SOUND"]:
        return "SOUND"
    following = (own for kind, own in after if kind != "spaces")
    return "STICK" if data[0] == TIMEX_CODES["STICK"] and next(following, b"") == b"(" else None


def _unit_text(kind: str | None, data: bytes, before: str | None, level: int) -> str:
    is_guarded = level >= _GUARDED
    if kind == "string":
        return _string_text(data, before, level)
    if kind == "name":
        return _guard_words(data.decode()) if is_guarded else data.decode()
    if kind == "hidden":
        # The empty room after a DEF FN's parameter is made again by the build.
        return f"{{={number_text(data[1:])}}}" if is_guarded or any(data[1:]) else ""
    if kind == "control":
        return control_text(data)
    if kind in ("byte", "spaces") and (
        data[0] > 0x7E or (is_guarded and data[:1] in b" 0123456789.@{\\`$")
    ):
        return in_hex(data)
    return quoted_text(data)


def _guard_words(text: str) -> str:
    """Escape enough letters that no keyword can be seen in them."""

    def guarded(word: re.Match[str]) -> str:
        letters = word[0]
        if not any(
            resembles_keyword(letters[:size].upper()) for size in range(2, len(letters) + 1)
        ):
            return letters
        return letters[0] + in_hex(letters[1].encode()) + _guard_words(letters[2:])

    return re.sub(r"[A-Za-z][A-Za-z0-9]+\$?(?![^{]*})", guarded, text)


def _number_text(
    data: bytes, keyword: str | None, options: Options, level: int, after: Units
) -> str:
    typed, hidden = data[:-6], data[-6:]
    digits = digits_of(typed)
    is_natural = hidden == natural_hidden(b"\xc4" * bool(keyword) + digits, options.numbers)
    has_gap_before = len(digits.rstrip()) < len(typed)
    has_gap_after = bool(after) and after[0][0] in ("spaces", "control")
    is_placed = not (has_gap_before if options.hidden_first else has_gap_after)
    text = quoted_text(typed)
    if is_natural and is_placed and not (level >= _GUARDED and has_gap_before):
        return text
    return f"{text}{{={number_text(hidden[1:])}}}"


def _string_text(data: bytes, before: str | None, level: int) -> str:
    text = quoted_text(data)
    if level >= _GUARDED and before in ("VAL", "VAL$"):
        return _guard_words(text).replace("<", "{3C}").replace(">", "{3E}")
    if level == AS_LISTED and before in ("VAL", "VAL$") and b'""' not in data and b" " not in data:
        for name in {KEYWORDS[code] for code in data if code in KEYWORDS}:
            spaced = " " * (name in SPACED_BEFORE) + name + " " * (name in SPACED_AFTER)
            text = text.replace(f"{{{name}}}", spaced)
    return text


def units_of(body: bytes) -> Units:
    return [(match.lastgroup, match[0]) for match in _UNIT.finditer(body)]
