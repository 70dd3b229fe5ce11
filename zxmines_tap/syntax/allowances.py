"""`# zxtap: allow CODE` waives a warning on the next line, and `allow-file` in its whole file."""

from bisect import bisect_right

from zxmines_tap.diagnostics.sources import SourceFile, Span
from zxmines_tap.syntax.listing import Line, Listing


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
