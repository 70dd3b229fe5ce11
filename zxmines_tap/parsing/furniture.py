"""Finds a page's own words, such as `Page 2`, that were joined to a line and happen to parse.

Spaces don't end a name, so below `10 PRINT "Name";` those words are a sound variable. What gives
them away is that the rest of the program has never heard of it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.reading.entries import Entry
from zxmines_tap.scanning.tokens import Token
from zxmines_tap.syntax.listing import Line
from zxmines_tap.syntax.statements import Broken

_PROSE = r"[A-Za-z0-9\s,.'/()-]+"  # `Sinclair User, May 1984`, `(continued)` or `Page 2/3`.
_GIVES_A_VALUE = ("LET", "READ", "INPUT")


def page_furniture(
    entries: Sequence[Entry], lines: Sequence[Line], saved_names: Iterable[str]
) -> list[Diagnostic]:
    suspects: list[tuple[Span, Token]] = []
    known = {name.lower() for name in saved_names}
    for entry, line in zip(entries, lines):
        is_sound = not any(isinstance(own, Broken) for own in line.statements)
        rows = list(_prose_rows(entry)) if is_sound else []
        for before, token in pairwise(line.tokens):
            if token.kind != "name":
                continue
            while rows and rows[0].end <= token.start:
                del rows[0]
            if rows and rows[0].start < token.end and before.kind not in _GIVES_A_VALUE:
                suspects.append((rows[0], token))
            else:
                known.add(token.name)
    strangers = {
        row: token.name
        for row, token in reversed(suspects)
        if len(token.name) > 1 and token.name not in known
    }
    return [_warning(row, name) for row, name in reversed(strangers.items())]


def _prose_rows(entry: Entry) -> Iterator[Span]:
    """The line's later rows that are only words, but for those that a backslash asks for."""
    for above, piece in pairwise(entry.pieces):
        span = Span(entry.source, piece.start, piece.end)
        if re.fullmatch(_PROSE, span.text) and not entry.source.text.startswith("\\", above.end):
            yield span


def _warning(row: Span, name: str) -> Diagnostic:
    message = (
        f"this is read as more of the line above, which makes a variable {name} that nothing sets"
    )
    advice = "if it is a page's heading or number, delete it; if not, join the two rows"
    return warning("wrapped-text", message, row, advice)
