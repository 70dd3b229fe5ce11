"""Is a row that begins with # a comment, or the stream of a PRINT that was wrapped before it?"""

import re
from collections.abc import Sequence
from typing import Literal

from zxmines_tap.reading.pieces import OpenEnd
from zxmines_tap.reading.rows import Row, begins_statement
from zxmines_tap.rom.keywords import SPELLINGS

_ROWS_LOOKED_BACK = 8  # For the start of the line. Few lines are wrapped over more rows.
_TERM = r"(?:[0-9]+|[A-Za-z][A-Za-z0-9]*|(?=\())(?:\([^\s]+?\))?"
_STREAM_ROW = rf"#( *)({_TERM}(?:[-+*]{_TERM}){{0,3}}) *(?:([;,':])(.*)|$)"
_LONGEST_ROW = 1000  # A stream and its first items are within this.


def reading_of(text: str, above: Sequence[Row]) -> Literal["stream", "comment", "unsure"]:
    """`#s;"b"` is a stream, and `# s is the score` a comment. `#s` could be either."""
    found = re.match(_STREAM_ROW, text[:_LONGEST_ROW].rstrip())
    ending, open_end = above[-1].text.rstrip("\\ ").upper(), _open_end(above)
    if not found or not found[2] or begins_statement(found[2]) or open_end.in_text:
        return "comment"
    if ending.endswith(("OPEN", "CLOSE")):
        return "stream"
    if ending.endswith((";", ",", "'")) and not open_end.in_print:
        return "comment"
    space, operand, mark, items = found.groups("")
    if mark == ":" and not begins_statement(items.lstrip()):
        return "comment"
    is_prose = items.startswith(" ") and mark != ":" and _has_two_words_in_a_row(items)
    has_text = '"' in items or "$" in items
    is_short = not re.fullmatch("[A-Za-z][A-Za-z0-9]+", operand)
    is_set_close = not space or operand.isdigit()
    has_items = has_text or (mark == ";" and (is_short or not items.startswith(" ")))
    if is_prose:
        return "comment"
    if is_set_close and has_items:
        return "stream"
    return "unsure" if has_items or (is_set_close and is_short) else "comment"


def _open_end(rows: Sequence[Row]) -> OpenEnd:
    open_end = OpenEnd()
    for row in rows[-_ROWS_LOOKED_BACK:]:
        is_new_line = row.is_numbered_statement or (open_end.in_remark and row.begins_statement)
        open_end = (OpenEnd() if is_new_line else open_end).after(row.text)
    return open_end


def _has_two_words_in_a_row(items: str) -> bool:
    """As prose has, outside its quotes, and `AT y,x;"a b"` hasn't."""
    pairs = re.findall(r"\b([A-Za-z]+) (?=([A-Za-z]+))", re.sub('"[^"]*"', '""', items))
    return any(one not in SPELLINGS and other not in SPELLINGS for one, other in pairs)
