"""Calls that match no DEF FN."""

from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.diagnostics import Diagnostic, warning


def check(facts: Facts) -> Iterator[Diagnostic]:
    for use in facts.symbols.calls if facts.is_whole else ():
        call = use.node
        definition = facts.symbols.definitions.get(call.name)
        if not definition:
            message = f"there is no DEF FN {call.name}, which gives report P"
            yield warning("undefined-fn", message, call.span)
            continue
        wanted = definition.node.parameters
        if [name.endswith("$") for name in wanted] != [own.is_string for own in call.arguments]:
            message = f"FN {call.name} takes ({','.join(wanted)}), so this gives report Q"
            yield warning("wrong-arguments", message, call.span)
