"""TAP, TZX, PZX and +3DOS files to blocks. A damaged file gives what comes before the damage."""

import struct
from typing import NamedTuple

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape.blocks import DATA_FLAG, Block, Header, checksum, make_block

MAX_TAPE_BYTES = 16_000_000
MAX_BLOCKS = 20_000


class Tape(NamedTuple):
    format: str
    blocks: list[Block]  # In the file's order.
    playing: list[Block]  # In the order that they play, with loops and jumps followed.
    damage: str = ""


def is_tape(data: bytes) -> bool:
    """Whether these bytes are surely a tape, whatever their file is called."""
    if data.startswith((b"ZXTape!\x1a", b"PZXT", b"PLUS3DOS\x1a")):
        return True
    return data[:3] == b"\x13\0\0" and len(data) > 20 and checksum(data[2:21]) == 0


def read_tape(data: bytes) -> Tape:
    if len(data) > MAX_TAPE_BYTES:
        raise InputError(f"a tape may have at most {MAX_TAPE_BYTES:,} bytes")
    if data.startswith((b"ZXTape!", b"PZXT")):
        from zxmines_tap.tape.tzx import read_pzx, read_tzx

        blocks, playing, damage = (read_tzx if data[0] == ord("Z") else read_pzx)(data, MAX_BLOCKS)
        return Tape("TZX" if data[0] == ord("Z") else "PZX", blocks, playing, damage)
    return _read_plus3(data) if data.startswith(b"PLUS3DOS\x1a") else _read_tap(data)


def _read_tap(data: bytes) -> Tape:
    blocks: list[Block] = []
    offset, damage = 0, ""
    while offset < len(data) and not damage:
        length = int.from_bytes(data[offset : offset + 2], "little")
        body = data[offset + 2 : offset + 2 + length]
        where = f"block {len(blocks) + 1} at offset {offset}"
        if offset + 2 > len(data):
            damage = f"{where} is cut short: the file ends inside its length"
        elif len(body) < length:
            damage = f"{where} is cut short: it should have {length} bytes, and has {len(body)}"
        elif len(blocks) == MAX_BLOCKS:
            damage = f"{where} is past the limit of {MAX_BLOCKS:,} blocks"
        else:
            blocks.append(Block(body, offset))
        offset += 2 + length
    # TAP has no signature, so anything at all parses as the start of one.
    sound = any(len(block.data) > 1 and checksum(block.data) == 0 for block in blocks[:4])
    if not data:
        raise InputError("this file is empty, and no tape")
    if not sound and (damage or not any(b.data for b in blocks)) and data[:3] != b"\x13\0\0":
        raise InputError("this is not a tape: block 1 at offset 0 is not TAP, TZX, PZX or +3DOS")
    return Tape("TAP", blocks, blocks, damage)


def _read_plus3(data: bytes) -> Tape:
    if len(data) < 128:
        raise InputError("block 1 at offset 0 is cut short: a +3DOS header has 128 bytes")
    kind, length, start, variables = struct.unpack("<BHHH", data[15:22])
    blocks = [Block(Header(kind, b"", length, start, variables).block())]
    contents = data[128 : 128 + length]
    if len(contents) < length:
        damage = f"block 2 at offset 128 is cut short: it should have {length} bytes"
        return Tape("+3DOS", blocks, blocks, f"{damage}, and has {len(contents)}")
    blocks.append(Block(make_block(DATA_FLAG, contents), 128))
    return Tape("+3DOS", blocks, blocks)
