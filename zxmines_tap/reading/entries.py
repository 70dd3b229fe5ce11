"""A line of BASIC as it lies in its file, before it is scanned."""

from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.reading.pieces import LineSoFar, OpenEnd, joined
from zxmines_tap.reading.rows import Row


class Entry:
    """One line: its labels, its number, and the pieces of text that make its statements."""

    def __init__(self, row: Row, labels: list[Span], number: int) -> None:
        self.source, self.position = row.source, row.position
        self.labels = labels + row.labels
        self.digits = row.digits  # None if the number is one that we gave it.
        self.number = number
        self.pieces = row.pieces_from(row.body)
        self._so_far: LineSoFar | None = None
        self._pieces_read = 0

    @property
    def text(self) -> str:
        return joined(self.source.text, self.pieces)

    def open_end(self) -> OpenEnd:
        self._so_far = self._so_far or LineSoFar()
        self._so_far.add(joined(self.source.text, self.pieces[self._pieces_read :]))
        self._pieces_read = len(self.pieces)
        return self._so_far.open_end
