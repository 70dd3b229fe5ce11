"""Blocks as the ROM saves them: a flag byte, the contents, and a checksum."""

import struct
from collections.abc import Sequence
from typing import Any

from zxmines_tap.records import Record

PROGRAM, NUMBER_ARRAY, STRING_ARRAY, CODE = range(4)
HEADER_FLAG, DATA_FLAG = 0x00, 0xFF
NAME_LENGTH = 10
HEADER_BYTES = 19  # With its flag and checksum.
_HEADER = "<B10sHHH"


class Header(Record):
    kind: int
    name: bytes
    length: int
    start: int  # The line to start at, the address of code, or an array's name.
    variables: int = 0x8000  # Where a program's variables begin.

    def block(self) -> bytes:
        name = self.name[:NAME_LENGTH].ljust(NAME_LENGTH)
        return make_block(HEADER_FLAG, struct.pack(_HEADER, self.kind, name, *self[2:]))


class Flaw(Record):
    """Where the decoding of a block went wrong, or most likely did."""

    byte: int  # From 0, which is the flag.
    seconds: float  # Into the tape.
    is_break: bool  # Whether the block surely went on. If not, this may just be its end.
    # When it stops, if the recording stops there too, or some bits come after a gap.
    stops_at: float | None = None


class Block(Record):
    """One block of a tape. `data` is empty where it is only sound, a pause or a note."""

    data: bytes
    offset: int = 0
    kind: str = "standard"
    note: str = ""
    timings: Any = None  # skoolkit's, where they are not the ROM's own.
    must_be_heard: bool = False  # Only by listening can we tell what the ROM would make of it.
    number: int = 0  # In its file, from 1.
    sound: Sequence[int] | None = None  # Its pulses, where it was recorded as those.
    seconds_in: float | None = None  # When it starts, if it was found in sound.
    flaw: Flaw | None = None
    is_cut_short: bool = False  # The file ends inside it, so its last byte is no checksum.


class TapeFile(Record):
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
    """The ROM stops listening after a header's checksum, so more bytes may follow that."""
    if len(data) < HEADER_BYTES or data[0] != HEADER_FLAG or data[1] > CODE:
        return None
    if len(data) > HEADER_BYTES and checksum(data[:HEADER_BYTES]):
        return None
    return Header(*struct.unpack_from(_HEADER, data, 1))


def is_worth_keeping(part: Block) -> bool:
    """Of a block that its file cuts short. Part of a header would pass for some other block."""
    return part.data[0] != HEADER_FLAG if part.data else bool(part.sound)


def loads(data: bytes, length: int) -> bool:
    """Whether the ROM, asked for `length` bytes of this block, finds a right checksum next."""
    return len(data) >= length + 2 and checksum(data[: length + 2]) == 0


def files_in(blocks: list[bytes]) -> list[TapeFile]:
    blocks = [block for block in blocks if block]
    pairs = zip(map(read_header, blocks), blocks[1:])
    return [TapeFile(header, block) for header, block in pairs if header and not read_header(block)]
