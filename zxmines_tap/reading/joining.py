"""Joins rows into lines, and gives numbers to the lines that have none."""

from collections.abc import Sequence

from zxmines_tap.diagnostics import Diagnostic, error, warning
from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.reading.entries import Entry, Piece
from zxmines_tap.reading.options import Options
from zxmines_tap.reading.rows import Row
from zxmines_tap.reading.titles import title_rows
from zxmines_tap.reading.wrapping import Boundary

_PRINTER_WIDTH = 32  # A ZX Printer breaks lines at its width, even inside a word.


def join_rows(
    rows: Sequence[Row], options: Options, is_literal: bool, diagnostics: list[Diagnostic]
) -> list[Entry]:
    """`is_literal` is for a listed tape, which may have any rubbish for a line.

    None of that is a title, and every numbered row is a line of its own.
    """
    joiner = _Joiner(rows, options, diagnostics)
    title = [] if is_literal else title_rows(rows, joiner.has_labels)
    for row in title:
        message = "this text above the first line is taken for a title, and not stored"
        advice = "put # before it, or give it a line number"
        diagnostics.append(warning("title", message, row.span, advice))
    for row in rows[len(title) :]:
        if is_literal and row.digits:
            joiner.begin(row)
        else:
            joiner.add(row)
    return joiner.finish()


class _Joiner:
    def __init__(
        self, rows: Sequence[Row], options: Options, diagnostics: list[Diagnostic]
    ) -> None:
        self._rows, self._options, self._diagnostics = rows, options, diagnostics
        self.has_labels = _is_unnumbered(rows) if options.labels is None else options.labels
        self._is_cut = not self.has_labels and all(row.width <= _PRINTER_WIDTH for row in rows)
        self._entries: list[Entry] = []
        self._labels: list[Span] = []  # That stood on rows of their own, and await a line.
        self._above: Row | None = None  # The last row, if the next could continue it.
        self._lacks_numbers = False

    def add(self, row: Row) -> None:
        above = self._above if self._above and self._above.source is row.source else None
        self._above = row
        if above and self._backslash_joins(above, row):
            pieces = self._entries[-1].pieces
            backslash = row.source.text.rindex("\\", above.start, above.end)
            pieces[-1:] = pieces[-1]._replace(end=backslash), Piece(row.begin, row.end)
        elif row.labels and not row.text and not row.digits:
            self._labels += row.labels
            self._above = None
        elif above and (boundary := self._wrapped_at(above, row)):
            self._wrap(boundary)
        else:
            self._drop_last_backslash()
            self.begin(row)

    def begin(self, row: Row) -> None:
        last = self._entries[-1].number if self._entries else None
        if row.digits:
            number = row.number
        elif self.has_labels or not row.text:
            options = self._options
            number = options.first_number if last is None else last + options.number_step
        else:
            advice = "give it one, or end the line above with a colon to continue it"
            self._diagnostics.append(
                error("no-line-number", "this line has no number", row.span, advice)
            )
            number, self._lacks_numbers = last or 0, True
        self._entries.append(Entry(row, self._labels, number))
        self._labels, self._above = [], row

    def finish(self) -> list[Entry]:
        self._drop_last_backslash()
        if self._labels:
            # A label after the last line names the end of the program.
            source, _, end = self._labels[-1]
            self.begin(Row(source, end, end, end, self._rows[-1].position))
        if not self._lacks_numbers:
            self._fit_numbers()
        return self._entries

    def _backslash_joins(self, above: Row, row: Row) -> bool:
        backslashes = len(above.text) - len(above.text.rstrip("\\"))
        if backslashes % 2 == 0:  # `\\` is an escape.
            return False
        # In a string or a REM, a backslash and two spaces are the empty block graphic.
        ends_in_two_spaces = above.source.text.endswith("  ", above.body, above.end)
        if ends_in_two_spaces and self._entries[-1].open_end().in_text:
            return False
        return not (row.digits and (row.begins_statement or not row.text))

    def _drop_last_backslash(self) -> None:
        """A backslash that continues a line into nothing is not part of it."""
        for entry in self._entries[-1:]:
            last = entry.pieces[-1]
            has_backslash = entry.source.text.endswith("\\", last.start, last.end)
            if has_backslash and not entry.open_end().in_text:
                entry.pieces[-1] = last._replace(end=last.end - 1)

    def _wrapped_at(self, above: Row, row: Row) -> Boundary | None:
        if row.labels or (row.digits and row.begins_statement):
            return None
        is_cut = self._is_cut and above.width == _PRINTER_WIDTH
        boundary = Boundary(above, row, self._rows, self._entries, is_cut)
        return boundary if boundary.is_wrapped(self.has_labels) else None

    def _wrap(self, boundary: Boundary) -> None:
        row, pieces = boundary.below, self._entries[-1].pieces
        if boundary.is_cut:
            pieces.append(Piece(row.begin, row.end))
            return
        lacks_space = row.source.text[boundary.above.end - 1] != " "
        pieces.append(Piece(row.start, row.end, int(lacks_space)))
        if boundary.open_end.in_text:
            what = "string" if boundary.open_end.in_string else "REM"
            message = f"this is read as more of the {what} above, after one space"
            advice = "join the two lines, or end the first with \\ to join them with no space"
            self._diagnostics.append(warning("wrapped-text", message, row.span, advice))

    def _fit_numbers(self) -> None:
        """Close up the numbers that we gave, where they would run into one that is written.

        Two lines between 100 and 104 would be 102 and 104, so they become 102 and 103.
        """
        unnumbered: list[Entry] = []
        floor = -1
        for entry in self._entries:
            if not entry.digits:
                unnumbered.append(entry)
                continue
            count = len(unnumbered)
            if unnumbered and unnumbered[-1].number >= entry.number:
                if entry.number - floor <= count:
                    message = f"the {count} unnumbered lines above don't fit below {entry.number}"
                    self._diagnostics.append(error("no-room", message, entry.digits))
                else:
                    for number, other in enumerate(unnumbered, entry.number - count):
                        other.number = number
            unnumbered, floor = [], entry.number


def _is_unnumbered(rows: Sequence[Row]) -> bool:
    """Whether the author leaves the numbering to us, so that a row with no number is a line."""
    numbered = sum(1 for row in rows if row.digits and row.begins_statement)
    if numbered == len(rows):
        return False
    if not any(row.digits for row in rows) or any(row.labels for row in rows):
        return True
    # With no labels to go by: it begins with no number, and at least half of it goes on so.
    unnumbered = sum(
        1
        for above, row in zip(rows, rows[1:])
        if not row.digits
        and row.begins_statement
        and not above.text.upper().endswith((":", "\\", "THEN"))
    )
    return not rows[0].digits and rows[0].begins_statement and unnumbered >= numbered
