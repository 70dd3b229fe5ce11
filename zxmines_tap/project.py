"""Files on disk: reading a source with its parts, and writing results safely."""

import os
from typing import TYPE_CHECKING

from zxmines_tap.diagnostics import InputError, SourceFile
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.encoding import MAX_SOURCE_BYTES, decode

if TYPE_CHECKING:
    from zxmines_tap.build import Build
    from zxmines_tap.program.loader import Part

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


def requested_parts(build: "Build", flags: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each part's kind and argument. A flag replaces the source's directives of its kind."""
    folder = os.path.dirname(build.source.name)
    kinds = ("screen", "code", "udg")
    replaced = {kind for kind, _ in flags}
    own = [
        (directive.name, os.path.join(folder, directive.argument))
        for directive in build.listing.directives
        if directive.name in kinds and directive.name not in replaced
    ]
    return sorted(own + flags, key=lambda request: kinds.index(request[0]))


def read_part(kind: str, argument: str) -> "Part":
    from zxmines_tap.program.loader import Part

    if kind == "udg":
        from zxmines_tap.screen.sprites import read_cells

        return Part(argument, sysvars.DEFAULT_UDG, b"".join(read_cells(argument)))
    if kind == "screen":
        data = read_file(argument, sysvars.SCREEN_SIZE)
        if len(data) != sysvars.SCREEN_SIZE:
            size = os.path.getsize(argument)
            raise InputError(f"{argument} has {size:,} bytes, and a SCREEN$ has 6,912")
        return Part(argument, sysvars.SCREEN, data)
    path, address = split_code_argument(argument)
    return Part(path, address, read_file(path, 0x10000))


def split_code_argument(argument: str) -> tuple[str, int]:
    path, _, address = argument.rpartition("@")
    try:
        value = int(address, 16 if address.lower().startswith("0x") else 10)
    except ValueError:
        value = -1
    if not path or not 0 <= value <= 0xFFFF:
        raise InputError(f"'{argument}' is not FILE@ADDRESS, with an address up to 65535")
    return path, value
