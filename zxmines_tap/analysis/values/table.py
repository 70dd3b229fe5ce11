"""The values of all the variables at one statement.

There is a table for every statement, so they must be cheap. A table is a tree of tuples, sixteen
wide. Changing one value copies only the path to it, and the rest is shared.
"""

from collections.abc import Callable, Sequence
from typing import Any

from zxmines_tap.analysis.values.domain import Value

Table = tuple[Any, ...]
Combine = Callable[[int, Value | None, Value | None], Value | None]

_BITS = 4
_WIDTH = 1 << _BITS


class Tables:
    """The operations on tables of one size. A slot is a variable's index."""

    def __init__(self, slots: int) -> None:
        depth = max(1, -(-(max(slots, 1) - 1).bit_length() // _BITS))
        self._shifts = tuple(range(_BITS * (depth - 1), -1, -_BITS))
        self._top = self._shifts[0]
        self._empty: dict[int, Any] = {-_BITS: None}
        for shift in reversed(self._shifts):
            self._empty[shift] = (self._empty[shift - _BITS],) * _WIDTH

    def of(self, values: Sequence[Value | None]) -> Table:
        level: list[Any] = list(values) or [None]
        for shift in reversed(self._shifts):
            level += [self._empty[shift - _BITS]] * (-len(level) % _WIDTH)
            level = [tuple(level[at : at + _WIDTH]) for at in range(0, len(level), _WIDTH)]
        return tuple(level[0])

    def get(self, table: Table, slot: int) -> Value | None:
        found: Any = table
        for shift in self._shifts:
            found = found[slot >> shift & _WIDTH - 1]
        return found  # type: ignore[no-any-return]

    def put(self, table: Table, slot: int, value: Value | None, shift: int = -1) -> Table:
        shift = self._top if shift < 0 else shift
        at = slot >> shift & _WIDTH - 1
        new = self.put(table[at], slot, value, shift - _BITS) if shift else value
        return table if new == table[at] else (*table[:at], new, *table[at + 1 :])

    def merge(
        self, old: Table, new: Table, combine: Combine, shift: int = -1, first: int = 0
    ) -> Table:
        """`combine(slot, old, new)` is called only where the two differ."""
        if old == new:
            return old
        shift = self._top if shift < 0 else shift
        merged = list(old)
        for at, own in enumerate(new):
            if own is not old[at]:
                slot = first + (at << shift)
                merged[at] = (
                    self.merge(old[at], own, combine, shift - _BITS, slot)
                    if shift
                    else combine(slot, old[at], own)
                )
        result = tuple(merged)
        return old if result == old else result

    def only(self, table: Table, slots: int, shift: int = -1) -> Table:
        """With no value in any slot but those of the bit mask."""
        shift = self._top if shift < 0 else shift
        everything = (1 << (_WIDTH << shift)) - 1
        slots &= everything
        if slots in (0, everything):
            return table if slots else tuple(self._empty[shift])
        if not shift:
            return tuple([value if slots >> at & 1 else None for at, value in enumerate(table)])
        parts = enumerate(table)
        return tuple([self.only(part, slots >> (at << shift), shift - _BITS) for at, part in parts])
