"""Pulses at the ROM's speed to bytes. Every kind of recording is decoded here.

Like the ROM, this measures a cycle, which is two pulses, so polarity and lopsided waves don't
matter. Unlike it, this takes the tape's speed from each block's pilot tone. With every cycle's
length in a byte, `re` and `translate` do the work, and Python takes no step for each pulse.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageChops

from zxmines_tap.tape.blocks import checksum
from zxmines_tap.tape.signal import PILOT

_UNIT = 32  # T-states for each step of a cycle's byte.
_PULSES_AT_ONCE = 1 << 18

Span = tuple[float, float]  # The shortest and longest cycle of some kind, in T-states.

# The ROM writes 4336. Below this span come its 1 bits, 3420, on a tape that runs a tenth slow.
_ANY_PILOT = (3780, 5100)
_SHORTEST_PILOT, _LONGEST_PILOT = 128, 10_000  # Pulses.

# These are at the ROM's speed, and are scaled to each block's.
_OWN_PILOT = (3850, 4850)
_SYNC = (600, 2200)  # The ROM writes 1402.
_PILOT_WITH_SYNC = 3000  # One pulse. Lost treble can join the sync to the last of the pilot.
_ZERO, _ONE = (1000, 2565), (2565, 5000)  # It writes 1710 and 3420.
_CLEAR_ZERO, _CLEAR_ONE = (1250, 2250), (2750, 4200)
# More unclear bits than this are another speed's: a turbo loader's 1120 and 2240 would read as 0s.
_MOST_UNCLEAR = 0.1
_MOST_BYTES_OF_HISS, _UNCLEAR_BITS_IN_HISS = 3, 2
# A click can join three pulses of 855, so that two 0s read as one 1. The later bits then shift,
# the spare pulse at the end of a SAVE makes up the count, and the checksum may well stay right.
_JOINED_PULSE = 2350
_LOPSIDED = 2  # One pulse of a bit is this many times the other only if an edge is lost.
# A block has broken off, not ended, if this many clear bits in a row come soon after it.
_BITS_THAT_GO_ON, _CYCLES_TO_LOOK_ON = 64, 3000
_BITS_OF_A_LOST_BLOCK = 16  # With so many between them, two pilots are not one with a dropout.
_LONGEST_DROPOUT = 1_400_000  # 0.4 seconds. The ROM leaves a whole one between blocks.
_SHORTEST_PAUSE = 35_000  # A recording that ends sooner than this after a bit was stopped in it.
# A splice joins parts of two pulses, as in a 1 of 1429 and 1667. Such a pulse is further from the
# usual length than this, and several times as far as all but a few of the block's others are.
_LEAST_SPLICE_ERROR, _TIMES_THE_JITTER, _FEW_PULSES = 200, 2.5, 0.01

# What the ROM's loader surely reads, at any phase of its sampling loop. It waits a second after
# the first edge and then wants 256 cycles of pilot, and its line between 0 and 1 is near 2480.
_ROM_PILOT_PULSES, _ROM_LONGEST_SYNC = 2600, 900
_ROM_ZERO, _ROM_ONE, _ROM_SHORTEST_PULSE = (1000, 2300), (2650, 5000), 520
_ROM_MAY_LOCK_ON, _ROM_LOCKING_PULSES = (3200, 7000), 500

# Tones of any pitch, to tell another loader's sound from hiss. The spans overlap by half.
_TONES = [(400 * 1.2**n, 400 * 1.2 ** (n + 2)) for n in range(15)]
_TONE_PULSES = 200


class Decoded(NamedTuple):
    """A block, with indexes into the pulses."""

    data: bytes
    start: int
    first_bit: int
    end: int
    doubtful_bit: int | None  # The first that is no clear 0 or 1, or that has a spliced pulse.
    joined_bit: int | None  # The first that looks like two bits run together.
    breaks_off: bool
    may_break_off: bool  # The recording ends with it, or some bits come after a gap.
    suits_rom: bool  # Whether the ROM would surely read the same bytes.


class Decoder:
    def __init__(self, pulses: Sequence[int]) -> None:
        """`pulses` is an array of unsigned ints, or a view of one."""
        self._pulses = pulses
        # The cycle that begins at each pulse.
        self._cycles = b"".join(
            _cycles_of(pulses[at : at + _PULSES_AT_ONCE + 1])[:_PULSES_AT_ONCE]
            for at in range(0, len(pulses), _PULSES_AT_ONCE)
        )

    def blocks(self) -> Iterator[Decoded]:
        pilots, at = self._cycles.translate(_classes(_ANY_PILOT)), 0
        began = None  # A pilot that has led to no block, and may go on after a dropout.
        while (start := pilots.find(b"0" * _SHORTEST_PILOT, at)) >= 0:
            pattern = _pilot_pattern(self._speed(start))
            # Clicks may have kept the search from seeing the pilot's beginning.
            earlier = pattern.match(self._cycles[max(at, start - _LONGEST_PILOT) : start + 2][::-1])
            first = min(start, start + 2 - earlier.end()) if earlier else start
            is_near = first - at < _CYCLES_TO_LOOK_ON
            is_near = is_near and not self.has_signal(at, first, _BITS_OF_A_LOST_BLOCK)
            if began is None or not is_near or sum(self._pulses[at:first]) > _LONGEST_DROPOUT:
                began = first
            pilot = pattern.match(self._cycles, start + 2)
            at = pilot.end() if pilot else start + _SHORTEST_PILOT
            if pilot and (block := self._block(began, at)):
                yield block
                at, began = block.end, None

    def has_signal(self, start: int, end: int, fewest_bits: int = _BITS_THAT_GO_ON) -> bool:
        """Whether these pulses have a steady tone or a run of bits, and so are more than noise."""
        cycles = self._cycles[start:end]
        clear = _classes(_CLEAR_ZERO, _CLEAR_ONE)
        bits = (cycles[phase::2].translate(clear).replace(b"1", b"0") for phase in (0, 1))
        return any(b"0" * fewest_bits in run for run in bits) or any(
            b"0" * _TONE_PULSES in cycles.translate(_classes(tone)) for tone in _TONES
        )

    def may_interest_rom(self, start: int = 0, end: int | None = None) -> bool:
        """Whether the ROM's loader could take any of these pulses for a pilot."""
        pilots = self._cycles[start:end].translate(_classes(_ROM_MAY_LOCK_ON))
        return b"0" * _ROM_LOCKING_PULSES in pilots

    def _speed(self, start: int) -> float:
        """How long the pilot's pulses are here, where the ROM's are 1. Rounded, for the caches."""
        middle = sorted(self._cycles[start : start + _SHORTEST_PILOT])[_SHORTEST_PILOT // 2]
        return round(middle * _UNIT / (2 * PILOT), 2)

    def _block(self, start: int, pilot_end: int) -> Decoded | None:
        cycles, speed = self._cycles, self._speed(max(start, pilot_end - _SHORTEST_PILOT))
        # The first cycle that is no pilot's has the pilot's last pulse and the sync's first.
        sync = cycles[pilot_end : pilot_end + 3].translate(_classes(_SYNC, speed=speed)).find(b"0")
        if sync < 0:
            return None
        first = pilot_end + sync + 2
        if self._pulses[first - 3] > _PILOT_WITH_SYNC * speed:
            # What we took for the sync is the first bit. A checksum can miss such a shift.
            first -= 2
        bits = self._bits(first, speed)
        size, is_slipped = len(bits) // 8, False
        data = int(bits[: 8 * size] or b"0", 2).to_bytes(size, "big")
        size -= self._bytes_of_hiss(data, first, speed)
        end = min(first + 16 * size, len(self._pulses))
        own = cycles[first : end - 2 : 2]  # Without the last, which may run into the silence.
        clear = own.translate(_classes(_CLEAR_ZERO, _CLEAR_ONE, speed=speed))
        if (slip := self._slip(first, clear, speed)) is not None:
            size, is_slipped = slip // 8, True
            end, clear, bits = first + 16 * size, clear[: 8 * size], bits[:slip]
        if not size or _is_another_speed(clear):
            return None
        suits_rom = (
            self._is_clean_pilot(pilot_end)
            and self._pulses[first - 2] <= _ROM_LONGEST_SYNC
            and min(self._pulses[first - 2 : end]) >= _ROM_SHORTEST_PULSE
            and cycles[first:end:2].translate(_classes(_ROM_ZERO, _ROM_ONE)) == bits[: 8 * size]
        )
        doubtful = self._doubtful_bit(first, clear) if checksum(data[:size]) else None
        joined = self._joined_bit(first, first + 16 * size - 2, speed)
        after = first + 2 * len(bits)
        breaks_off = is_slipped or self._goes_on(after, speed, _BITS_THAT_GO_ON, _LONGEST_DROPOUT)
        has_more_bits = self._goes_on(after, speed, _BITS_OF_A_LOST_BLOCK, math.inf)
        may_break_off = has_more_bits or self._ends_recording(after)
        flaws = doubtful, joined, breaks_off, may_break_off
        return Decoded(data[:size], start, first, end, *flaws, suits_rom)

    def _slip(self, first: int, clear: bytes, speed: float) -> int | None:
        """The bit at which an odd number of pulses is lost, so that later ones pair up wrongly."""
        unclear = clear.find(b"x")
        if unclear < 0 or not _is_another_speed(clear):
            return None
        rest = self._cycles[first + 2 * unclear + 1 : first + 2 * len(clear) : 2]
        paired_anew = rest.translate(_classes(_CLEAR_ZERO, _CLEAR_ONE, speed=speed))
        return None if _is_another_speed(paired_anew) else self._doubtful_bit(first, clear)

    def _doubtful_bit(self, first: int, clear: bytes) -> int | None:
        bits = clear.partition(b"x")[0]
        pulses = self._pulses[first : first + 2 * len(bits)]
        if (spliced := _spliced_bit(pulses, bits)) is not None:
            return spliced
        return len(bits) if len(bits) < len(clear) else None

    def _ends_recording(self, at: int) -> bool:
        return sum(self._pulses[at : at + _CYCLES_TO_LOOK_ON]) < _SHORTEST_PAUSE

    def _bytes_of_hiss(self, data: bytes, first: int, speed: float) -> int:
        """Hiss after a block may pass for a byte or two more, of unclear bits."""
        table = _classes(_CLEAR_ZERO, _CLEAR_ONE, speed=speed)
        for count in range(min(_MOST_BYTES_OF_HISS, len(data) - 2), 0, -1):
            at = first + 16 * (len(data) - count)
            unclear = self._cycles[at : at + 16 : 2].translate(table).count(b"x")
            if unclear >= _UNCLEAR_BITS_IN_HISS and not checksum(data[:-count]):
                return count
        return 0

    def _is_clean_pilot(self, end: int) -> bool:
        pilot = self._cycles[max(0, end - _ROM_PILOT_PULSES) : end]
        return pilot.translate(_classes(_ANY_PILOT)) == b"0" * _ROM_PILOT_PULSES

    def _bits(self, first: int, speed: float) -> bytes:
        """Each "0" or "1", as far as they go."""
        pulses, table = self._pulses, _classes(_ZERO, _ONE, speed=speed)
        # With no pause between blocks, the next one's pilot would pass for 1s.
        pilot = _clean_pilot_pattern(speed).search(self._cycles, first)
        limit = pilot.start() if pilot else len(self._cycles)
        run = _bits_pattern(speed).match(self._cycles, first, limit)
        bits = run[0][::2].translate(table) if run else b""
        # The last pulse may have no edge to end it. Its twin then tells the bit.
        last = (len(bits) + 1) // 8 * 8 - 1
        at = first + 2 * last
        is_lopsided = last >= 0 and at + 1 < len(pulses) and pulses[at + 1] > _LOPSIDED * pulses[at]
        if at < len(pulses) and (last == len(bits) or is_lopsided):
            bit = bytes([table[min(255, 2 * pulses[at] // _UNIT)]])
            bits = bits[:last] + bit.strip(b"x")
        return bits

    def _joined_bit(self, first: int, end: int, speed: float) -> int | None:
        pulses, limit = self._pulses[first:end], _JOINED_PULSE * speed
        if max(pulses, default=0) <= limit:
            return None
        joined = (n for n, pulse in enumerate(pulses) if pulse > limit)
        return next((n // 2 for n in joined if pulses[n] > _LOPSIDED * pulses[n ^ 1]), None)

    def _goes_on(self, at: int, speed: float, fewest_bits: int, longest_gap: float) -> bool:
        table = _classes(_CLEAR_ZERO, _CLEAR_ONE, speed=speed)
        cycles = self._cycles[at : at + _CYCLES_TO_LOOK_ON]
        # The dropout may have swallowed an odd number of edges.
        for phase in (0, 1):
            bits = cycles[phase::2].translate(table).replace(b"1", b"0")
            found = bits.find(b"0" * fewest_bits)
            if found >= 0 and sum(self._pulses[at : at + 2 * found]) < longest_gap:
                pilots = cycles[: 2 * (found + _BITS_THAT_GO_ON)]
                return b"0" * (_BITS_THAT_GO_ON // 2) not in pilots.translate(
                    _classes(_OWN_PILOT, speed=speed)
                )
        return False


def _is_another_speed(clear: bytes) -> bool:
    """`clear` has an "x" for each unclear bit. Zeros alone are what double speed's 1s look like."""
    is_flag_unclear = b"x" * 7 in clear[:8]
    return clear.count(b"x") > _MOST_UNCLEAR * len(clear) or is_flag_unclear or b"1" not in clear


def _spliced_bit(pulses: Sequence[int], bits: bytes) -> int | None:
    """The first with a pulse unlike its fellows. A wave may be lopsided, so halves are apart."""
    spliced: list[int] = []
    for half in (pulses[0::2], pulses[1::2]):
        counts = Counter(zip(bits, half))
        usual = {bit: pulse for (bit, pulse), _ in reversed(counts.most_common())}
        errors = {(bit, pulse): abs(pulse - usual[bit]) for bit, pulse in counts}
        jitter, seen = 0, 0
        for kind in sorted(errors, key=errors.__getitem__):
            if seen < (1 - _FEW_PULSES) * len(bits):
                jitter, seen = errors[kind], seen + counts[kind]
        limit = max(_LEAST_SPLICE_ERROR, _TIMES_THE_JITTER * jitter)
        if odd := {kind for kind, error in errors.items() if error > limit}:
            spliced.append(next(n for n, kind in enumerate(zip(bits, half)) if kind in odd))
    return min(spliced, default=None)


def _cycles_of(pulses: Sequence[int]) -> bytes:
    """In steps of _UNIT, and 255 for any longer. Pillow does the sums, on one row of pixels."""
    row = Image.frombytes("F", (len(pulses), 1), bytes(pulses), "raw", "F;32N")
    row = row.point(lambda length: length * (1 / _UNIT) + 0.5).convert("L")
    following = Image.frombytes("L", row.size, row.tobytes()[1:] + b"\xff")
    return ImageChops.add(row, following).tobytes()


@cache
def _classes(*spans: Span, speed: float = 1.0) -> bytes:
    """A table for `translate`: "0" for a cycle in the first span, "1" in the second, else "x"."""
    table = bytearray(b"x" * 256)
    for digit, span in zip(b"01", spans):
        low, high = (min(255, round(length * speed / _UNIT)) for length in span)
        table[low:high] = bytes([digit]) * (high - low)
    return bytes(table)


def _any_of(*spans: Span, speed: float) -> bytes:
    table = _classes(*spans, speed=speed)
    return b"[%s]" % re.escape(bytes(n for n in range(256) if table[n] != ord("x")))


@cache
def _pilot_pattern(speed: float) -> re.Pattern[bytes]:
    """A pilot, which may have clicks in it."""
    cycle = _any_of(_OWN_PILOT, speed=speed)
    return re.compile(b"%s+(?:.{1,8}?%s{12,})*" % (cycle, cycle), re.DOTALL)


@cache
def _clean_pilot_pattern(speed: float) -> re.Pattern[bytes]:
    cycle = _any_of(_OWN_PILOT, speed=speed)
    return re.compile(b"%s%s{%d}" % (cycle, cycle, _SHORTEST_PILOT - 1))


@cache
def _bits_pattern(speed: float) -> re.Pattern[bytes]:
    """Cycles that could be bits. One that straddles two bits is as long as some bit, too."""
    return re.compile(_any_of(_ZERO, _ONE, speed=speed) + b"+")
