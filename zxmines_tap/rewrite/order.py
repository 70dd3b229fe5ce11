"""Moves the lines that are searched for most to the front."""

from collections.abc import Iterator
from itertools import accumulate

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.steps import constant_turns
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.costs import A_STATEMENT, MARGIN, PASSING_A_CHARACTER, PASSING_A_LINE
from zxmines_tap.rewrite.plan import END, MovableLine, Plan
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.statements import Statement

_LEAVING = (st.GoTo, st.Return, st.Run, st.New)
_FOUND_ANYWHERE = (st.Data, st.DefFn)  # The ROM searches for these, so they can be moved.
_MOST_DEFINITIONS = 90  # They all go in the first line, which may have 127 statements.
_STEEP = 8  # A run of lines is cut where it gets this many times hotter or colder.


class _Chunk:
    """Lines that stay together."""

    def __init__(self, first: MovableLine) -> None:
        self.lines = [first]
        self.runs_on_to: int | None = END  # The line that followed it in the program as it was.


def reorder(plan: Plan) -> None:
    steps = plan.job.steps
    if _is_laid_out_by_hand(plan.job.original) and not plan.job.heats.is_measured:
        return
    for index, loop in steps.all(st.For):
        # Guard: a FOR that skips its body and finds no NEXT gives report I. It might find one.
        if steps.next_after(index, loop) is None and not constant_turns(loop):
            return
    definitions: list[Statement] = [definition for _, definition in steps.all(st.DefFn)]
    # Guard: a line with more statements than the ROM can count can't be run.
    if len(definitions) > _MOST_DEFINITIONS:
        return
    chunks = _chunks(plan)
    ordered = sorted(chunks, key=lambda own: -sum(map(plan.arrivals, own.lines)) / len(own.lines))
    if _saving(plan, ordered) <= 0:
        return
    top, data = plan.lines[0].name or 0, _gather_data(plan)
    # RUN starts at the top, and FN searches from there. So does READ, unless it is told better.
    opening = definitions + [plan.reference("RESTORE", line.name or 0) for line in data[:1]]
    if ordered[0] is not chunks[0]:
        opening.append(plan.reference("GO TO", top))
    plan.lines = [MovableLine(plan.fresh_name(), opening)] if opening else []
    if plan.autostart == top and opening:
        plan.autostart = plan.lines[0].name
    for chunk, link in _with_links(ordered):
        for line in chunk.lines:
            kept: list[Statement] = [
                own for own in line.statements if not isinstance(own, _FOUND_ANYWHERE)
            ]
            plan.lines.append(MovableLine(line.name, kept or [edits.EMPTY]))
        if link is not None:
            plan.lines.append(MovableLine(plan.fresh_name(), [plan.reference("GO TO", link)]))
    plan.lines += data


def _is_laid_out_by_hand(facts: Facts) -> bool:
    """A program that begins by jumping over routines has them there because they are busy.

    Its author knows that better than an estimate does.
    """
    steps, start = facts.steps, max(facts.flow.starts)
    while isinstance(steps.statement(start), st.Inert):
        start += 1
    is_jump = isinstance(steps.statement(start), st.GoTo)
    begins_at = (
        min(facts.flow.jump_targets(start), default=0) if is_jump else max(facts.flow.starts)
    )
    return any(index < begins_at for index, _ in steps.all(st.Next, st.Return))


def _with_links(ordered: list[_Chunk]) -> Iterator[tuple[_Chunk, int | None]]:
    """Each chunk, with the line that it now needs a GO TO to reach."""
    for chunk, following in zip(ordered, [*(own.lines[0].name for own in ordered[1:]), END]):
        needs_link = chunk.runs_on_to != following and _falls_through(chunk.lines[-1].statements)
        yield chunk, chunk.runs_on_to if needs_link else None


def _gather_data(plan: Plan) -> list[MovableLine]:
    """All the DATA, in order, as lines for the end. Each RESTORE is pointed at its new place."""
    data: list[MovableLine] = []
    next_data: dict[int | None, int] = {END: END}
    name = END
    for line in reversed(plan.lines):
        own: list[Statement] = [s for s in line.statements if isinstance(s, st.Data)]
        if own:
            name = plan.fresh_name()
            data.append(MovableLine(name, own))
        next_data[line.name] = name
    for _, restore in plan.job.steps.all(st.Restore):
        if restore in plan.targets or not restore.line:
            plan.refer(restore, next_data[plan.targets[restore]] if restore.line else name)
    return data[::-1]


def _falls_through(statements: list[Statement]) -> bool:
    run = [own for own in statements if not isinstance(own, _FOUND_ANYWHERE)]
    # Guard: `IF a THEN RETURN` goes on to the next line when a is false.
    if any(isinstance(own, st.If) for own in run):
        return True
    return not run or not isinstance(run[-1], _LEAVING)


def _chunks(plan: Plan) -> list[_Chunk]:
    job, steps = plan.job, plan.job.steps
    position_of = {line.number: position for position, line in enumerate(job.lines)}
    loops_opened = [0] * (len(job.lines) + 1)
    for index, loop in steps.all(st.For):
        if end := steps.next_after(index, loop):
            loops_opened[position_of[steps[index].line.number] + 1] += 1
            loops_opened[position_of[steps[end].line.number] + 1] -= 1
    chunks = [_Chunk(plan.lines[0])]
    for line, depth in zip(plan.lines[1:], list(accumulate(loops_opened))[1:]):
        before = chunks[-1].lines[-1].statements
        colder, hotter = sorted(max(map(job.heat, own)) for own in (before, line.statements))
        # A jump to a line that only jumps on, as to the RETURN after a loop, is never worth it.
        is_steep = hotter > _STEEP * max(1, colder) and not isinstance(line.statements[0], _LEAVING)
        # Guard: a FOR that skips its body searches down the program for its NEXT.
        if depth:
            chunks[-1].lines.append(line)
        elif is_steep or not _falls_through(before):
            chunks[-1].runs_on_to = line.name
            chunks.append(_Chunk(line))
        else:
            chunks[-1].lines.append(line)
    return chunks


def _saving(plan: Plan, ordered: list[_Chunk]) -> float:
    """In milliseconds, less what the new jumps cost, with a margin."""
    job, steps = plan.job, plan.job.steps

    def searching(lines: list[MovableLine], first: int) -> float:
        return PASSING_A_LINE * sum(
            at * plan.arrivals(line) for at, line in enumerate(lines, first)
        )

    saving = searching(plan.lines, 0) - searching(
        [line for own in ordered for line in own.lines], 1
    )
    first_heat = {line.name: job.heat(line.statements[0]) for line in plan.lines}
    cost = jump = A_STATEMENT + PASSING_A_LINE * len(plan.lines)
    # The DATA goes last, where RESTORE has furthest to look.
    restores = sum(job.heat(restore) for _, restore in steps.all(st.Restore))
    saving -= (restores + bool(steps.all(st.Data))) * jump
    for chunk, link in _with_links(ordered):
        if link is not None:
            cost += jump * min(job.heat(chunk.lines[-1].statements[0]), first_heat.get(link, 1))
    calls = sum(job.heat(steps[call.step].statement) for call in job.symbols.calls)
    for index, _ in steps.all(st.DefFn)[:1]:
        passed = sum(len(step.statement.tokens()) for step in steps.items[:index])
        saving += calls * PASSING_A_CHARACTER * passed
    return saving - MARGIN * cost
