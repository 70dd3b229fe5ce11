"""Reading the files that go on a tape beside a program."""

import os
from collections.abc import Sequence
from typing import get_args

from zxmines_tap import files
from zxmines_tap.diagnostics import InputError
from zxmines_tap.program.loader import Part
from zxmines_tap.reading.directives import PartKind, PartRequest
from zxmines_tap.rom import sysvars


def wanted(directives: Sequence[PartRequest], flags: Sequence[PartRequest]) -> list[PartRequest]:
    """In their order on the tape. A flag replaces the directives of its kind."""
    replaced = {flag.kind for flag in flags}
    requests = [*(own for own in directives if own.kind not in replaced), *flags]
    return sorted(requests, key=lambda request: get_args(PartKind).index(request.kind))


def read_part(request: PartRequest) -> Part:
    """A directive's path is from the folder of the file that it is in."""
    folder = os.path.dirname(request.span.source.name) if request.span else ""
    if request.kind == "code":
        name, address = split_code_argument(request.argument)
        path = os.path.join(folder, name)
        return Part(path, address, files.read_file(path, 0x10000))
    path = os.path.join(folder, request.argument)
    if request.kind == "udg":
        from zxmines_tap.screen.sprites import read_cells

        return Part(path, sysvars.DEFAULT_UDG, b"".join(read_cells(path)))
    data = files.read_file(path, sysvars.SCREEN_SIZE)
    if len(data) != sysvars.SCREEN_SIZE:
        raise InputError(f"{path} has {os.path.getsize(path):,} bytes, and a SCREEN$ has 6,912")
    return Part(path, sysvars.SCREEN, data)


def split_code_argument(argument: str) -> tuple[str, int]:
    path, _, address = argument.rpartition("@")
    digits = address.lower().removeprefix("0x") if address[:1] != "$" else address[1:]
    try:
        value = int(digits, 10 if digits == address.lower() else 16)
    except ValueError:
        value = -1
    if not path or not 0 <= value <= 0xFFFF:
        raise InputError(f"'{argument}' is not FILE@ADDRESS, with an address up to 65535")
    return path, value
