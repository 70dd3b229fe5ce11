"""Blocks as the ROM saves them: a flag byte, the contents, and a checksum."""

import struct
from typing import Any, NamedTuple

PROGRAM, NUMBER_ARRAY, STRING_ARRAY, CODE = range(4)
HEADER_FLAG, DATA_FLAG = 0x00, 0xFF
NAME_LENGTH = 10
_HEADER = "<B10sHHH"


class Header(NamedTuple):
    kind: int
    name: bytes
    length: int
    start: int  # The line to start at, the address of code, or an array's name.
    variables: int = 0x8000  # Where a program's variables begin.

    def block(self) -> bytes:
        name = self.name[:NAME_LENGTH].ljust(NAME_LENGTH)
        return make_block(HEADER_FLAG, struct.pack(_HEADER, self.kind, name, *self[2:]))


class Block(NamedTuple):
    """One block of a tape file. `data` is empty where it is only sound, a pause or a note."""

    data: bytes
    offset: int = 0
    kind: str = "standard"
    note: str = ""
    timings: Any = None  # skoolkit's, where they are not the ROM's own.
    is_recording: bool = False  # Sound that can only be loaded by listening to it.


class TapeFile(NamedTuple):
    """A header and the block after it."""

    header: Header
    block: bytes

    @property
    def contents(self) -> bytes:
        return self.block[1:-1]


def checksum(data: bytes) -> int:
    # Folding one big number in halves is many times faster than a loop over the bytes.
    value, size = int.from_bytes(data, "little"), len(data)
    while size > 1:
        size = (size + 1) // 2
        value = value >> 8 * size ^ value & (1 << 8 * size) - 1
    return value


def make_block(flag: int, contents: bytes) -> bytes:
    data = bytes([flag]) + contents
    return data + bytes([checksum(data)])


def read_header(data: bytes) -> Header | None:
    if len(data) != 19 or data[0] != HEADER_FLAG or data[1] > CODE:
        return None
    return Header(*struct.unpack(_HEADER, data[1:-1]))


def files_in(blocks: list[bytes]) -> list[TapeFile]:
    blocks = [block for block in blocks if block]
    pairs = zip(map(read_header, blocks), blocks[1:])
    return [TapeFile(header, block) for header, block in pairs if header and not read_header(block)]
