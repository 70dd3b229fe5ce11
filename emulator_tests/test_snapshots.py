import struct
import tracemalloc
import zlib

import pytest
import skoolkit

from zxmines_tap.tests.helpers import zxtap

MACHINE_BYTE = {"szx": 6, "z80": 34}


@pytest.fixture
def snapshot(loaded, tmp_path):
    """Of a 128K that waits for a key, with the number of another machine if one is given."""

    def write(kind, machine=None):
        zx = loaded('10 PAUSE 0: PRINT "on"', "128k")
        zx.run_until_idle()
        zx.save_snapshot(path := tmp_path / f"a.{kind}")
        data = bytearray(path.read_bytes())
        data[MACHINE_BYTE[kind]] = machine or data[MACHINE_BYTE[kind]]
        path.write_bytes(data)
        return path

    return write


@pytest.mark.parametrize(
    ("kind", "machine", "name"),
    [
        ("szx", 4, "+2A"),
        ("szx", 5, "+3"),
        ("szx", 7, "Pentagon"),
        ("z80", 7, "+3"),
        ("z80", 9, "Pentagon"),
        ("z80", 13, "+2A"),
    ],
)
def test_another_machine_is_named_and_still_listed(snapshot, kind, machine, name):
    result = zxtap("run", path := snapshot(kind, machine))
    assert result.exit_code == 1 and f"snapshot of a {name}," in result.stderr
    assert "10 PAUSE 0" in zxtap("list", path).stdout


def test_a_snapshot_that_has_lost_any_of_its_banks_is_refused(snapshot):
    data = (path := snapshot("szx")).read_bytes()
    for end in (data.rindex(b"RAMP"), len(data) - 1):
        path.write_bytes(data[:end])
        assert "not a whole" in zxtap("run", path).stderr
    data = (path := snapshot("z80")).read_bytes()
    at = 86
    for _ in range(7):
        at += 3 + int.from_bytes(data[at : at + 2], "little")
    path.write_bytes(data[:at])
    assert "not a whole" in zxtap("run", path).stderr


@pytest.mark.parametrize("kind", ["szx", "z80"])
def test_a_bank_that_swells_is_refused_before_it_does(snapshot, kind):
    path = snapshot(kind)
    if kind == "szx":
        bank = b"\1\0\5" + zlib.compress(bytes(20_000_000))
        path.write_bytes(path.read_bytes() + b"RAMP" + struct.pack("<I", len(bank)) + bank)
    else:
        path.write_bytes(b"\x20" * 30 + b"\xed\xed\xff\0" * 30_000)
    tracemalloc.start()
    result = zxtap("list", path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "not a whole" in result.stderr and peak < 15_000_000


def test_list_needs_no_simulator(snapshot, monkeypatch):
    path = snapshot("z80")
    monkeypatch.setattr(skoolkit, "CCMIOSimulator", None)
    assert "10 PAUSE 0" in zxtap("list", path).stdout


@pytest.mark.parametrize(("kind", "machine"), [("szx", 3), ("z80", 12)])
def test_a_grey_plus2_has_its_own_roms_and_keeps_them(zx, snapshot, kind, machine):
    path = snapshot(kind, machine)
    for _ in range(2):
        zx.load(path)
        assert zx.memory[:16384] == skoolkit.read_bin_file(skoolkit.ROM_PLUS2[1])
        zx.save_snapshot(path)


def test_the_sound_chips_registers_have_only_their_own_bits(loaded):
    # Straight after an interrupt, because the next one selects the keypad's register.
    zx = loaded(
        "10 DIM r(14): FOR i=1 TO 14: LET n=i-1: PAUSE 1: OUT 65533,n: OUT 49149,255\n"
        "20 PAUSE 1: OUT 65533,n: LET v=IN 65533: LET r(i)=v: NEXT i",
        "128k",
    )
    zx.run_until_idle()
    widths = (8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4)
    assert list(zx.vars["r()"]) == [2**bits - 1 for bits in widths]
