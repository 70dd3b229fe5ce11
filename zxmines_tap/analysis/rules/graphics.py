"""The two UDGs that the 128K takes for keywords."""

from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.diagnostics import Diagnostic


def check(facts: Facts) -> Iterator[Diagnostic]:
    if facts.options.model == "48k":
        return
    for line in facts.program.lines:
        for token in line.tokens:
            if token.kind == "string" and (0xA3 in token.data or 0xA4 in token.data):
                message = "on a 128K, UDGs T and U print as SPECTRUM and PLAY"
                advice = "use other letters, or add the line '#model 48k'"
                yield warn("udg-128k", message, token, advice)
                return
