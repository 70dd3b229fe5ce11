"""Calls that match no DEF FN."""

from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.analysis.symbols import parameters_of
from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.syntax.tree import name_of


def check(facts: Facts) -> Iterator[Diagnostic]:
    for use in facts.symbols.calls if facts.is_whole else ():
        name = name_of(use.node)
        if name not in facts.symbols.definitions:
            yield warn(
                "undefined-fn", f"there is no DEF FN {name}, which gives report P", use.shown
            )
            continue
        # The ROM takes the first definition that it finds.
        wanted = parameters_of(facts.statement(facts.symbols.definitions[name][0]))
        if [p.endswith("$") for p in wanted] != [given.is_string for given in use.node.operands]:
            message = f"FN {name} takes ({','.join(wanted)}), so this gives report Q"
            yield warn("wrong-arguments", message, use.shown)
