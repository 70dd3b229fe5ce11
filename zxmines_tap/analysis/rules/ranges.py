"""Constants that the ROM will answer with a report."""

from collections.abc import Collection, Iterator

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.facts import Facts
from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax import clauses
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.node import Node

_BYTE, _SIGNED_BYTE, _ADDRESS = range(256), range(-255, 256), range(0x10000)
_COLOURS: dict[str, Collection[int]] = {
    "INK": range(10),
    "PAPER": range(10),
    "FLASH": (0, 1, 8),
    "BRIGHT": (0, 1, 8),
    "INVERSE": (0, 1),
    "OVER": (0, 1),
}
# The ROM takes the size of a coordinate, and ignores its sign.
_HEIGHT, _ROWS, _COLUMNS = range(-175, 176), range(-21, 22), range(-31, 32)

_Demand = tuple[str, ex.Expression, Collection[int]]  # A keyword, an operand, and what it may be.


def check(facts: Facts) -> Iterator[Diagnostic]:
    for keyword, node, allowed in _demands(facts):
        value = whole_value(node)
        if value is not None and value not in allowed:
            is_range = isinstance(allowed, range)
            choices = f"0 to {max(allowed)}" if is_range else ", ".join(map(str, allowed))
            message = f"{keyword} takes {choices} here, so {value} gives a report"
            yield warning("out-of-range", message, node.span)


def _demands(facts: Facts) -> Iterator[_Demand]:
    has_own_channels = bool(facts.steps.all(st.OpenStream))
    for step in facts.steps.items:
        statement = step.statement
        yield from _of_statement(statement)
        items = _items(statement)
        # Only the screen's positions are certain.
        is_on_screen = not has_own_channels and not any(
            isinstance(i, clauses.Stream) for i in items
        )
        for item in items:
            if isinstance(item, clauses.Colour):
                yield item.keyword, item.value, _COLOURS[item.keyword]
            elif isinstance(item, clauses.At) and is_on_screen:
                is_upper = isinstance(statement, st.Print) and not statement.is_to_printer
                is_upper = is_upper and sysvars.DF_SZ not in facts.poked
                yield "AT", item.row, _ROWS if is_upper else _SIGNED_BYTE
                yield "AT", item.column, _COLUMNS
    for use in facts.symbols.functions.get("PEEK", ()):
        yield "PEEK", use.node.operand, _ADDRESS
    for use in facts.symbols.functions.get("CHR$", ()):
        yield "CHR$", use.node.operand, _BYTE


def _of_statement(statement: st.Statement) -> list[_Demand]:
    keyword = statement.keyword
    match statement:
        case st.SetColour():
            return [(keyword, statement.value, _COLOURS[statement.attribute])]
        case st.Border():
            return [(keyword, statement.colour, range(8))]
        case st.Pause():
            return [(keyword, statement.frames, _ADDRESS)]
        case st.Poke(address=where) | st.Out(port=where):
            return [(keyword, where, _ADDRESS), (keyword, statement.value, _SIGNED_BYTE)]
        case st.Plot() | st.Circle():
            return [(keyword, statement.x, _SIGNED_BYTE), (keyword, statement.y, _HEIGHT)]
    return []


def _items(statement: st.Statement) -> list[Node]:
    if isinstance(statement, st.Drawing):
        return list(statement.colours)
    if not isinstance(statement, (st.Print, st.Input)):
        return []
    nested = (
        item.items if isinstance(item, clauses.Prompt) else [item] for item in statement.items
    )
    return [item for items in nested for item in items]
