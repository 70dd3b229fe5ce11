import io
import sys

import pytest
from skoolkit.tape import write_pzx

from zxmines_tap.build import tape_blocks
from zxmines_tap.cli import tapes
from zxmines_tap.tape.blocks import make_block
from zxmines_tap.tape.write import tap, tzx
from zxmines_tap.tests import tape_model as model
from zxmines_tap.tests.helpers import built, zxtap

BLOCKS = tape_blocks(built("10 STOP"), b"game", [])


def test_choosing_a_program_from_each_format(write):
    blocks = BLOCKS + tape_blocks(built("20 CLS"), b"second", [])
    write_pzx("t.pzx", blocks)
    for name in (write("t.tap", tap(blocks)), write("t.tzx", tzx(blocks)), "t.pzx"):
        first = zxtap("list", name)
        assert "10 STOP" in first.stdout and '2 "second"' in first.stderr
        assert "20 CLS" in zxtap("list", name, "--program", 2).stdout
        assert zxtap("list", name, "--program", 3).exit_code == 1
        assert zxtap("list", name, "-o", name).exit_code == 1


def test_info(write):
    write("t.tap", tap(tape_blocks(built("10 STOP"), b"\x1b[2J", [])))
    rows = [row.split() for row in zxtap("info", "t.tap").stdout.split("\n")]
    assert rows[1] == ["1", "0", "Program", '"{1B}[2J"', "6", "LINE", "10", "ok", "6.1", "s"]
    assert rows[2] == ["2", "21", "data", "6", "ok", "3.0", "s"]


@pytest.mark.parametrize(
    ("data", "message", "shows_header"),
    [
        (tap(BLOCKS)[:-2], "block 2 at offset 21 is cut short", True),
        (tap(BLOCKS)[:-1] + b"!", "block 2 at offset 21 has a wrong checksum", True),
        (tzx(BLOCKS)[:-2], "block 2 at offset 34 is cut short", True),
        (tzx(BLOCKS)[:36], "block 2 at offset 34 is cut short", True),
        (tzx(BLOCKS) + b"\x99", "block 3 at offset 47 can't be read", True),
        (tzx(BLOCKS) + b"\x23\0\0", "block 3 at offset 47 is in a loop", True),
        (tzx(BLOCKS) + b"\x24\xff\xff" + b"\x20\1\0" * 9 + b"\x25", "is in a loop", True),
        (b"10 PRINT 1\n", "not a tape", False),
        (b"", "empty", False),
    ],
)
def test_damage_has_a_block_and_an_offset(write, data, message, shows_header):
    result = zxtap("info", write("t.tap", data))
    assert result.exit_code == 1 and message in result.stderr
    assert ('"game"' in result.stdout) == shows_header


HEADER, BODY = BLOCKS


@pytest.mark.parametrize("command", ["list", "info"])
@pytest.mark.parametrize(
    ("blocks", "status", "message"),
    [
        ([HEADER + b"\0", BODY], 0, ""),
        ([HEADER + b"padding", BODY], 0, ""),
        ([HEADER, BODY + b"!"], 0, "warning: block 2 at offset 21 has 7 bytes, not the 6"),
        ([HEADER, make_block(0xFF, BODY[1:-2])], 1, "block 2 at offset 21 has 5 bytes, not the 6"),
        ([HEADER, make_block(0xFF, BODY[1:-1] + b"!")], 1, "has 7 bytes, not the 6"),
        ([HEADER, BODY[:-1] + b"!"], 1, "block 2 at offset 21 has a wrong checksum"),
        ([HEADER[:-1] + b"!", BODY], 1, "block 1 at offset 0 has a wrong checksum"),
        ([HEADER, HEADER, BODY], 1, "block 1 at offset 0 is a header with no data"),
        ([HEADER, BODY, HEADER], 1, "block 3 at offset 31 is a header with no data"),
        ([HEADER, BODY, b"\x07custom"], 0, ""),
    ],
)
def test_blocks_are_judged_as_the_rom_loads_them(write, command, blocks, status, message):
    result = zxtap(command, write("t.tap", tap(blocks)))
    assert result.exit_code == status and "game" in result.stdout
    assert message in result.stderr and result.stderr.count("\n") == bool(message)


def test_a_program_in_a_turbo_block_must_have_its_checksum(write):
    data = model.TZX + model.turbo(HEADER) + model.turbo(BODY[:-1] + b"!", zero=400, one=800)
    result = zxtap("list", write("t.tzx", data))
    assert result.exit_code == 1 and "has a wrong checksum" in result.stderr
    data = model.TZX + model.turbo(HEADER) + model.turbo(BODY[:-1] + b"!!", zero=400, one=800)
    result = zxtap("list", write("t.tzx", data))
    assert result.exit_code == 1 and "checksum is wrong" in result.stderr


@pytest.mark.parametrize("container", ["wav", "csw 2", "direct", "split data"])
def test_a_recording_is_known_by_its_contents(write, container):
    data, expected = model.CONTAINERS[container](BLOCKS), zxtap("list", write("t.tap", tap(BLOCKS)))
    for result in (zxtap("list", write("side a", data)), zxtap("list", "-", input=data)):
        assert (result.exit_code, result.output) == (0, expected.output)


def test_info_gives_the_times_in_a_recording(write):
    pulses = model.saved(BLOCKS, 3223, 3_500_000)
    write("t.wav", model.wav([0] * 300 + model.played(pulses, 11025), rate=11025, form="8"))
    rows = [row.split()[:3] for row in zxtap("info", "t.wav").stdout.splitlines()]
    assert rows[:3] == [["#", "At", "Kind"], ["1", "0:00.1", "Program"], ["2", "0:03.2", "data"]]
    rows = zxtap("info", write("t.tzx", model.CONTAINERS["direct"](BLOCKS))).stdout.splitlines()
    assert [row.split()[0] for row in rows] == ["#", "1", "0:00.0", "0:03.1", "TZX,"]
    assert rows[-1] == "TZX, 1 block, 0:06 to load"


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(write, monkeypatch, is_terminal):
    monkeypatch.setattr(tapes, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", stream := io.StringIO())
    stream.isatty = lambda: is_terminal
    tapes.read(write("t.wav", model.CONTAINERS["wav"](BLOCKS)))
    line = "decoding the recording: 100%"
    assert stream.getvalue() == (f"\r{line}\r{' ' * len(line)}\r" if is_terminal else "")
