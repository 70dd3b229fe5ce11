"""Faults and warnings, with their place in the source."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

LINE_END = re.compile("\r\r\n|\r\n|[\n\r\x85\u2028]")


class InputError(ValueError):
    """A fault in a file or option, with a message that is fit to show as it is."""


class Diagnostic(NamedTuple):
    """`start` and `end` are offsets into the source text."""

    severity: str
    code: str
    message: str
    start: int
    end: int
    help: str = ""


def error(code: str, message: str, start: int, end: int, help: str = "") -> Diagnostic:
    return Diagnostic("error", code, message, start, end, help)


def warning(code: str, message: str, start: int, end: int, help: str = "") -> Diagnostic:
    return Diagnostic("warning", code, message, start, end, help)


def has_errors(diagnostics: "list[Diagnostic] | tuple[Diagnostic, ...]") -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def printable(text: str) -> str:
    """Text with everything that a terminal would act on made visible, one character for one."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c in "\t\xa0" else "\ufffd" for c in text)


class SourceFile:
    """A named text that can turn offsets into lines and columns, both counted from 1."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text

    @cached_property
    def _line_starts(self) -> list[int]:
        # A byte order mark takes no column.
        first = 1 if self.text.startswith("\ufeff") else 0
        return [first, *(match.end() for match in LINE_END.finditer(self.text))]

    def position(self, offset: int) -> tuple[int, int]:
        line = max(1, bisect_right(self._line_starts, offset))
        return line, max(0, offset - self._line_starts[line - 1]) + 1

    def line_text(self, line: int) -> str:
        start = self._line_starts[line - 1]
        end = LINE_END.search(self.text, start)
        return self.text[start : end.start() if end else None]
