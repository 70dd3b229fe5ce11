"""Expressions, by precedence climbing, with the types that the ROM checks."""

from zxmines_tap.rom.keywords import CONSTANTS, FUNCTIONS
from zxmines_tap.syntax.tree import Node, Token, name_of

MAX_NESTING = 150

COMPARISONS = ("=", "<", ">", "<=", ">=", "<>")
BINARY_PRIORITY = {"OR": 2, "AND": 3, "+": 6, "-": 6, "*": 8, "/": 8, "^": 10}
BINARY_PRIORITY |= dict.fromkeys(COMPARISONS, 5)
FUNCTION_PRIORITY = 16
UNARY_PRIORITY = dict.fromkeys(FUNCTIONS, FUNCTION_PRIORITY) | {"NOT": 4, "-": 9}

_TAKES_STRING = ("CODE", "VAL", "VAL$", "LEN")
_GIVES_STRING = ("VAL$", "STR$", "CHR$")
_new = tuple.__new__  # Half the cost of calling Node.

Parts = list[Node | Token]


class Fault(Exception):
    """The ROM would refuse the statement. `index` is the token at which it would give up."""

    def __init__(
        self, code: str, message: str, index: int, at: Node | Token, help: str = ""
    ) -> None:
        self.code, self.message, self.index, self.at, self.help = code, message, index, at, help


class ExpressionParser:
    def __init__(self, tokens: "list[Token] | tuple[Token, ...]") -> None:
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

    def fault(
        self, code: str, message: str, at: Node | Token | None = None, help: str = ""
    ) -> Fault:
        return Fault(code, message, self.index, at or self.tokens[self.index], help)

    def missing(self, wanted: str) -> Fault:
        token = self.tokens[self.index]
        found = "the end of the line" if token.kind == "end" else f"'{token.text[:30]}'"
        return self.fault("expected", f"expected {wanted}, but found {found}")

    def expect(self, kind: str) -> Token:
        if self.kind != kind:
            raise self.missing(kind if kind.isalpha() else f"'{kind}'")
        return self.take()

    def close(self, opening: Token) -> Token:
        if self.kind in ("end", ":", "THEN"):
            raise self.fault("open-bracket", "this bracket is never closed", opening)
        return self.expect(")")

    def numeric(self, user: str = "") -> Node:
        return self.typed(self.expression(), False, user)

    def string(self, user: str = "") -> Node:
        return self.typed(self.expression(), True, user)

    def typed(self, node: Node, is_string: bool, user: str) -> Node:
        if node.is_string == is_string:
            return node
        wanted, found = ("a string", "a number") if is_string else ("a number", "a string")
        message = f"{user} needs {wanted} here" if user else f"{wanted} is needed here"
        advice = (
            "STR$ makes a string of a number" if is_string else "VAL makes a number of a string"
        )
        raise self.fault("type-mismatch", f"{message}, but this is {found}", node, advice)

    def expression(self, priority: int = 0) -> Node:
        """Parse until an operator that binds no tighter than `priority`."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.fault("too-deep", f"expressions may nest at most {MAX_NESTING} deep")
        left = self._operand(priority)
        while (binding := BINARY_PRIORITY.get(self.kind, 0)) > priority:
            operator = self.take()
            kind = operator.kind
            if left.is_string and kind not in ("+", "AND") and kind not in COMPARISONS:
                self.typed(left, False, f"'{kind}'")
            right = self.expression(binding)
            if right.is_string != (left.is_string and kind != "AND"):
                self.typed(right, not right.is_string, f"'{kind}'")
            is_string = left.is_string and kind not in COMPARISONS
            left = _new(Node, ("binary", (left, operator, right), is_string))
        self.depth -= 1
        return left

    def _operand(self, priority: int) -> Node:
        kind = self.kind
        if kind == "number":
            node: Node = _new(Node, ("number", (self.take(),), False))
        elif kind == "name":
            node = self.variable()
            if self.kind == "(":
                return self._stray_bracket(node)
        elif kind == "string":
            node = _new(Node, ("string", (self.take(),), True))
        elif kind in UNARY_PRIORITY:
            function = self.take()
            operand = self.expression(UNARY_PRIORITY[kind])
            if kind != "USR":
                self.typed(operand, kind in _TAKES_STRING, kind if kind != "-" else "'-'")
            return Node("unary", (function, operand), kind in _GIVES_STRING)
        elif kind == "(":
            opening = self.take()
            inner = self.expression()
            node = Node("group", (opening, inner, self.close(opening)), inner.is_string)
        elif kind == "+":
            # The ROM just skips a plus sign, even before a string.
            sign = self.take()
            operand = self.expression(FUNCTION_PRIORITY)
            return Node("unary", (sign, operand), operand.is_string)
        else:
            node = self._keyword_operand(kind)
            if node.kind == "unary":
                return node
        return self._slices(node) if node.is_string else node

    def _keyword_operand(self, kind: str) -> Node:
        if kind == "BIN":
            return Node("number", (self.take(), self.expect("number")), False)
        if kind in CONSTANTS:
            token = self.take()
            if kind == "INKEY$" and self.kind == "#":
                mark = self.take()
                stream = self.typed(self.expression(FUNCTION_PRIORITY), False, "INKEY$ #")
                return Node("unary", (token, mark, stream), True)
            return Node("constant", (token,), kind == "INKEY$")
        if kind in ("ATTR", "POINT", "SCREEN$", "STICK"):
            function, opening = self.take(), self.expect("(")
            pair = self.numeric(kind), self.expect(","), self.numeric(kind)
            return Node("call", (function, opening, *pair, self.close(opening)), kind == "SCREEN$")
        if kind == "FN":
            function, name, opening = self.take(), self.letter("a function"), self.expect("(")
            parts: Parts = [function, name, opening]
            if self.kind != ")":
                parts.append(self.expression())
                while self.kind == ",":
                    parts += self.take(), self.expression()
            return Node("fn", (*parts, self.close(opening)), name_of(name).endswith("$"))
        raise self.missing("a value")

    def letter(self, what: str) -> Token:
        """A name of one letter, perhaps with `$`."""
        if self.kind != "name":
            raise self.missing(f"the name of {what}")
        if len(name_of(self.tokens[self.index]).rstrip("$")) > 1:
            raise self._long_name(self.tokens[self.index], what)
        return self.take()

    def _long_name(self, token: Token, what: str) -> Fault:
        name = name_of(token)
        short = name[0] + "$" * name.endswith("$")
        return self.fault(
            "long-name", f"the name of {what} is one letter", token, f"call it {short}"
        )

    def variable(self) -> Node:
        """A variable with its subscripts and slices: anything that can be given a value."""
        if self.kind != "name":
            raise self.missing("a variable")
        token = self.tokens[self.index]
        data = token.data if token.data.isalnum() else name_of(token).encode()
        is_string = data[-1] == 0x24
        if is_string and len(data) > 2:
            raise self._long_name(token, "a string")
        self.take()
        if self.kind != "(" or (len(data) > 1 and not is_string):
            return _new(Node, ("variable", (token,), is_string))
        opening = self.take()
        parts: Parts = [token, opening]
        while True:
            if not (is_string and self.kind in (")", "TO")):
                parts.append(self.numeric("a subscript"))
            if self.kind != "," or not isinstance(parts[-1], Node):
                break
            parts.append(self.take())
        if is_string:
            self._range_end(parts)
        node = Node("element", (*parts, self.close(opening)), is_string)
        return self._slices(node) if is_string else node

    def _range_end(self, parts: Parts) -> None:
        if self.kind == "TO":
            parts.append(self.take())
            if self.kind != ")":
                parts.append(self.numeric("a slice"))

    def _slices(self, node: Node) -> Node:
        while self.kind == "(":
            opening = self.take()
            parts: Parts = [node, opening]
            if self.kind not in (")", "TO"):
                parts.append(self.numeric("a slice"))
            self._range_end(parts)
            node = Node("slice", (*parts, self.close(opening)), True)
        return node

    def _stray_bracket(self, node: Node) -> Node:
        """After a long name or an array element, a ROM bug takes `(` for an operator on strings."""
        index, depth = self.index, self.depth
        bracket = self.take()
        try:
            operand = self.expression(FUNCTION_PRIORITY)
        except Fault as fault:
            if fault.code == "too-deep":
                raise
            operand = None
        if operand and operand.is_string:
            self.stray_brackets.append(bracket)
            return Node("binary", (node, bracket, operand), False)
        self.seek(index)
        self.depth = depth
        if node.kind == "variable":
            raise self._long_name(self.tokens[index - 1], "an array")
        advice = "write both subscripts in one pair of brackets: a(1,2)"
        raise self.fault("expected", "only a string can be sliced", help=advice)
