"""Variables and arrays that are read, and that nothing makes."""

from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.diagnostics import Diagnostic


def check(facts: Facts) -> Iterator[Diagnostic]:
    if facts.has_machine_code or not facts.is_whole:
        return
    known = [*facts.symbols.writes, *facts.saved]
    for key, uses in facts.symbols.reads.items():
        # A NEXT with no FOR has a rule of its own.
        use = next((use for use in uses if facts.flow.keyword(use.step) != "NEXT"), None)
        if key in facts.symbols.writes or key in facts.saved or not use:
            continue
        if key.endswith("()"):
            message = f"the array {key} is never dimensioned, which gives report 2"
            yield warn("undimensioned-array", message, use.shown, f"make it with DIM {key[0]}(...)")
        else:
            message = f"{key} is read but never given a value, which gives report 2"
            yield warn("unset-variable", message, use.shown, _advice(key, known))


def _advice(key: str, known: list[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(key, [name for name in known[:500] if len(name) > 2], 1, 0.7)
    return f"did you mean {close[0]}?" if close else ""
