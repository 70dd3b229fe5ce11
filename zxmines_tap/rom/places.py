"""Where the interpreter is in the program that it holds."""

from typing import NamedTuple

DIRECT_COMMAND = 0xFFFE  # The line number of a command that was typed, such as LOAD "".


class StoredPlace(NamedTuple):
    """A statement of the program in memory. After -O, its numbers are not the source's."""

    line: int
    statement: int  # Counted from 1, as in a report.

    @property
    def following(self) -> "StoredPlace":
        return StoredPlace(self.line, self.statement + 1)
