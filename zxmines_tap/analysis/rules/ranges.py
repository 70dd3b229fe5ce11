"""Constants that the ROM will answer with a report."""

from collections.abc import Collection, Iterator, Sequence

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.syntax.tree import Node, Statement, Token

_BYTE, _ADDRESS = range(256), range(0x10000)
_ALLOWED: dict[str, tuple[Collection[int], ...]] = {
    "INK": (range(10),),
    "PAPER": (range(10),),
    "FLASH": ((0, 1, 8),),
    "BRIGHT": ((0, 1, 8),),
    "INVERSE": ((0, 1),),
    "OVER": ((0, 1),),
    "BORDER": (range(8),),
    "POKE": (_ADDRESS, range(-255, 256)),
    "OUT": (_ADDRESS, range(-255, 256)),
    "PAUSE": (_ADDRESS,),
    "PEEK": (_ADDRESS,),
    "CHR$": (_BYTE,),
}
# The ROM takes the size of a coordinate, and ignores its sign.
_POINT = (range(-255, 256), range(-175, 176))
_COLUMNS = range(-31, 32)
_LOWER_SCREEN_ROWS = 23659


def check(facts: Facts) -> Iterator[Diagnostic]:
    for step in facts.flow.steps:
        statement = step.statement
        for position, part in enumerate(statement.parts):
            if isinstance(part, Token) and (part.kind in _ALLOWED or part.kind == "AT"):
                allowed = _ALLOWED.get(part.kind) or _print_positions(facts, statement)
                yield from _check(part.kind, statement.parts[position + 1 :: 2], allowed)
        if statement.keyword in ("PLOT", "CIRCLE"):
            first = -2 if statement.keyword == "PLOT" else -3
            yield from _check(statement.keyword, statement.operands[first:], _POINT)
    for name in ("PEEK", "CHR$"):
        for use in facts.symbols.functions[name]:
            if use.node is use.shown:
                yield from _check(name, use.node.operands, _ALLOWED[name])


def _print_positions(facts: Facts, statement: Statement) -> tuple[Collection[int], ...]:
    """Only the upper screen's rows are certain."""
    if any(token.kind == "#" for token in statement.tokens) or facts.flow.all("OPEN #"):
        return ()
    is_upper = statement.keyword == "PRINT" and _LOWER_SCREEN_ROWS not in facts.poked
    return range(-21, 22) if is_upper else range(-255, 256), _COLUMNS


def _check(
    keyword: str, operands: Sequence[Node | Token], allowed: tuple[Collection[int], ...]
) -> Iterator[Diagnostic]:
    for node, values in zip(operands, allowed):
        value = whole_value(node) if isinstance(node, Node) else None
        if value is not None and value not in values:
            choices = (
                f"0 to {values[-1]}" if isinstance(values, range) else ", ".join(map(str, values))
            )
            message = f"{keyword} takes {choices} here, so {value} gives a report"
            yield warn("out-of-range", message, node)
