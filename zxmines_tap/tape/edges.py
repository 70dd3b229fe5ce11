"""Samples to pulses: where a noisy, wandering wave crosses its own middle."""

import math
from array import array
from collections.abc import Callable
from typing import NamedTuple, cast

from PIL import Image, ImageChops, ImageFilter

from zxmines_tap.tape.signal import CLOCK, Train
from zxmines_tap.tape.wav import Wav

Progress = Callable[[float], None]  # Is told what part of the work is done, from 0 to 1.

_WORKING_RATE = 44_100  # Others are brought near to this, by a whole factor.
_SAMPLES_AT_ONCE = 1 << 17  # About 3 seconds. The volume is set afresh for each such stretch.
_LOUDNESS_SECONDS = 0.02  # Also how much a stretch needs of its neighbours.
_PROBES, _PROBE_SAMPLES = 64, 512
_CLICKS = 0.02  # This part of the samples, at each extreme, doesn't count towards the volume.
_SWING = 160  # What the volume is set to, of a byte's 255.

_HIGH, _LOW = 1, 2
_LEVELS = bytes.maketrans(bytes([0, _HIGH, _LOW]), b" 10")


class Filter(NamedTuple):
    smoothing: float  # Seconds to average over, against hiss.
    middle: float  # Seconds over which the wave's middle is found, against offset and hum.
    margin: float  # How far past the middle an edge must go, as a part of the loudness.


# It keeps pulses of 300 T-states, which is as short as turbo loaders go.
USUAL = Filter(0.00009, 0.004, 0.25)
# For a block that the usual one can't read.
OTHERS = (
    Filter(0.00022, 0.002, 0.2),  # Loud hiss. This is nearly the length of a 0's pulse.
    Filter(0.00009, 0.0005, 0.15),  # Lost treble, which leaves 0s as ripples on the 1s.
    Filter(0.00005, 0.004, 0.8),  # Lost bass, which leaves a spike at each edge.
)


def channels_by_loudness(wav: Wav) -> list[int]:
    """They are never mixed, because one may be the other upside down."""

    def loudness(channel: int) -> float:
        starts = range(0, wav.length - _PROBE_SAMPLES, wav.length // _PROBES + 1)
        extremes = (_extremes(wav.samples(channel, at, at + _PROBE_SAMPLES)) for at in starts)
        return sum(high - low for low, high in extremes)

    return sorted(range(wav.channels), key=loudness, reverse=True)


def pulses_in(
    wav: Wav, channel: int, chosen: Filter, start: int, end: int, progress: Progress | None = None
) -> "array[int]":
    """From one sample of the file to another."""
    down, up = max(1, wav.rate // _WORKING_RATE), max(1, round(_WORKING_RATE / wav.rate))
    rate, train = wav.rate * up / down, Train()
    step, overlap = _SAMPLES_AT_ONCE * down // up, down * int(_LOUDNESS_SECONDS * wav.rate / down)
    for at in range(start, end, step):
        stop = min(at + step, end)
        before = min(overlap, at // down * down)
        row = _as_bytes(wav.samples(channel, at - before, min(stop + overlap, wav.length)), down)
        if up > 1:
            row = row.resize((row.width * up, 1), Image.Resampling.BICUBIC)
        levels = _levels(row, chosen, rate)[before * up // down :][: (stop - at) * up // down]
        train.add_samples(levels, CLOCK / rate)
        if progress:
            progress((stop - start) / (end - start))
    return train.pulses


def _extremes(row: Image.Image) -> tuple[float, float]:
    few = row.resize((min(row.width, 1009), 1), Image.Resampling.NEAREST)
    values = sorted(filter(math.isfinite, array("f", few.tobytes()))) or [0.0]
    skipped = int(_CLICKS * len(values))
    return values[skipped], values[-1 - skipped]


def _as_bytes(row: Image.Image, down: int) -> Image.Image:
    """Pillow blurs only bytes, so a quiet recording is turned up before it loses its low bits."""
    row = row.reduce((down, 1)) if down > 1 else row
    low, high = _extremes(row)
    if low == high:  # Silence, for all but a moment at most.
        quietest, loudest = cast(tuple[float, float], row.getextrema())
        low, high = (quietest, loudest) if quietest < loudest else (low - 1, high + 1)
    gain = _SWING / (high - low)
    offset = 128 - gain * (low + high) / 2
    return row.point(lambda value: value * gain + offset).convert("L")


def _levels(row: Image.Image, chosen: Filter, rate: float) -> bytes:
    """A "1" or "0" where the wave is well above or below its middle, and a space between."""

    def averaged(image: Image.Image, seconds: float) -> Image.Image:
        return image.filter(ImageFilter.BoxBlur((max(0, seconds * rate - 1) / 2, 0)))

    wave, middle = averaged(row, chosen.smoothing), averaged(row, chosen.middle)
    loudness = averaged(ImageChops.difference(wave, middle), _LOUDNESS_SECONDS)
    margin = loudness.point([max(1, round(value * chosen.margin)) for value in range(256)])
    high = ImageChops.subtract(ImageChops.subtract(wave, middle), margin).point([0] + [_HIGH] * 255)
    low = ImageChops.subtract(ImageChops.subtract(middle, wave), margin).point([0] + [_LOW] * 255)
    return ImageChops.add(high, low).tobytes().translate(_LEVELS)
