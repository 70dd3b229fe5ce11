"""The lines of the program that is in memory. Compiled code is no part of them."""

import re

from zxmines_tap.machine.core import Core
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.compiled import basic_lines
from zxmines_tap.rom.keywords import CODES
from zxmines_tap.rom.places import StoredPlace
from zxmines_tap.rom.skipping import skip_line

_STREAM_READ = re.compile(re.escape(bytes([CODES["INKEY$"]])) + b" *#")
_STRINGS_AND_NUMBERS = re.compile(b'"[^"]*"|\x0e.{5}', re.DOTALL)


def stored(core: Core) -> bytes:
    start = core.word(sysvars.PROG)
    return basic_lines(bytes(core.ram[start : core.word(sysvars.VARS)]), start)


def line_addresses(core: Core) -> dict[int, int]:
    at, end = core.word(sysvars.PROG), core.word(sysvars.VARS)
    found: dict[int, int] = {}
    while at + 4 < end and core.ram[at] < 0x40:
        found.setdefault(core.ram[at] << 8 | core.ram[at + 1], at)
        at += 4 + core.word(at + 2)
    return found


def statement_bytes(core: Core, place: StoredPlace | None) -> bytes:
    """From its keyword to the end of its line. Empty if the program has no such statement."""
    if not place or not (at := line_addresses(core).get(place.line)):
        return b""
    body = core.read(at + 4, core.word(at + 2))
    starts = [0, *skip_line(body)[0]]
    if not 0 < place.statement <= len(starts):
        return b""
    return body[starts[place.statement - 1] :].lstrip(b" ")


def may_poll(core: Core) -> bool:
    """False if no byte of the program could be an INKEY$ or an IN."""
    program = stored(core)
    return CODES["INKEY$"] in program or CODES["IN"] in program


def may_read_a_stream(core: Core) -> bool:
    """Whether the program seems to have an INKEY$#n."""
    return bool(_STREAM_READ.search(stored(core)))


def stream_reads_in(rest_of_line: bytes) -> int:
    """How many INKEY$#n there are in the first statement."""
    if not _STREAM_READ.search(rest_of_line):
        return 0
    statement = rest_of_line[: next(iter(skip_line(rest_of_line)[0]), None)]
    return len(_STREAM_READ.findall(_STRINGS_AND_NUMBERS.sub(b"", statement)))
