"""The stretches of a file that make one line, and what the line is in the middle of."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from zxmines_tap.records import Record
from zxmines_tap.rom.keywords import FUNCTIONS, JOINERS

_LANDMARKS = r'(?i)["“”:]|(?<![a-z])(?:rem\b|l?print|input)'
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"  # `string` is slow to import.
_ENDING_LENGTH = 16  # Room for any keyword, and the character before it.
# No line ends in one of these words. CODE is left out because of `LOAD "" CODE`.
_NEEDS_MORE = {*FUNCTIONS, *JOINERS} - {"CODE"} | {"GOTO", "GOSUB", "SUB", "GO", "AT", "TAB", "LET"}
_NEEDS_MORE |= {"IF", "FOR", "POKE", "PAUSE", "INK", "PAPER", "BORDER", "BEEP", "DATA", "PLOT"}


class Piece(NamedTuple):
    """The part of one row that belongs to a line."""

    start: int
    end: int
    spaces_before: int = 0  # That the file lacks, and that joining the rows has to put back.
    is_cut: bool = False  # It was cut from the piece before, so those spaces are no guess.


def joined(text: str, pieces: Iterable[Piece]) -> str:
    return "".join(
        [" " * spaces_before + text[start:end] for start, end, spaces_before, _ in pieces]
    )


class OpenEnd(Record):
    """What a line is in the middle of, where its last piece ends."""

    in_string: bool = False
    in_remark: bool = False
    in_print: bool = False  # PRINT, LPRINT and INPUT may end in `;` or `,`; nothing else may.

    @property
    def in_text(self) -> bool:
        return self.in_string or self.in_remark

    def after(self, text: str) -> "OpenEnd":
        in_string, in_remark, in_print = self
        for mark in re.findall(_LANDMARKS, text):
            if in_remark:
                break
            if mark in '"“”':
                in_string = not in_string
            elif not in_string:
                in_remark, in_print = mark.upper() == "REM", mark != ":"
        return OpenEnd(in_string, in_remark, in_print)


class LineSoFar:
    """Takes a line's text bit by bit, and reads each bit once, so that a long line stays quick."""

    def __init__(self, text: str = "") -> None:
        self.ending = ""  # The last few characters.
        self._before_word = OpenEnd()
        self._word = ""  # Held back, as the `RE` of a `REM` that the next bit completes.
        self.add(text)

    def add(self, text: str) -> None:
        self.ending = (self.ending + text).rstrip(" ")[-_ENDING_LENGTH:] + " " * text.endswith(" ")
        text = self._word + text
        settled = text.rstrip(_LETTERS)
        self._before_word = self._before_word.after(settled)
        self._word = text[len(settled) :][-_ENDING_LENGTH:]

    @property
    def open_end(self) -> OpenEnd:
        return self._before_word.after(self._word)


def dangles(text: str) -> bool:
    """Whether more has to follow, as after `LET a=b+` or `GO TO`."""
    word = re.search(r"[A-Za-z]+\$?$", text[-12:])
    return text.endswith(tuple(",(+-*/^=<>#")) or bool(word and word[0].upper() in _NEEDS_MORE)


def ends_between_statements(text: str) -> bool:
    return text.upper().endswith((":", "THEN"))


def ends_in_backslash(text: str) -> bool:
    """`\\\\` doesn't count: it is an escape."""
    return text[-1:] == "\\" and (len(text) - len(text.rstrip("\\"))) % 2 == 1
