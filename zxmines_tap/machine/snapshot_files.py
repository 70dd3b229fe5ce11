"""What is in a snapshot file, and which machine it is of. This needs no simulator."""

import struct
import zlib
from typing import Any, NamedTuple

from skoolkit import SkoolKitError
from skoolkit.snapshot import Snapshot

from zxmines_tap.diagnostics import InputError
from zxmines_tap.machine.core import BANK, BANK_ORDER

MAX_SNAPSHOT_BYTES = 1_000_000

SPECTRUM_48K, SPECTRUM_128K, GREY_PLUS2 = "48K Spectrum", "128K Spectrum", "grey +2"
_16K, _PLUS2A, _PLUS3, _PENTAGON, _SCORPION = "16K Spectrum", "+2A", "+3", "Pentagon", "Scorpion"
_TIMEX, _NTSC, _SAMRAM = "Timex", "48K Spectrum for NTSC", "Spectrum with a SamRam"
_UNKNOWN = "machine that zxtap doesn't know"
_WITH_EIGHT_BANKS = (SPECTRUM_128K, GREY_PLUS2, _PLUS2A, _PLUS3, _PENTAGON, _SCORPION)

_SZX_MACHINES = {0: _16K, 1: SPECTRUM_48K, 2: SPECTRUM_128K, 3: GREY_PLUS2, 4: _PLUS2A, 5: _PLUS3}
_SZX_MACHINES |= {6: "+3e", 7: _PENTAGON, 8: _TIMEX, 9: _TIMEX, 10: _SCORPION, 11: "Spectrum SE"}
_SZX_MACHINES |= {12: _TIMEX, 13: _PENTAGON, 14: _PENTAGON, 15: _NTSC, 16: "128Ke"}
# As version 3 numbers them. Those with an Interface 1 or a disk interface run as if without.
_Z80_MACHINES = dict.fromkeys((0, 1, 3), SPECTRUM_48K) | dict.fromkeys((4, 5, 6), SPECTRUM_128K)
_Z80_MACHINES |= {2: _SAMRAM, 7: _PLUS3, 8: _PLUS3, 9: _PENTAGON, 10: _SCORPION, 11: "Didaktik"}
_Z80_MACHINES |= {12: GREY_PLUS2, 13: _PLUS2A, 14: _TIMEX, 15: _TIMEX, 128: _TIMEX}
_Z80_MODIFIED = {SPECTRUM_48K: _16K, SPECTRUM_128K: GREY_PLUS2, _PLUS3: _PLUS2A}
_Z80_VERSION_2 = 23  # The length of its second header.
_LONGEST_Z80_VERSION_1 = 100_000  # Its packing can at worst double the 48K.
_SNA_48K_BYTES, _SNA_TR_DOS = 49179, 49182  # The second is the offset of a 128K's flag.

_DAMAGE = (SkoolKitError, LookupError, ValueError, TypeError, AttributeError, zlib.error)


class Parsed(NamedTuple):
    machine: str
    snapshot: Any  # skoolkit's.
    ram: bytes  # From address 16384, the banks in BANK_ORDER.


def parse(data: bytes, extension: str) -> Parsed:
    if len(data) > MAX_SNAPSHOT_BYTES:
        raise InputError(f"a snapshot may have at most {MAX_SNAPSHOT_BYTES:,} bytes")
    machine = ""
    try:
        if extension == ".szx":
            machine, data = _SZX_MACHINES.get(data[6], _UNKNOWN), _checked_szx(data)
        else:
            machine = _z80_machine(data) if extension == ".z80" else _sna_machine(data)
        snapshot = Snapshot.get(data, extension.lstrip("."))
        return Parsed(
            SPECTRUM_48K if machine == _16K else machine, snapshot, _ram(snapshot, machine)
        )
    except (*_DAMAGE, struct.error):
        raise InputError(f"this is not a whole {extension} snapshot of a Spectrum") from None


def memory_in(data: bytes, extension: str) -> bytes:
    """The 64K that BASIC sees, with zeros for the ROM."""
    return bytes(BANK) + parse(data, extension).ram[: 3 * BANK]


def _ram(snapshot: Any, machine: str) -> bytes:
    memory = snapshot.memory
    if machine in _WITH_EIGHT_BANKS:
        banks = [memory.banks[number] for number in BANK_ORDER]
    elif snapshot.type == "SZX":
        banks = [memory.banks[number] for number in BANK_ORDER[:3]]
    else:
        banks = memory.memory[1:]
    if machine == _16K:
        banks[1:] = [bank or bytes(BANK) for bank in banks[1:]]
    if not all(banks):
        raise ValueError("a bank is missing")
    return b"".join(map(bytes, banks))


def _z80_machine(data: bytes) -> str:
    if data[6] or data[7]:  # Version 1 has PC here, and knows no other machine.
        if len(data) > _LONGEST_Z80_VERSION_1:
            raise ValueError("skoolkit would expand it to many megabytes")
        return SPECTRUM_48K
    number = data[34]
    if data[30] == _Z80_VERSION_2 and number in (3, 4):
        number += 1
    machine = _Z80_MACHINES.get(number, _UNKNOWN)
    return _Z80_MODIFIED.get(machine, machine) if data[37] & 0x80 else machine


def _sna_machine(data: bytes) -> str:
    """The format names no machine, but only a Pentagon or its like has TR-DOS paged in."""
    if len(data) == _SNA_48K_BYTES:
        return SPECTRUM_48K
    return _PENTAGON if data[_SNA_TR_DOS] == 1 else SPECTRUM_128K


def _checked_szx(data: bytes) -> bytes:
    """With the first eight banks only, each seen to inflate to a bank's size and no further.

    skoolkit inflates without a limit, takes bank 8 for bank 0, and ignores a chunk that is cut.
    """
    kept, at = {b"": data[:8]}, 8
    while at < len(data):
        name, size = struct.unpack_from("<4sI", data, at)
        chunk, at = data[at : at + 8 + size], at + 8 + size
        if at > len(data):
            raise ValueError("a chunk is cut short")
        if name == b"RAMP":
            if chunk[8] & 1 and len(zlib.decompressobj().decompress(chunk[11:], BANK + 1)) > BANK:
                raise ValueError("a bank is too long")
            if chunk[10] < 8:
                kept[name + chunk[10:11]] = chunk
        else:
            kept[name] = chunk
    if b"Z80R" not in kept:
        raise ValueError("there are no registers")
    return b"".join(kept.values())
