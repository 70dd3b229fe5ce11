"""A block as sound: the lengths of its pulses, in T-states."""

from types import SimpleNamespace
from typing import Any

from skoolkit.tape import TapeBlockTimings

from zxmines_tap.tape.blocks import Block

CLOCK = 3_500_000


def timings_of(block: Block) -> Any:
    if block.timings or not block.data:
        return block.timings or TapeBlockTimings()
    pilot = 8063 if block.data[0] < 0x80 else 3223
    return TapeBlockTimings(((pilot, 2168), (1, 667), (1, 735)), (855, 855), (1710, 1710), CLOCK)


def seconds(block: Block) -> float:
    """How long the block plays, with the pause after it."""
    timings = timings_of(block)
    total: int = timings.pause + timings.tail + sum(count * size for count, size in timings.pulses)
    if block.data and timings.one is not None:
        bits = 8 * (len(block.data) - 1) + timings.used_bits
        ones = int.from_bytes(block.data, "big").bit_count()
        total += ones * sum(timings.one) + max(0, bits - ones) * sum(timings.zero)
    return total / CLOCK


def pulses(block: Block) -> list[int]:
    """The level changes after each of these. The last is the pause, if there is one."""
    from skoolkit.loadtracer import get_edges

    timings = timings_of(block)
    data = block.data if timings.one is not None else b""
    played = SimpleNamespace(timings=timings, data=data, keys=None)
    edges = get_edges([played], 0, 0)[0]
    lengths = [after - before for before, after in zip(edges, edges[1:])]
    return lengths + [length for length in (timings.tail, timings.pause) if length]
