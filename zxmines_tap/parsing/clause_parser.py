"""The pieces that statements are made of. Each method adds what it reads to `children`."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from zxmines_tap.parsing.expression_parser import Children, ExpressionParser
from zxmines_tap.rom.keywords import COLOURS
from zxmines_tap.scanning.tokens import Token, TokenKind
from zxmines_tap.syntax import clauses
from zxmines_tap.syntax.expressions import Expression, Target, Variable
from zxmines_tap.syntax.node import Node

ENDS: tuple[TokenKind, ...] = (":", "end")

_Child = TypeVar("_Child", bound=Node | Token)
_Item = TypeVar("_Item", bound=Node)


class ClauseParser(ExpressionParser):
    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__(tokens)
        self.keyword = self.kind  # Of the statement that is being read.
        self.children: Children = []

    def add(self, child: _Child) -> _Child:
        self.children.append(child)
        return child

    def since(self, count: int) -> tuple[Node | Token, ...]:
        """Take back all but the first `count` children, to make a clause of them."""
        taken = tuple(self.children[count:])
        del self.children[count:]
        return taken

    def takes(self, *kinds: TokenKind) -> bool:
        if self.kind not in kinds:
            return False
        self.children.append(self.take())
        return True

    def needs(self, kind: TokenKind) -> None:
        self.children.append(self.expect(kind))

    def needs_separator(self, wanted: str = "';'") -> None:
        if not self.takes(";", ","):
            self.add(self.missing(wanted, ";"))

    def number(self, user: str = "") -> Expression:
        self.children.append(node := self.typed(self.expression(), False, user or self.keyword))
        return node

    def text(self) -> Expression:
        return self.add(self.typed(self.expression(), True, self.keyword))

    def optional_number(self) -> Expression | None:
        return None if self.kind in ENDS else self.number()

    def number_after(self, kind: TokenKind) -> Expression | None:
        return self.number() if self.takes(kind) else None

    def pair(self, user: str = "") -> tuple[Expression, Expression]:
        first = self.number(user)
        self.needs(",")
        return first, self.number(user)

    def separated(self, item: Callable[[], _Child]) -> tuple[_Child, ...]:
        """One or more, with commas between them."""
        items = [item()]
        while self.takes(","):
            items.append(item())
        return tuple(items)

    def target(self) -> Target:
        node = self.variable()
        if self.kind == "(" and isinstance(node, Variable):
            self.long_name(node.name_token, "an array")
        return self.add(node)

    def counter(self) -> Variable:
        token = self.letter("a FOR variable")
        if token.data.endswith(b"$"):
            self.fault("type-mismatch", "a FOR variable is a number, not a string", token)
        return self.add(Variable((token,), False, token))

    def colour(self) -> clauses.Colour:
        mark, keyword = len(self.children), COLOURS[COLOURS.index(self.kind)]
        self.add(self.take())
        is_printing = self.keyword in ("PRINT", "LPRINT", "INPUT")
        value = self.number(keyword if is_printing else "")
        return self.add(clauses.Colour(self.since(mark), keyword, value))

    def colours(self) -> tuple[clauses.Colour, ...]:
        """Those before the coordinates of PLOT, DRAW and CIRCLE."""
        found = []
        while self.kind in COLOURS:
            found.append(self.colour())
            self.needs_separator("';' after the colour")
        return tuple(found)

    def print_items(self) -> tuple[clauses.PrintItem, ...]:
        return () if self.at(*ENDS, ")") else self.items(self._print_item)

    def items(self, item: Callable[[], _Item]) -> tuple[_Item | clauses.Separator, ...]:
        found: list[_Item | clauses.Separator] = []
        while True:
            if not self.at(";", ",", "'"):
                found.append(item())
            match mark := self.kind:
                case ";" | "," | "'":
                    found.append(self.add(clauses.Separator((self.take(),), mark)))
                case _:
                    break
            if self.kind in (":", "end", ")"):
                break
        return tuple(found)

    def _print_item(self) -> clauses.PrintItem:
        mark = len(self.children)
        if self.kind in COLOURS:
            return self.colour()
        if self.takes("AT"):
            row, column = self.pair("AT")
            return self.add(clauses.At(self.since(mark), row, column))
        if self.takes("TAB"):
            column = self.number("TAB")
            return self.add(clauses.Tab(self.since(mark), column))
        return self.stream("#") if self.kind == "#" else self.add(self.expression())

    def input_item(self) -> clauses.InputItem:
        mark = len(self.children)
        if self.kind == "(":
            opening, items = self.add(self.take()), self.print_items()
            self.add(self.close(opening))
            return self.add(clauses.Prompt(self.since(mark), items))
        if not self.at("LINE", "name"):
            return self._print_item()
        is_line, target = self.takes("LINE"), self.target()
        if is_line:
            self.typed(target, True, "INPUT LINE")
        return self.add(clauses.Answer(self.since(mark), target, is_line))

    def stream(self, user: str = "") -> clauses.Stream:
        mark = len(self.children)
        self.needs("#")
        number = self.number(user)
        return self.add(clauses.Stream(self.since(mark), number))

    def file_contents(self) -> clauses.FileContents:
        mark, is_saving = len(self.children), self.keyword == "SAVE"
        if self.keyword == "MERGE":
            return clauses.ProgramFile((), None)
        if self.takes("SCREEN$"):
            return self.add(clauses.ScreenFile(self.since(mark)))
        if self.takes("DATA"):
            name = self.add(self.letter("an array"))
            self.needs("(")
            self.needs(")")
            return self.add(clauses.ArrayFile(self.since(mark), name))
        if self.takes("CODE"):
            address = self.number() if is_saving else self.optional_number()
            if is_saving and self.kind != ",":
                self.missing("',' and the number of bytes to save")
            length = self.number_after(",")
            return self.add(clauses.CodeFile(self.since(mark), address, length))
        start = self.number_after("LINE") if is_saving else None
        return self.add(clauses.ProgramFile(self.since(mark), start))

    def channel(self) -> clauses.Channel:
        mark, device = len(self.children), self.text()
        number = self.number() if self.takes(";", ",") else None
        name = self.text() if number and self.takes(";", ",") else None
        return self.add(clauses.Channel(self.since(mark), device, number, name))
