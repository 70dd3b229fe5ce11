"""Tapes that are sound, loaded by the ROM and by loaders of their own."""

import random

import pytest
from test_tapes import TURBO, blocks_of

from zxmines_tap import BasicError
from zxmines_tap.harness import loading
from zxmines_tap.tape import decode
from zxmines_tap.tape.blocks import make_block
from zxmines_tap.tape.read import read_tape
from zxmines_tap.tape.write import tzx
from zxmines_tap.tests import tape_model as model
from zxmines_tap.tests.helpers import zxtap

HEADER, BODY = BLOCKS = blocks_of('#autostart none\n10 PRINT "rescued"')


@pytest.fixture
def tape(tmp_path):
    def write(data):
        (tmp_path / "tape").write_bytes(data)
        return tmp_path / "tape"

    return write


@pytest.mark.parametrize("container", model.CONTAINERS)
def test_every_container_loads_at_once_and_starts(zx, tape, container):
    zx.load(path := tape(model.CONTAINERS[container](BLOCKS)))
    zx.expect("rescued")
    assert not any(block.must_be_heard for block in loading.read_blocks(str(path)))


def test_a_recording_is_inserted_piped_and_longer_than_any_tape(loaded, tape, monkeypatch):
    data = model.CONTAINERS["wav"](blocks_of('10 PRINT "side b"'))
    monkeypatch.setattr(loading, "MAX_TAPE_BYTES", 1000)
    zx = loaded('10 PAUSE 0: LOAD ""')
    zx.insert_tape(tape(data))
    zx.press("x")
    zx.expect("side b")
    assert "side b" in zxtap("run", "-", input=data).stdout


def test_a_header_with_more_bytes_loads_and_starts(zx, tape):
    zx.load(tape(tzx([HEADER + b"more", BODY + b"more"])))
    zx.expect("rescued")


def test_a_header_with_a_wrong_checksum_is_not_mended(zx, tape):
    with pytest.raises(BasicError, match="the tape ran out"):
        zx.load(tape(tzx([HEADER[:-1] + b"!", BODY])))


def test_run_says_where_a_recording_is_damaged(tape):
    pulses = model.saved(BLOCKS)
    pulses[-100] = 50_000
    result = zxtap("run", tape(model.wav(model.played(pulses))))
    assert result.exit_code == 1 and "R Tape loading error" in result.stderr
    assert "block 2 at 0:00.6 breaks off at 0:00.9, after byte 10 of 17" in result.stderr
    assert result.stderr.count("breaks off") == 1


def test_a_failed_load_says_where_the_tape_is_damaged(zx, tape):
    pulses = model.saved(BLOCKS)
    pulses[-100] = 50_000
    with pytest.raises(BasicError, match=r"R Tape loading error.*block 2 .* breaks off at 0:00.9"):
        zx.load(tape(model.wav(model.played(pulses))))
    with pytest.raises(BasicError, match=r"ran out.*block 1 at offset 10 is a header with no data"):
        zx.load(tape(tzx([HEADER])))


@pytest.mark.parametrize("is_changed", [False, True])
def test_a_later_load_is_told_only_of_the_tape_in_the_deck(zx, tape, is_changed):
    damaged = [HEADER, BODY[:-1] + b"!"]
    zx.load(tape(tzx([*blocks_of('10 LOAD ""'), *damaged])))
    if is_changed:
        zx.insert_tape(tape(tzx(damaged)))
    with pytest.raises(BasicError, match="R Tape loading error") as failure:
        zx.run(5)
    assert ("block 4" in str(failure.value)) != is_changed


@pytest.mark.parametrize(
    "timings",
    [
        {"zero": 500, "one": 1000},
        {"zero": 1400, "one": 2800},
        {"pilot": 1200},
        {"sync": (1300, 700)},
        {"count": 1500},
    ],
    ids=str,
)
def test_a_turbo_block_that_the_rom_cannot_read_does_not_load(zx, tape, timings):
    with pytest.raises(BasicError, match="R Tape loading error|the tape ran out"):
        zx.load(tape(tzx([HEADER]) + model.turbo(BODY, **timings)))


def test_data_with_no_pilot_does_not_load(zx, tape):
    with pytest.raises(BasicError, match="the tape ran out"):
        zx.load(tape(tzx([HEADER]) + model.pure_data(BODY, 100)))


def test_the_rom_is_the_judge_of_an_unusual_block(zx, tape):
    short, slow = model.turbo(HEADER, count=2300), model.turbo(BODY, pilot=2800, count=1900)
    assert sum(block.must_be_heard for block in read_tape(model.TZX + short + slow).playing) == 2
    for data in (tzx([HEADER]) + slow, model.TZX + short + model.turbo(BODY)):
        zx.load(tape(data))
        zx.expect("rescued")


@pytest.mark.parametrize(
    "timings",
    [
        {"pilot": 1910, "count": 2602, "sync": (900, 530), "zero": 980, "one": 1340},
        {"pilot": 2480, "count": 2602, "sync": (530, 900), "zero": 1130, "one": 2050},
    ],
)
def test_the_rom_reads_the_strangest_blocks_that_we_hand_it(zx, tape, timings, monkeypatch):
    path = tape(tzx([HEADER]) + model.turbo(BODY, **timings))
    assert not any(block.must_be_heard for block in loading.read_blocks(str(path)))
    monkeypatch.setattr(decode, "_ROM_LONGEST_SYNC", 0)
    assert any(block.must_be_heard for block in loading.read_blocks(str(path)))
    zx.load(path)
    zx.expect("rescued")


@pytest.mark.parametrize("container", ["wav", "csw"])
def test_a_custom_loader_hears_what_does_not_decode(zx, tape, container):
    contents = random.Random(1).randbytes(200)
    fast = model.bit_pulses(make_block(0xFF, contents), 500, 1000)
    pulses = model.saved(blocks_of(TURBO + '    70 LOAD ""')) + [2168] * 2400 + [667, 735, *fast]
    pulses += [945, 700_000, *model.saved(blocks_of('10 PRINT "and on"'))]
    if container == "wav":
        data = model.wav(model.played(pulses, treble=8000, bass=100, noise=0.05))
    else:
        data = model.csw(pulses, 2)
    zx.load(tape(data))
    zx.expect("and on")
    assert zx.memory[50000:50200] == contents
