"""Making new statements and lines: edit tokens, then parse them again."""

from collections.abc import Callable, Iterable, Sequence

from zxmines_tap.diagnostics.sources import GENERATED
from zxmines_tap.parsing.statement_parser import END, reparse
from zxmines_tap.reading.literals import whole_number
from zxmines_tap.rom.keywords import CODES
from zxmines_tap.scanning.tokens import Token, TokenKind
from zxmines_tap.syntax.expressions import Expression, ExpressionNode
from zxmines_tap.syntax.listing import Line
from zxmines_tap.syntax.node import Node
from zxmines_tap.syntax.statements import Broken, Empty, If, Origin, Statement

EMPTY = Empty((), None)

# It gets an expression and the node that holds it, and may give tokens to stand in its place.
Replacer = Callable[[Expression, Node], Sequence[Token] | None]


class Unsafe(Exception):
    """A pass could change what this program does; the message says why."""


def token(kind: TokenKind, data: bytes | None = None) -> Token:
    if data is None:
        data = bytes([CODES[kind]]) if kind in CODES else kind.encode()
    return Token(kind, "", "", GENERATED, 0, data)


_COLON = token(":")


def number(value: int) -> Token:
    return token("number", whole_number(value))


def statement(tokens: Sequence[Token], origin: Origin | None) -> Statement:
    """`origin` is that of the statement that this one replaces, or None if it replaces none."""
    parsed = reparse(tokens, origin)
    # Guard: the ROM accepts `total("x"` by accident, but not with a shorter name.
    if isinstance(parsed, Broken):
        raise Unsafe("it would make a statement that the ROM refuses")
    return parsed


def line(number: int, statements: Sequence[Statement]) -> Line:
    if not statements:
        statements = [EMPTY, EMPTY]  # A line with nothing at all in it couldn't be typed.
    elif isinstance(statements[-1], If):
        statements = [*statements, EMPTY]
    tokens: list[Token] = []
    for own in statements:
        tokens += own.tokens() if isinstance(own, If) else (*own.tokens(), _COLON)
    tokens[-1] = END
    return Line(number, (), tuple(tokens), tuple(statements))


def map_statements(
    lines: Iterable[Line], change: Callable[[int, Statement], Sequence[Statement]]
) -> list[Line]:
    """`change` gets each statement with its index among the steps. Emptied lines are dropped."""
    result, index = [], 0
    for old in lines:
        new = [s for at, own in enumerate(old.statements, index) for s in change(at, own)]
        index += len(old.statements)
        if new:
            result.append(old if tuple(new) == old.statements else line(old.number, new))
    return result


def map_expressions(lines: Iterable[Line], change: Replacer) -> list[Line]:
    return map_statements(lines, lambda _, own: [replace_expressions(own, change)])


def replace_expressions(old: Statement, change: Replacer) -> Statement:
    """`change` is asked about the outermost first, and not about the inside of one it replaces."""
    tokens: list[Token] = []
    pending: list[tuple[Node | Token, Node]] = [(child, old) for child in reversed(old.children)]
    is_changed = False
    while pending:
        child, parent = pending.pop()
        if isinstance(child, Token):
            tokens.append(child)
        elif isinstance(child, ExpressionNode) and (new := change(child, parent)):  # type: ignore[arg-type]
            tokens += new
            is_changed = True
        else:
            pending += [(inner, child) for inner in reversed(child.children)]
    return statement(tokens, old.origin) if is_changed else old


def with_target(old: Statement, target: int) -> Statement:
    reference = old.line_reference
    if reference is None:
        return statement((*old.tokens(), number(target)), old.origin)
    return replace_expressions(old, lambda node, _: [number(target)] if node is reference else None)
