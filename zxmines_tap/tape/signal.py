"""A block as sound: the lengths of its pulses, in T-states."""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from skoolkit.tape import TapeBlockTimings

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape.blocks import Block

CLOCK = 3_500_000
PILOT, SYNC, ZERO, ONE = 2168, (667, 735), 855, 1710  # The ROM's pulses. A bit is two of them.
MAX_PULSES = 30_000_000  # They take 4 bytes each. A full side of a C90 has about 8 million.
TOO_MANY_PULSES = f"a tape's sound may have at most {MAX_PULSES:,} pulses"

_LONGEST_PULSE = 0xFFFFFFFF  # 20 minutes.
_RUNS = re.compile(b"0[0 ]*|1[1 ]*")


class Train:
    """Pulses, joined so that there is a real edge between each and the next."""

    def __init__(self, room: int = MAX_PULSES) -> None:
        self._room = room
        self.pulses = array("I")
        self.first_level: int | None = None  # If it was given.
        self._level: int | None = None  # Of the last pulse, once one has been given.
        self._is_edge_cancelled = False

    def add(self, pulses: Sequence[int], level: int | None = None) -> None:
        """`level` is that of the first. An empty pulse is two edges at once, and so none."""
        if not pulses:
            return
        if level is not None:
            self._begin_at(level)
        if 0 in pulses:
            for pulse in pulses:
                self._add_one(pulse)
        else:
            self._add_one(pulses[0])
            self.pulses.extend(pulses[1:])
            if self._level is not None:
                self._level ^= len(pulses) - 1 & 1
        self._need_room(0)

    def _begin_at(self, level: int) -> None:
        if not self.pulses:
            self.first_level, self._level = level, None
        self._is_edge_cancelled = level == self._level
        if self._level is None:
            self._level = level ^ 1

    def _add_one(self, pulse: int) -> None:
        if not pulse:
            self._is_edge_cancelled = not self._is_edge_cancelled
            return
        is_joined, self._is_edge_cancelled = self._is_edge_cancelled, False
        if is_joined and self.pulses:
            self.pulses[-1] = min(self.pulses[-1] + pulse, _LONGEST_PULSE)
        else:
            self.pulses.append(min(pulse, _LONGEST_PULSE))
        if self._level is not None and not is_joined:
            self._level ^= 1

    def _need_room(self, count: int) -> None:
        if len(self.pulses) + count > self._room:
            raise InputError(TOO_MANY_PULSES)

    def add_samples(self, levels: bytes, size: float) -> None:
        """Samples of `size` T-states: each "0", "1", or a space where the level holds."""
        if levels.startswith(b" "):
            levels = b"01"[self._level or 0 :][:1] + levels[1:]
        if levels and size:
            counts = list(map(len, _RUNS.findall(levels)))
            lengths = {count: min(round(count * size), _LONGEST_PULSE) for count in set(counts)}
            self.add(array("I", map(lengths.__getitem__, counts)), levels[0] & 1)

    def add_bits(self, data: bytes, used: int, zero: tuple[int, ...], one: tuple[int, ...]) -> None:
        """`used` is how many bits of the last byte count."""
        self._need_room(8 * len(data) * max(len(zero), len(one)))
        table = _byte_pulses(zero, one) if len(data) > 256 else None
        if table:
            self.add(array("I", b"".join(map(table.__getitem__, data[:-1]))))
        rest = data[-1:] if table else data
        bits = "".join(f"{byte:08b}" for byte in rest)[: 8 * (len(rest) - 1) + used]
        self.add([pulse for bit in bits for pulse in (one if bit == "1" else zero)])

    def add_block(self, block: Block) -> None:
        timings = timings_of(block)
        if timings.polarity is not None:
            self._begin_at(timings.polarity)
        elif timings.pulses or block.data or block.sound:
            self._level = None  # This block begins with an edge, whatever the level was.
        if block.sound is not None:
            self.add(block.sound)
        else:
            self._need_room(sum(count for count, _ in timings.pulses))
            for count, size in timings.pulses:
                self.add(array("I", [size]) * count if size else [0] * (count % 2))
            if block.data and timings.one is not None:
                self.add_bits(block.data, timings.used_bits, timings.zero, timings.one)
        self.add([length for length in (timings.tail, timings.pause) if length])


@lru_cache(maxsize=4)
def _byte_pulses(zero: tuple[int, ...], one: tuple[int, ...]) -> list[bytes]:
    bit_pulses = {"0": array("I", zero).tobytes(), "1": array("I", one).tobytes()}
    return [b"".join(bit_pulses[bit] for bit in f"{byte:08b}") for byte in range(256)]


def timings_of(block: Block) -> Any:
    if block.timings or block.sound is not None or not block.data:
        return block.timings or TapeBlockTimings()
    pilot = ((8063 if block.data[0] < 0x80 else 3223, PILOT), (1, SYNC[0]), (1, SYNC[1]))
    return TapeBlockTimings(pilot, (ZERO, ZERO), (ONE, ONE), CLOCK)


def seconds(block: Block) -> float:
    """How long the block plays, with the pause after it."""
    timings = timings_of(block)
    total: int = timings.pause + timings.tail + sum(count * size for count, size in timings.pulses)
    if block.data and timings.one is not None:
        bits = 8 * (len(block.data) - 1) + timings.used_bits
        ones = int.from_bytes(block.data, "big").bit_count()
        total += ones * sum(timings.one) + max(0, bits - ones) * sum(timings.zero)
    return (total + sum(block.sound or ())) / CLOCK


def with_data(block: Block, data: bytes) -> Block:
    """The block with as many other bytes, in bits that sound like its own."""
    if block.sound is None:
        return block._replace(data=data)
    first, train = len(block.sound) - 16 * len(data), Train()
    bits = list(zip(block.sound[first::2], block.sound[first + 1 :: 2]))
    train.add(block.sound[:first])
    train.add_bits(data, 8, min(bits, key=sum), max(bits, key=sum))
    return block._replace(data=data, sound=train.pulses)


def pulses(block: Block) -> Sequence[int]:
    """The level changes after each of these. The last is the pause, if there is one."""
    if block.sound is not None and not block.timings:
        return block.sound
    train = Train()
    train.add_block(block)
    return train.pulses
