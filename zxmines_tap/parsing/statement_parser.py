"""The tokens of a line to its statements. It never fails: what the ROM would refuse is Broken."""

from collections.abc import Sequence

from zxmines_tap.diagnostics import Diagnostic, error, warning
from zxmines_tap.diagnostics.sources import GENERATED, Span
from zxmines_tap.parsing.clause_parser import ENDS
from zxmines_tap.parsing.expression_parser import Refusal, Refused
from zxmines_tap.parsing.grammar import FORMS, REPLACED_ON_128K, Form, FormParser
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
        self._reported = 0  # How many diagnostics there were before this statement.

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
        place = _new(SourcePlace, (self._line_number, len(self._statements) + 1))
        return _new(Origin, (place, self._span()))

    def _span(self) -> Span:
        first = self.tokens[self._first]
        end = self.tokens[self.index - 1].end if self.index > self._first else first.start
        return _new(Span, (first.source, first.start, end))

    def statement(self) -> Statement:
        self._first, self.keyword = self.index, self.kind
        if self.keyword in ENDS:
            return Empty((), self.origin())
        self._reported = len(self.diagnostics)
        form = FORMS.get(self.keyword)
        if self.keyword in REPLACED_ON_128K and self.options.model == "128k":
            form = None
        outcome = self._follow(form) if form else None
        if outcome is None or isinstance(outcome, Refusal):
            outcome = self._on_another_machine(outcome)
        if isinstance(outcome, Refusal):
            return self._broken(outcome)
        for bracket in self.stray_brackets:
            message = "the ROM accepts this unclosed bracket by accident, and will misbehave on it"
            self.diagnostics.append(warning("stray-bracket", message, bracket.span))
        return outcome

    def _follow(self, form: Form) -> Statement | Refusal:
        """Read the statement from its start, forgetting any earlier try at it."""
        self.seek(self._first)
        self.children, self.stray_brackets, self.depth = [self.take()], [], 0
        del self.diagnostics[self._reported :]
        try:
            return form(self)
        except Refused as refused:
            return refused.refusal

    def _on_another_machine(self, refusal: Refusal | None) -> Statement | Refusal:
        """If no form fits, the one that got furthest says why: the 128K's, in `SAVE !1`."""
        # These imports are local so that a build of plain 48K BASIC doesn't pay for them.
        from zxmines_tap.parsing import other_machines as other

        refusals = [refusal] if refusal else []
        forms = other.EXTENSIONS.get(self.keyword, [])
        for hardware, form in sorted(
            forms, key=lambda own: not other.is_present(own[0], self.options)
        ):
            outcome = self._follow(form)
            if not isinstance(outcome, Refusal):
                span = self._span()
                self.diagnostics += other.unless_present(hardware, self.keyword, span, self.options)
                return outcome
            refusals.append(outcome)
        if not refusals:
            return self.lack_of("a command")
        furthest = max(refusals, key=lambda own: own.token_index)
        if not refusal and self.keyword in REPLACED_ON_128K:
            return furthest._replace(help=furthest.help or other.own_form_advice(self.keyword))
        return furthest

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
