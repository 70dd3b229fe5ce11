"""TZX and PZX, read by skoolkit one block at a time so that damage has an offset."""

import re
import struct
from typing import Any

from skoolkit import SkoolKitError
from skoolkit.tape import TapeBlockTimings, _get_pzx_block, _get_tzx_block

from zxmines_tap.tape.blocks import Block

_DIRECT, _GENERALISED = 0x15, 0x19
_JUMP, _LOOP, _LOOP_END, _CALL, _RETURN = range(0x23, 0x28)
_MAX_PULSES = 4_000_000

Result = tuple[list[Block], list[Block], str]


def read_tzx(data: bytes, most: int) -> Result:
    if len(data) < 10 or data[7] != 0x1A:
        return [], [], "block 1 at offset 0 is cut short: a TZX file begins with 10 bytes of header"
    blocks, damage = _read_blocks(data, 10, most, _tzx_block)
    playing, endless = _follow(data, blocks, most)
    return blocks, playing, damage or endless


def read_pzx(data: bytes, most: int) -> Result:
    blocks, damage = _read_blocks(data, 0, most, _pzx_block)
    return blocks, blocks, damage


def _read_blocks(data: bytes, offset: int, most: int, read: Any) -> tuple[list[Block], str]:
    blocks: list[Block] = []
    while offset < len(data):
        where = f"block {len(blocks) + 1} at offset {offset}"
        if len(blocks) == most:
            return blocks, f"{where} is past the limit of {most:,} blocks"
        try:
            block, end = read(data, offset, len(blocks) + 1)
        except (IndexError, KeyError, ValueError, struct.error):
            return blocks, f"{where} is cut short or damaged"
        except SkoolKitError as fault:
            return blocks, f"{where} can't be read: {fault}"
        if end > len(data):
            return blocks, f"{where} is cut short: {end - len(data)} of its bytes are missing"
        blocks.append(block)
        offset = end
    return blocks, ""


def _tzx_block(data: bytes, offset: int, number: int) -> tuple[Block, int]:
    kind = data[offset]
    end, found = _get_tzx_block(data, offset, number, True, kind != _DIRECT)
    contents, timings = bytes(found.data or b""), found.timings
    if end <= len(data) and kind == _DIRECT:
        timings = _direct(data[offset + 1 : end])
    elif end <= len(data) and kind == _GENERALISED:
        contents, timings = _generalised(data[offset + 5 : end])
    name = "standard" if kind == 0x10 else found.name.lower().removesuffix(" block")
    is_recording = kind == _DIRECT or (kind == _GENERALISED and not contents)
    note = "" if contents else "; ".join(found.info)
    return Block(contents, offset, name, note, timings, is_recording), end


def _pzx_block(data: bytes, offset: int, number: int) -> tuple[Block, int]:
    end, found, _ = _get_pzx_block(data, offset, number, False)
    if found.timings:
        found.timings.polarity = None  # Blocks are played one at a time, each from the last level.
    contents = bytes(found.data or b"")
    note = "" if contents else "; ".join(found.info[:3])
    return Block(
        contents, offset, found.name.lower().removesuffix(" block"), note, found.timings
    ), end


def _direct(body: bytes) -> Any:
    """skoolkit would step through this recording a bit at a time."""
    per_sample, pause = struct.unpack_from("<HH", body)
    bits = f"{int.from_bytes(body[8:], 'big'):0{8 * len(body[8:])}b}"
    pulses = []
    for run in re.finditer("0+|1+", bits):
        pulses.append((1, (run.end() - run.start()) * per_sample))
        if len(pulses) > _MAX_PULSES:
            raise SkoolKitError("the recording has too many pulses")
    return TapeBlockTimings(pulses, pause=pause * 3500)


def _generalised(body: bytes) -> tuple[bytes, Any]:
    """skoolkit skips this block. Its usual form, with one symbol for each bit, is read here."""
    pause, pilots, pilot_width, pilot_kinds, bits, width, kinds = struct.unpack_from(
        "<HIBBIBB", body
    )

    def symbols(at: int, count: int, size: int) -> tuple[list[tuple[int, ...]], int]:
        step = 1 + 2 * size
        table = [struct.unpack_from(f"<{size}H", body, at + 1 + n * step) for n in range(count)]
        return [tuple(filter(None, symbol)) for symbol in table], at + count * step

    table, at = symbols(14, (pilot_kinds or 256) if pilots else 0, pilot_width)
    pulses: list[tuple[int, int]] = []
    for symbol, count in struct.iter_unpack("<BH", body[at : at + 3 * pilots]):
        lengths = table[symbol]
        pulses += [(count, *lengths)] if len(lengths) == 1 else [(1, n) for n in lengths] * count
        if len(pulses) > _MAX_PULSES:
            raise SkoolKitError("its pilot has too many pulses")
    if kinds != 2 or not bits:
        return b"", TapeBlockTimings(pulses, pause=pause * 3500)
    table, at = symbols(at + 3 * pilots, 2, width)
    return body[at : at + (bits + 7) // 8], TapeBlockTimings(
        pulses, *table, pause * 3500, bits % 8 or 8
    )


def _follow(data: bytes, blocks: list[Block], most: int) -> tuple[list[Block], str]:
    playing: list[Block] = []
    index = loop_start = repeats = 0
    returns: list[int] = []
    for _ in range(5 * most):
        if not 0 <= index < len(blocks):
            return playing, ""
        at = blocks[index].offset
        kind, operand = data[at], int.from_bytes(data[at + 1 : at + 3], "little", signed=True)
        following = index + 1
        if kind == _JUMP:
            following = index + operand
        elif kind == _LOOP:
            loop_start, repeats = following, operand & 0xFFFF
        elif kind == _LOOP_END:
            repeats -= 1
            following = loop_start if repeats > 0 else following
        elif kind == _CALL:
            calls = struct.unpack_from(f"<{min(operand & 0xFFFF, 255)}h", data, at + 3)
            returns = [following, *(index + call for call in reversed(calls))]
            following = returns.pop()
        elif kind == _RETURN and returns:
            following = returns.pop()
        else:
            playing.append(blocks[index])
        last, index = index, following
    where = f"block {last + 1} at offset {blocks[last].offset}"
    return playing[:most], f"{where} is in a loop that plays more than {5 * most:,} blocks"
