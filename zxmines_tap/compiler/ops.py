"""Z80 code in the units that the later stages work with, and the names that it uses for data."""

from collections.abc import Iterable
from typing import NamedTuple

from zxmines_tap.compiler.assembler import CodePiece
from zxmines_tap.rom.places import StoredPlace

# The first part of a label says what it is, and the linker makes it if nothing else has.
NUMBER, ARRAY, STRING, PLACE = "number__", "array__", "string__", "at__"


class Op(NamedTuple):
    """A few instructions. `pops` and `pushes` are the words that it takes and leaves."""

    rows: tuple[str, ...]
    pops: int = 0
    pushes: int = 0
    is_fixed: bool = False  # It can't be moved into a subroutine.


def label_of(place: StoredPlace) -> str:
    return f"{PLACE}{place.line}_{place.statement}"


def rows_of(ops: Iterable[Op]) -> list[str]:
    return [row for op in ops for row in op.rows]


class Extras:
    """Constants, FNs and subroutines that several lines may share. Like ones are made once."""

    def __init__(self) -> None:
        self.pieces: dict[str, CodePiece] = {}
        self._names: dict[tuple[str, ...], str] = {}

    def add(self, kind: str, *rows: str) -> str:
        if rows not in self._names:
            name = self._names[rows] = f"{kind}__{len(self._names)}"
            self.pieces[name] = CodePiece(name, rows)
        return self._names[rows]

    def data(self, value: bytes) -> str:
        return self.add("bytes", "DEFB " + ",".join(map(str, value)))

    def argument(self, function: str, position: int) -> str:
        """Room for a tag and a word, or for a string's address and length."""
        name = f"argument__{function.replace('$', '_')}{position}"
        self.pieces[name] = CodePiece(name, ["DEFS 4"])
        return name
