import os
import re
import struct
from pathlib import Path

import pytest
from skoolkit.tape import write_pzx

from zxmines_tap.build import tape_blocks
from zxmines_tap.tape.blocks import make_block
from zxmines_tap.tape.write import plus3, tap, tzx
from zxmines_tap.tests import tape_model as model
from zxmines_tap.tests.helpers import built, zxtap

SOURCE = "".join(f'{n} PRINT "line {n}"\n' for n in range(10, 100, 10))
HEADER, BODY = BLOCKS = tape_blocks(built(SOURCE), b"game", [])
SECOND = tape_blocks(built("20 CLS"), b"second", [])
LINE_BYTES = 15
PULSES = model.saved(BLOCKS)
FIRST_BIT = len(model.saved([HEADER])) + 402  # Of the data block, among the pulses.


def spoilt(block, at):
    return block[:at] + bytes([block[at] ^ 4]) + block[at + 1 :]


def test_a_block_that_its_header_announces_is_not_custom(write):
    result = zxtap("info", write("t.tap", tap([HEADER, spoilt(BODY, 0), b"\7own loader"])))
    assert re.findall("ok|BAD|custom", result.stdout) == ["ok", "BAD", "custom"]
    assert result.exit_code == 1 and "block 2 at offset 21 has a wrong checksum" in result.stderr


@pytest.mark.parametrize("at", [0, 1], ids=["flag", "type"])
def test_a_damaged_header_and_its_program_are_named(write, at):
    result = zxtap("list", write("t.tap", tap([spoilt(HEADER, at), BODY, *SECOND])))
    assert result.exit_code == 1 and "20 CLS" in result.stdout
    assert re.search("block 1 at offset 0 .* looks like a damaged header", result.stderr)
    assert "block 2 at offset 21 looks like a BASIC program with no header" in result.stderr


def test_a_recording_that_begins_after_the_header(write):
    result = zxtap("list", write("t.csw", model.csw(model.saved([BODY, *SECOND]), 2)))
    assert result.exit_code == 1 and "block 1 at 0:00.0 looks like a BASIC" in result.stderr


@pytest.mark.parametrize(
    "code", [bytes(6912), b"\xf3\x31\0\x60\xc9", b"\0\1\2\0\x21\x0d", b"\0\1\2\0\xf5\xc9", b""]
)
def test_headerless_code_is_no_fault(write, code):
    result = zxtap("list", write("t.tap", tap([*BLOCKS, make_block(0xFF, code)])))
    assert (result.exit_code, result.stderr) == (0, "")


def pzx(blocks):
    write_pzx("whole.pzx", blocks)
    return Path("whole.pzx").read_bytes()


@pytest.mark.parametrize("writer", [tap, tzx, pzx, plus3, model.CONTAINERS["turbo"]])
def test_a_file_that_is_cut_short_lists_to_its_last_byte(write, writer):
    data = writer(BLOCKS)
    result = zxtap("list", write("t", data[: data.index(BODY[1:-1]) + 4 * LINE_BYTES]))
    assert result.stdout.endswith('40 PRINT "line 40"\n')
    assert result.exit_code == 1 and result.stderr.count("\n") == 1 and "cut short" in result.stderr


@pytest.mark.parametrize("container", ["direct", "csw block"])
def test_so_does_a_recording_in_a_tzx(write, container):
    data = model.CONTAINERS[container](BLOCKS)
    result = zxtap("list", write("t", data[: -6000 if container == "direct" else -500]))
    assert result.exit_code == 1 and '40 PRINT "line 40"' in result.stdout
    assert "line 90" not in result.stdout and "cut short" in result.stderr


def test_part_of_a_header_is_not_listed_as_a_program(write):
    result = zxtap("list", write("t.tap", tap([HEADER, HEADER])[:-5]))
    assert result.exit_code == 1 and not result.stdout


def fault_in(write, pulses):
    result = zxtap("info", write("t.wav", model.wav(model.played(pulses, treble=5000, noise=0.05))))
    assert result.exit_code == 1 and result.stderr.count("\n") == 1
    return result.stderr


AT = FIRST_BIT + 16 * 5  # The PRINT of the first line, whose first bits are 1s.
TIME = f"0:{0.05 + sum(PULSES[:AT]) / model.CLOCK:04.1f}"


def test_a_splice_is_placed_by_its_broken_pulse(write):
    message = fault_in(write, [*PULSES[:AT], 1350, *PULSES[AT + 1 + 16 * LINE_BYTES :]])
    assert f"is 15 bytes short; its signal is broken at {TIME}, in byte 6 of 137" in message


def test_so_is_one_after_which_the_pulses_pair_up_wrongly(write):
    message = fault_in(write, [*PULSES[:AT], 1350, *PULSES[AT + 2 + 16 * LINE_BYTES :]])
    assert f"breaks off at {TIME}, after byte 5 of 137" in message


def test_a_splice_that_leaves_no_mark_is_given_no_place(write):
    message = fault_in(write, PULSES[:AT] + PULSES[AT + 16 * LINE_BYTES :])
    assert message.endswith("is 15 bytes short, and the loss may be anywhere in it\n")


@pytest.mark.parametrize("rest", [[], [model.CLOCK, *PULSES[AT + 100 :]]], ids=["end", "long gap"])
def test_a_block_whose_sound_stops_breaks_off_there(write, rest):
    result = zxtap("info", write("t.wav", model.wav(model.played(PULSES[: AT + 4] + rest))))
    assert f"breaks off at {TIME}, after byte 5 of 137" in result.stderr


@pytest.mark.parametrize("form", ["8", "16", "24", "32", "f32", "f64"])
def test_a_big_endian_wav(write, form):
    samples = model.played(model.saved(SECOND), 22050)
    little = model.wav([0] * len(samples), samples, rate=22050, form=form)
    data, width = little[little.index(b"data") + 8 :], int(form.lstrip("f")) // 8
    data = b"".join(data[at : at + width][::-1] for at in range(0, len(data), width))
    fields = struct.unpack_from("<HHIIHH", little, 20)
    body = b"WAVEfmt " + struct.pack(">IHHIIHH4sI", 16, *fields, b"data", len(data)) + data
    result = zxtap("list", write("t", b"RIFX" + struct.pack(">I", len(body)) + body))
    assert result.exit_code == 0 and "20 CLS" in result.stdout


@pytest.mark.parametrize("command", ["list", "run"])
@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"fLaC\x80\0\0\x22", "FLAC"),
        (b"\xff\xfb\x90\x64", "MP3"),
        (b"ID3\2\0", "MP3"),
        (b"OggS\0\2", "Ogg"),
        (b"FORM\2\n\0\0AIFF", "AIFF"),
        (b"\0\0\0\x20ftypM4A ", "MP4"),
    ],
)
def test_other_sound_is_named(write, command, start, name):
    result = zxtap(command, write("side a", start + bytes(99)))
    assert result.exit_code == 1 and f"{name} sound; convert it to a WAV" in result.stderr


def test_a_damaged_listing_goes_only_to_a_new_file(write):
    write("t.tap", tap(BLOCKS)[:-20])
    result = zxtap("list", "t.tap", "-o", write("good.bas", SOURCE))
    assert result.exit_code == 1 and Path("good.bas").read_text() == SOURCE
    assert "good.bas is left as it was" in result.stderr and "cut short" in result.stderr
    assert zxtap("list", "t.tap", "-o", "new.bas").exit_code == 1
    assert "line 40" in Path("new.bas").read_text()
    assert zxtap("list", write("t.tap", tap(SECOND)), "-o", "good.bas").exit_code == 0
    assert "20 CLS" in Path("good.bas").read_text()


@pytest.mark.parametrize(
    "other",
    [("--scr", "no/q.scr"), ("--gif", "."), ("--snapshot", "k.png/a.z80"), ("--scr", "kept")],
)
def test_a_run_writes_nothing_unless_it_can_write_everything(write, other):
    os.chmod(write("kept", b""), 0o444)
    result = zxtap("run", write("a.bas", "10 CLS"), "--png", write("k.png", b"old"), *other)
    assert result.exit_code == 1 and f"can't write {other[1]}" in result.stderr
    assert Path("k.png").read_bytes() == b"old" and not result.stdout
    assert sorted(os.listdir()) == ["a.bas", "k.png", "kept"]
