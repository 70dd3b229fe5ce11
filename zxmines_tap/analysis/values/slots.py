"""Which slot of a table holds what: the variables, and the ROM's hidden state beside them."""

from collections.abc import Collection, Iterable

from zxmines_tap.analysis.steps import Steps
from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.analysis.values.domain import (
    ANY_NUMBER,
    ANY_TEXT,
    INFINITY,
    ZERO,
    Numbers,
    Value,
    anything,
    exactly,
    join_numbers,
    texts,
    whole_range,
)
from zxmines_tap.analysis.values.table import Table, Tables
from zxmines_tap.rom import numbers, variables
from zxmines_tap.rom.variables import StoredVariable

DATA_POINTER = "the next item of DATA"


def loop_keys(counter: str) -> tuple[str, str, str]:
    """What a FOR variable holds besides its value: its limit, its step, and which FOR made it."""
    return f"limit of {counter}", f"step of {counter}", f"FOR of {counter}"


class Slots:
    """An array has one slot, for the values of all its elements together."""

    def __init__(
        self,
        steps: Steps,
        symbols: Symbols,
        saved: Iterable[StoredVariable],
        followed: Collection[str] | None,
    ) -> None:
        """A variable that is not `followed` has no slot, and may have any value."""
        start: dict[str, Value | None] = {DATA_POINTER: ZERO}
        for variable in saved:
            start |= _saved_values(variable, steps)
        made = dict.fromkeys((*start, *symbols.writes))
        keys = [k for k in made | dict.fromkeys(symbols.reads) if followed is None or k in followed]
        for counter in steps.loops | steps.nexts:
            limit, step, loop = loop_keys(counter)
            own = (limit, step, loop) if followed is None or counter in followed else (loop,)
            keys += [key for key in own if key not in keys]
            made |= dict.fromkeys(own)
        self.index = {key: slot for slot, key in enumerate(keys)}
        self.tables = tables = Tables(len(keys))
        unknown = [_anything_for(key) for key in keys]
        self.unknown = tables.of(unknown)
        # What no statement makes can only be made by machine code, or typed in, so it is unknown.
        cleared = [None if key in made else value for key, value in zip(keys, unknown)]
        self.cleared = self.put(tables.of(cleared), DATA_POINTER, ZERO)
        self.loaded = tables.of([start.get(key, value) for key, value in zip(keys, cleared)])

    def get(self, table: Table, key: str) -> Value | None:
        slot = self.index.get(key)
        return _anything_for(key) if slot is None else self.tables.get(table, slot)

    def number(self, table: Table, key: str) -> Numbers | None:
        value = self.get(table, key)
        return value if isinstance(value, Numbers) else None

    def put(self, table: Table, key: str, value: Value | None) -> Table:
        slot = self.index.get(key)
        return table if slot is None else self.tables.put(table, slot, value)


def _anything_for(key: str) -> Value:
    return whole_range(0, INFINITY) if key == DATA_POINTER else anything(key.endswith("$"))


def _saved_values(variable: StoredVariable, steps: Steps) -> dict[str, Value | None]:
    payload, key = variable.payload, variable.key
    if key.endswith("$"):
        return {key: ANY_TEXT if variable.dimensions else texts([payload])}
    each = [exactly(numbers.to_value(payload[at : at + 5])) for at in range(0, len(payload) - 4, 5)]
    if variable.kind != variables.LOOP:
        joined = None
        for value in each:
            joined = join_numbers(joined, value)
        return {key: joined or ANY_NUMBER}
    # It goes back to a statement, so the one before that stands for its FOR.
    resumes_at = steps.index_of(int.from_bytes(payload[15:17], "little")) + max(payload[17], 1) - 1
    return dict(zip((key, *loop_keys(key)), (*each[:3], exactly(min(resumes_at, steps.end) - 1))))
