"""Makes the busiest variables first, since the ROM looks for each from the first that was made."""

from zxmines_tap.analysis.flow import UNAIDED
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.costs import A_STATEMENT, MARGIN, PASSING_A_VARIABLE
from zxmines_tap.rewrite.edits import Unsafe
from zxmines_tap.rewrite.job import Draft, Job, named_line
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.statements import Statement

_MOST = 24  # Variables. Each takes a statement, and more gain little.


def run(job: Job) -> Draft:
    if job.for_size:
        return job.draft
    job.require_known_jumps()
    # Guard: `LET best=0` would wipe out a saved value.
    if job.original.saved:
        raise Unsafe("the program starts with saved variables")
    job.require_known_names()
    chosen = _worth_making_first(job)
    making = [_set_to_zero(name) for name in chosen]
    draft = (_after_clear(job, making) or _in_a_new_line(job, making)) if making else None
    return draft._replace(early_variables=len(making)) if draft else job.draft


def _set_to_zero(name: str) -> Statement:
    tokens = (
        edits.token("LET"),
        edits.token("name", name.encode()),
        edits.token("="),
        edits.number(0),
    )
    return edits.statement(tokens, None)


def _after_clear(job: Job, making: list[Statement]) -> Draft | None:
    for place, _ in job.steps.all(st.Clear):
        # Guard: the ROM can't count more than 127 statements in a line.
        if len(job.steps[place].line.statements) + len(making) > sysvars.MAX_STATEMENTS:
            continue
        lines = edits.map_statements(job.lines, lambda i, own: [own, *making * (i == place)])  # noqa: B023
        return job.with_lines(lines)
    return None


def _in_a_new_line(job: Job, making: list[Statement]) -> Draft | None:
    """They go in line 0, which only the start of the program and RUN come to."""
    first = job.lines[0].number
    # Guard: a start further down would be lost, and so would a line 0 that is already there.
    if job.flow.starts != {0} or first == 0:
        return None

    def past_new_line(_: int, statement: Statement) -> list[Statement]:
        # Guard: `GO TO 0` and `SAVE "x" LINE 0` must not set the variables to 0 again.
        if isinstance(statement, (st.GoTo, st.GoSub, st.Save)) and named_line(statement) == 0:
            return [edits.with_target(statement, first)]
        return [statement]

    lines = [edits.line(0, making), *edits.map_statements(job.lines, past_new_line)]
    start = job.draft.autostart
    return job.draft._replace(lines=lines, autostart=0 if start < sysvars.NO_START_LINE else start)


def _worth_making_first(job: Job) -> list[str]:
    heat, order = job.variable_heat(), _order_of_making(job)

    def cost(first: list[str]) -> float:
        ranked = first + [key for key in order if key not in first]
        searching = sum(position * heat.get(key, 0) for position, key in enumerate(ranked))
        return searching * PASSING_A_VARIABLE + len(first) * A_STATEMENT * MARGIN

    candidates: list[str] = []
    for key in sorted(filter(str.isalnum, order), key=lambda key: -heat[key]):
        if len(candidates) == _MOST:
            break
        # Guard: reading a variable before it is set has to go on giving report 2.
        if not _is_set_before_every_read(job, key):
            continue
        candidates.append(key)
    return min((candidates[:count] for count in range(len(candidates) + 1)), key=cost)


def _is_set_before_every_read(job: Job, key: str) -> bool:
    readers = {use.step for use in job.symbols.reads.get(key, ())}
    # What a DEF FN reads is read at each FN, and what a DATA reads at each READ.
    for view in (st.DefFn, st.Data):
        # Guard: the place of the DEF FN or DATA itself says nothing of when it is read.
        if any(isinstance(job.steps.statement(index), view) for index in readers):
            calls = (call.step for call in job.symbols.calls)
            readers.update(calls if view is st.DefFn else (i for i, _ in job.steps.all(st.Read)))
    running = (index for index in readers if not isinstance(job.steps.statement(index), st.Inert))
    return all(job.assigned.exists(key, index) for index in running)


def _order_of_making(job: Job) -> list[str]:
    """As the program would make them if every IF held, going into each routine as it is called."""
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
            order.update(dict.fromkeys(made.get(index, ())))
            successors = flow.successors(index, UNAIDED)
            is_call = isinstance(job.steps.statement(index), st.GoSub)
            pending += successors if is_call else reversed(successors)
    return list(order)
