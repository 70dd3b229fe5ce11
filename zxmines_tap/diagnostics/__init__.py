"""Faults and warnings, with their place in the source."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from zxmines_tap.diagnostics.sources import Span

Severity = Literal["error", "warning"]


class InputError(ValueError):
    """A fault in a file or option, with a message that is fit to show as it is."""


class Diagnostic(NamedTuple):
    severity: Severity
    code: str  # Listed in docs/messages.md.
    message: str
    span: Span
    help: str = ""


def error(code: str, message: str, span: Span, help: str = "") -> Diagnostic:
    return Diagnostic("error", code, message, span, help)


def warning(code: str, message: str, span: Span, help: str = "") -> Diagnostic:
    return Diagnostic("warning", code, message, span, help)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def printable(text: str) -> str:
    """Text with everything that a terminal would act on made visible, one character for one."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c in "\t\xa0" else "\ufffd" for c in text)
