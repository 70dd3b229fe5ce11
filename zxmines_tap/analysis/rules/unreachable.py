"""Code that nothing reaches."""

from collections.abc import Iterator
from itertools import groupby

from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.syntax.tree import INERT

_NEVER_RUN = (*INERT, "STOP")
_TYPED_FOR = ("SAVE", "VERIFY", "LIST", "LLIST")


def check(facts: Facts) -> Iterator[Diagnostic]:
    flow = facts.flow
    if facts.has_machine_code or not facts.is_whole:
        return
    needed = facts.reachable | flow.nexts_needed_by(facts.reachable)
    for is_reached, run in groupby(range(flow.end), needed.__contains__):
        dead = [facts.flow.steps[index] for index in run if flow.keyword(index) not in _NEVER_RUN]
        # Lines that save the program are there for its author to GO TO.
        if is_reached or not dead or any(step.statement.keyword in _TYPED_FOR for step in dead):
            continue
        first, last = dead[0].line.number, dead[-1].line.number
        extent = f"lines {first} to {last}" if last > first else "this"
        yield warn("unreachable", f"nothing leads to {extent}", dead[0].statement)
