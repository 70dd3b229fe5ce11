"""The widths at which a listing may have been cut. Most listings give no cause to suspect any."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from zxmines_tap.diagnostics.sources import LINE_END
from zxmines_tap.reading.dialects import NOTATIONS
from zxmines_tap.reading.pieces import ends_in_backslash
from zxmines_tap.reading.rows import STREAM, Row

NARROWEST_CUT = 16  # Below this, a line's number and its command don't fit in one row.
_FULL_ROWS_FOR_EACH_WIDER = 4  # A title, or a line that was mended by hand, may be wider.


def suspected_widths(rows: Sequence[Row], has_labels: bool, has_errors: bool) -> list[int]:
    """The greatest width and the commonest, among rows that have no new line below them.

    Where there are errors, what looks like a new line may be the middle of a string.
    """
    if not has_errors and _are_whole_lines(rows):
        return []
    first = 0 if has_labels else next((row.position for row in rows if row.digits), 0)
    halves_escapes = all(
        _halves_an_escape(row, below)
        for row, below in pairwise(rows)
        if ends_in_backslash(row.text)
    )
    last_number = 0
    widths: list[int] = []
    unended: Counter[int] = Counter()
    for row, below in zip(rows[first:], [*rows[first + 1 :], None]):
        # A closing backslash is reason enough for a row to go on in the next.
        if ends_in_backslash(row.text) and not halves_escapes:
            continue
        widths.append(row.width)
        begins_line = not below or bool(
            (below.begins_statement and (has_labels or below.digits)) or below.labels
        )
        last_number = row.number if row.is_numbered_statement else last_number
        if below and below.digits and below.number < last_number:
            begins_line = False  # As the `0 PRINT` that is cut from `REM see 20 PRINT`.
        is_in_string = has_errors and row.text.count('"') % 2
        if not begins_line or is_in_string or _has_stream_below(row, below):
            unended[row.width] += 1
    if not unended:
        return []
    commonest = max(unended, key=lambda width: (unended[width], width))
    return [
        width
        for width in sorted({max(unended), commonest}, reverse=True)
        if width >= NARROWEST_CUT
        and sum(other > width for other in widths) <= _wider_rows_allowed(unended[width])
    ]


def _are_whole_lines(rows: Sequence[Row]) -> bool:
    """Each row is a statement with a greater number than the last, and has no stream below it."""
    last_number = 0
    for row, below in zip(rows, [*rows[1:], None]):
        if not row.is_numbered_statement or row.number < last_number:
            return False
        if _has_stream_below(row, below):
            return False
        last_number = row.number
    return True


def _halves_an_escape(row: Row, below: Row) -> bool:
    """`"\\a\\b\\` above `c"` may be three UDGs, since the row has others."""
    text = "\\" + below.source.text[below.begin : below.end]
    is_escape = not text.startswith("\\  ") and NOTATIONS["zmakebas"].escape(text, 0)
    return bool(is_escape) and "\\" in row.text[:-1] + text[1:]


def _wider_rows_allowed(full_rows: int) -> int:
    return (full_rows + _FULL_ROWS_FOR_EACH_WIDER // 2) // _FULL_ROWS_FOR_EACH_WIDER


def _has_stream_below(row: Row, below: Row | None) -> bool:
    """The `#1;"x"` that was cut off a PRINT has been sorted out as a comment."""
    text = row.source.text
    if below and below.begin - row.end <= len("\r\n"):
        return False
    line_end = LINE_END.match(text, row.end)
    return bool(line_end and re.compile(f" ?{STREAM}").match(text, line_end.end()))
