"""A NEXT that no FOR can have run before."""

from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.rom import variables


def check(facts: Facts) -> Iterator[Diagnostic]:
    flow = facts.flow
    after_calls = [index + 1 for index in flow.all("GO SUB")]

    def successors(index: int) -> list[int]:
        if flow.keyword(index) == "NEXT":
            return [index + 1, *flow.loops.get(flow.counter(index), ())]
        return after_calls if flow.keyword(index) == "RETURN" else flow.everywhere(index)

    for name, nexts in flow.nexts.items() if facts.is_whole else ():
        if name in facts.saved and facts.saved[name].kind == variables.LOOP:
            continue
        loops = flow.loops.get(name, [])
        doubtful = [index for index in nexts if not loops or index < loops[0]]
        if doubtful and loops:
            after = set(doubtful) if flow.computed else flow.reach(loops, successors)
            doubtful = [
                index for index in doubtful if index not in after and index in facts.reachable
            ]
        for index in doubtful:
            message = f"no FOR {name} comes before this NEXT, which gives report 1 or 2"
            yield warn("next-without-for", message, facts.statement(index))
