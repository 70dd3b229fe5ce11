"""Code that nothing reaches."""

from collections.abc import Iterator
from itertools import groupby

from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.diagnostics import Diagnostic

_NEVER_RUN = ("", "REM", "DATA", "DEF FN", "STOP")
_TYPED_FOR = ("SAVE", "VERIFY", "LIST", "LLIST")


def check(facts: Facts) -> Iterator[Diagnostic]:
    flow = facts.flow
    if facts.has_machine_code or not facts.is_whole:
        return
    # A FOR that skips its body still needs its NEXT to be there.
    needed = facts.reachable | {
        flow.next_after(index) for index in flow.all("FOR") if index in facts.reachable
    }
    for is_reached, run in groupby(range(flow.end), needed.__contains__):
        dead = [facts.flow.steps[index] for index in run if flow.keyword(index) not in _NEVER_RUN]
        # Lines that save the program are there for its author to GO TO.
        if is_reached or not dead or any(step.statement.keyword in _TYPED_FOR for step in dead):
            continue
        first, last = dead[0].line.number, dead[-1].line.number
        extent = f"lines {first} to {last}" if last > first else "this"
        yield warn("unreachable", f"nothing leads to {extent}", dead[0].statement)
