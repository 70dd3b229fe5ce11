"""Drops brackets that change nothing."""

from zxmines_tap.analysis.constants import operator_of
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Job
from zxmines_tap.syntax.expressions import BINARY_PRIORITY, FUNCTION_PRIORITY, UNARY_PRIORITY
from zxmines_tap.syntax.tree import Line, Node, Statement, Token

_TIGHTEST = 99


def run(job: Job) -> list[Line]:
    def change(_: int, statement: Statement) -> list[Statement]:
        # One pair at a time from the outside, since each may be what makes the next needless.
        for _ in range(5 if any(token.kind == "(" for token in statement.tokens) else 0):
            before, statement = statement, edits.replace_nodes(statement, _without_brackets)
            if statement is before:
                break
        return [statement]

    return edits.map_statements(job.lines, change)


def _without_brackets(node: Node, parent: Node | None) -> list[Token] | None:
    if node.kind != "group":
        return None
    inner = node.operands[0]
    if parent and parent.kind == "slice" and parent.parts[0] is node:
        return None
    if parent and parent.kind == "binary":
        needed = BINARY_PRIORITY.get(operator_of(parent), _TIGHTEST) + (parent.parts[2] is node)
    elif parent and parent.kind == "unary":
        needed = min(FUNCTION_PRIORITY, UNARY_PRIORITY.get(operator_of(parent), _TIGHTEST) + 1)
    else:
        needed = 0
    return inner.tokens() if _loosest(inner) >= needed else None


def _loosest(node: Node) -> int:
    """The lowest priority among the operators that are still open at the node's right-hand end."""
    priority = _TIGHTEST
    while node.kind in ("binary", "unary"):
        table = BINARY_PRIORITY if node.kind == "binary" else UNARY_PRIORITY
        priority = min(priority, table.get(operator_of(node), 0))
        node = node.operands[-1]
    return priority
