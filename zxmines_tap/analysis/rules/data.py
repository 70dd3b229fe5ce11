"""A READ with no DATA to read."""

from collections.abc import Iterator

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.analysis.flow import line_reference
from zxmines_tap.diagnostics import Diagnostic


def check(facts: Facts) -> Iterator[Diagnostic]:
    flow = facts.flow
    data = flow.all("DATA")
    message = "there is no DATA for this READ, which gives report E"
    if not facts.is_whole:
        return
    if not data:
        for index in flow.all("READ")[:1]:
            yield warn("read-without-data", message, facts.statement(index))
        return
    for index in flow.all("RESTORE"):
        node = line_reference(facts.statement(index))
        number = whole_value(node) if node else None
        if number is None or flow.index_of(number) <= data[-1]:
            continue
        following = index + 1
        while flow.keyword(following) in ("FOR", "LET", "DIM", "PRINT", "REM", "CLS", "POKE"):
            following += 1
        if flow.keyword(following) == "READ":
            advice = f"the RESTORE before it goes to line {number}, past the last DATA"
            yield warn("read-without-data", message, facts.statement(following), advice)
