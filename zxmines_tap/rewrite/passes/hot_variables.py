"""Makes the busiest variables first, since the ROM looks for each from the first that was made."""

from collections.abc import Sequence

from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.edits import Unsafe
from zxmines_tap.rewrite.job import (
    A_STATEMENT,
    PASSING_A_VARIABLE,
    Job,
)
from zxmines_tap.syntax.tree import Line, Statement

_MOST = 24
_MARGIN = 3  # The estimated saving must be this many times the cost.


def run(job: Job) -> Sequence[Line]:
    if job.for_size:
        return job.lines
    job.require_known_jumps()
    if job.original.saved or job.symbols.open_vals:
        raise Unsafe("saved variables, or a VAL, hide which variables exist")
    chosen = _worth_making_first(job)
    if not chosen:
        return job.lines
    zero = edits.token("="), edits.number(0)
    making = [
        edits.statement([edits.token("LET"), edits.token("name", key.encode()), *zero])
        for key in chosen
    ]
    flow = job.flow
    if clears := [i for i in flow.all("CLEAR") if len(flow.steps[i].line.statements) < 40]:
        return edits.map_statements(
            job.lines, lambda index, own: [own, *making * (index == clears[0])]
        )
    # A jump back to the start must not run these again, so they get a line that nothing names.
    first = job.lines[0]
    if flow.entries != {0} or first.number == 0:
        return job.lines

    def past_new_line(index: int, statement: Statement) -> list[Statement]:
        is_to_start = statement.keyword != "RUN" and flow.targets.get(index) == [0]
        return [edits.with_target(statement, first.number) if is_to_start else statement]

    if job.autostart < 0x4000:
        job.autostart = 0
    return [edits.line(0, making), *edits.map_statements(job.lines, past_new_line)]


def _worth_making_first(job: Job) -> list[str]:
    heat, order = job.variable_heat(), _order_of_making(job)

    def exists_for(key: str, step: int, depth: int = 0) -> bool:
        """What DATA and DEF FN read is read by whatever uses them."""
        keyword = job.flow.keyword(step)
        if keyword not in ("DATA", "DEF FN"):
            return job.assigned.exists(key, step)
        calls = {call.step for call in job.symbols.calls}
        users = job.flow.all("READ") if keyword == "DATA" else calls
        return depth == 0 and all(exists_for(key, user, 1) for user in users)

    def is_safe(key: str) -> bool:
        """Whether nothing can read it before it is set, which has to stay an error."""
        return all(exists_for(key, use.step) for use in job.symbols.reads.get(key, ()))

    def cost(first: list[str]) -> float:
        ranked = first + [key for key in order if key not in first]
        searching = sum(position * heat.get(key, 0) for position, key in enumerate(ranked))
        return searching * PASSING_A_VARIABLE + len(first) * A_STATEMENT * _MARGIN

    candidates = sorted(
        (key for key in order if key.isalnum() and is_safe(key)), key=lambda key: -heat[key]
    )
    return min((candidates[:count] for count in range(_MOST + 1)), key=cost)


def _order_of_making(job: Job) -> list[str]:
    flow = job.flow
    made: dict[int, list[str]] = {}
    for key, steps in job.symbols.writes.items():
        for index in steps:
            made.setdefault(index, []).append(key)
    order: dict[str, None] = {}
    seen, pending = set(), sorted(flow.entries)
    while pending:
        index = pending.pop()
        if index not in seen:
            seen.add(index)
            order |= dict.fromkeys(made.get(index, ()))
            successors = flow.everywhere(index)
            pending += successors if flow.keyword(index) == "GO SUB" else reversed(successors)
    return list(order)
