"""What can be made of a statement that the ROM would refuse."""

from collections.abc import Sequence

from zxmines_tap.parsing.expression_parser import Refusal, Refused
from zxmines_tap.parsing.grammar import FORMS, FormParser
from zxmines_tap.parsing.other_machines import EXTENSIONS
from zxmines_tap.scanning.tokens import Token
from zxmines_tap.syntax.statements import Origin, Statement


class _TolerantParser(FormParser):
    """Carries on past every fault, with an empty token or a Missing where something is absent."""

    def __init__(self, tokens: Sequence[Token], origin: Origin | None) -> None:
        super().__init__(tokens)
        self._origin = origin

    def refuse(self, refusal: Refusal) -> None:
        pass

    def origin(self) -> Origin | None:
        return self._origin


def partial_statement(tokens: Sequence[Token], origin: Origin | None) -> Statement | None:
    last = tokens[-1]
    parser = _TolerantParser((*tokens, Token("end", "", "", last.source, last.end, b"")), origin)
    keyword = parser.keyword
    form = FORMS.get(keyword) or next((form for _, form in EXTENSIONS.get(keyword, ())), None)
    if not form:
        return None
    parser.add(parser.take())
    try:
        return form(parser)
    except Refused:  # It nests too deep, which even this parser can't follow.
        return None
