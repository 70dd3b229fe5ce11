"""Making new statements and lines: edit tokens, then parse them again."""

from collections.abc import Callable, Iterable, Sequence

from zxmines_tap.analysis.flow import line_reference
from zxmines_tap.rom.keywords import CODES
from zxmines_tap.syntax.literals import whole_number
from zxmines_tap.syntax.options import Options
from zxmines_tap.syntax.statements import StatementParser
from zxmines_tap.syntax.tree import Line, Node, Statement, Token

NOWHERE = -1  # The offset of a token that stands for nothing in the source.
EMPTY = Statement("", (), ())
_OPTIONS = Options()


class Unsafe(Exception):
    """A pass could change what this program does; the message says why."""


def token(kind: str, data: bytes | None = None) -> Token:
    if data is None:
        data = bytes([CODES[kind]]) if kind in CODES else kind.encode()
    return Token(kind, "", "", NOWHERE, data)


_END, _COLON = token("end", b""), token(":")


def number(value: int) -> Token:
    return token("number", whole_number(value))


def statement(tokens: Sequence[Token]) -> Statement:
    parsed = StatementParser((*tokens, _END), _OPTIONS).line()[0]
    if parsed.keyword == "?":
        raise Unsafe("it would make a statement that the ROM refuses")
    return parsed


def line(number: int, statements: Sequence[Statement]) -> Line:
    if not statements:
        statements = [EMPTY, EMPTY]  # A line with nothing at all in it couldn't be typed.
    elif statements[-1].keyword == "IF":
        statements = [*statements, EMPTY]
    tokens: list[Token] = []
    for own in statements:
        tokens += own.tokens if own.keyword == "IF" else (*own.tokens, _COLON)
    tokens[-1] = _END
    return Line(number, (), tuple(tokens), tuple(statements))


def map_statements(
    lines: Iterable[Line], change: Callable[[int, Statement], Sequence[Statement]]
) -> list[Line]:
    """`change` gets each statement with its index in the flow graph. Emptied lines are dropped."""
    result, index = [], 0
    for old in lines:
        new = [s for at, own in enumerate(old.statements, index) for s in change(at, own)]
        index += len(old.statements)
        is_same = len(new) == len(old.statements) and all(
            a is b for a, b in zip(new, old.statements)
        )
        if new:
            result.append(old if is_same else line(old.number, new))
    return result


def replace_nodes(
    old: Statement, change: Callable[[Node, Node | None], Sequence[Token] | None]
) -> Statement:
    """`change` gets a node and its parent, outermost first, and may give tokens for its place."""
    tokens: list[Token] = []
    pending: list[tuple[Node | Token, Node | None]] = [(part, None) for part in reversed(old.parts)]
    is_changed = False
    while pending:
        part, parent = pending.pop()
        if isinstance(part, Token):
            tokens.append(part)
        elif (new := change(part, parent)) is not None:
            tokens += new
            is_changed = True
        else:
            pending += [(inner, part) for inner in reversed(part.parts)]
    return statement(tokens) if is_changed else old


def with_target(old: Statement, target: int) -> Statement:
    reference = line_reference(old)
    if reference is None:
        return statement((*old.tokens, number(target)))
    return replace_nodes(old, lambda node, _: [number(target)] if node is reference else None)
