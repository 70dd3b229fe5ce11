"""Statements, from a table that follows the ROM's own."""

from collections.abc import Callable, Sequence

from zxmines_tap.diagnostics import Diagnostic, error, warning
from zxmines_tap.rom.keywords import COLOURS
from zxmines_tap.rom.sysvars import MAX_STATEMENTS
from zxmines_tap.syntax.expressions import ExpressionParser, Fault, Parts
from zxmines_tap.syntax.options import Options
from zxmines_tap.syntax.tree import Node, Statement, Token, name_of

ENDS = (":", "end")
_SEPARATORS = (";", ",", "'")

# Each step is a token to expect, or in lower case a method of StatementParser.
_TABLE = {
    "LET": "assignment",
    "IF": "number THEN",
    "FOR": "counter = number TO number step",
    "NEXT": "counter",
    "DIM": "dimensions",
    "DEF FN": "definition",
    "READ": "targets",
    "DATA": "values",
    "INPUT": "input_items",
    "REM": "remark",
    "PLOT": "colours number , number",
    "DRAW": "colours number , number third",
    "CIRCLE": "colours number , number , number",
    "OPEN #": "number , text",
    "MOVE": "text , text",
    **dict.fromkeys(("PRINT", "LPRINT"), "print_items"),
    **dict.fromkeys(("LIST", "LLIST"), "listing"),
    **dict.fromkeys(("SAVE", "LOAD", "VERIFY", "MERGE"), "text file_kind"),
    **dict.fromkeys(("GO TO", "GO SUB", "PAUSE", "BORDER", "CLOSE #", *COLOURS), "number"),
    **dict.fromkeys(("POKE", "OUT", "BEEP"), "number , number"),
    **dict.fromkeys(("RUN", "RANDOMIZE", "CLEAR", "RESTORE"), "optional_number"),
    **dict.fromkeys(("FORMAT", "ERASE"), "text"),
    **dict.fromkeys(("STOP", "RETURN", "NEW", "CONTINUE", "CLS", "COPY", "CAT"), ""),
}

_128K, _INTERFACE_1, _PLUS_3 = "a 128K Spectrum", "an Interface 1", "a Spectrum +3"
_TIMEX = "a Timex Sinclair 2068"
_RAM_DISK = ((_128K, "! text file_kind"), (_INTERFACE_1, "* channel file_kind"))

# Forms that the 48K ROM refuses, and the hardware that takes them.
_EXTENSIONS = {
    "PLAY": ((_128K, "tunes"),),
    "SOUND": ((_TIMEX, "sounds"),),
    "SPECTRUM": ((_128K, ""),),
    **dict.fromkeys(("SAVE", "LOAD", "VERIFY", "MERGE"), _RAM_DISK),
    "CAT": ((_128K, "!"), (_INTERFACE_1, "stream number"), (_PLUS_3, "stream text")),
    "ERASE": ((_128K, "! text"), (_INTERFACE_1, "channel")),
    "FORMAT": ((_INTERFACE_1, "channel"),),
    "MOVE": ((_INTERFACE_1, "endpoint TO endpoint"),),
    "OPEN #": ((_INTERFACE_1, "number separator channel"),),
    "CLS": ((_INTERFACE_1, "#"),),
    "CLEAR": ((_INTERFACE_1, "#"),),
    "COPY": ((_PLUS_3, "text TO text"),),
}


class StatementParser(ExpressionParser):
    def __init__(self, tokens: Sequence[Token], options: Options) -> None:
        super().__init__(tuple(tokens))
        self.options = options
        self.diagnostics: list[Diagnostic] = []
        self.keyword = ""
        self.parts: Parts = []
        self.assigned: list[Node] = []

    def line(self) -> tuple[Statement, ...]:
        statements = []
        while True:
            statement = self._statement()
            statements.append(statement)
            if len(statements) == MAX_STATEMENTS + 1:
                token = statement.tokens[0] if statement.tokens else self.tokens[self.index]
                message = f"a line may have at most {MAX_STATEMENTS} statements"
                self.diagnostics.append(
                    error("too-many-statements", message, token.start, token.end)
                )
            if statement.tokens and statement.tokens[-1].kind == "THEN":
                continue
            if self.kind == "end":
                return tuple(statements)
            self.take()

    def _statement(self) -> Statement:
        first = self.index
        keyword = self.keyword = self.kind
        if keyword in ENDS:
            return Statement("", (), ())
        try:
            if keyword not in _TABLE:
                raise self.missing("a command")
            self._follow(first, _TABLE[keyword])
        except Fault as fault:
            if not self._extension(first):
                return self._recover(first, fault)
        for bracket in self.stray_brackets:
            message = "the ROM accepts this unclosed bracket by accident, and will misbehave on it"
            self.diagnostics.append(warning("stray-bracket", message, bracket.start, bracket.end))
        tokens = tuple(self.tokens[first : self.index])
        return Statement(keyword, tokens, tuple(self.parts), tuple(self.assigned))

    def _follow(self, first: int, steps: str) -> None:
        self.seek(first)
        self.parts, self.assigned, self.stray_brackets, self.depth = [self.take()], [], [], 0
        for step in steps.split():
            if step in _STEPS:
                _STEPS[step](self)
            else:
                self.parts.append(self.expect(step))
        if self.kind not in ENDS and self.keyword != "IF":
            raise self.missing("':' or the end of the line")

    def _extension(self, first: int) -> bool:
        for hardware, steps in _EXTENSIONS.get(self.keyword, ()):
            try:
                self._follow(first, steps)
            except Fault:
                continue
            self._needs(hardware, self.tokens[first], self.tokens[self.index - 1])
            return True
        return False

    def _needs(self, hardware: str, first: Token, last: Token) -> None:
        """A warning, unless the program is said to be for a machine that lacks the hardware."""
        options = self.options
        is_present, advice = {
            _128K: (options.model == "128k", "say so with --model 128k or the line '#model 128k'"),
            _INTERFACE_1: (options.interface1, "say so with the line '#interface1'"),
        }.get(hardware, (False, ""))
        if not is_present:
            report = error if options.model else warning
            message = f"this {first.kind} needs {hardware}"
            self.diagnostics.append(report("other-machine", message, first.start, last.end, advice))

    def _keyword_operand(self, kind: str) -> Node:
        if kind == "STICK":
            self._needs(_TIMEX, self.tokens[self.index], self.tokens[self.index])
        return super()._keyword_operand(kind)

    def _recover(self, first: int, fault: Fault) -> Statement:
        from zxmines_tap.syntax.hints import explain

        index = first
        while self.tokens[index].kind not in (*ENDS, "THEN"):
            index += 1
        tokens = self.tokens[first : index + 1]
        self.diagnostics.append(explain(fault, self.tokens, first, index))
        if tokens[-1].kind == "THEN":
            index += 1
        self.seek(index)
        tokens = tuple(self.tokens[first:index])
        return Statement("?", tokens, tokens)

    def _takes(self, *kinds: str) -> bool:
        if self.kind not in kinds:
            return False
        self.parts.append(self.take())
        return True

    def _target(self) -> Node:
        node = self.variable()
        if self.kind == "(" and node.kind == "variable":
            raise self._long_name(self.tokens[self.index - 1], "an array")
        self.parts.append(node)
        self.assigned.append(node)
        return node

    def step_number(self) -> None:
        self.parts.append(self.numeric(self.keyword))

    def step_text(self) -> None:
        self.parts.append(self.string(self.keyword))

    def step_optional_number(self) -> None:
        if self.kind not in ENDS:
            self.step_number()

    def step_step(self) -> None:
        if self._takes("STEP"):
            self.step_number()

    def step_third(self) -> None:
        if self._takes(","):
            self.step_number()

    def step_remark(self) -> None:
        self._takes("remark")

    def step_assignment(self) -> None:
        target = self._target()
        self.parts.append(self.expect("="))
        value = self.expression()
        if value.is_string != target.is_string:
            self.typed(value, target.is_string, f"the variable {name_of(target)}")
        self.parts.append(value)

    def step_counter(self) -> None:
        token = self.letter("a FOR variable")
        if name_of(token).endswith("$"):
            raise self.fault("type-mismatch", "a FOR variable is a number, not a string", token)
        self.parts.append(node := Node("variable", (token,), False))
        self.assigned.append(node)

    def step_dimensions(self) -> None:
        name, opening = self.letter("an array"), self.expect("(")
        parts: Parts = [name, opening, self.numeric("DIM")]
        while self.kind == ",":
            parts += self.take(), self.numeric("DIM")
        node = Node("element", (*parts, self.close(opening)), name_of(name).endswith("$"))
        self.parts.append(node)
        self.assigned.append(node)

    def step_definition(self) -> None:
        name, opening = self.letter("a function"), self.expect("(")
        self.parts += name, opening
        if self.kind != ")":
            self.parts.append(self.letter("a parameter"))
            while self._takes(","):
                self.parts.append(self.letter("a parameter"))
        self.parts += self.close(opening), self.expect("=")
        user = f"FN {name_of(name)}"
        self.parts.append(self.typed(self.expression(), user.endswith("$"), user))

    def step_targets(self) -> None:
        self._target()
        while self._takes(","):
            self._target()

    def step_values(self) -> None:
        self.parts.append(self.expression())
        while self.kind == ",":
            self.parts += self.take(), self.expression()

    def step_colours(self) -> None:
        while self._takes(*COLOURS):
            self.step_number()
            if not self._takes(",", ";"):
                raise self.missing("';' after the colour")

    def step_print_items(self) -> None:
        if self.kind not in (*ENDS, ")"):
            self._items(self._print_item)

    def step_input_items(self) -> None:
        self._items(self._input_item)

    def _items(self, item: Callable[[], None]) -> None:
        while True:
            if self.kind not in _SEPARATORS:
                item()
            if not self._takes(*_SEPARATORS) or self.kind in (":", "end", ")"):
                return

    def _print_item(self) -> None:
        kind = self.kind
        if kind in ("AT", "TAB", "#") or kind in COLOURS:
            self.parts += self.take(), self.numeric(kind)
            if kind == "AT":
                self.parts += self.expect(","), self.numeric(kind)
        else:
            self.parts.append(self.expression())

    def _input_item(self) -> None:
        if self.kind == "(":
            self.parts.append(opening := self.take())
            self.step_print_items()
            self.parts.append(self.close(opening))
        elif self._takes("LINE"):
            self.typed(self._target(), True, "INPUT LINE")
        elif self.kind == "name":
            self._target()
        else:
            self._print_item()

    def step_listing(self) -> None:
        if not self._takes("#"):
            self.step_optional_number()
            return
        self.step_number()
        if self._takes(";", ","):
            self.step_number()

    def step_file_kind(self) -> None:
        saving = self.keyword == "SAVE"
        if self.keyword == "MERGE" or self._takes("SCREEN$"):
            return
        if self._takes("DATA"):
            self.parts += self.letter("an array"), self.expect("("), self.expect(")")
        elif saving and self._takes("LINE"):
            self.step_number()
        elif self._takes("CODE") and (saving or self.kind not in ENDS):
            self.step_number()
            if saving and self.kind != ",":
                raise self.missing("',' and the number of bytes to save")
            self.step_third()

    def step_tunes(self) -> None:
        self.step_text()
        for _ in range(7):
            if self._takes(","):
                self.step_text()

    def step_sounds(self) -> None:
        self.parts += self.numeric(), self.expect(","), self.numeric()
        while self._takes(";"):
            self.parts += self.numeric(), self.expect(","), self.numeric()

    def step_separator(self) -> None:
        if not self._takes(";", ","):
            raise self.missing("';'")

    def step_stream(self) -> None:
        if self._takes("#"):
            self.step_number()
            self.step_separator()

    def step_channel(self) -> None:
        """An Interface 1 channel: `"b"`, `"n";2` or `"m";1;"name"`."""
        self.step_text()
        if self._takes(";", ","):
            self.step_number()
            if self._takes(";", ","):
                self.step_text()

    def step_endpoint(self) -> None:
        if self._takes("#"):
            self.step_number()
        else:
            self.step_channel()


_STEPS: dict[str, Callable[[StatementParser], None]] = {
    name.removeprefix("step_"): method
    for name, method in vars(StatementParser).items()
    if name.startswith("step_")
}
