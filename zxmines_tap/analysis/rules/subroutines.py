"""Subroutines that are entered or left in the wrong way."""

from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.syntax.tree import INERT, Statement


def check(facts: Facts) -> Iterator[Diagnostic]:
    flow = facts.flow
    if flow.computed or not facts.is_whole or facts.has_machine_code:
        return
    calls = [index for index in flow.all("GO SUB") if index in facts.reachable]
    entries = {target for index in calls for target in flow.jump_targets(index)}
    inside = flow.reach(entries, flow.local.__getitem__)
    starts = {
        *flow.entries,
        *(t for i in flow.all("RUN") if i in facts.reachable for t in flow.jump_targets(i)),
    }

    def surely(index: int) -> list[int]:
        """Where control goes, leaving out ways that the program's own tests may rule out."""
        keyword = flow.keyword(index)
        if keyword == "GO SUB" and flow.can_return.isdisjoint(flow.jump_targets(index)):
            return []
        if index < flow.end and _loads_a_program(facts.statement(index)):
            return []
        # After a run of IFs that between them cover every case, the next line is never reached.
        falls_in = (
            keyword != "GO TO"
            and index < flow.end
            and (keyword == "IF" or flow.steps[index].is_guarded)
        )
        return [step for step in flow.local[index] if not (falls_in and step in entries)]

    main = flow.reach(starts, lambda index: [] if index in entries else surely(index))
    for entry in sorted(entries & main & flow.can_return - starts):
        before = entry - 1
        while before > 0 and flow.keyword(before) in INERT:
            before -= 1
        if (
            before in main
            and before not in inside
            and before + 1 in surely(before)
            and not flow.steps[before].is_guarded
        ):
            message = "the program runs on into this subroutine, whose RETURN then gives report 7"
            at = flow.steps[entry].line.tokens[0]
            yield warn("falls-into-subroutine", message, at, "put STOP or GO TO before it")
    for index in flow.all("RETURN"):
        if index in main and index not in inside:
            message = "no GO SUB leads to this RETURN, which gives report 7"
            yield warn("return-without-gosub", message, facts.statement(index))
    outside = flow.reach(starts, lambda index: [] if index in entries else flow.local[index])
    proper = flow.reach(entries, lambda index: [s for s in flow.local[index] if s not in outside])
    for index in flow.all("GO TO"):
        target = flow.jump_targets(index)[0]
        is_gone = target in outside and target not in flow.can_return and target not in entries
        if index in proper and is_gone and flow.keyword(target) not in ("RUN", "CLEAR", "NEW"):
            message = "this leaves the subroutine for good, and its GO SUB stays on the stack"
            advice = "RETURN, and let the caller jump"
            yield warn("leaves-subroutine", message, facts.statement(index), advice)


def _loads_a_program(statement: Statement) -> bool:
    return statement.keyword == "LOAD" and len(statement.parts) == 2
