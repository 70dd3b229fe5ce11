"""The variables area, as the ROM lays it out in memory and on tape."""

from collections.abc import Iterator
from math import prod

from zxmines_tap.records import Record

# The top three bits of a variable's first byte.
STRING = 0x40
NUMBER = 0x60
NUMBER_ARRAY = 0x80
LONG_NUMBER = 0xA0
STRING_ARRAY = 0xC0
LOOP = 0xE0


class StoredVariable(Record):
    """`name` is in lower case, without `$`. A long name has the kind NUMBER too.

    `payload` is five bytes for each number or one for each character. A loop's is its value,
    limit and step, then the line and statement to go back to.
    """

    kind: int
    name: str
    payload: bytes
    dimensions: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        """`a`, `a$` or `a()`. A string and a string array share one name."""
        is_text = self.kind in (STRING, STRING_ARRAY)
        return self.name + ("$" if is_text else "()" if self.kind == NUMBER_ARRAY else "")

    def encode(self) -> bytes:
        letter = ord(self.name[0]) & 0x1F
        if len(self.name) > 1:
            rest = bytearray(self.name[1:].encode("ascii"))
            rest[-1] |= 0x80
            return bytes([LONG_NUMBER | letter]) + rest + self.payload
        first = bytes([self.kind | letter])
        if self.kind in (NUMBER, LOOP):
            return first + self.payload
        body = self.payload
        if self.kind != STRING:
            sizes = b"".join(size.to_bytes(2, "little") for size in self.dimensions)
            body = bytes([len(self.dimensions)]) + sizes + body
        return first + len(body).to_bytes(2, "little") + body


def read_variables(area: bytes) -> Iterator[tuple[StoredVariable, int, int]]:
    """Each variable with its start and end, up to the first bytes that are not a variable."""
    start = 0
    while start < len(area):
        variable, end = _read_one(area, start)
        if variable is None or end > len(area):
            return
        yield variable, start, end
        start = end


def _read_one(area: bytes, start: int) -> tuple[StoredVariable | None, int]:
    kind, name = area[start] & 0xE0, chr(area[start] & 0x1F | 0x60)
    at = start + 1
    if kind < STRING or not "a" <= name <= "z":
        return None, at
    if kind == LONG_NUMBER:
        while at < len(area):
            name += chr(area[at] & 0x7F)
            at += 1
            if area[at - 1] & 0x80:
                break
        if not name.isalnum() or name != name.lower():
            return None, at
        kind = NUMBER
    if kind in (NUMBER, LOOP):
        end = at + (5 if kind == NUMBER else 18)
        return StoredVariable(kind, name, area[at:end]), end
    end = at + 2 + int.from_bytes(area[at : at + 2], "little")
    body = area[at + 2 : end]
    if kind == STRING:
        return StoredVariable(kind, name, body), end
    count = body[0] if body else 0
    sizes = tuple(int.from_bytes(body[1 + 2 * i : 3 + 2 * i], "little") for i in range(count))
    payload = body[1 + 2 * count :]
    if not payload or not sizes or len(payload) != prod(sizes) * (5 if kind == NUMBER_ARRAY else 1):
        return None, end
    return StoredVariable(kind, name, payload, sizes), end
