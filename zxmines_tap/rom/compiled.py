"""How a compiled program lies in memory, and how an emulator can follow it.

    leading REMs | entry line | the program's lines | Z80 code | landmarks | variables

The landmarks are the addresses that an emulator needs. They end just below VARS.
"""

import struct
from typing import NamedTuple

from zxmines_tap.rom.places import StoredPlace

SIGNATURE = b"zxt1"
CALL = 0xCD
_END_OF_TABLE = 0xFFFF


class Landmarks(NamedTuple):
    """Each is the label of that name in compiler/runtime/, or 0 if this tape doesn't have it."""

    entry_line: int
    entry_size: int
    image_start: int
    image_end: int  # What VARS holds once the code has been started.
    statement_stop: int
    line_table: int
    cold_place: int
    left_again: int
    left_after: int
    restart: int
    forget_all: int
    on_rom: int
    after_key_scan: int
    port_read: int


_FORMAT = struct.Struct(f"<{len(Landmarks._fields)}H")


def landmarks_before(memory: bytes | bytearray, end: int) -> Landmarks | None:
    """`end` is VARS, or the length of a tape's program."""
    start = end - len(SIGNATURE) - _FORMAT.size
    if start < 0 or memory[end - len(SIGNATURE) : end] != SIGNATURE:
        return None
    return Landmarks(*_FORMAT.unpack_from(memory, start))


def basic_lines(program: bytes, start: int) -> bytes:
    """The lines of a program that begins at `start`, without anything that compiling added."""
    marks = landmarks_before(program, len(program))
    if not marks:
        return program
    entry = marks.entry_line - start
    return program[:entry] + program[entry + marks.entry_size : marks.image_start - start]


def statement_places(memory: bytes | bytearray, marks: Landmarks) -> dict[int, StoredPlace]:
    """For what IX holds as each compiled statement runs, that statement."""
    call = bytes([CALL]) + (marks.statement_stop - 2).to_bytes(2, "little")
    places = {}
    entry = marks.line_table + 4
    while entry + 6 <= marks.image_end:
        at, number, end = struct.unpack_from("<3H", memory, entry)
        if number == _END_OF_TABLE:
            break
        ordinal = 0
        while (at := memory.find(call, at, end)) >= 0:
            at, ordinal = at + len(call), ordinal + 1
            places[at] = StoredPlace(number, ordinal)
        entry += 4
    return places
