"""Tape files and recordings to blocks. A damaged file gives what comes before the damage."""

import io
import re
import struct
from collections.abc import Callable
from typing import IO, NamedTuple

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape.blocks import (
    DATA_FLAG,
    HEADER_BYTES,
    Block,
    Header,
    checksum,
    is_worth_keeping,
    make_block,
)
from zxmines_tap.tape.faults import GAP, Fault, as_time, faults_in

MAX_TAPE_BYTES = 16_000_000  # Of any file but a WAV, whose limit is on its time.
MAX_BLOCKS = 20_000
RECORDINGS = (".wav", ".csw")

_MAX_PIPED_BYTES = 1 << 32  # As much as a WAV's header can count.
_CSW = b"Compressed Square Wave\x1a"
# How each kind of file begins.
_OTHER_AUDIO = {
    "FLAC": rb"fLaC[\0\x80]",
    "Ogg": rb"OggS\0",
    # With no tag, it begins with a frame. As a TAP, that would be a block of over 58,000 bytes.
    "MP3": rb"ID3[\2-\4]\0|\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef]",
    "AAC": rb"\xff[\xf1\xf9][\x01-\xfe]",
    "AIFF": rb"FORM....AIF[FC]",
    "MP4": rb"\0\0\0.ftyp",
    "AU": rb"\.snd\0",
    "CAF": rb"caff\0\x01",
    "Wave64": rb"riff\x2e\x91\xcf\x11",
    "WavPack": rb"wvpk...\0",
    "WMA": rb"\x30\x26\xb2\x75\x8e\x66",
    "WebM": rb"\x1a\x45\xdf\xa3",
    "VOC": rb"Creative Voice File\x1a",
}

_Progress = Callable[[float], None] | None


class Tape(NamedTuple):
    format: str
    blocks: list[Block]  # In the file's order.
    playing: list[Block]  # In the order that they play, with loops and jumps followed.
    damage: str = ""  # To the file itself.

    def faults(self) -> list[Fault]:
        """Those of its blocks, and then the file's."""
        return faults_in(self.blocks) + ([Fault(self.damage)] if self.damage else [])


def is_tape(data: bytes) -> bool:
    """Whether a file that begins so is surely a tape or a recording, whatever it is called."""
    signatures = (b"ZXTape!\x1a", b"PZXT", b"PLUS3DOS\x1a", _CSW)
    if data.startswith(signatures) or _is_wav(data) or _other_audio(data):
        return True
    header = data[2 : 2 + HEADER_BYTES]
    is_header = data[1:3] == b"\0\0" and data[0] >= len(header) == HEADER_BYTES
    return is_header and checksum(header) == 0


def _is_wav(data: bytes) -> bool:
    return data[:4] in (b"RIFF", b"RIFX", b"RF64") and data[8:12] == b"WAVE"


def _other_audio(data: bytes) -> str | None:
    return next((name for name, start in _OTHER_AUDIO.items() if re.match(start, data, re.S)), None)


def read_stream(file: IO[bytes], progress: _Progress = None) -> Tape:
    """As `read_tape`, but a WAV is never all in memory."""
    start = file.read(12)
    if not _is_wav(start):
        return read_tape(start + file.read(MAX_TAPE_BYTES + 1 - len(start)))
    if file.seekable():
        return _read_wav(file, progress)
    import tempfile

    with tempfile.TemporaryFile() as copy:
        spool(file, copy, start)
        return _read_wav(copy, progress)


def spool(pipe: IO[bytes], file: IO[bytes], start: bytes = b"") -> None:
    """Copy a pipe, of which `start` has been read, to a little past the limit for its kind."""
    start += pipe.read(12)
    limit = _MAX_PIPED_BYTES if _is_wav(start) else MAX_TAPE_BYTES
    file.write(start)
    while file.tell() <= limit and (data := pipe.read(1 << 20)):
        file.write(data)
    if file.tell() > _MAX_PIPED_BYTES:
        raise InputError(f"a recording from a pipe may have at most {_MAX_PIPED_BYTES:,} bytes")


def read_tape(data: bytes, progress: _Progress = None) -> Tape:
    if _is_wav(data):
        return _read_wav(io.BytesIO(data), progress)
    if name := _other_audio(data):
        raise InputError(f"this is {name} sound; convert it to a WAV file first")
    if len(data) > MAX_TAPE_BYTES:
        raise InputError(f"a tape may have at most {MAX_TAPE_BYTES:,} bytes")
    if data.startswith((b"ZXTape!", b"PZXT")):
        return _read_tzx_or_pzx(data)
    if data.startswith(_CSW):
        return _read_csw(data)
    return _read_plus3(data) if data.startswith(b"PLUS3DOS\x1a") else _read_tap(data)


def _read_tzx_or_pzx(data: bytes) -> Tape:
    from zxmines_tap.tape.tzx import read_pzx, read_tzx

    name, read = ("TZX", read_tzx) if data[0] == ord("Z") else ("PZX", read_pzx)
    blocks, playing, damage = read(data, MAX_BLOCKS)
    if any(block.kind != "standard" and block.timings for block in playing):
        from zxmines_tap.tape.recordings import decode_pieces

        blocks, playing = decode_pieces(blocks, playing)
    return Tape(name, blocks, playing, damage)


def _read_wav(file: IO[bytes], progress: _Progress) -> Tape:
    from zxmines_tap.tape.recordings import from_wav
    from zxmines_tap.tape.wav import Wav

    wav = Wav(file)
    ends, should_end = (as_time(n / wav.rate) for n in (wav.length, wav.length + wav.missing))
    damage = f"the file is cut short: it ends at {ends}, not {should_end}"
    return _recording("WAV", from_wav(wav, progress), damage if ends != should_end else "")


def _read_csw(data: bytes) -> Tape:
    from zxmines_tap.tape.csw import read_csw
    from zxmines_tap.tape.recordings import from_pulses

    train, damage = read_csw(data)
    return _recording("CSW", from_pulses(train.pulses), damage)


def _recording(name: str, playing: list[Block], damage: str) -> Tape:
    heard = (block for block in playing if block.kind != GAP)
    blocks = [block._replace(number=number) for number, block in enumerate(heard, 1)]
    if not blocks:
        raise InputError(damage or "no Spectrum tape can be heard in this recording")
    return Tape(name, blocks, playing, damage)


def _read_tap(data: bytes) -> Tape:
    blocks: list[Block] = []
    offset, damage = 0, ""
    while offset < len(data) and not damage:
        length = int.from_bytes(data[offset : offset + 2], "little")
        body = data[offset + 2 : offset + 2 + length]
        where = f"block {len(blocks) + 1} at offset {offset}"
        if offset + 2 > len(data):
            damage = f"{where} is cut short: the file ends inside its length"
        elif len(body) < length:
            damage = f"{where} is cut short: it should have {length} bytes, and has {len(body)}"
            part = Block(body, offset, number=len(blocks) + 1, is_cut_short=True)
            blocks += [part] * is_worth_keeping(part)
        elif len(blocks) == MAX_BLOCKS:
            damage = f"{where} is past the limit of {MAX_BLOCKS:,} blocks"
        else:
            blocks.append(Block(body, offset, number=len(blocks) + 1))
        offset += 2 + length
    # TAP has no signature, so anything at all parses as the start of one.
    whole = [block.data for block in blocks[:4] if not block.is_cut_short]
    sound = any(len(block) > 1 and checksum(block) == 0 for block in whole)
    is_header = data[:3] == b"\x13\0\0" or is_tape(data)
    if not data:
        raise InputError("this file is empty, and no tape")
    if not sound and (damage or not any(b.data for b in blocks)) and not is_header:
        raise InputError(
            "this is not a tape: block 1 at offset 0 is not TAP, TZX, PZX, +3DOS, WAV or CSW"
        )
    return Tape("TAP", blocks, blocks, damage)


def _read_plus3(data: bytes) -> Tape:
    if len(data) < 128:
        raise InputError("block 1 at offset 0 is cut short: a +3DOS header has 128 bytes")
    kind, length, start, variables = struct.unpack("<BHHH", data[15:22])
    blocks = [Block(Header(kind, b"", length, start, variables).block(), number=1)]
    contents = data[128 : 128 + length]
    if len(contents) < length:
        damage = f"block 2 at offset 128 is cut short: it should have {length} bytes"
        blocks.append(Block(bytes([DATA_FLAG]) + contents, 128, number=2, is_cut_short=True))
        return Tape("+3DOS", blocks, blocks, f"{damage}, and has {len(contents)}")
    blocks.append(Block(make_block(DATA_FLAG, contents), 128, number=2))
    return Tape("+3DOS", blocks, blocks)
