"""How the ROM passes over statements without running them.

It does so to find a statement for NEXT and RETURN, and to search for DATA, DEF FN or a NEXT. It
doesn't parse: it only counts quotes, colons and THENs, and jumps over what it takes for a hidden
number, even inside a string or a REM.
"""

from zxmines_tap.rom.charset import NEWLINE, QUOTE
from zxmines_tap.rom.keywords import CODES

_HIDDEN_NUMBER = 0x0E
_SEPARATORS = (ord(":"), CODES["THEN"])


def skip_line(body: bytes) -> tuple[list[int], int]:
    """Where the ROM thinks each statement but the first starts, and where it finds the line's end.

    `body` has its ENTER. If the ROM jumps over that, the end is beyond it.
    """
    starts, at, in_string = [], _past_codes(body, 0), False
    while at < len(body) and body[at] != NEWLINE:
        if body[at] == _HIDDEN_NUMBER:
            at += 6
            continue
        in_string ^= body[at] == QUOTE
        if body[at] in _SEPARATORS and not in_string:
            at = _past_codes(body, at + 1)
            starts.append(at)
        else:
            at += 1
    return starts, at


def _past_codes(body: bytes, at: int) -> int:
    """At a statement's start, spaces and colour codes are skipped with their operands."""
    while at < len(body) and (body[at] == 0x20 or 0x10 <= body[at] <= 0x17):
        at += 1 if body[at] == 0x20 else 2 if body[at] < 0x16 else 3
    return at
