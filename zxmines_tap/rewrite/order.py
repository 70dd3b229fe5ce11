"""Moves the rows that are searched for most to the front."""

from zxmines_tap.analysis.flow import always_loops
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import A_STATEMENT, PASSING_A_CHARACTER, PASSING_A_LINE
from zxmines_tap.rewrite.plan import END, Plan, Row
from zxmines_tap.syntax.tree import Statement

_LEAVES = ("GO TO", "RETURN", "RUN", "NEW")
_MARGIN = 3  # The estimated saving must be this many times the cost.
_MOST_DEFINITIONS = 90
_STEEP = 8  # A run of rows is cut where it gets this many times hotter or colder.

Chunk = list[Row]


def reorder(plan: Plan) -> None:
    rows, flow = plan.rows, plan.job.flow
    for loop in flow.all("FOR"):
        if flow.next_after(loop) is None and not always_loops(flow.steps[loop].statement):
            return  # It finds no NEXT now, and might find one afterwards.
    definitions = [own for row in rows for own in row.statements if own.keyword == "DEF FN"]
    chunks = _chunks(plan)
    links = {id(chunk): following[0].name for chunk, following in zip(chunks, chunks[1:])}
    ordered = sorted(chunks, key=lambda chunk: -sum(map(plan.arrivals, chunk)) / len(chunk))
    if len(definitions) > _MOST_DEFINITIONS or _saving(plan, ordered, links) <= 0:
        return
    data = _gather_data(plan)
    # RUN starts at the top, and FN searches from there. So does READ, unless it is told better.
    opening = definitions + [plan.reference("RESTORE", row.name or 0) for row in data[:1]]
    if ordered[0] is not chunks[0]:
        opening.append(plan.reference("GO TO", rows[0].name or 0))
    plan.rows = [Row(plan.fresh_name(), opening)] if opening else []
    if plan.autostart == rows[0].name and opening:
        plan.autostart = plan.rows[0].name
    for chunk, following in zip(ordered, [*ordered[1:], [Row(END, [])]]):
        for row in chunk:
            kept = [own for own in row.statements if own.keyword not in ("DEF FN", "DATA")]
            plan.rows.append(Row(row.name, kept or [edits.EMPTY]))
        link = links.get(id(chunk), END)
        if link is not None and link != following[0].name and _falls_through(chunk[-1].statements):
            plan.rows.append(Row(plan.fresh_name(), [plan.reference("GO TO", link)]))
    plan.rows += data


def _gather_data(plan: Plan) -> list[Row]:
    """All the DATA, in order, as rows for the end; each RESTORE is pointed at its new place."""
    data: list[Row] = []
    next_data: dict[int | None, int] = {END: END}
    name = END
    for row in reversed(plan.rows):
        if own := [statement for statement in row.statements if statement.keyword == "DATA"]:
            name = plan.fresh_name()
            data.insert(0, Row(name, own))
        next_data[row.name] = name
    for row in plan.rows:
        for statement in row.statements:
            target = plan.target_of(statement)
            if statement.keyword == "RESTORE" and (target is not None or not statement.operands):
                plan.refer(statement, name if target is None else next_data[target])
    return data


def _falls_through(statements: list[Statement]) -> bool:
    keywords = [own.keyword for own in statements if own.keyword not in ("DATA", "DEF FN")]
    return "IF" in keywords or not keywords or keywords[-1] not in _LEAVES


def _chunks(plan: Plan) -> list[Chunk]:
    """Runs of rows that stay together."""
    job, flow = plan.job, plan.job.flow
    row_of = {line.number: position for position, line in enumerate(job.lines)}
    # Rows that may not begin a chunk: a FOR looks ahead for its NEXT, which comes back to it.
    tied: set[int] = set()
    for loop in flow.all("FOR"):
        if end := flow.next_after(loop):
            first, last = (row_of[flow.steps[index].line.number] for index in (loop, end))
            tied.update(range(first + 1, last + 1))
    chunks: list[Chunk] = []
    for position, row in enumerate(plan.rows):
        if not chunks:
            chunks.append([])
        elif position not in tied:
            before = plan.rows[position - 1].statements
            heats = sorted(
                max(map(job.heat, statements)) for statements in (before, row.statements)
            )
            if not _falls_through(before) or heats[1] > _STEEP * max(1, heats[0]):
                chunks.append([])
        chunks[-1].append(row)
    return chunks


def _saving(plan: Plan, ordered: list[Chunk], links: dict[int, int | None]) -> float:
    job = plan.job

    def searching(rows: list[Row]) -> float:
        return PASSING_A_LINE * sum(
            position * plan.arrivals(row) for position, row in enumerate(rows)
        )

    saving = searching(plan.rows) - searching(
        [Row(None, []), *(row for chunk in ordered for row in chunk)]
    )
    first_heat = {row.name: job.heat(row.statements[0]) for row in plan.rows}
    jump = A_STATEMENT + PASSING_A_LINE * len(plan.rows)
    cost = jump
    # The DATA goes last, where RESTORE has furthest to look.
    restores = sum(job.heat(job.flow.steps[index].statement) for index in job.flow.all("RESTORE"))
    saving -= (restores + bool(job.flow.all("DATA"))) * jump
    for chunk, following in zip(ordered, [*ordered[1:], [Row(END, [])]]):
        link = links.get(id(chunk), END)
        if link != following[0].name and _falls_through(chunk[-1].statements):
            cost += jump * min(job.heat(chunk[-1].statements[0]), first_heat.get(link, 1))
    calls = sum(job.heat(job.flow.steps[call.step].statement) for call in job.symbols.calls)
    for index in job.flow.all("DEF FN")[:1]:
        saving += (
            calls
            * PASSING_A_CHARACTER
            * sum(len(step.statement.tokens) for step in job.flow.steps[:index])
        )
    return saving - _MARGIN * cost
