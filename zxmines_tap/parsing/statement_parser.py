"""The tokens of a line to its statements. It never fails: what the ROM would refuse is Broken."""

from collections.abc import Sequence

from zxmines_tap.diagnostics import Diagnostic, error, warning
from zxmines_tap.diagnostics.sources import GENERATED, Span
from zxmines_tap.parsing.clause_parser import ENDS
from zxmines_tap.parsing.expression_parser import Refusal, Refused
from zxmines_tap.parsing.grammar import FORMS, Form, FormParser
from zxmines_tap.reading.options import Options
from zxmines_tap.rom.sysvars import MAX_STATEMENTS
from zxmines_tap.scanning.tokens import Token, TokenKind
from zxmines_tap.syntax.expressions import Expression
from zxmines_tap.syntax.statements import Broken, Empty, Origin, SourcePlace, Statement

_new = tuple.__new__  # Half the cost of calling a named tuple's class.


class StatementParser(FormParser):
    def __init__(self, tokens: Sequence[Token], options: Options, line_number: int) -> None:
        super().__init__(tokens)
        self.options, self._line_number = options, line_number
        self.diagnostics: list[Diagnostic] = []
        self._statements: list[Statement] = []
        self._first = 0  # The index of the statement's first token.

    def line(self) -> tuple[Statement, ...]:
        while True:
            self._statements.append(self.statement())
            if len(self._statements) == MAX_STATEMENTS + 1:
                message = f"a line may have at most {MAX_STATEMENTS} statements"
                span = self.tokens[self._first].span
                self.diagnostics.append(error("too-many-statements", message, span))
            if self.index > self._first and self.tokens[self.index - 1].kind == "THEN":
                continue
            if self.kind == "end":
                return tuple(self._statements)
            self.take()

    def origin(self) -> Origin | None:
        return _new(Origin, (self._place(), self._span()))

    def _place(self) -> SourcePlace:
        return _new(SourcePlace, (self._line_number, len(self._statements) + 1))

    def _span(self) -> Span:
        first = self.tokens[self._first]
        end = self.tokens[self.index - 1].end if self.index > self._first else first.start
        return _new(Span, (first.source, first.start, end))

    def statement(self) -> Statement:
        self._first, self.keyword = self.index, self.kind
        if self.keyword in ENDS:
            return Empty((), self.origin())
        try:
            if self.keyword not in FORMS:
                self.missing("a command")
            statement = self._follow(FORMS[self.keyword])
        except Refused as refused:
            extension = self._on_another_machine()
            if not extension:
                return self._broken(refused.refusal)
            statement = extension
        for bracket in self.stray_brackets:
            message = "the ROM accepts this unclosed bracket by accident, and will misbehave on it"
            self.diagnostics.append(warning("stray-bracket", message, bracket.span))
        return statement

    def _follow(self, form: Form) -> Statement:
        self.seek(self._first)
        self.children, self.stray_brackets, self.depth = [self.take()], [], 0
        return form(self)

    def _on_another_machine(self) -> Statement | None:
        # These imports are local so that a build of plain 48K BASIC doesn't pay for them.
        from zxmines_tap.parsing.other_machines import EXTENSIONS, unless_present

        for hardware, form in EXTENSIONS.get(self.keyword, ()):
            try:
                statement = self._follow(form)
            except Refused:
                continue
            self.diagnostics += unless_present(hardware, self.keyword, self._span(), self.options)
            return statement
        return None

    def keyword_operand(self, kind: TokenKind) -> Expression:
        if kind == "STICK":
            from zxmines_tap.parsing.other_machines import Hardware, unless_present

            span = self.tokens[self.index].span
            self.diagnostics += unless_present(Hardware.TIMEX, kind, span, self.options)
        return super().keyword_operand(kind)

    def _broken(self, refusal: Refusal) -> Broken:
        from zxmines_tap.parsing.hints import explain
        from zxmines_tap.parsing.recovery import partial_statement

        last = self._first
        while self.tokens[last].kind not in (*ENDS, "THEN"):
            last += 1
        self.diagnostics.append(explain(refusal, self.tokens, self._first, last))
        self.seek(last + (self.tokens[last].kind == "THEN"))
        tokens, origin = tuple(self.tokens[self._first : self.index]), self.origin()
        return Broken(tokens, origin, partial_statement(tokens, origin), refusal.expected)


END = Token("end", "", "", GENERATED, 0, b"")


class _Reparser(StatementParser):
    def __init__(self, tokens: Sequence[Token], origin: Origin | None) -> None:
        super().__init__((*tokens, END), Options(), 0)
        self._origin = origin

    def origin(self) -> Origin | None:
        return self._origin


def reparse(tokens: Sequence[Token], origin: Origin | None) -> Statement:
    """Edited tokens as one statement, which stands for `origin`."""
    return _Reparser(tokens, origin).statement()
