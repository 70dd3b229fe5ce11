"""`# zxtap: allow CODE` waives a warning on the next line, and `allow-file` in its whole file."""

from bisect import bisect_right
from collections.abc import Iterator

from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.diagnostics.codes import CODES
from zxmines_tap.diagnostics.sources import SourceFile, Span
from zxmines_tap.syntax.listing import Line, Listing

_ALIKE = 0.8  # As `unknown-adress` and `unset-variables` are to their codes.


def misspelt_codes(listing: Listing) -> Iterator[Diagnostic]:
    """An allowance that names no code would do nothing, and say nothing."""
    for allowance in listing.directives.allowances:
        for code in (code for code in allowance.codes if code not in CODES):
            from difflib import get_close_matches

            # Other words are let pass, as they may be the author's reason.
            for close in get_close_matches(code, CODES, 1, _ALIKE):
                message = f"no message has the code '{code[:40]}'"
                yield warning(
                    "unknown-directive", message, allowance.span, f"did you mean {close}?"
                )


class Allowed:
    def __init__(self, listing: Listing) -> None:
        self._spans: dict[str, list[Span]] = {}
        lines: dict[SourceFile, list[Line]] = {}
        for line in listing.lines if listing.directives.allowances else ():
            lines.setdefault(line.span.source, []).append(line)
        for allowance in listing.directives.allowances:
            source, start, _ = allowance.span
            span = Span(source, 0, len(source.text) + 1)
            if not allowance.is_for_file:
                own = lines.get(source, [])
                below = bisect_right(own, start, key=lambda line: line.span.start)
                span = Span(source, start, own[below].span.end + 1 if own[below:] else start)
            for code in allowance.codes:
                self._spans.setdefault(code, []).append(span)

    def covers(self, code: str, span: Span) -> bool:
        return any(allowed.holds_start_of(span) for allowed in self._spans.get(code, ()))
