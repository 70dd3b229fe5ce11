"""Undoes the cutting of a listing at a known width, as a printer or a terminal does it.

A cut falls anywhere, even inside a word, and an editor may since have trimmed the spaces from
the ends of the rows. So a row can look like a line, a comment or a blank, and be none of them.
"""

import re
from collections import Counter
from enum import Enum

from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.reading.dialects import NOTATIONS
from zxmines_tap.reading.pieces import (
    LineSoFar,
    Piece,
    dangles,
    ends_between_statements,
    ends_in_backslash,
)
from zxmines_tap.reading.rows import (
    BASINC_HEADER,
    IGNORED,
    OWN_LINE,
    REST_OF_ROW,
    STREAM,
    Row,
    doubtful_row,
    row_bounds,
)
from zxmines_tap.rom.sysvars import MAX_LINE_NUMBER

_MOST_SPACES_BETWEEN_WORDS = 2  # A row that is shorter by more than this ended by itself.
_MOST_SPACES_PUT_BACK = 0x10000  # No program has room for more.
_USUAL_SHARE = 0.8  # Of the lines. If so many are laid out in one way, that is the file's way.
# What can't follow a number in a line: a colour code, `SOUND`, or a misspelt command.
_NO_OPERATOR = r"(?i) *[{\\]| +(?!THEN|TO|STEP|AND|OR|LINE|CODE)[a-z]{3}"
_TAKES_NO_NUMBER = r'(?i)(?:[")$]|\b(?:CLS|RETURN|STOP|NEW|CONTINUE|COPY|PI|RND))$'


class _Verdict(Enum):
    """Whether a row is the rest of the one above."""

    YES = "yes"
    PROBABLY = "probably"
    PROBABLY_NOT = "probably not"
    NO = "no"


class CutFile:
    def __init__(self, source: SourceFile, width: int) -> None:
        self.rows: list[list[Piece]] = []  # As they were before the cutting, but for empty ones.
        self.doubts: list[Diagnostic] = []
        self.full_cuts = self.trimmed_cuts = 0
        self.has_misfit = False  # Some joined row begins with digits that can't be its number.
        self.may_hide_a_line = False  # Some row that could be a numbered line went into a REM.
        self._width, self._text = width, source.text
        self._spaces_left = _MOST_SPACES_PUT_BACK
        filled = [(row, at) for at, row in enumerate(row_bounds(source)) if row[0] < row[1]]
        rows = [_row(source, *bounds, position) for position, (bounds, _) in enumerate(filled)]
        self._numbering = _Numbering(rows)
        # Whatever trims one row trims them all.
        self.may_be_trimmed = not any(
            row.width == width and self._text[row.end - 1] == " " for row in rows
        )
        self._counts_characters = any(
            row.width == width and not row.span.text.isascii() for row in rows
        )
        self._line = LineSoFar()
        self._is_program = self._is_variable = False  # Of the row that is being put together.
        self._read(rows, [at for _, at in filled])

    def _read(self, rows: list[Row], places: list[int]) -> None:
        """`places` count the empty rows too. In a string, each of those was a row of spaces."""
        above: Row | None = None
        for row, place in zip(rows, places):
            blanks = place - places[above.position] - 1 if above else 0
            gap = self._gap(above) + blanks * self._width if above else 0
            verdict = self._verdict(above, row, gap) if above else _Verdict.NO
            if verdict is _Verdict.YES and above and self._may_lack_spaces(above):
                verdict = _Verdict.PROBABLY
            if verdict in (_Verdict.YES, _Verdict.PROBABLY):
                self._join(row, gap)
            else:
                self._begin(row)
            if verdict in (_Verdict.PROBABLY, _Verdict.PROBABLY_NOT):
                self._doubt(row, verdict, gap)
            above = row

    def _join(self, row: Row, gap: int) -> None:
        self.rows[-1].append(Piece(row.begin, row.end, gap, is_cut=True))
        self._line.add(" " * gap + self._text[row.begin : row.end])
        self._spaces_left -= gap
        self.full_cuts += not gap
        self.trimmed_cuts += bool(gap)
        if row.digits and not self._numbering.admits(row):
            self.has_misfit = True
        elif row.digits and self._line.open_end.in_remark:
            self.may_hide_a_line = True

    def _begin(self, row: Row) -> None:
        self.rows.append([Piece(row.begin, row.end)])
        if self._is_program and ends_in_backslash(self._line.ending) and not row.digits:
            self._line.add(row.span.text)
            return
        self._is_variable = row.text[:4].lower() == "var " and _is_note(row)
        self._is_program = self._is_variable or not _is_note(row)
        self._line = LineSoFar(row.text if self._is_program else "")
        self._line.add(" " * self._text.endswith(" ", row.begin, row.end))
        if row.digits and (row.begins_statement or self._numbering.admits(row)):
            self._numbering.last = row.number

    def _doubt(self, row: Row, verdict: _Verdict, gap: int) -> None:
        own, rest = OWN_LINE, REST_OF_ROW
        chosen, other = (rest, own) if verdict is _Verdict.PROBABLY else (own, rest)
        spaces = f", after {gap} spaces" * (gap > 1 and chosen == rest)
        self.doubts.append(doubtful_row(row.span, chosen + spaces, other))

    def _gap(self, row: Row) -> int:
        """How far short of the width a row is. Two that were joined by hand are twice as wide."""
        return 0 if self._is_full_in_bytes(row) else -row.width % self._width

    def _is_full_in_bytes(self, row: Row) -> bool:
        """Some tools count the bytes of UTF-8, to which `£` is two columns."""
        text = self._text[row.begin : row.end]
        return not self._counts_characters and len(text) < len(text.encode()) == self._width

    def _may_lack_spaces(self, row: Row) -> bool:
        """A row that is full in bytes could as well be short by a trimmed space."""
        return self.may_be_trimmed and self._is_full_in_bytes(row) and self._line.open_end.in_text

    def _verdict(self, above: Row, row: Row, gap: int) -> _Verdict:
        open_end = self._line.open_end
        if gap and (
            above.width > self._width or gap > self._spaces_left or not self.may_be_trimmed
        ):
            return _Verdict.NO
        if not self._is_program:
            is_rest = not (gap or _is_note(row) or self._numbering.could_begin_line(row))
            return _Verdict.YES if is_rest else _Verdict.NO
        if ends_in_backslash(self._line.ending.rstrip()):
            return self._after_backslash(row, gap)
        if open_end.in_string:
            if gap and row.begins_statement and row.digits and self._numbering.admits(row):
                return _Verdict.NO  # The string lacks its closing quote.
            return _Verdict.YES
        if gap >= self._width:
            return _Verdict.NO
        if not row.span.text:
            return _Verdict.NO if gap else _Verdict.YES
        if open_end.in_remark:
            return self._after_remark(row, gap)
        return self._after_code(row, gap)

    def _after_backslash(self, row: Row, gap: int) -> _Verdict:
        """One in the last column may not close its row, but be half of `\\a` or of `\\{i2}`."""
        open_end = self._line.open_end
        if gap > _MOST_SPACES_BETWEEN_WORDS or (
            row.is_numbered_statement and not open_end.in_string
        ):
            return _Verdict.NO
        spaces = " " * (gap + self._line.ending.endswith(" "))
        text = f"\\{spaces}{self._text[row.begin : row.end]}"
        if not open_end.in_text:
            return _Verdict.YES if text[1] in "{#" else _Verdict.NO
        if text.startswith("\\  "):  # The empty block graphic, or else an indented row.
            return _Verdict.PROBABLY if open_end.in_string else _Verdict.PROBABLY_NOT
        return _Verdict.YES if NOTATIONS["zmakebas"].escape(text, 0) else _Verdict.PROBABLY

    def _after_remark(self, row: Row, gap: int) -> _Verdict:
        """Anything at all can be more of a REM, so only the look of the row decides."""
        is_near = gap <= _MOST_SPACES_BETWEEN_WORDS
        if row.digits and self._numbering.admits(row):
            if row.begins_statement or not is_near:
                return _Verdict.NO
            return _Verdict.PROBABLY_NOT if _is_empty_statement(row) else _Verdict.PROBABLY
        if is_near and row.is_numbered_statement and not self._numbering.is_aligned(row):
            return _Verdict.PROBABLY
        if _is_note(row) or self._numbering.could_begin_line(row):
            # What was cut from a run of spaces begins with spaces, as few comments do.
            is_indented_note = _is_note(row) and row.start > row.begin
            return _Verdict.PROBABLY_NOT if is_near or is_indented_note else _Verdict.NO
        return _Verdict.YES if is_near else _Verdict.PROBABLY

    def _after_code(self, row: Row, gap: int) -> _Verdict:
        ending = self._line.ending.rstrip()
        if gap > _MOST_SPACES_BETWEEN_WORDS or row.is_numbered_statement:
            return _Verdict.NO
        is_unfinished = dangles(ending) and not ends_between_statements(ending)
        if _is_note(row):
            is_stream = ending.upper().endswith(("OPEN", "CLOSE")) or re.match(STREAM, row.text)
            return _Verdict.YES if is_stream else _Verdict.NO
        if self._is_variable:
            return _Verdict.NO if self._numbering.could_begin_line(row) else _Verdict.YES
        if row.digits and _is_empty_statement(row):
            may_end = not is_unfinished or (ending.endswith(",") and self._line.open_end.in_print)
            return self._number_alone(row, gap) if may_end else _Verdict.YES
        if row.digits and self._numbering.admits(row):
            after_digits = self._text[row.body : row.end]
            if not is_unfinished and re.match(_NO_OPERATOR, after_digits):
                return _Verdict.NO
        if is_unfinished or not self._numbering.could_begin_line(row):
            return _Verdict.YES
        # With no numbers to go by, `PRINT "a";` and `INK 2` are one line or two.
        if ends_between_statements(ending) or ending.endswith(";"):
            return _Verdict.PROBABLY
        return _Verdict.YES if re.search(r"(?i)(?:PRINT|INPUT)$", ending) else _Verdict.NO

    def _number_alone(self, row: Row, gap: int) -> _Verdict:
        """`15` or `15: CLS`, below a row that could end where it does, as `LET a=1` could."""
        ending = self._line.ending
        is_apart = gap or ending.endswith(" ") or row.start > row.begin
        ending = ending.rstrip()
        if re.search(_TAKES_NO_NUMBER, ending) or ends_between_statements(ending):
            return _Verdict.NO
        if is_apart and ending[-1:].isdigit():
            return _Verdict.NO
        if not self._numbering.admits(row):
            return _Verdict.YES
        return _Verdict.PROBABLY if row.after_digits == ":" else _Verdict.PROBABLY_NOT


class _Numbering:
    """How the file numbers its lines, which tells `  20` from the `20` that was cut off `120`."""

    def __init__(self, rows: list[Row]) -> None:
        self.last = -1  # The number of the line that is being read.
        lines = [row for row in rows if row.is_numbered_statement]
        first = next((row for row in rows if row.begins_statement and not _is_note(row)), None)
        self._is_optional = not (first and first.digits) or any(row.labels for row in rows)
        self._indent = _usual([row.start - row.begin for row in lines])
        is_padded = any(row.start > row.begin for row in lines)
        self._column = _usual([row.body - row.begin for row in lines]) if is_padded else None
        self._next: list[int | None] = [None] * len(rows)  # The number of the line below each row.
        for row in reversed(rows[1:]):
            own = row.number if row.is_numbered_statement else self._next[row.position]
            self._next[row.position - 1] = own

    def admits(self, row: Row) -> bool:
        """Whether the row's digits are in order, and stand where the other lines' do."""
        following = self._next[row.position]
        if not self.last < row.number <= MAX_LINE_NUMBER:
            return False
        # A following number that is itself out of order says nothing about this one.
        if following is not None and self.last < following <= row.number:
            return False
        return self.is_aligned(row)

    def is_aligned(self, row: Row) -> bool:
        if self._column is not None:
            return row.body - row.begin == self._column
        return self._indent in (None, row.start - row.begin)

    def could_begin_line(self, row: Row) -> bool:
        if row.digits:
            return row.begins_statement
        return self._is_optional and (row.begins_statement or bool(row.labels))


def _usual(values: list[int]) -> int | None:
    commonest = Counter(values).most_common(1)
    return commonest[0][0] if commonest and commonest[0][1] >= _USUAL_SHARE * len(values) else None


def _row(source: SourceFile, begin: int, end: int, position: int) -> Row:
    start = end - len(source.text[begin:end].lstrip(IGNORED))
    return Row(source, begin, start, end, position)


def _is_note(row: Row) -> bool:
    """Whether the row by itself would be a comment, a directive or a fence of Markdown."""
    text = row.span.text.rstrip()
    return text.startswith(("#", "```")) or bool(re.match(BASINC_HEADER, text))


def _is_empty_statement(row: Row) -> bool:
    return row.text[:1] in ("", ":")
