"""TZX and PZX, read by skoolkit one block at a time so that damage has an offset."""

import struct
from typing import Any

from skoolkit import SkoolKitError
from skoolkit.tape import TapeBlockTimings, _get_pzx_block, _get_tzx_block

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape import csw
from zxmines_tap.tape.blocks import Block, is_worth_keeping
from zxmines_tap.tape.signal import CLOCK, MAX_PULSES, TOO_MANY_PULSES, Train

_DIRECT, _CSW, _GENERALISED = 0x15, 0x18, 0x19
_JUMP, _LOOP, _LOOP_END, _CALL, _RETURN = range(0x23, 0x28)
_MILLISECOND = CLOCK // 1000
_BYTES_AT_ONCE = 1 << 16
_MOST_SYMBOLS = 4_000_000  # In a generalised block that has to be read a symbol at a time.

# How a symbol of a generalised block begins. Without any of these, it begins with an edge.
_SAME_LEVEL, _LOW, _HIGH = 1, 2, 3

_Symbol = tuple[int, tuple[int, ...]]  # How it begins, and its pulses.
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
    pulses = 0
    while offset < len(data):
        where = f"block {len(blocks) + 1} at offset {offset}"
        if len(blocks) == most:
            return blocks, f"{where} is past the limit of {most:,} blocks"
        try:
            block, end = read(data, offset, len(blocks) + 1)
        except (SkoolKitError, InputError) as fault:
            return blocks, f"{where} can't be read: {fault}"
        except (IndexError, KeyError, ValueError, struct.error):
            return blocks, f"{where} is cut short or damaged"
        if end > len(data):
            part = block._replace(number=len(blocks) + 1, is_cut_short=True)
            blocks += [part] * is_worth_keeping(part)
            return blocks, f"{where} is cut short: {end - len(data)} of its bytes are missing"
        pulses += len(block.sound or ())
        if pulses > MAX_PULSES:
            return blocks, f"{where} can't be read: {TOO_MANY_PULSES}"
        blocks.append(block._replace(number=len(blocks) + 1))
        offset = end
    return blocks, ""


def _tzx_block(data: bytes, offset: int, number: int) -> tuple[Block, int]:
    kind = data[offset]
    end, found = _get_tzx_block(data, offset, number, True, kind != _DIRECT)
    name = "standard" if kind == 0x10 else found.name.lower().removesuffix(" block")
    block = Block(bytes(found.data or b""), offset, name, "", found.timings)
    if kind == _DIRECT:
        block = _direct(block, data[offset + 1 : end])
    elif kind == _CSW:
        block = _csw(block, data[offset + 5 : end], is_cut_short=end > len(data))
    elif end <= len(data) and kind == _GENERALISED:
        block = _generalised(block, data[offset + 5 : end])
    return block._replace(note="" if block.data else "; ".join(found.info)), end


def _pzx_block(data: bytes, offset: int, number: int) -> tuple[Block, int]:
    end, found, _ = _get_pzx_block(data, offset, number, False)
    name, timings = found.name.lower().removesuffix(" block"), found.timings
    block = Block(bytes(found.data or b""), offset, name, "", timings)
    if block.data and (size := max(timings.zero, default=0)):
        # PZX has no block for samples. It makes a bit of two pulses, of which one is empty.
        first, second = (size, 0), (0, size)
        if {timings.zero, timings.one} == {first, second}:
            train, is_inverted = Train(), timings.polarity ^ (timings.zero == second)
            _add_samples(train, block.data, timings.used_bits, size, is_inverted)
            train.add([timings.tail] if timings.tail else [], timings.polarity)
            return _recorded(block, train, 0)._replace(kind="direct recording"), end
    return block._replace(note="" if block.data else "; ".join(found.info[:3])), end


def _recorded(block: Block, train: Train, pause_ms: int) -> Block:
    timings = TapeBlockTimings(pause=pause_ms * _MILLISECOND, polarity=train.first_level)
    return block._replace(data=b"", timings=timings, sound=train.pulses)


def _direct(block: Block, body: bytes) -> Block:
    """skoolkit would step through this recording a bit at a time."""
    per_sample, pause, used_bits = struct.unpack_from("<HHB", body)
    train = Train()
    _add_samples(train, body[8:], used_bits, per_sample, False)
    return _recorded(block, train, pause)


def _add_samples(train: Train, data: bytes, used_bits: int, size: int, is_inverted: bool) -> None:
    levels = bytes.maketrans(b"01", b"10" if is_inverted else b"01")
    count = 8 * (len(data) - 1) + min(used_bits or 8, 8)
    for at in range(0, len(data), _BYTES_AT_ONCE):
        bits = _bits(data[at : at + _BYTES_AT_ONCE])[: count - 8 * at]
        train.add_samples(bits.encode().translate(levels), size)


def _bits(data: bytes) -> str:
    return f"{int.from_bytes(data, 'big'):0{8 * len(data)}b}" if data else ""


def _csw(block: Block, body: bytes, is_cut_short: bool) -> Block:
    pause, rate = int.from_bytes(body[:2], "little"), int.from_bytes(body[2:5], "little")
    train, damage = csw.unpack(body[10:], rate, body[5])
    if damage and not is_cut_short:
        raise InputError(damage)
    return _recorded(block, train, pause)


def _generalised(block: Block, body: bytes) -> Block:
    """skoolkit skips this block. It has bytes only where each of its symbols is one bit."""
    pause, pilots, pilot_width, pilot_kinds, count, width, kinds = struct.unpack_from(
        "<HIBBIBB", body
    )
    table, at = _symbols(body, 14, (pilot_kinds or 256) if pilots else 0, pilot_width)
    pilot = [(table[n], times) for n, times in struct.iter_unpack("<BH", body[at:][: 3 * pilots])]
    table, at = _symbols(body, at + 3 * pilots, (kinds or 256) if count else 0, width)
    bits_each = ((kinds or 256) - 1).bit_length()
    data = body[at : at + (count * bits_each + 7) // 8]
    if 8 * len(data) < count * bits_each:
        raise ValueError("its symbols are cut short")
    is_plain = kinds == 2 and not any(start for start, _ in table)
    if sum(times for _, times in pilot) + (0 if is_plain else count) > _MOST_SYMBOLS:
        raise InputError(f"it has more than {_MOST_SYMBOLS:,} symbols")
    train = Train()
    for symbol, times in pilot:
        for _ in range(times):
            _add_symbol(train, symbol)
    if is_plain and count:
        train.add_bits(data, count % 8 or 8, table[0][1], table[1][1])
    else:
        bits = _bits(data)
        for n in range(count):
            _add_symbol(train, table[int(bits[n * bits_each : (n + 1) * bits_each] or "0", 2)])
    return _recorded(block, train, pause)._replace(data=data if kinds == 2 else b"")


def _symbols(body: bytes, at: int, count: int, width: int) -> tuple[list[_Symbol], int]:
    step = 1 + 2 * width
    rows = (struct.unpack_from(f"<B{width}H", body, at + n * step) for n in range(count))
    # A symbol ends at its first empty pulse.
    return [(row[0] & 3, row[1 : (*row, 0).index(0, 1)]) for row in rows], at + count * step


def _add_symbol(train: Train, symbol: _Symbol) -> None:
    start, pulses = symbol
    if start == _SAME_LEVEL:
        train.add((0, *pulses))
    else:
        train.add(pulses, {_LOW: 0, _HIGH: 1}.get(start))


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
