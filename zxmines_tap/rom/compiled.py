"""How a compiled program lies in memory, and how an emulator can follow it.

    leading REMs | entry line | the program's lines | Z80 code | landmarks | variables

The landmarks are the addresses that an emulator needs. They end just below VARS.
"""

import struct
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from zxmines_tap.rom.places import StoredPlace

SIGNATURE = b"zxt1"
CALL = 0xCD
_END_OF_TABLE = 0xFFFF
_HEAD = 4  # A line's number and length.


class Landmarks(NamedTuple):
    """Each is that name in compiler/runtime/ or link.py, or 0 if this tape doesn't have it."""

    entry_line: int
    entry_size: int
    image_start: int
    image_end: int  # What VARS holds once the code has been started.
    has_start_line: int
    start_number: int  # The line that the entry line jumps to, the first time that it runs.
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


def entry_line_in(program: bytes, start: int) -> range | None:
    """The offsets of the entry line, if the program that begins at `start` is a compiled one."""
    marks = landmarks_before(program, len(program))
    if not marks:
        return None
    head = bytes(2) + max(0, marks.entry_size - _HEAD).to_bytes(2, "little")
    # Editing the program, or an Interface 1, may have moved it.
    for at in chain([marks.entry_line - start], _line_starts(program)):
        if at >= 0 and program.startswith(head, at):
            return range(at, at + marks.entry_size)
    return None


def basic_lines(program: bytes, start: int) -> bytes:
    """The lines of a program that begins at `start`, without anything that compiling added."""
    marks, entry = landmarks_before(program, len(program)), entry_line_in(program, start)
    if not marks or not entry:
        return program
    is_as_built = start + len(program) == marks.image_end
    end = marks.image_start - start if is_as_built else max(_line_starts(program))
    return program[: entry.start] + program[entry.stop : end]


def _line_starts(program: bytes) -> Iterator[int]:
    """And then where the lines end."""
    at = 0
    while at + _HEAD <= len(program) and program[at] < 0x40:
        yield at
        at += _HEAD + int.from_bytes(program[at + 2 : at + _HEAD], "little")
    yield at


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
