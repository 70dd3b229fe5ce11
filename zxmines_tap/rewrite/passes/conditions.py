"""Cheaper forms of an IF's condition."""

from zxmines_tap.analysis.constants import exact_value, operator_of, ungrouped
from zxmines_tap.analysis.symbols import key_of
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Job
from zxmines_tap.rom import numbers, sysvars
from zxmines_tap.syntax.expressions import COMPARISONS
from zxmines_tap.syntax.tree import Line, Node, Statement, Token

_MOST_PARTS = 6


def run(job: Job) -> list[Line]:
    flow = job.flow

    def change(index: int, statement: Statement) -> list[Statement]:
        if statement.keyword != "IF":
            return [statement]
        parts = [statement.operands[0]]
        has_room = len(flow.steps[index].line.statements) * _MOST_PARTS < sysvars.MAX_STATEMENTS
        # The ROM works out both sides of AND; IF ... THEN IF stops at the first that is false.
        while (
            has_room
            and len(parts) < _MOST_PARTS
            and parts[0].kind == "binary"
            and operator_of(parts[0]) == "AND"
        ):
            if job.for_size or not _is_harmless(job, parts[0].operands[1], index):
                break
            parts[:1] = parts[0].operands
        conditions = [_without_zero(ungrouped(part)) for part in parts]
        if conditions == [statement.operands[0].tokens()]:
            return [statement]
        keywords = [statement.tokens[0]] + [edits.token("IF")] * (len(parts) - 1)
        return [
            edits.statement([keyword, *own, edits.token("THEN")])
            for keyword, own in zip(keywords, conditions)
        ]

    return edits.map_statements(job.lines, change)


def _without_zero(node: Node) -> list[Token]:
    """`x<>0` is `x`, and `x=0` is `NOT x`."""
    sign = operator_of(node)
    if (
        node.kind != "binary"
        or sign not in ("=", "<>")
        or exact_value(node.operands[1]) != numbers.ZERO
    ):
        return node.tokens()
    tokens = node.operands[0].tokens()
    return [edits.token("NOT"), *tokens] if sign == "=" else tokens


def _is_harmless(job: Job, root: Node, index: int) -> bool:
    """Whether leaving it out can't be noticed: it gives no report, and reads no key or RND."""
    for node in root.walk():
        if node.kind == "variable":
            key = key_of(node)
            is_array = any(
                job.flow.keyword(i) in ("DIM", "LOAD") for i in job.symbols.writes.get(key, ())
            )
            if is_array or not job.assigned.exists(key, index):
                return False
        elif node.kind in ("binary", "unary"):
            if operator_of(node) not in (*COMPARISONS, "AND", "OR", "NOT"):
                return False
        elif node.kind not in ("number", "string", "group"):
            return False
    return True
