"""Where the program's own lines lie once the entry line is among them."""

from itertools import takewhile

from zxmines_tap.analysis.steps import Steps
from zxmines_tap.program.store import Program
from zxmines_tap.rom import numbers, sysvars
from zxmines_tap.rom.charset import NEWLINE
from zxmines_tap.rom.keywords import CODES
from zxmines_tap.scanning.tokens import token_bytes
from zxmines_tap.syntax.node import Node
from zxmines_tap.syntax.statements import Rem

_HEAD = 4  # A line's number and length.
_HIDDEN_NUMBER = 0x0E


def entry_line(distance: int) -> bytes:
    """Line 0, which calls the code that starts so far below VARS.

    The POKE goes to the ROM, and so does nothing. RANDOMIZE or LET would leave a trace.
    """

    def number(value: int, digits: int = 1) -> bytes:
        return b"%0*d%c" % (digits, value, _HIDDEN_NUMBER) + numbers.from_int(value)

    def words(*keywords: str) -> bytes:
        return bytes(CODES[word] for word in keywords)

    peek_vars = words("PEEK") + number(sysvars.VARS) + b"+" + number(256) + b"*"
    peek_vars += words("PEEK") + number(sysvars.VARS + 1)
    body = words("POKE") + number(0) + b"," + words("NOT", "USR")
    body += b"(" + peek_vars + b"-" + number(distance, 5) + b")" + bytes([NEWLINE])
    return bytes(2) + len(body).to_bytes(2, "little") + body


ENTRY_SIZE = len(entry_line(0))


def leading_remarks(program: Program) -> int:
    """How many bytes the REM lines at the top take."""
    remarks = takewhile(lambda line: isinstance(line.statements[0], Rem), program.lines)
    return sum(_HEAD + len(token_bytes(line.tokens)) + 1 for line in remarks)


class TextLayout:
    def __init__(self, program: Program, steps: Steps, bytes_before_entry: int) -> None:
        self._data, self._steps, self._split = program.data, steps, bytes_before_entry
        self.entry = sysvars.PROGRAM_START + bytes_before_entry
        self.end = self._moved(len(program.data))
        self.lines: dict[int, int] = {}  # By number.
        self.statements: list[int] = []  # By step.
        offset = 0
        for line in program.lines:
            self.lines[line.number] = self._moved(offset)
            offset += _HEAD
            self.statements.append(self._moved(offset))
            for token in line.tokens:
                offset += len(token.lead) + len(token.data)
                if token.kind in (":", "THEN"):
                    self.statements.append(self._moved(offset))
            offset += 1

    def _moved(self, offset: int) -> int:
        return sysvars.PROGRAM_START + offset + (ENTRY_SIZE if offset >= self._split else 0)

    def within(self, step: int, part: Node) -> int:
        """The address of a part of a statement."""
        first = part.tokens()[0]
        before = takewhile(lambda own: own is not first, self._steps[step].statement.tokens())
        return self.statements[step] + len(token_bytes(before))

    def of_text(self, value: bytes) -> int | None:
        """The address of a string's characters, if they stand between quotes somewhere."""
        found = self._data.find(b'"' + value + b'"', self._split)
        return None if found < 0 else self._moved(found + 1)

    def with_entry(self, distance: int) -> bytes:
        return self._data[: self._split] + entry_line(distance) + self._data[self._split :]

    @property
    def checked_text(self) -> bytes:
        """What the runtime sums, to tell whether a line has been edited."""
        return self._data[self._split :]

    @property
    def checksum(self) -> int:
        text, low, high, at = self.checked_text, 0, 0, 0
        while at < len(text):
            if text[at] == _HIDDEN_NUMBER:
                at += 6
            else:
                low += text[at]
                high, at = high + low, at + 1
        return (high & 0xFF) << 8 | low & 0xFF
