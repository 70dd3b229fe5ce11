"""Puts the busiest jump targets first, and breaks lines only where that pays."""

from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.edits import Unsafe
from zxmines_tap.rewrite.job import (
    PASSING_A_CHARACTER,
    PASSING_A_LINE,
    STARTING_A_LINE,
    Job,
)
from zxmines_tap.rewrite.order import reorder
from zxmines_tap.rewrite.plan import END, Plan, Row
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.tree import Line, Statement

_MOST_STATEMENTS = 100
_RESUMED_AT = ("FOR", "GO SUB")


def run(job: Job) -> list[Line]:
    job.require_known_jumps()
    for index in job.computed_references("RESTORE", "SAVE"):
        step = job.flow.steps[index]
        raise Unsafe(f"the {step.statement.keyword} in line {step.line.number} could name any line")
    plan = Plan(job)
    if not job.for_size:
        reorder(plan)
    return _numbered(plan, _joined(plan))


def _joined(plan: Plan) -> list[Row]:
    """A line saved is passed by no later jump, but NEXT and RETURN scan a line from its start."""
    job, named = plan.job, plan.named()
    heats = [plan.arrivals(row) for row in plan.rows]
    later = sum(heats)
    rows: list[Row] = []
    length = 0
    for row, heat in zip(plan.rows, heats):
        later -= heat
        for position, piece in enumerate(_pieces(row.statements)):
            resumes = sum(plan.resumes(statement) for statement in piece)
            saving = later * PASSING_A_LINE + job.heat(piece[0]) * STARTING_A_LINE
            last = rows[-1].statements if rows else []
            can_join = (
                last
                and len(last) + len(piece) <= _MOST_STATEMENTS
                and (position or row.name not in named)
            )
            can_join = can_join and all(own.keyword not in ("IF", "REM") for own in last)
            if can_join and (job.for_size or resumes * length * PASSING_A_CHARACTER <= saving):
                last += piece
            else:
                rows.append(Row(row.name if position == 0 else None, list(piece)))
                length = 0
            length += sum(
                len(t.data) if t.kind != "number" else len(t.data) - 5
                for own in piece
                for t in own.tokens
            )
    return rows


def _pieces(statements: list[Statement]) -> list[list[Statement]]:
    """A line may be broken before a FOR or GO SUB, but not after an IF."""
    pieces: list[list[Statement]] = []
    is_guarded = False
    for statement in statements:
        if not pieces or (statement.keyword in _RESUMED_AT and not is_guarded):
            pieces.append([])
        pieces[-1].append(statement)
        is_guarded = is_guarded or statement.keyword == "IF"
    return pieces


def _numbered(plan: Plan, rows: list[Row]) -> list[Line]:
    if len(rows) >= sysvars.MAX_LINE_NUMBER:
        raise Unsafe("there are too many lines to number")
    new = {row.name: number for number, row in enumerate(rows, 1)} | {END: len(rows) + 1}

    def retargeted(statement: Statement) -> Statement:
        target = plan.target_of(statement)
        return statement if target is None else edits.with_target(statement, new[target])

    if plan.autostart is not None:
        plan.job.autostart = new[plan.autostart]
    return [
        edits.line(number, [retargeted(own) for own in row.statements if own.keyword])
        for number, row in enumerate(rows, 1)
    ]
