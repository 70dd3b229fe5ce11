"""A model of the ROM's SAVE, a cassette and the files that hold sound. It uses none of our code."""

import math
import random
import struct
import zlib
from array import array
from itertools import accumulate

CLOCK = 3_500_000
TZX = b"ZXTape!\x1a\x01\x14"


def bit_pulses(data, zero=855, one=1710):
    return [one if byte << n & 128 else zero for byte in data for n in range(8) for _ in "12"]


def saved(blocks, pilot=400, pause=700_000):
    """The pulses of these blocks. The pilots are short, to keep the tests quick."""
    return [
        n for data in blocks for n in [2168] * pilot + [667, 735, *bit_pulses(data), 945, pause]
    ]


def played(pulses, rate=44100, speed=1.0, drift=0.0, treble=None, bass=None, noise=0.0, hum=0.0, seed=1):  # fmt: skip
    """Samples of about -1 to 1. `drift` is slow wow, and `treble` and `bass` are corners in Hz."""
    chance, samples = random.Random(seed), []
    ends, n, time = list(accumulate(pulses)), 0, -0.05 * CLOCK
    low, high = (1 - math.exp(-2 * math.pi * hz / rate) for hz in (treble or 1e9, bass or 0))
    first = second = slow = 0.0
    while time < ends[-1]:
        while time >= ends[n]:
            n += 1
        level = 0 if time < 0 or pulses[n] > 20_000 else 1 - n % 2 * 2
        first += low * (level - first)
        second += low * (first - second)
        slow += high * (second - slow)
        turn = 2 * math.pi * len(samples) / rate
        value = second - slow + (hum and hum * math.sin(50 * turn))
        samples.append(value + (noise and chance.gauss(0, noise)))
        time += CLOCK / rate * speed * (1 + drift * math.sin(0.7 * turn))
    return samples


def wav(*channels, rate=44100, form="16", volume=0.3, offset=0.0, is_extensible=False):
    """`form` is the bits of an integer, or "f32" or "f64"."""
    values = [max(-1, min(1, v * volume + offset)) for frame in zip(*channels) for v in frame]
    bits, kind = int(form.lstrip("f")), 3 if form[0] == "f" else 1
    if kind == 3:
        data = array("f" if bits == 32 else "d", values).tobytes()
    elif bits == 8:
        data = bytes(round(128 + 127 * value) for value in values)
    else:
        top = (1 << bits - 1) - 1
        data = b"".join(round(v * top).to_bytes(bits // 8, "little", signed=True) for v in values)
    frame = len(channels) * bits // 8
    fields = struct.pack("<HIIHH", len(channels), rate, rate * frame, frame, bits)
    head = struct.pack("<H", 0xFFFE if is_extensible else kind) + fields
    if is_extensible:
        head += struct.pack("<HHIH", 22, bits, 3, kind) + bytes.fromhex(
            "000000001000800000aa00389b71"
        )
    body = b"WAVE" + chunk(b"fmt ", head) + chunk(b"LIST", b"odd") + b"\0" + chunk(b"data", data)
    return chunk(b"RIFF", body)


def chunk(name, body):
    return name + struct.pack("<I", len(body)) + body


def sized(data):
    return len(data).to_bytes(3, "little") + data


def packed(bits):
    """The bytes, and how many bits of the last are used."""
    size = -(-len(bits) // 8)
    return int(bits.ljust(8 * size, "0"), 2).to_bytes(size, "big"), len(bits) % 8 or 8


def sample_counts(pulses, size):
    ends = [0, *(round(end / size) for end in accumulate(pulses))]
    return [after - before for before, after in zip(ends, ends[1:])]


def sample_bits(pulses):
    return "".join("10"[n % 2] * count for n, count in enumerate(sample_counts(pulses, 79)))


def csw_pulses(pulses):
    counts = sample_counts(pulses, CLOCK / 44100)
    return b"".join(bytes([n]) if n < 256 else struct.pack("<BI", 0, n) for n in counts)


def turbo(data, pilot=2168, sync=(667, 735), zero=855, one=1710, count=3223):
    return struct.pack("<B6HBH", 0x11, pilot, *sync, zero, one, count, 8, 1000) + sized(data)


def tone_and_sync():
    return struct.pack("<BHHBBHH", 0x12, 2168, 3223, 0x13, 2, 667, 735)


def pure_data(data, pause, used=8):
    return struct.pack("<BHHBH", 0x14, 855, 1710, used, pause) + sized(data)


def direct(bits):
    data, used = packed(bits)
    return struct.pack("<BHHB", 0x15, 79, 0, used) + sized(data)


def generalised(data, bits_each):
    """With symbols of one bit, or of two."""
    body = struct.pack("<HIBBIBB", 1000, 2, 2, 2, 8 * len(data) // bits_each, 2 * bits_each, 1 << bits_each)  # fmt: skip
    body += struct.pack("<BHHBHHBHBH", 0, 2168, 0, 0, 667, 735, 0, 3223, 1, 1)
    for symbol in range(1 << bits_each):
        body += struct.pack(f"<B{2 * bits_each}H", 0, *bit_pulses([symbol])[-2 * bits_each :])
    return chunk(b"\x19", body + data)


def _long(blocks):
    return saved(blocks, 3223, CLOCK)


def _as_sequences(blocks):
    pulses = saved(blocks, 3223, 60_000)
    rows = (pulses[at : at + 255] for at in range(0, len(pulses), 255))
    return TZX + b"".join(struct.pack(f"<BB{len(row)}H", 0x13, len(row), *row) for row in rows)


def _as_split_direct(blocks):
    bits = sample_bits(_long(blocks))
    return TZX + b"".join(direct(bits[at : at + 1003]) for at in range(0, len(bits), 1003))


def _as_csw_block(blocks, packing):
    pulses = _long(blocks)
    data = zlib.compress(csw_pulses(pulses)) if packing == 2 else csw_pulses(pulses)
    head = b"\0\0" + (44100).to_bytes(3, "little") + struct.pack("<BI", packing, len(pulses))
    return TZX + chunk(b"\x18", head + data)


def _as_pzx_samples(blocks):
    bits = sample_bits(_long(blocks))
    head = struct.pack("<IHBB4H", len(bits), 0, 2, 2, 79, 0, 0, 79)
    return chunk(b"PZXT", b"\1\0") + chunk(b"DATA", head + packed(bits)[0])


def _as_pzx_pulses(blocks):
    """With two edges at once in the middle of every pulse."""
    halves = [n for pulse in saved(blocks, 3223, 30_000) for n in (100, 0, pulse - 100)]
    return chunk(b"PZXT", b"\1\0") + chunk(b"PULS", struct.pack(f"<{len(halves)}H", *halves))


def csw(pulses, version):
    head = b"Compressed Square Wave\x1a"
    if version == 1:
        return head + struct.pack("<BBHBB3x", 1, 1, 44100, 1, 0) + csw_pulses(pulses)
    head += struct.pack("<BBIIBBB16x", 2, 0, 44100, len(pulses), 2, 0, 3) + b"ext"
    return head + zlib.compress(csw_pulses(pulses))


def _each(write):
    return lambda blocks: TZX + b"".join(map(write, blocks))


# Every way that a file can hold blocks at the ROM's speed, other than as standard blocks.
CONTAINERS = {
    "turbo": _each(turbo),
    "pure data": _each(lambda data: tone_and_sync() + pure_data(data, 1000)),
    "split data": _each(lambda data: tone_and_sync() + pure_data(data[:5], 0) + pure_data(data[5:], 1000)),
    "looped tone": _each(lambda data: struct.pack("<BHBHHB", 0x24, 33, 0x12, 2168, 100, 0x25) + tone_and_sync()[5:] + pure_data(data, 9)),
    "pulses": _as_sequences,
    "direct": lambda blocks: TZX + direct(sample_bits(_long(blocks))),
    "split direct": _as_split_direct,
    "generalised": _each(lambda data: generalised(data, 1)),
    "generalised pairs": _each(lambda data: generalised(data, 2)),
    "csw block": lambda blocks: _as_csw_block(blocks, 1),
    "deflated csw block": lambda blocks: _as_csw_block(blocks, 2),
    "pzx samples": _as_pzx_samples,
    "pzx pulses": _as_pzx_pulses,
    "csw 1": lambda blocks: csw(_long(blocks), 1),
    "csw 2": lambda blocks: csw(_long(blocks), 2),
    "wav": lambda blocks: wav(played(saved(blocks), treble=5000, noise=0.1)),
}  # fmt: skip
