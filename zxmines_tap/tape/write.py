"""Blocks to the bytes of a tape file."""

import struct
from collections.abc import Callable

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape.blocks import TapeFile, files_in

_PAUSE_MS = 1000
_SAMPLE_RATE = 44_100


def tap(blocks: list[bytes]) -> bytes:
    return b"".join(len(block).to_bytes(2, "little") + block for block in blocks)


def tzx(blocks: list[bytes]) -> bytes:
    body = b"".join(struct.pack("<BHH", 0x10, _PAUSE_MS, len(block)) + block for block in blocks)
    return b"ZXTape!\x1a\x01\x14" + body


def plus3(blocks: list[bytes]) -> bytes:
    file = _only_file(blocks, "a +3DOS file")
    header = file.header
    fields = (128 + len(file.contents), header.kind, header.length, header.start, header.variables)
    head = (b"PLUS3DOS\x1a\x01\x00" + struct.pack("<IBHHH", *fields)).ljust(127, b"\0")
    return head + bytes([sum(head) & 0xFF]) + file.contents


def raw(blocks: list[bytes]) -> bytes:
    return _only_file(blocks, "a raw file").contents


def wav(blocks: list[bytes]) -> bytes:
    import io
    import wave

    from zxmines_tap.tape.blocks import Block
    from zxmines_tap.tape.signal import CLOCK, pulses

    samples = bytearray(b"\x80" * (_SAMPLE_RATE // 2))
    time, is_high = len(samples) * CLOCK // _SAMPLE_RATE, True
    for block in blocks:
        for length in pulses(Block(block)):
            time += length
            # A pause is a millisecond more of signal, to end the last pulse, then silence.
            count = time * _SAMPLE_RATE // CLOCK - len(samples)
            loud = min(count, _SAMPLE_RATE // 1000)
            samples += (b"\xf0" if is_high else b"\x10") * loud + b"\x80" * (count - loud)
            is_high = not is_high
    # Decoders that wait for an edge need one more, to see that the last pause is over.
    samples += b"\xf0" * 40 + b"\x10" * 40 + b"\x80" * 40
    # An odd count needs a byte of padding, which only some versions of `wave` write.
    samples += b"\x80" * (len(samples) % 2)
    out = io.BytesIO()
    with wave.open(out, "wb") as file:
        file.setparams((1, 1, _SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return out.getvalue()


def _only_file(blocks: list[bytes], what: str) -> TapeFile:
    if len(blocks) != 2:
        raise InputError(f"{what} holds one program and no other parts; write a .tap or .tzx")
    return files_in(blocks)[0]


WRITERS: dict[str, Callable[[list[bytes]], bytes]] = {
    ".tap": tap,
    ".tzx": tzx,
    ".wav": wav,
    ".p3": plus3,
    ".plus3": plus3,
    ".3dos": plus3,
    ".bin": raw,
    ".raw": raw,
}
