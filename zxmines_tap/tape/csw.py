"""CSW, which keeps a recording as the number of samples in each pulse. TZX has it as a block."""

import re
import struct
import zlib
from array import array

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape.signal import CLOCK, MAX_PULSES, TOO_MANY_PULSES, Train

_PLAIN, _DEFLATED = 1, 2
_LOWEST_RATE = 1000
# Some short pulses of a byte each, or a zero and a long one, or a long one that is cut short.
_PIECES = re.compile(b"([^\0]{1,65536})|\0(.{4})|\0", re.DOTALL)


def read_csw(data: bytes) -> tuple[Train, str]:
    """The pulses of a file, and its damage."""
    try:
        if data[0x17] == 1:
            rate, packing = struct.unpack_from("<HB", data, 0x19)
            return unpack(data[0x20:], rate, packing)
        rate, count, packing, _, extra = struct.unpack_from("<IIBBB", data, 0x19)
    except (IndexError, struct.error):
        raise InputError("this CSW file is cut short inside its header") from None
    train, damage = unpack(data[0x34 + extra :], rate, packing)
    if not damage and len(train.pulses) < count and packing == _PLAIN:
        damage = f"it is cut short: it should have {count:,} pulses, and has {len(train.pulses):,}"
    return train, damage


def unpack(data: bytes, rate: int, packing: int) -> tuple[Train, str]:
    if packing not in (_PLAIN, _DEFLATED) or rate < _LOWEST_RATE:
        raise InputError(f"a CSW recording can't have compression {packing} at {rate:,} Hz")
    train, is_whole = Train(), True
    if packing == _DEFLATED:
        inflater = zlib.decompressobj()
        try:
            data = inflater.decompress(data, MAX_PULSES + 1)
        except zlib.error:
            raise InputError("the compressed pulses are damaged") from None
        if len(data) > MAX_PULSES:
            raise InputError(TOO_MANY_PULSES)
        is_whole = inflater.eof
    lengths = [round(samples * CLOCK / rate) for samples in range(256)]
    for piece in _PIECES.finditer(data):
        if piece[1]:
            train.add(array("I", map(lengths.__getitem__, piece[1])))
        elif piece[2]:
            train.add([int.from_bytes(piece[2], "little") * CLOCK // rate])
        else:
            is_whole = False
            break
    return train, "" if is_whole else "its pulses are cut short"
