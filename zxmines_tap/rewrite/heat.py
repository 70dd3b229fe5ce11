"""How often each statement runs: estimated from the flow graph, or counted by a profile."""

import json

from zxmines_tap.analysis.flow import Flow, loop_bounds
from zxmines_tap.diagnostics import InputError

_TURNS = 10.0  # Of a loop whose bounds aren't constants.
_MOST_TURNS = 200.0
_HOTTEST = 1e9
_CALL_DEPTH = 6

Counts = dict[tuple[int, int], float]


def read_profile(name: str, data: bytes) -> Counts:
    try:
        statements = json.loads(data)["statements"]
        return {
            (int(s["line"]), int(s["statement"])): min(_HOTTEST, max(0.0, float(s["count"])))
            for s in statements
        }
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise InputError(f"{name} is not what 'zxtap profile --format json' writes") from None


def counted(flow: Flow, counts: Counts) -> list[float]:
    return [
        counts.get((line.number, ordinal), 0.0)
        for line in flow.lines
        for ordinal in range(1, len(line.statements) + 1)
    ]


def estimate(flow: Flow) -> list[float]:
    turns = _within_routines(flow)
    calls = [
        (index, target) for index in flow.all("GO SUB") for target in flow.targets[index] or ()
    ]

    def successors(index: int) -> list[int]:
        return [] if flow.targets.get(index, ()) is None else flow.local[index]

    main = flow.reach(flow.entries, successors)
    bodies = {
        entry: flow.reach([entry], lambda index: [s for s in successors(index) if s not in main])
        - {flow.end}
        for entry in {target for _, target in calls}
    }
    # What only a computed jump leads to is taken to run once.
    called = set().union(*bodies.values()) - main
    base = [0.0 if index in called else own for index, own in enumerate(turns)]
    heat = base
    for _ in range(_CALL_DEPTH if calls else 0):
        entered = dict.fromkeys(bodies, 0.0)
        for index, target in calls:
            entered[target] += heat[index]
        heat = base[:]
        for entry, body in bodies.items():
            for index in body:
                heat[index] = min(_HOTTEST, heat[index] + entered[entry] * turns[index])
    return heat


def _within_routines(flow: Flow) -> list[float]:
    """Each statement's runs for one run of its routine."""
    loops: dict[int, tuple[int, float]] = {}  # From the first step, the last and the turns.
    for index in flow.all("GO TO"):
        for target in flow.targets[index] or ():
            if target <= index:
                loops[target] = index, _TURNS
    merged: list[tuple[int, int, float]] = []
    for first, (last, count) in sorted(loops.items()):
        # Loops made of GO TO overlap freely, and three deep is as much as can be believed.
        if sum(start <= first <= end for start, end, _ in merged[-20:]) < 3:
            merged.append((first, last, count))
    for index in flow.all("FOR"):
        if end := flow.next_after(index):
            start, stop, step = loop_bounds(flow.steps[index].statement)
            count = (
                _TURNS if start is None or stop is None or not step else (stop - start) // step + 1
            )
            merged.append((index + 1, end, min(_MOST_TURNS, max(1.0, count))))
    turns = [0.4 if step.is_guarded else 1.0 for step in flow.steps]
    for first, last, count in merged:
        turns[first : last + 1] = [min(_HOTTEST, own * count) for own in turns[first : last + 1]]
    return turns
