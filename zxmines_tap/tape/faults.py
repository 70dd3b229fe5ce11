"""What is wrong with a tape's blocks, as the ROM's loader would find it."""

from collections.abc import Iterator
from typing import NamedTuple

from zxmines_tap.tape.blocks import (
    CODE,
    DATA_FLAG,
    HEADER_BYTES,
    HEADER_FLAG,
    NAME_LENGTH,
    Block,
    Flaw,
    Header,
    checksum,
    loads,
    read_header,
)

# The kinds of block that sound is cut into.
RECORDED, OTHER_SOUND, GAP = "recorded", "other sound", "gap"
ROM_KINDS = ("standard", "data", RECORDED)

_LAST_LINE, _FIRST_COMMAND, _ENTER = 9999, 0xCE, 0x0D
_BEFORE_A_COMMAND = bytes(range(ord(" ") + 1)) + b":"  # Colour codes, spaces and empty statements.


class Fault(NamedTuple):
    message: str
    is_warning: bool = False

    def __str__(self) -> str:
        return "warning: " * self.is_warning + self.message


def as_time(seconds: float) -> str:
    minutes, tenths = divmod(round(10 * seconds), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def with_headers(blocks: list[Block]) -> Iterator[tuple[Block, Header | None]]:
    """Each block, with the header that announced it."""
    header = None
    for block in blocks:
        own = read_header(block.data)
        yield block, None if own or not block.data else header
        header = own if block.data else header


def verdict(block: Block, header: Header | None) -> str:
    """Of the checksum: "ok", "BAD", "custom", or nothing if the block has none."""
    data = block.data
    if not data or (len(data) < 2 and not block.flaw):
        return ""
    is_header = read_header(data) is not None
    if (header and loads(data, header.length)) or (is_header and loads(data, HEADER_BYTES - 2)):
        return "ok"
    if block.is_cut_short:
        return "BAD"
    if not checksum(data) and not (block.flaw and block.flaw.is_break):
        return "ok"
    # A custom loader is free to check its blocks in another way.
    is_for_rom = block.kind in ROM_KINDS and data[0] in (HEADER_FLAG, DATA_FLAG)
    is_announced = header and (block.kind == RECORDED or len(data) == header.length + 2)
    return "BAD" if is_for_rom or is_announced or _is_like_a_header(data) else "custom"


def _is_like_a_header(data: bytes) -> bool:
    """Of a header's size, with its flag or else its type and a name, as 04 00 "game      "."""
    if len(data) != HEADER_BYTES:
        return False
    has_name = min(data[2 : 2 + NAME_LENGTH]) >= ord(" ")
    return data[0] == HEADER_FLAG or (data[1] <= CODE and has_name)


def _is_like_a_program(data: bytes) -> bool:
    """Data that begins with a whole line: a number, a length, a command, and at last an ENTER."""
    number, length = int.from_bytes(data[1:3], "big"), int.from_bytes(data[3:5], "little")
    line = data[5 : 5 + length]
    if data[0] != DATA_FLAG or number > _LAST_LINE or not 0 < length == len(line):
        return False
    return line[-1] == _ENTER and line.lstrip(_BEFORE_A_COMMAND)[:1] >= bytes([_FIRST_COMMAND])


def faults_in(blocks: list[Block]) -> list[Fault]:
    faults: list[Fault] = []
    waiting: Block | None = None  # A header whose data has yet to come.
    for block, header in with_headers(blocks):
        if waiting and block.data and not header:
            faults.append(_no_data(waiting))
        if block.data:
            waiting = block if read_header(block.data) else None
        if fault := _fault(block, header):
            faults.append(fault)
        if block.data and not header and _is_like_a_program(block.data):
            faults.append(Fault(f"{_place(block)} looks like a BASIC program with no header"))
    return faults + ([_no_data(waiting)] if waiting else [])


def _no_data(header: Block) -> Fault:
    return Fault(f"{_place(header)} is a header with no data after it")


def _fault(block: Block, header: Header | None) -> Fault | None:
    where, flaw, size = _place(block), block.flaw, max(0, len(block.data) - 2)
    if block.kind == OTHER_SOUND:
        return Fault(f"{where} can't be decoded: it is a custom loader's, or damaged", True)
    if block.is_cut_short:
        return None  # The file's own damage says so.
    if (judged := verdict(block, header)) != "ok" and flaw:
        expected = HEADER_BYTES if block.data[0] == HEADER_FLAG else 0
        expected = header.length + 2 if header else expected
        at, is_warning = as_time(flaw.seconds), judged == "custom"
        if flaw.is_break or len(block.data) < expected:
            message = f"{where} {_loss(flaw, len(block.data), expected)}"
            return Fault(message, is_warning and not flaw.is_break)
        if flaw.byte < len(block.data) and not is_warning:
            return Fault(f"{where} has a wrong checksum; byte {flaw.byte + 1}, at {at}, is unclear")
    if judged == "BAD":
        if not header and not read_header(block.data) and _is_like_a_header(block.data):
            return Fault(f"{where} has a wrong checksum, and looks like a damaged header")
        return Fault(f"{where} has a wrong checksum")
    if header and size != header.length:
        # The ROM doesn't mind bytes after the checksum, and a custom loader may mind nothing.
        is_harmless = loads(block.data, header.length) or block.kind not in ROM_KINDS
        message = f"{where} has {size} bytes, not the {header.length} that its header says"
        return Fault(message, is_harmless)
    if judged == "ok" and flaw and not flaw.is_break and not checksum(block.data):
        byte = f"byte {flaw.byte + 1}, at {as_time(flaw.seconds)},"
        return Fault(f"{where} has a right checksum, but {byte} has a click in it", True)
    return None


def _loss(flaw: Flaw, size: int, expected: int) -> str:
    at, lost = as_time(flaw.seconds), expected - size
    if flaw.is_break or flaw.stops_at:
        at = as_time(flaw.stops_at or flaw.seconds)
        return f"breaks off at {at}, after byte {size}" + f" of {expected}" * (lost > 0)
    short = f"is {lost} byte{'s' * (lost != 1)} short"
    if flaw.byte < size:
        return f"{short}; its signal is broken at {at}, in byte {flaw.byte + 1} of {expected}"
    return f"{short}, and the loss may be anywhere in it"


def _place(block: Block) -> str:
    if block.seconds_in is None:
        return f"block {block.number} at offset {block.offset}"
    if block.offset:
        return f"the sound at {as_time(block.seconds_in)} in block {block.number}"
    return f"block {block.number} at {as_time(block.seconds_in)}"
