"""Works out constant expressions with the ROM's own arithmetic."""

from zxmines_tap.analysis.constants import exact_value, operator_of, value_of
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Job
from zxmines_tap.rom import numbers
from zxmines_tap.syntax.tree import Line, Node, Statement, Token


def run(job: Job) -> list[Line]:
    def fold(node: Node, parent: Node | None) -> list[Token] | None:
        if node.kind == "unary" and operator_of(node) == "CHR$":
            return _character(node)
        if node.kind not in ("unary", "binary", "group") and operator_of(node) != "BIN":
            return None
        value = exact_value(node)
        if value is None:
            return None
        data = _digits(value) + b"\x0e" + value
        if job.for_size and sum(len(token.data) for token in node.tokens()) <= 7:
            return None
        return [edits.token("number", data)]

    def change(_: int, statement: Statement) -> list[Statement]:
        statement = edits.replace_nodes(statement, fold)
        if (
            statement.keyword == "FOR"
            and len(statement.operands) == 4
            and exact_value(statement.operands[3]) == numbers.from_int(1)
        ):
            return [edits.statement(statement.tokens[: -1 - len(statement.operands[3].tokens())])]
        return [statement]

    return edits.map_statements(job.lines, change)


def _digits(value: bytes) -> bytes:
    """Only the hidden number counts when a program runs, so a negative one needs no sign."""
    size = abs(numbers.to_value(value))
    return f"{size:.8g}".encode() if 1e-30 < size < 1e30 else b"0"


def _character(node: Node) -> list[Token] | None:
    code = value_of(node.operands[0])
    if code is None or code not in range(32, 256) or code == ord('"'):
        return None
    return [edits.token("string", bytes([0x22, int(code), 0x22]))]
