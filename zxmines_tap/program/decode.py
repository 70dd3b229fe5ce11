"""Stored bytes to lines, however odd they are."""

import re
from collections.abc import Iterator
from typing import NamedTuple


class StoredLine(NamedTuple):
    number: int
    body: bytes  # Without the final ENTER.
    length: int | None = None  # What the line claims, where that is wrong.


# Up to the first ENTER that is not part of a hidden number or a control code.
_TO_END_OF_LINE = re.compile(
    rb"(?:[^\x0d\x0e\x10-\x17]|\x0e.{5}|[\x10-\x15].|[\x16\x17]..)*", re.DOTALL
)


def split_lines(program: bytes) -> Iterator[StoredLine | bytes]:
    """The lines, then any bytes at the end that are no line."""
    at = 0
    while at + 5 <= len(program):
        number = int.from_bytes(program[at : at + 2], "big")
        length = int.from_bytes(program[at + 2 : at + 4], "little")
        end = at + 4 + length
        if length and program[end - 1 : end] == b"\r":
            yield StoredLine(number, program[at + 4 : end - 1])
        elif number >= 0x4000:
            break
        elif length and _begins_line(program, end):
            yield program[at:end]  # Its length is right, but it lacks its ENTER.
        else:
            match = _TO_END_OF_LINE.match(program, at + 4)
            assert match
            end = match.end() + 1
            if program[end - 1 : end] != b"\r":
                break
            yield StoredLine(number, match[0], length)
        at = end
    if at < len(program):
        yield program[at:]


def _begins_line(program: bytes, at: int) -> bool:
    end = at + 4 + int.from_bytes(program[at + 2 : at + 4], "little")
    return end > at + 4 and program[at] < 0x28 and program[end - 1 : end] == b"\r"
