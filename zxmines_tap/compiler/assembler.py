"""Z80 source to bytes. skoolkit encodes the instructions, and this fills in their operands.

The source is a subset of pasmo's. An expression is sums of terms, and each term is worked out from
left to right. A label that starts with a dot is known only inside its piece.
"""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from skoolkit.z80 import Assembler

_REGISTERS = frozenset(
    "A B C D E H L I R AF AF' BC DE HL SP IX IY NZ Z NC PO PE P M "  # noqa: SIM905
    "(BC) (DE) (HL) (SP) (IX) (C)".split()
)
_HAS_FIXED_FIRST_OPERAND = ("BIT", "SET", "RES", "RST")
_TOKEN = re.compile(r"'.'|>>|[-+*/&]|[$.\w]+")
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "*": operator.mul,
    "/": operator.floordiv,
    "&": operator.and_,
    ">>": operator.rshift,
}
_encode = Assembler().assemble


class CodePiece(NamedTuple):
    """A routine, a line's code or some data. `rows` are instructions, and labels with a colon."""

    name: str
    rows: Sequence[str]


class _Hole(NamedTuple):
    offset: int
    kind: Literal["byte", "word", "relative"]
    expression: str


class _Encoded(NamedTuple):
    data: bytes
    holes: tuple[_Hole, ...] = ()


class Assembled(NamedTuple):
    data: bytes
    symbols: dict[str, int]


def size_of(rows: Iterable[str]) -> int:
    return sum([len(_encoded(row).data) for row in rows])


@cache
def names_in(row: str) -> tuple[str, ...]:
    """The symbols that it refers to, but for local labels."""
    tokens = (token for hole in _encoded(row).holes for token in _tokens(hole.expression))
    return tuple(token for token in tokens if token[0].isalpha())


def assemble(pieces: Sequence[CodePiece], origin: int, constants: Mapping[str, int]) -> Assembled:
    symbols, data = dict(constants), bytearray()
    holes: list[tuple[str, int, _Hole]] = []
    for name, rows in pieces:
        symbols[name] = origin + len(data)
        for row in rows:
            if row[-1] == ":":
                symbols[name + row[:-1] if row[0] == "." else row[:-1]] = origin + len(data)
                continue
            encoded = _encoded(row)
            for hole in encoded.holes:
                holes.append((name, len(data) + hole.offset, hole))
            data += encoded.data
    for name, at, (_, kind, expression) in holes:
        value = symbols.get(expression) or evaluate(expression, symbols, name)
        if kind == "word":
            data[at : at + 2] = (value & 0xFFFF).to_bytes(2, "little")
            continue
        low, high = -128, 255
        if kind == "relative":
            value, high = value - (origin + at + 1), 127
        if not low <= value <= high:
            raise ValueError(f"{expression}, in {name}, comes to {value}: too much for a byte")
        data[at] = value & 0xFF
    return Assembled(bytes(data), symbols)


def as_source(pieces: Sequence[CodePiece], origin: int, constants: Mapping[str, int]) -> str:
    """The same program as text, for another assembler."""
    rows = [f"{name} EQU {value}" for name, value in constants.items()] + [f" ORG {origin}"]
    for piece in pieces:
        rows.append(f"{piece.name}:")
        for row in piece.rows:
            row = re.sub(r"(?<![\w'])\.(?=[a-z])", piece.name + ".", row)
            row = re.sub(r"(?<=\w)&(?=\d)", " & ", row)  # To pasmo, &255 is a number.
            rows.append(row if row[-1] == ":" else f" {row}")
    return "\n".join(rows) + "\n"


def evaluate(expression: str, symbols: Mapping[str, int], piece: str = "") -> int:
    total, sign, term, pending = 0, 1, 0, None
    for token in _tokens(expression):
        if token in ("+", "-"):
            total, sign, term = total + sign * term, 1 if token == "+" else -1, 0
        elif token in _OPERATORS:
            pending = _OPERATORS[token]
        else:
            if token[0] == "'":
                value = ord(token[1])
            elif token[0] == "$":
                value = int(token[1:], 16)
            elif token[0].isdigit():
                value = int(token)
            else:
                value = symbols[piece + token if token[0] == "." else token]
            term, pending = pending(term, value) if pending else value, None
    return total + sign * term


@cache
def _tokens(expression: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(expression))


@cache
def _encoded(row: str) -> _Encoded:
    if row[-1] == ":":
        return _Encoded(b"")
    mnemonic, _, rest = row.partition(" ")
    if mnemonic == "DEFM":
        return _Encoded(rest[1:-1].encode())
    if mnemonic == "DEFS":
        return _Encoded(bytes(evaluate(rest, {})))
    operands = re.findall(r"(?:'.'|[^,])+", rest)
    if mnemonic in ("DEFB", "DEFW"):
        width = 1 if mnemonic == "DEFB" else 2
        kind: Literal["byte", "word"] = "byte" if width == 1 else "word"
        holes = (_Hole(width * n, kind, own) for n, own in enumerate(operands))
        return _Encoded(bytes(width * len(operands)), tuple(holes))
    parts = [*_split(mnemonic, operands)]
    template = f"{mnemonic} {','.join(form for form, _ in parts)}"
    data, places = _template(template)
    expressions = [expression for _, expression in parts if expression]
    return _Encoded(data, tuple(_Hole(*at, own) for at, own in zip(places, expressions)))


def _split(mnemonic: str, operands: list[str]) -> Iterator[tuple[str, str]]:
    """Each operand with {} in place of any expression, and that expression."""
    for position, operand in enumerate(operands):
        if operand in _REGISTERS or (not position and mnemonic in _HAS_FIXED_FIRST_OPERAND):
            yield operand, ""
        elif operand.startswith("(IY+"):
            yield "(IY+{})", operand[4:-1]
        elif operand[0] == "(":
            yield "({})", operand[1:-1]
        else:
            yield "{}", operand


@cache
def _template(
    template: str,
) -> tuple[bytes, list[tuple[int, Literal["byte", "word", "relative"]]]]:
    """The bytes, and where each operand goes. Those come last in a Z80's instruction, in order."""
    count = template.count("{}")
    data = bytes(_encode(template.format(*[2] * count), 0))
    if not data:
        raise ValueError(f"the Z80 has no instruction {template}")
    if template.startswith(("JR", "DJNZ")):
        return data, [(1, "relative")]
    if "(IY+" in template:
        return data, [(2 + n, "byte") for n in range(count)]
    if count and _encode(template.format(0x1234), 0):
        return data, [(len(data) - 2, "word")]
    return data, [(len(data) - 1, "byte") for _ in range(count)]
