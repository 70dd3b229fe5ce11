"""The values of constant expressions, by the ROM's arithmetic."""

import math
import operator
from collections.abc import Callable
from functools import lru_cache

from zxmines_tap.rom import numbers
from zxmines_tap.rom.keywords import KEYWORDS
from zxmines_tap.syntax.expressions import ExpressionParser, Fault
from zxmines_tap.syntax.lexer import Lexer
from zxmines_tap.syntax.options import Options
from zxmines_tap.syntax.tree import Node, Token, string_of
from zxmines_tap.syntax.words import Names

PI = bytes.fromhex("82490FDAA2")
_ARITHMETIC = {"+": numbers.add, "-": numbers.subtract, "*": numbers.multiply, "/": numbers.divide}
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
# The ROM mishandles this value in the integer form, so nothing is worked out from it.
_MINUS_65536 = b"\0\xff\0\0\0"
_DEEPEST = 40


def operator_of(node: Node) -> str:
    """The kind of a unary or binary node's operator, or of any other node's first token."""
    token = node.parts[1 if node.kind == "binary" else 0]
    return token.kind if isinstance(token, Token) else ""


def ungrouped(node: Node) -> Node:
    while node.kind == "group":
        node = node.operands[0]
    return node


def exact_value(node: Node, depth: int = 0) -> bytes | None:
    """The five bytes that the ROM would get, if they are the same every time."""
    kind, last = node.kind, node.parts[-1]
    if kind == "number" and isinstance(last, Token):
        return last.data[-5:]
    if node.is_string or depth > _DEEPEST or kind not in ("constant", "group", "unary", "binary"):
        return None
    sign = operator_of(node)
    if kind == "constant":
        return PI if sign == "PI" else None
    operands = node.operands
    if operands[0].is_string:
        return _of_string(sign, operands[0], depth) if kind == "unary" else None
    right = exact_value(operands[-1], depth + 1)
    left = exact_value(operands[0], depth + 1) if right and kind == "binary" else right
    if not (left and right):
        return None
    try:
        value = _binary(sign, left, right) if kind == "binary" else _unary(sign, right)
    except numbers.NumberTooBig:
        return None
    return None if value == _MINUS_65536 else value


def value_of(node: Node) -> float | None:
    value = exact_value(node)
    return None if value is None else numbers.to_value(value)


def whole_value(node: Node) -> int | None:
    """Rounded as the ROM rounds a line number, an address or a subscript."""
    value = value_of(node)
    return None if value is None else math.floor(value + 0.5)


def literal_of(node: Node) -> bytes | None:
    token = ungrouped(node).parts[0]
    return string_of(token) if isinstance(token, Token) and token.kind == "string" else None


@lru_cache(maxsize=2048)
def expression_in(text: bytes) -> Node | None:
    """What VAL makes of these characters; None if it is nonsense, or mixes 1E3 with more."""
    # Here a keyword is always its code, and letters are always names.
    spelt = "".join(
        f"{{{code:02X}}}"
        if code in KEYWORDS or chr(code).isalpha() or not 32 <= code < 123
        else chr(code)
        for code in text
    )
    if text.replace(b".", b"").lower().replace(b"e", b"").isdigit():
        spelt = text.decode()
    tokens, faults = Lexer(Options(dialect="bas2tap"), {}, Names()).line(f":+{spelt}", 0, 0)
    parser = ExpressionParser(tokens[2:])
    try:
        node = parser.expression()
    except Fault:
        return None
    return node if parser.kind == "end" and not faults else None


def _of_string(function: str, operand: Node, depth: int) -> bytes | None:
    text = literal_of(operand)
    if text is None:
        return None
    if function == "VAL":
        inner = expression_in(text)
        return exact_value(inner, depth + 1) if inner else None
    if function in ("LEN", "CODE"):
        return numbers.from_int(len(text) if function == "LEN" else (text or b"\0")[0])
    return None


def _unary(function: str, operand: bytes) -> bytes | None:
    value = numbers.to_value(operand)
    if function in ("(", "+") or (function == "ABS" and value >= 0):
        return operand
    if function in ("-", "ABS"):
        return numbers.negate(operand)
    if function in ("NOT", "SGN"):
        return numbers.from_int(value == 0 if function == "NOT" else (value > 0) - (value < 0))
    if function == "INT" and 0 <= value <= 0xFFFF:
        return numbers.from_int(int(value))
    return None


def _binary(sign: str, left: bytes, right: bytes) -> bytes | None:
    if sign in _ARITHMETIC:
        return _ARITHMETIC[sign](left, right)
    if sign in _COMPARISONS and left[0] == right[0] == 0:
        return numbers.from_int(_COMPARISONS[sign](numbers.to_value(left), numbers.to_value(right)))
    return None
