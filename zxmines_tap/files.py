"""Files on disk: reading them within limits, and writing them safely."""

import os

from zxmines_tap import writing
from zxmines_tap.diagnostics import InputError, printable
from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.reading.encoding import MAX_SOURCE_BYTES, decode

_STRAY_NULS = 20
_TAPE_STARTS = (b"\x13\0\0", b"ZXTape!", b"PZXT", b"PLUS3DOS")
_RECORDING_STARTS = (b"RIFF", b"RIFX", b"RF64", b"Compressed Square Wave")

SNAPSHOTS = (".z80", ".szx", ".sna")
TAPES = (".tap", ".tzx", ".pzx", ".p3", ".plus3", ".3dos")


def extension(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def read_file(path: str, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough for the caller to refuse the file."""
    try:
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as fault:
        raise _refusal("read", path, fault) from None


def source_from(name: str, data: bytes) -> tuple[SourceFile, str]:
    """A listing and its encoding."""
    shown = printable(name)
    if data.startswith(_TAPE_STARTS + _RECORDING_STARTS):
        raise InputError(f"{shown} is a tape, not a listing; 'zxtap list' turns it into one")
    try:
        text, encoding = decode(data)
    except InputError as fault:
        raise InputError(f"{shown}: {fault}") from None
    if text.rstrip("\0").count("\0") > _STRAY_NULS:
        raise InputError(f"{shown} is not a text file")
    return SourceFile(name, text), encoding


def read_source(path: str) -> SourceFile:
    return source_from(path, read_file(path, MAX_SOURCE_BYTES))[0]


def write_file(path: str, data: bytes) -> None:
    """Replace the file's contents whole, or not at all."""
    try:
        writing.write(path, data)
    except (OSError, ValueError) as fault:
        raise _refusal("write", path, fault) from None


def check_writable(path: str) -> None:
    """Refuse now what `write_file` would refuse later, and change nothing."""
    try:
        writing.check(path)
    except (OSError, ValueError) as fault:
        raise _refusal("write", path, fault) from None


def write_file_and_folders(path: str, data: bytes) -> None:
    try:
        os.makedirs(os.path.dirname(path) or os.curdir, exist_ok=True)
    except FileExistsError:
        pass  # A file is in the folder's place, and writing will say so more clearly.
    except (OSError, ValueError) as fault:
        raise _refusal("write", path, fault) from None
    write_file(path, data)


def _refusal(verb: str, path: str, fault: OSError | ValueError) -> InputError:
    # A ValueError is Python's answer to a name with a NUL in it.
    reason = (fault.strerror or fault) if isinstance(fault, OSError) else "no file can be so named"
    return InputError(f"can't {verb} {printable(path)}: {reason}")
