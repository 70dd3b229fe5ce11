"""Subscripts that no DIM of their array allows."""

from collections.abc import Iterator

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.analysis.symbols import key_of
from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.syntax.tree import Token

Shape = list[int | None]


def check(facts: Facts) -> Iterator[Diagnostic]:
    if not facts.is_whole:
        return
    shapes = _shapes(facts)
    for use in facts.symbols.elements:
        node, key = use.node, key_of(use.node)
        own = shapes.get(key)
        if not own or key in facts.symbols.loaded_arrays:
            continue
        kinds = [part.kind for part in node.parts if isinstance(part, Token)]
        count = kinds.count(",") + 1
        # A string array's last subscript picks characters, and may be left out or be a range.
        is_range = "TO" in kinds or len(node.operands) < count
        spare = 1 if node.is_string and not is_range else 0
        fitting = [shape for shape in own if 0 <= len(shape) - count <= spare]
        # Until its DIM has run, the same name may be a plain string.
        if node.is_string and count == 1 and _is_also_plain(facts, key):
            continue
        if not fitting:
            message = f"{key.rstrip('()')} has {len(own[0])} dimension{'s' * (len(own[0]) > 1)}"
            yield warn("wrong-subscripts", f"{message}, so this gives a report", use.shown)
            continue
        for position, subscript in enumerate(node.operands[: count - is_range]):
            value, sizes = whole_value(subscript), [shape[position] for shape in fitting]
            if value is not None and (value < 1 or all(size and value > size for size in sizes)):
                limit = f"1 to {max(filter(None, sizes))}" if any(sizes) else "1"
                message = f"subscripts here go from {limit}, so {value} gives a report"
                yield warn("out-of-range", message, subscript if use.shown is node else use.shown)


def _shapes(facts: Facts) -> dict[str, list[Shape]]:
    shapes: dict[str, list[Shape]] = {
        key: [list(saved.dimensions)] for key, saved in facts.saved.items() if saved.dimensions
    }
    for index in facts.flow.all("DIM"):
        (node,) = facts.statement(index).operands
        shapes.setdefault(key_of(node), []).append([whole_value(size) for size in node.operands])
    return shapes


def _is_also_plain(facts: Facts, key: str) -> bool:
    return any(facts.flow.keyword(index) != "DIM" for index in facts.symbols.writes.get(key, ()))
