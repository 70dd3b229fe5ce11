"""`# zxtap: allow CODE` silences warnings on the next line, and `allow-file` on every line."""

import re
from collections.abc import Iterable

from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.syntax.tree import Listing


def unsilenced(listing: Listing, diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    spans: dict[str, list[range]] = {}
    for directive in listing.directives:
        verb, *codes = re.split(r"[\s,]+", directive.argument)
        if directive.name != "zxtap:" or verb not in ("allow", "allow-file"):
            continue
        span = range(1 << 62)
        if verb == "allow":
            line = next((line for line in listing.lines if line.start > directive.start), None)
            span = range(directive.start, line.tokens[-1].end + 1 if line else 0)
        for code in codes:
            spans.setdefault(code, []).append(span)
    return tuple(
        found
        for found in diagnostics
        if found.severity == "error" or not any(found.start in s for s in spans.get(found.code, ()))
    )
