"""A NEXT that no FOR can have run before."""

from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.flow import ALL_WAYS, Way
from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.rom import variables


def check(facts: Facts) -> Iterator[Diagnostic]:
    steps = facts.steps
    for name, nexts in steps.nexts.items() if facts.is_whole else ():
        if name in facts.saved and facts.saved[name].kind == variables.LOOP:
            continue
        loops = steps.loops.get(name, [])
        doubtful = [index for index in nexts if not loops or index < loops[0]]
        if doubtful and loops:
            after_a_loop = facts.flow.reach(loops, ALL_WAYS - {Way.AFTER_STOP})
            doubtful = [i for i in doubtful if i not in after_a_loop and i in facts.reachable]
        for index in doubtful:
            message = f"no FOR {name} comes before this NEXT, which gives report 1 or 2"
            yield warning("next-without-for", message, steps[index].statement.span)
