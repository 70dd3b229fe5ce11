"""Subroutines that are entered or left in the wrong way."""

from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.flow import UNAIDED, WITHIN_ROUTINE, Way, reach
from zxmines_tap.analysis.steps import constant_turns
from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.syntax import clauses
from zxmines_tap.syntax import statements as st

_LOCAL = WITHIN_ROUTINE & UNAIDED
_ENDLESS = 10_000_000  # Turns of a FOR. That is more than ten hours, and is written to mean never.


def check(facts: Facts) -> Iterator[Diagnostic]:
    if facts.is_whole and not facts.has_machine_code and facts.has_plain_jumps:
        routines = _Routines(facts)
        yield from routines.fallen_into()
        yield from routines.stray_returns()
        yield from routines.left_for_good()


class _Routines:
    def __init__(self, facts: Facts) -> None:
        self._steps, self._flow = facts.steps, facts.flow

        def targets_of(view: type[st.NamesLine]) -> set[int]:
            reached = (index for index, _ in facts.steps.all(view) if index in facts.reachable)
            return {target for index in reached for target in facts.flow.jump_targets(index)}

        self._entries, self._starts = targets_of(st.GoSub), facts.flow.entries | targets_of(st.Run)
        returns = (index for index, _ in facts.steps.all(st.Return))
        self._can_return = reach(returns, facts.flow.predecessors(_LOCAL).__getitem__)
        self._inside = facts.flow.reach(self._entries, _LOCAL)
        # What surely runs with no GO SUB open, up to the first statement of each routine.
        self._main = reach(self._starts, lambda i: [] if i in self._entries else self._surely(i))

    def _surely(self, index: int) -> list[int]:
        """Where control goes, leaving out ways that the program itself may rule out."""
        flow, statement = self._flow, self._steps.statement(index)
        if statement is None:
            return flow.successors(index, _LOCAL)
        match statement:
            case st.GoSub() if self._can_return.isdisjoint(flow.jump_targets(index)):
                return []
            case st.Load(contents=clauses.ProgramFile()):
                return []
            case st.Next() if self._never_ends(index):
                return []
            case st.GoTo():
                return flow.successors(index, _LOCAL)
        # After a run of IFs that between them cover every case, the next line is never reached.
        is_conditional = isinstance(statement, st.If) or self._steps[index].is_guarded
        successors = flow.successors(index, _LOCAL)
        return [step for step in successors if not (is_conditional and step in self._entries)]

    def _never_ends(self, turn: int) -> bool:
        bodies = self._flow.successors(turn, [Way.LOOP_BACK])
        loops = [self._steps.statement(body - 1) for body in bodies]
        turns = [constant_turns(loop) if isinstance(loop, st.For) else 0 for loop in loops]
        return any(count and count >= _ENDLESS for count in turns)

    def fallen_into(self) -> Iterator[Diagnostic]:
        steps = self._steps
        for entry in sorted(self._entries & self._main & self._can_return - self._starts):
            before = entry - 1
            while before > 0 and isinstance(steps.statement(before), st.Inert):
                before -= 1
            is_main = before in self._main and before not in self._inside
            if is_main and before + 1 in self._surely(before) and not steps[before].is_guarded:
                message = (
                    "the program runs on into this subroutine, whose RETURN then gives report 7"
                )
                span = steps[entry].line.tokens[0].span
                yield warning("falls-into-subroutine", message, span, "put STOP or GO TO before it")

    def stray_returns(self) -> Iterator[Diagnostic]:
        for index, statement in self._steps.all(st.Return):
            if index in self._main and index not in self._inside:
                message = "no GO SUB leads to this RETURN, which gives report 7"
                yield warning("return-without-gosub", message, statement.span)

    def left_for_good(self) -> Iterator[Diagnostic]:
        flow, entries = self._flow, self._entries
        outside = reach(self._starts, lambda i: [] if i in entries else flow.successors(i, _LOCAL))
        proper = reach(
            entries, lambda i: [s for s in flow.successors(i, _LOCAL) if s not in outside]
        )
        for index, jump in self._steps.all(st.GoTo):
            for target in flow.jump_targets(index) if index in proper else ():
                is_gone = (
                    target in outside and target not in self._can_return and target not in entries
                )
                empties_stack = isinstance(
                    self._steps.statement(target), (st.Run, st.Clear, st.New)
                )
                if is_gone and not empties_stack:
                    message = (
                        "this leaves the subroutine for good, and its GO SUB stays on the stack"
                    )
                    advice = "RETURN, and let the caller jump"
                    yield warning("leaves-subroutine", message, jump.span, advice)
