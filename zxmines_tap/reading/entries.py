"""A line of BASIC as it lies in its file, before it is scanned."""

import re
from typing import NamedTuple

from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.reading.rows import Row

_LANDMARKS = r'(?i)["“”:]|(?<![a-z])(?:rem\b|l?print|input)'


class Piece(NamedTuple):
    """The part of one row that belongs to a line."""

    start: int
    end: int
    spaces_before: int = 0  # That the file lacks, and that joining the rows has to put back.


class OpenEnd(NamedTuple):
    """What a line is in the middle of, where its last piece ends."""

    in_string: bool = False
    in_remark: bool = False
    in_print: bool = False  # PRINT, LPRINT and INPUT may end in `;` or `,`; nothing else may.

    @property
    def in_text(self) -> bool:
        return self.in_string or self.in_remark


_CLOSED = OpenEnd()


class Entry:
    """One line: its labels, its number, and the pieces of text that make its statements."""

    def __init__(self, row: Row, labels: list[Span], number: int) -> None:
        self.source, self.position = row.source, row.position
        self.labels = labels + row.labels
        self.digits = row.digits  # None if the number is one that we gave it.
        self.number = number
        self.pieces = [Piece(row.body, row.end)]
        self._open_end, self._pieces_read = _CLOSED, 0

    def open_end(self) -> OpenEnd:
        """Each piece is read once only, so a line of many rows stays quick."""
        in_string, in_remark, in_print = self._open_end
        for piece in self.pieces[self._pieces_read :]:
            for mark in re.findall(_LANDMARKS, self.source.text[piece.start : piece.end]):
                if in_remark:
                    break
                if mark in '"“”':
                    in_string = not in_string
                elif not in_string:
                    in_remark, in_print = mark.upper() == "REM", mark != ":"
        self._open_end = OpenEnd(in_string, in_remark, in_print)
        self._pieces_read = len(self.pieces)
        return self._open_end
