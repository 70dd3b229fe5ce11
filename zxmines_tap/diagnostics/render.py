"""Diagnostics as text, JSON records and GitHub annotations."""

from collections.abc import Callable

from zxmines_tap.diagnostics import Diagnostic, printable
from zxmines_tap.diagnostics.sources import Span

_WIDTH = 100

Paint = Callable[[str, str], str]


def excerpt(span: Span) -> tuple[str, str]:
    """The row in which a span starts, cut to fit, and the carets that go below it."""
    text, at = span.source.row_text(span.row), span.column - 1
    if len(text) > _WIDTH:
        first = max(0, min(at - _WIDTH // 2, len(text) - _WIDTH))
        before = "..." if first else ""
        after = "..." if first + _WIDTH < len(text) else ""
        text, at = before + text[first : first + _WIDTH] + after, at - first + len(before)
    text = printable(text)
    return text.rstrip(), " " * at + "^" * max(1, min(span.end - span.start, len(text) - at))


def as_text(found: Diagnostic, paint: Paint = lambda text, _: text) -> str:
    """`paint(text, role)` colours a part; the role is a severity or "help"."""
    source, line, column = found.span.source, found.span.row, found.span.column
    text, carets = excerpt(found.span)
    label = paint(f"{found.severity}[{found.code}]", found.severity)
    rows = [f"{printable(source.name)}:{line}:{column}: {label}: {printable(found.message)}"]
    if text:
        rows += [f"  {text}", f"  {paint(carets, found.severity)}"]
    if found.help:
        rows.append(f"  {paint('help', 'help')}: {printable(found.help)}")
    return "\n".join(rows)


def as_record(found: Diagnostic) -> dict[str, str | int]:
    source, line, column = found.span.source, found.span.row, found.span.column
    return {
        "file": source.name,
        "line": line,
        "column": column,
        "severity": found.severity,
        "code": found.code,
        "message": _with_help(found),
    }


def as_annotation(found: Diagnostic) -> str:
    source, line, column = found.span.source, found.span.row, found.span.column
    name = _annotation_text(source.name).replace(":", "%3A").replace(",", "%2C")
    place = f"file={name},line={line},col={column},title={found.code}"
    return f"::{found.severity} {place}::{_annotation_text(_with_help(found))}"


def _with_help(found: Diagnostic) -> str:
    return f"{found.message}; {found.help}" if found.help else found.message


def _annotation_text(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
