"""The samples of a WAV file, a stretch at a time.

Python's `wave` reads no floats, and before 3.12 no WAVE_FORMAT_EXTENSIBLE, which is what most
recorders write for 24 bits.
"""

import os
import struct
from typing import IO

from PIL import Image

from zxmines_tap.diagnostics import InputError

MAX_MINUTES = 100  # Both sides of a C90.
_RATES = range(8_000, 384_001)
_MOST_CHANNELS = 8
_MOST_CHUNKS = 1000

_INTEGERS, _FLOATS, _EXTENSIBLE = 1, 3, 0xFFFE
# For a format and the bytes in a sample: how many of its top bytes to read, and as what, when
# the low byte is first and when the high one is.
_RAW_MODES = {
    (_INTEGERS, 1): (1, "F;8", "F;8"),
    (_INTEGERS, 2): (2, "F;16S", "F;16BS"),
    (_INTEGERS, 3): (2, "F;16S", "F;16BS"),
    (_INTEGERS, 4): (2, "F;16S", "F;16BS"),
    (_FLOATS, 4): (4, "F;32F", "F;32BF"),
    (_FLOATS, 8): (8, "F;64F", "F;64BF"),
}
# A recorder that writes to a pipe can't go back to fill in the size, and leaves 0 or one of these.
_UNKNOWN_SIZES = 0x7FFF0000


class Wav:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        file.seek(0)
        self._is_big_endian = file.read(4) == b"RIFX"
        order = ">" if self._is_big_endian else "<"
        form, self._start, size = _find_chunks(file, order)
        kind, self.channels, self.rate, _, self._frame = struct.unpack_from(order + "HHIIH", form)
        if kind == _EXTENSIBLE and len(form) >= 28:
            # Big-endian writers differ on whether this is a field of two bytes or of four.
            kind = max(struct.unpack_from(order + "HH", form, 24))
        if not 0 < self.channels <= _MOST_CHANNELS or self.rate not in _RATES:
            raise InputError(
                f"a WAV file may have 1 to {_MOST_CHANNELS} channels at {_RATES[0]:,} to "
                f"{_RATES[-1]:,} Hz, and this has {self.channels} at {self.rate:,}"
            )
        self._width, odd = divmod(self._frame, self.channels)
        if odd or (kind, self._width) not in _RAW_MODES:
            raise InputError(
                f"this WAV file's samples are compressed or unusual (format {kind}); "
                "save it as PCM, with 8 to 32 bits"
            )
        self._kept, little, big = _RAW_MODES[kind, self._width]
        self._mode = big if self._is_big_endian else little
        present = file.seek(0, os.SEEK_END) - self._start
        is_known = 0 < size < _UNKNOWN_SIZES
        self.length = (min(size, present) if is_known else present) // self._frame
        self.missing = max(0, size - present) // self._frame if is_known else 0
        if self.length > 60 * MAX_MINUTES * self.rate:
            raise InputError(f"a recording may last at most {MAX_MINUTES} minutes; cut it in two")

    def samples(self, channel: int, start: int, end: int) -> Image.Image:
        """As one row of pixels, so that Pillow's filters can work on them."""
        self._file.seek(self._start + start * self._frame)
        frames = self._file.read((end - start) * self._frame)
        if self._kept < self._frame:
            own = bytearray((end - start) * self._kept)
            first = channel * self._width + (0 if self._is_big_endian else self._width - self._kept)
            for byte in range(self._kept):
                own[byte :: self._kept] = frames[first + byte :: self._frame]
            frames = bytes(own)
        return Image.frombytes("F", (end - start, 1), frames, "raw", self._mode)


def _find_chunks(file: IO[bytes], order: str) -> tuple[bytes, int, int]:
    """The format, and where the samples start and how many bytes they claim."""
    form, at = b"", 12
    for _ in range(_MOST_CHUNKS):
        file.seek(at)
        if len(head := file.read(8)) < 8:
            break
        name, size = struct.unpack(order + "4sI", head)
        if name == b"fmt ":
            form = file.read(min(size, 40))
        elif name == b"data" and len(form) >= 16:
            return form, at + 8, size
        at += 8 + size + size % 2
    raise InputError("this WAV file is cut short or damaged before its first sample")
