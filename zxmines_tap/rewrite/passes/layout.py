"""Puts the busiest jump targets first, and breaks lines only where that pays."""

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.costs import PASSING_A_CHARACTER, PASSING_A_LINE, STARTING_A_LINE
from zxmines_tap.rewrite.edits import Unsafe
from zxmines_tap.rewrite.job import Draft, Job
from zxmines_tap.rewrite.order import reorder
from zxmines_tap.rewrite.plan import END, MovableLine, Plan
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.statements import Statement

_MOST_STATEMENTS = 100  # In a line that we join. The ROM's limit is 127.
_HIDDEN_BYTES = 5  # Of a number, which the ROM jumps over.


def run(job: Job) -> Draft:
    job.require_known_jumps()
    for index, restore in job.steps.all(st.Restore):
        # Guard: a computed RESTORE needs each DATA under its own number.
        if restore.line and whole_value(restore.line) is None:
            raise Unsafe(f"{job.where(index)} could name any line")
    plan = Plan(job)
    if not job.for_size:
        reorder(plan)
    return _numbered(plan, _joined(plan))


def _joined(plan: Plan) -> list[MovableLine]:
    """Joining two lines leaves one fewer for each search to pass on its way to a later line.

    But NEXT and RETURN find their statement by reading its line from the start, so a FOR or a
    GO SUB that is often come back to is better at the start of a line.
    """
    job, named = plan.job, plan.names_in_use()
    arrivals = [plan.arrivals(line) for line in plan.lines]
    searches_passing = sum(arrivals)
    lines: list[MovableLine] = []
    length = 0
    for line, own_arrivals in zip(plan.lines, arrivals):
        searches_passing -= own_arrivals
        for position, piece in enumerate(_pieces(line.statements)):
            name = None if position else line.name
            cost = sum(map(plan.resumes, piece)) * length * PASSING_A_CHARACTER
            saving = searches_passing * PASSING_A_LINE + job.heat(piece[0]) * STARTING_A_LINE
            is_target = name is not None and name in named
            if (
                lines
                and (job.for_size or cost <= saving)
                and _can_join(lines[-1], piece, is_target)
            ):
                lines[-1].statements.extend(piece)
            else:
                lines.append(MovableLine(name, list(piece)))
                length = 0
            tokens = (token for statement in piece for token in statement.tokens())
            length += sum(len(t.data) - _HIDDEN_BYTES * (t.kind == "number") for t in tokens)
    return lines


def _can_join(line: MovableLine, piece: list[Statement], is_target: bool) -> bool:
    # Guard: a jump can only go to the start of a line.
    if is_target:
        return False
    # Guard: a false IF skips the rest of its line.
    if any(isinstance(own, (st.If, st.Rem)) for own in line.statements):
        return False
    # Guard: the ROM can't count more than 127 statements in a line.
    if len(line.statements) + len(piece) > _MOST_STATEMENTS:  # noqa: SIM103
        return False
    return True


def _pieces(statements: list[Statement]) -> list[list[Statement]]:
    """A line may be broken before a FOR or a GO SUB."""
    pieces: list[list[Statement]] = []
    can_break = True
    for statement in statements:
        if not pieces or (can_break and isinstance(statement, (st.For, st.GoSub))):
            pieces.append([])
        pieces[-1].append(statement)
        # Guard: in a line of its own, what follows an IF would always run.
        if isinstance(statement, st.If):
            can_break = False
    return pieces


def _numbered(plan: Plan, lines: list[MovableLine]) -> Draft:
    if len(lines) >= sysvars.MAX_LINE_NUMBER:
        raise Unsafe("there are too many lines to number")
    new = {line.name: number for number, line in enumerate(lines, 1)} | {END: len(lines) + 1}

    def retargeted(statement: Statement) -> Statement:
        target = plan.targets.get(statement)
        return statement if target is None else edits.with_target(statement, new[target])

    stored = [
        edits.line(number, [retargeted(s) for s in line.statements if not isinstance(s, st.Empty)])
        for number, line in enumerate(lines, 1)
    ]
    draft = plan.job.with_lines(stored)
    return draft if plan.autostart is None else draft._replace(autostart=new[plan.autostart])
