"""Text below a program, or between its parts, that is no part of it."""

import re
from collections.abc import Sequence

from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.reading.characters import BLANKS
from zxmines_tap.reading.pieces import OpenEnd, dangles
from zxmines_tap.reading.rows import Row
from zxmines_tap.rom.sysvars import MAX_LINE_NUMBER

_RULE = r"([-=_*~–—─])(?: ?\1){2,}"
# A variable's first byte is 40 hex or more, and a careless lister prints it as a line's number.
_VARIABLES_AS_LINES = range(0x4000, 0x10000)


class Trailers:
    def __init__(self, rows: Sequence[Row], has_labels: bool, takes_any_number: bool) -> None:
        """`takes_any_number` says that lines above 9999 may be meant, and so are no dump."""
        self._rows, self._has_labels = rows, has_labels
        self._takes_any_number = takes_any_number
        self._last_lines: dict[object, int] | None = None

    def left_out(self, above: Row, row: Row, open_end: OpenEnd) -> tuple[Diagnostic, bool] | None:
        """A warning if `row` is no program text, and whether the rest of its file is none too."""
        if open_end.in_string:
            return None
        if not row.digits and not row.labels and re.fullmatch(_RULE, row.text):
            if self._is_below_last_line(row):
                return _warning("this rule is taken for the end of the listing", row), True
            if not open_end.in_remark:
                message = "this rule is not stored"
                return warning("trailer", message, row.span, "put # before it"), False
        elif self._is_dump(above, row, open_end) and self._is_below_last_line(row):
            return _warning("this is taken for a lister's dump of the variables", row), True
        return None

    def _is_dump(self, above: Row, row: Row, open_end: OpenEnd) -> bool:
        """`63488 0 768 1` is. The `60000,1` below `POKE` and the `40000 bytes` of a REM aren't."""
        if self._takes_any_number or row.number not in _VARIABLES_AS_LINES:
            return False
        if row.begins_statement or not row.text or row.after_digits not in BLANKS:
            return False
        if re.fullmatch("[0-9 ]+", row.text):
            return True
        is_operator_next = re.match(r"(?i)[-+*/^=<>,;:)]|(?:THEN|TO|STEP|AND|OR)\b", row.text)
        return not (open_end.in_remark or dangles(above.text) or is_operator_next)

    def _is_below_last_line(self, row: Row) -> bool:
        if self._last_lines is None:
            self._last_lines = {
                own.source: own.position for own in self._rows if self._is_line(own)
            }
        return row.position > self._last_lines.get(row.source, -1)

    def _is_line(self, row: Row) -> bool:
        if row.digits:
            return row.begins_statement and row.number <= MAX_LINE_NUMBER
        return self._has_labels and (row.begins_statement or bool(row.labels))


def _warning(reason: str, row: Row) -> Diagnostic:
    message = f"{reason}; from here on, nothing is stored"
    return warning("trailer", message, row.span, "delete it, or put # before each of its rows")
