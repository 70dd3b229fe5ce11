"""Expressions, by precedence climbing, with the types that the ROM checks."""

from collections.abc import Sequence
from typing import Any

from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.records import Record
from zxmines_tap.scanning.tokens import Token, TokenKind
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax.expressions import (
    BINARY_PRIORITY,
    COMPARISONS,
    FUNCTION_PRIORITY,
    UNARY_PRIORITY,
    Expression,
    Target,
)
from zxmines_tap.syntax.node import Node

MAX_NESTING = 150

_TAKES_STRING = ("CODE", "VAL", "VAL$", "LEN")
_GIVES_STRING = ("VAL$", "STR$", "CHR$")

Children = list[Node | Token]


class Refusal(Record):
    """Why the ROM would refuse a statement."""

    code: str
    message: str
    token_index: int  # Of the token at which the ROM would give up.
    span: Span
    help: str = ""
    expected: str = ""


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class ExpressionParser:
    """Every refusal goes through `refuse`, so that a subclass can carry on past it."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.index = 0
        self.kind = tokens[0].kind
        self.depth = 0
        self.stray_brackets: list[Token] = []

    def seek(self, index: int) -> None:
        self.index, self.kind = index, self.tokens[index].kind

    def take(self) -> Token:
        index = self.index = self.index + 1
        self.kind = self.tokens[index].kind
        return self.tokens[index - 1]

    def at(self, *kinds: TokenKind) -> bool:
        return self.kind in kinds

    def refuse(self, refusal: Refusal) -> None:
        raise Refused(refusal)

    def fault(self, code: str, message: str, at: Node | Token, help: str = "") -> None:
        self.refuse(Refusal(code, message, self.index, at.span, help))

    def lack_of(self, wanted: str) -> Refusal:
        token = self.tokens[self.index]
        found = "the end of the line" if token.kind == "end" else f"'{token.text[:30]}'"
        message = f"expected {wanted}, but found {found}"
        return Refusal("expected", message, self.index, token.span, expected=wanted)

    def missing(self, wanted: str, kind: TokenKind = "bad") -> Token:
        """Refuse. If parsing goes on all the same, the result stands in for what is absent."""
        self.refuse(self.lack_of(wanted))
        token = self.tokens[self.index]
        return Token(kind, "", "", token.source, token.start, b"")

    def expect(self, kind: TokenKind) -> Token:
        if self.kind == kind:
            return self.take()
        return self.missing(kind if kind.isalpha() else f"'{kind}'", kind)

    def close(self, opening: Token) -> Token:
        if self.kind in ("end", ":", "THEN"):
            message = "this bracket is never closed"
            self.refuse(Refusal("open-bracket", message, self.index, opening.span, expected="')'"))
        return self.expect(")")

    def numeric(self, user: str = "") -> Expression:
        return self.typed(self.expression(), False, user)

    def typed(self, node: Expression, is_string: bool, user: str) -> Expression:
        if node.is_string != is_string:
            wanted, found = ("a string", "a number") if is_string else ("a number", "a string")
            need = f"{user} needs {wanted} here" if user else f"{wanted} is needed here"
            advice = f"{'STR$' if is_string else 'VAL'} makes {wanted} of {found}"
            self.fault("type-mismatch", f"{need}, but this is {found}", node, advice)
        return node

    def expression(self, priority: int = 0) -> Expression:
        """Parse until an operator that binds no tighter than `priority`."""
        if self.depth > MAX_NESTING:
            message = f"expressions may nest at most {MAX_NESTING} deep"
            raise Refused(Refusal("too-deep", message, self.index, self.tokens[self.index].span))
        self.depth += 1
        left = self._operand()
        while (binding := BINARY_PRIORITY.get(self.kind, 0)) > priority:
            sign = self.take()
            operator: Any = sign.kind  # Having a priority, it is a BinaryOperator.
            if left.is_string and operator not in ("+", "AND") and operator not in COMPARISONS:
                self.typed(left, False, f"'{operator}'")
            right = self.expression(binding)
            if right.is_string != (left.is_string and operator != "AND"):
                self.typed(right, not right.is_string, f"'{operator}'")
            is_string = left.is_string and operator not in COMPARISONS
            left = ex.Binary((left, sign, right), is_string, left, operator, right)
        self.depth -= 1
        return left

    def _operand(self) -> Expression:
        kind = self.kind
        node: Expression
        if kind == "number":
            token = self.take()
            return ex.Number((token,), False, token)
        if kind == "name":
            node = self.variable()
            return self._stray_bracket(node) if self.kind == "(" else node
        if kind in UNARY_PRIORITY or kind == "+":
            return self._unary()
        if kind == "string":
            token = self.take()
            node = ex.String((token,), True, token)
        elif kind == "(":
            opening, inner = self.take(), self.expression()
            node = ex.Group((opening, inner, self.close(opening)), inner.is_string, inner)
        else:
            node = self.keyword_operand(kind)
        while node.is_string and self.kind == "(" and not isinstance(node, ex.StreamKey):
            node = self._slice(node)
        return node

    def _unary(self) -> ex.Unary:
        token = self.take()
        operator: Any = token.kind  # The caller has seen that it is a UnaryOperator.
        operand = self.expression(UNARY_PRIORITY.get(operator, FUNCTION_PRIORITY))
        if operator == "+":  # The ROM just skips a plus sign, even before a string.
            return ex.Unary((token, operand), operand.is_string, operator, operand)
        if operator != "USR":
            self.typed(operand, operator in _TAKES_STRING, "'-'" if operator == "-" else operator)
        return ex.Unary((token, operand), operator in _GIVES_STRING, operator, operand)

    def keyword_operand(self, kind: TokenKind) -> Expression:
        match kind:
            case "BIN":
                keyword, digits = self.take(), self.expect("number")
                return ex.Number((keyword, digits), False, digits)
            case "RND" | "PI" | "INKEY$":
                token = self.take()
                if kind != "INKEY$" or self.kind != "#":
                    return ex.Nullary((token,), kind == "INKEY$", kind)
                mark = self.take()
                stream = self.typed(self.expression(FUNCTION_PRIORITY), False, "INKEY$ #")
                return ex.StreamKey((token, mark, stream), True, stream)
            case "ATTR" | "POINT" | "SCREEN$" | "STICK":
                token, opening = self.take(), self.expect("(")
                first, comma, second = self.numeric(kind), self.expect(","), self.numeric(kind)
                children = token, opening, first, comma, second, self.close(opening)
                return ex.PairCall(children, kind == "SCREEN$", kind, first, second)
            case "FN":
                return self._call()
        return ex.Missing((self.missing("a value"),), False)

    def _call(self) -> ex.FnCall:
        keyword, name, opening = self.take(), self.letter("a function"), self.expect("(")
        children: Children = [keyword, name, opening]
        arguments = [] if self.at(")") else [self.expression()]
        children += arguments
        while self.at(","):
            children.append(self.take())
            arguments.append(self.expression())
            children.append(arguments[-1])
        children.append(self.close(opening))
        return ex.FnCall(tuple(children), name.name.endswith("$"), name, tuple(arguments))

    def letter(self, what: str) -> Token:
        """A name of one letter, perhaps with `$`."""
        if self.kind != "name":
            return self.missing(f"the name of {what}", "name")
        if len(self.tokens[self.index].name.rstrip("$")) > 1:
            self.long_name(self.tokens[self.index], what)
        return self.take()

    def long_name(self, token: Token, what: str) -> None:
        short = token.name[:1] + "$" * token.name.endswith("$")
        self.fault("long-name", f"the name of {what} is one letter", token, f"call it {short}")

    def variable(self) -> Target:
        """A variable with its subscripts and slices: anything that can be given a value."""
        token = self.tokens[self.index]
        if token.kind != "name":
            token = self.missing("a variable", "name")
            return ex.Variable((token,), False, token)
        name = token.data if token.data.isalnum() else token.name.encode()
        is_string = name.endswith(b"$")
        if is_string and len(name) > 2:
            self.long_name(token, "a string")
        self.take()
        if self.kind != "(" or (len(name) > 1 and not is_string):
            return ex.Variable((token,), is_string, token)
        node: Target = self._element(token, is_string)
        while is_string and self.kind == "(":
            node = self._slice(node)
        return node

    def _element(self, name: Token, is_string: bool) -> ex.Element:
        opening = self.take()
        children: Children = [name, opening]
        subscripts: list[Expression] = []
        last: Expression | None = None
        while not (is_string and self.at(")", "TO")):
            children.append(last := self.numeric("a subscript"))
            if self.kind != ",":
                break
            children.append(self.take())
            subscripts.append(last)
            last = None
        low = high = None
        has_range = is_string and (last is None or self.at("TO"))
        if has_range:
            low, high = last, self._upper_bound(children)
        elif last:
            subscripts.append(last)
        children.append(self.close(opening))
        return ex.Element(tuple(children), is_string, name, tuple(subscripts), has_range, low, high)

    def _slice(self, string: Expression) -> ex.Slice:
        opening = self.take()
        children: Children = [string, opening]
        low = None if self.at(")", "TO") else self.numeric("a slice")
        children += [low] if low else []
        high = self._upper_bound(children) if self.at("TO") else low
        return ex.Slice((*children, self.close(opening)), True, string, low, high)

    def _upper_bound(self, children: Children) -> Expression | None:
        """Any `TO high` at the end of a range."""
        if not self.at("TO"):
            return None
        children.append(self.take())
        if self.at(")"):
            return None
        children.append(high := self.numeric("a slice"))
        return high

    def _stray_bracket(self, node: Expression) -> Expression:
        """After a long name or an array element, a ROM bug takes `(` for an operator on strings."""
        index, depth = self.index, self.depth
        bracket = self.take()
        try:
            operand = self.expression(FUNCTION_PRIORITY)
            if operand.is_string:
                self.stray_brackets.append(bracket)
                return ex.StrayBracket((node, bracket, operand), False, node, operand)
        except Refused as refused:
            if refused.refusal.code == "too-deep":
                raise
        self.seek(index)
        self.depth = depth
        if isinstance(node, ex.Variable):
            self.long_name(node.name_token, "an array")
        else:
            advice = "write both subscripts in one pair of brackets: a(1,2)"
            self.fault("expected", "only a string can be sliced", bracket, advice)
        return node
