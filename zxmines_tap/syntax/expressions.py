"""A typed view of each kind of expression."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from zxmines_tap.rom.keywords import FUNCTIONS
from zxmines_tap.scanning.tokens import Token
from zxmines_tap.syntax.node import Node

BinaryOperator = Literal["OR", "AND", "+", "-", "*", "/", "^", "=", "<", ">", "<=", ">=", "<>"]
UnaryOperator = Literal[
    "+", "-", "NOT", "VAL$", "CODE", "VAL", "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN",
    "EXP", "INT", "SQR", "SGN", "ABS", "PEEK", "IN", "USR", "STR$", "CHR$",
]  # fmt: skip

# The ROM's priorities: the higher binds the tighter.
COMPARISONS = ("=", "<", ">", "<=", ">=", "<>")
BINARY_PRIORITY = {"OR": 2, "AND": 3, "+": 6, "-": 6, "*": 8, "/": 8, "^": 10}
BINARY_PRIORITY |= dict.fromkeys(COMPARISONS, 5)
FUNCTION_PRIORITY = 16
UNARY_PRIORITY = dict.fromkeys(FUNCTIONS, FUNCTION_PRIORITY) | {"NOT": 4, "-": 9}


class ExpressionNode(Node):
    is_string: bool


class Number(ExpressionNode):
    """`1.5`, `BIN 101` or `@label`."""

    token: Token

    @property
    def value(self) -> bytes:
        """The five hidden bytes. The running program uses these, and never reads the digits."""
        return self.token.data[-5:]

    @property
    def is_binary(self) -> bool:
        return self.children[0] is not self.token


class String(ExpressionNode):
    """`"text"`"""

    token: Token

    @property
    def value(self) -> bytes:
        return self.token.data[1:-1].replace(b'""', b'"')


class Named(ExpressionNode):
    name_token: Token

    @cached_property
    def name(self) -> str:
        """In lower case, with any `$` and without spaces."""
        return self.name_token.name


class Variable(Named):
    """`score` or `a$`."""

    @property
    def key(self) -> str:
        """What tells it from every other variable. For a plain one, that is its name."""
        return self.name


class Element(Named):
    """`t(1,2)`, or a string's name with brackets: `a$(3)`, `a$(2 TO )`, `a$(1,2 TO 4)`.

    Only a DIM, when it runs, decides whether `a$(3)` is an array's row or a string's character.
    """

    subscripts: tuple[Expression, ...]  # Without a range at the end.
    has_range: bool  # Also if the range is empty, as in `a$()`.
    low: Expression | None
    high: Expression | None

    @property
    def key(self) -> str:
        return array_key(self.name)


class FnCall(Named):
    """`FN f(1,a$)`"""

    arguments: tuple[Expression, ...]


class Slice(ExpressionNode):
    """`"abc"(2 TO )`. In `"abc"(2)`, `low` and `high` are the same node."""

    string: Expression
    low: Expression | None
    high: Expression | None


class Group(ExpressionNode):
    """`(inner)`"""

    inner: Expression


class Unary(ExpressionNode):
    """A sign or a function of one operand: `-a`, `NOT a`, `INT a`."""

    operator: UnaryOperator
    operand: Expression


class Binary(ExpressionNode):
    """`a+b`"""

    left: Expression
    operator: BinaryOperator
    right: Expression


class Nullary(ExpressionNode):
    """A function of no operand."""

    function: Literal["RND", "PI", "INKEY$"]


class StreamKey(ExpressionNode):
    """`INKEY$#4`"""

    stream: Expression


class PairCall(ExpressionNode):
    """A function of two numbers: `ATTR (row,column)`, `POINT (x,y)`."""

    function: Literal["ATTR", "POINT", "SCREEN$", "STICK"]
    first: Expression
    second: Expression


class StrayBracket(ExpressionNode):
    """`total("x"`, which a bug in the ROM accepts. What it then does is not known."""

    left: Expression
    right: Expression


class Missing(ExpressionNode):
    """Stands where a broken statement lacks a value, as after the sign in `LET a=b+`."""


# A `match` on this union that ends in `assert_never` is checked by mypy for a missed case.
Expression = (
    Number | String | Variable | Element | FnCall | Slice | Group | Unary | Binary | Nullary
    | StreamKey | PairCall | StrayBracket | Missing
)  # fmt: skip

# What LET, READ and INPUT can give a value to. A Slice here is always one of an Element.
Target = Variable | Element | Slice


def array_key(name: str) -> str:
    """`t()` is not `t`, but a string array has the one name `a$` with the plain string."""
    return name if name.endswith("$") else name + "()"


def stored_into(target: Target) -> Variable | Element:
    """The variable that a target is part of: for `a$(2)(3 TO 4)`, that is `a$(2)`."""
    found: Expression = target
    while isinstance(found, Slice):
        found = found.string
    assert isinstance(found, Variable | Element)
    return found


def ungrouped(expression: Expression) -> Expression:
    while isinstance(expression, Group):
        expression = expression.inner
    return expression


def operands_of(node: Node) -> list[Expression]:
    """The outermost expressions below a node, in source order."""
    found: list[Expression] = []
    for child in node.children:
        if isinstance(child, ExpressionNode):
            found.append(child)  # type: ignore[arg-type]  # Its only subclasses are the union's.
        elif isinstance(child, Node):
            found += operands_of(child)
    return found
