"""How often each statement runs: estimated from the flow graph, or counted by a profile."""

import json
from collections.abc import Mapping
from itertools import accumulate
from math import exp, log
from typing import NamedTuple

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.flow import UNAIDED, WITHIN_ROUTINE, Way, reach
from zxmines_tap.analysis.steps import constant_turns
from zxmines_tap.diagnostics import InputError
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.statements import SourcePlace

_UNKNOWN_TURNS = 10.0  # Of `FOR i=1 TO n`, or of a loop made with GO TO.
_MOST_TURNS = 200.0  # `FOR i=1 TO 5000` is more often a delay than the heart of a program.
# A loop that reads the keys and has work to do is a game's main loop, and runs for minutes.
_MAIN_LOOP_TURNS = 1000.0
_LONGEST_WAIT = 4  # Statements. `10 LET k$=INKEY$: IF k$="" THEN GO TO 10` only waits.
_AFTER_IF = 0.4  # The share of runs in which the `STOP` of `IF a THEN STOP` is reached.
# Loops made with GO TO overlap freely. Multiplying the turns of more would be far too high.
_DEEPEST_JUMP_LOOPS = 3
_CALL_DEPTH = 6  # Heat is followed through this many GO SUBs, which also ends a recursion.
_LONGEST_ROUTINE = 400  # Statements that are counted as part of one routine.
_HOTTEST = 1e9

RunCounts = Mapping[SourcePlace, float]


class _Loop(NamedTuple):
    first: int
    last: int
    turns: float


def read_profile(name: str, data: bytes) -> RunCounts:
    try:
        return {
            SourcePlace(int(s["line"]), int(s["statement"])): min(
                _HOTTEST, max(0.0, float(s["count"]))
            )
            for s in json.loads(data)["statements"]
        }
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise InputError(f"{name} is not what 'zxtap profile --format json' writes") from None


def counted(facts: Facts, counts: RunCounts) -> list[float]:
    origins = (step.statement.origin for step in facts.steps.items)
    return [counts.get(origin.place, 0.0) if origin else 0.0 for origin in origins]


def estimate(facts: Facts) -> list[float]:
    steps, flow = facts.steps, facts.flow
    calls = [
        (i, entry)
        for i, _ in steps.all(st.GoSub)
        for entry in flow.jump_targets(i)
        if entry < steps.end
    ]

    def onward(index: int) -> list[int]:
        return [s for s in flow.successors(index, WITHIN_ROUTINE & UNAIDED) if s < steps.end]

    main = reach(flow.entries, onward)

    def body(entry: int) -> list[int]:
        found, seen = [entry], {entry}
        for index in found:
            new = [s for s in onward(index) if s not in seen and s not in main]
            seen.update(new)
            found += new[: _LONGEST_ROUTINE - len(found)]
        return found

    bodies = {entry: body(entry) for entry in {entry for _, entry in calls}}
    turns = _within_routines(facts, _reading_keys(facts))
    # What only a computed jump leads to is taken to run once.
    called = set().union(*bodies.values()) - main
    heat = base = [0.0 if index in called else own for index, own in enumerate(turns)]
    for _ in range(_CALL_DEPTH if calls else 0):
        entered = dict.fromkeys(bodies, 0.0)
        for index, entry in calls:
            entered[entry] += heat[index]
        heat = base[:]
        for entry, indexes in bodies.items():
            for index in indexes if entered[entry] else ():
                heat[index] += entered[entry] * turns[index]
        heat = [min(_HOTTEST, own) for own in heat]
    return heat


def _reading_keys(facts: Facts) -> set[int]:
    """The statements that read a key, and the GO SUBs whose routines may."""
    steps, flow = facts.steps, facts.flow
    readers = {use.step for use in facts.symbols.functions.get("IN", ())}
    for index, step in enumerate(steps.items):
        if any(token.kind == "INKEY$" for token in step.line.tokens):
            nodes = step.statement.walk()
            readers |= {index for n in nodes if isinstance(n, ex.Nullary) and n.is_string}
    before = flow.predecessors(WITHIN_ROUTINE | {Way.CALL})
    leading = reach(
        readers & flow.can_return, lambda i: [s for s in before[i] if s in flow.can_return]
    )
    return readers | {
        i for i, _ in steps.all(st.GoSub) if not leading.isdisjoint(flow.jump_targets(i))
    }


def _within_routines(facts: Facts, reading_keys: set[int]) -> list[float]:
    """Each statement's runs for one run of its routine."""
    steps = facts.steps
    loops = _jump_loops(facts, reading_keys)
    for index, loop in steps.all(st.For):
        if end := steps.next_after(index, loop):
            count = constant_turns(loop)
            count = _UNKNOWN_TURNS if count is None else min(_MOST_TURNS, max(1.0, count))
            loops.append(_Loop(index + 1, end, count))
    # Adding logarithms where loops begin and end multiplies the turns of all in one pass.
    changes = [0.0] * (steps.end + 1)
    for first, last, turns in loops:
        changes[first] += log(turns)
        changes[last + 1] -= log(turns)
    return [
        round(exp(min(total, log(_HOTTEST))), 3) * (_AFTER_IF if step.is_guarded else 1)
        for step, total in zip(steps.items, accumulate(changes))
    ]


def _jump_loops(facts: Facts, reading_keys: set[int]) -> list[_Loop]:
    last_jump_to: dict[int, int] = {}
    for index, _ in facts.steps.all(st.GoTo):
        targets = facts.flow.jump_targets(index)
        last_jump_to |= {target: index for target in targets if target <= index}
    readers_before = list(
        accumulate((i in reading_keys for i in range(facts.steps.end)), initial=0)
    )
    loops: list[_Loop] = []
    open_loops: list[int] = []  # Their positions in `loops`.
    for first, last in sorted(last_jump_to.items()):
        open_loops = [at for at in open_loops if loops[at].last >= first]
        is_main = readers_before[last + 1] > readers_before[first] and last - first >= _LONGEST_WAIT
        if len(open_loops) == _DEEPEST_JUMP_LOOPS:
            continue
        for at in open_loops if is_main else ():
            # The loop round a main loop is "play again", and holds the setting up too.
            loops[at] = loops[at]._replace(turns=_UNKNOWN_TURNS)
        open_loops.append(len(loops))
        loops.append(_Loop(first, last, _MAIN_LOOP_TURNS if is_main else _UNKNOWN_TURNS))
    return loops
