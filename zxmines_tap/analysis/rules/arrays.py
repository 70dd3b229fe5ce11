"""Subscripts that no DIM of their array allows."""

from collections.abc import Iterator

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.facts import Facts
from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.syntax import statements as st

Shape = list[int | None]  # The size of each dimension, or None where it is computed.


def check(facts: Facts) -> Iterator[Diagnostic]:
    shapes = _shapes(facts) if facts.is_whole else {}
    for use in facts.symbols.elements:
        node = use.node
        own = shapes.get(node.key)
        if not own or node.key in facts.symbols.loaded_arrays:
            continue
        count = len(node.subscripts) + node.has_range
        # Until its DIM has run, the same name may be a plain string.
        if node.is_string and count == 1 and _is_also_plain(facts, node.key):
            continue
        # A string array's last subscript picks characters, and may be left out.
        spare = 1 if node.is_string and not node.has_range else 0
        fitting = [shape for shape in own if 0 <= len(shape) - count <= spare]
        if not fitting:
            message = f"{node.name} has {len(own[0])} dimension{'s' * (len(own[0]) > 1)}"
            yield warning("wrong-subscripts", f"{message}, so this gives a report", node.span)
            continue
        for position, subscript in enumerate(node.subscripts):
            value, sizes = whole_value(subscript), [shape[position] for shape in fitting]
            if value is not None and (value < 1 or all(size and value > size for size in sizes)):
                limit = f"1 to {max(filter(None, sizes))}" if any(sizes) else "1"
                message = f"subscripts here go from {limit}, so {value} gives a report"
                yield warning("out-of-range", message, subscript.span)


def _shapes(facts: Facts) -> dict[str, list[Shape]]:
    shapes: dict[str, list[Shape]] = {
        key: [list(saved.dimensions)] for key, saved in facts.saved.items() if saved.dimensions
    }
    for _, dim in facts.steps.all(st.Dim):
        shape, own = [*map(whole_value, dim.array.subscripts)], shapes.setdefault(dim.array.key, [])
        own += [] if shape in own else [shape]
    return shapes


def _is_also_plain(facts: Facts, key: str) -> bool:
    writes = facts.symbols.writes.get(key, ())
    return any(not isinstance(facts.steps.statement(index), st.Dim) for index in writes)
