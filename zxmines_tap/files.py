"""Files on disk: reading them within limits, and writing them safely."""

import os

from zxmines_tap.diagnostics import InputError
from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.reading.encoding import MAX_SOURCE_BYTES, decode

_STRAY_NULS = 20

SNAPSHOTS = (".z80", ".szx", ".sna")
TAPES = (".tap", ".tzx", ".pzx", ".p3", ".plus3", ".3dos")


def extension(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def read_file(path: str, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough for the caller to refuse the file."""
    try:
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except OSError as fault:
        raise InputError(f"can't read {path}: {fault.strerror}") from None


def source_from(name: str, data: bytes) -> tuple[SourceFile, str]:
    """A listing and its encoding."""
    if data.startswith((b"\x13\0\0", b"ZXTape!", b"PZXT", b"PLUS3DOS")):
        raise InputError(f"{name} is a tape, not a listing; 'zxtap list' turns it into one")
    try:
        text, encoding = decode(data)
    except InputError as fault:
        raise InputError(f"{name}: {fault}") from None
    if text.rstrip("\0").count("\0") > _STRAY_NULS:
        raise InputError(f"{name} is not a text file")
    return SourceFile(name, text), encoding


def read_source(path: str) -> SourceFile:
    return source_from(path, read_file(path, MAX_SOURCE_BYTES))[0]


def write_file(path: str, data: bytes) -> None:
    """Replace the file whole, or not at all."""
    target = os.path.realpath(path)
    temporary = f"{target}.{os.getpid()}.tmp"
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                device.write(data)
            return
        with open(temporary, "wb") as file:
            file.write(data)
        if os.path.exists(target):
            os.chmod(temporary, os.stat(target).st_mode)
        os.replace(temporary, target)
    except OSError as fault:
        raise InputError(f"can't write {path}: {fault.strerror}") from None
    finally:
        if os.path.exists(temporary):
            os.remove(temporary)
