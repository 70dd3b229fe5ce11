import io
import random
import re
import struct
import tracemalloc

import pytest

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape import signal
from zxmines_tap.tape.blocks import CODE, Header, make_block
from zxmines_tap.tape.read import read_stream, read_tape
from zxmines_tap.tests.tape_model import CLOCK, CONTAINERS, bit_pulses, played, saved, wav

# A run of 1s is the nearest thing to a pilot, and a run of 0s is what lost treble hurts most.
CONTENTS = b"\xff" * 20 + bytes(20) + random.Random(1).randbytes(60)
BLOCKS = [Header(CODE, b"test", len(CONTENTS), 0).block(), make_block(0xFF, CONTENTS)]
PULSES = saved(BLOCKS)
CASSETTE = {"treble": 4000, "bass": 200, "noise": 0.15}
WORN = played(PULSES, **CASSETTE)
FIRST_BIT = len(saved(BLOCKS[:1])) + 402  # Of the data block, among the pulses.


def decoded(data):
    tape = read_tape(data)
    return [block.data for block in tape.blocks if block.data], list(map(str, tape.faults()))


def hiss(volume, count=None):
    chance = random.Random(2)
    return [chance.gauss(0, volume) for _ in range(count or len(WORN))]


@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_gives_the_blocks(container):
    assert decoded(CONTAINERS[container](BLOCKS)) == (BLOCKS, [])


@pytest.mark.parametrize("form", ["8", "16", "24", "32", "f32", "f64"])
@pytest.mark.parametrize("is_stereo", [False, True])
def test_every_form_of_sample(form, is_stereo):
    channels = [[0] * len(WORN), WORN] if is_stereo else [WORN]
    assert decoded(wav(*channels, form=form, is_extensible=is_stereo)) == (BLOCKS, [])


@pytest.mark.parametrize("rate", [11025, 22050, 32000, 48000, 96000])
@pytest.mark.parametrize(("speed", "volume"), [(0.95, 0.3), (1.05, -0.3)])
def test_every_wear_at_once(rate, speed, volume):
    samples = played(PULSES, rate, speed, drift=0.05, hum=0.5, **CASSETTE)
    assert decoded(wav(samples, rate=rate, form="8", volume=volume, offset=0.3)) == (BLOCKS, [])


@pytest.mark.parametrize(
    "wear",
    [
        {"noise": 0.5},
        {"noise": 0.7},
        {"speed": 0.9},
        {"speed": 1.1},
        {"treble": 1500, "noise": 0.05},
        {"bass": 1000, "noise": 0.1},
        {"hum": 3},
    ],
    ids=str,
)
def test_much_of_one_wear(wear):
    assert decoded(wav(played(PULSES, **wear), volume=0.2)) == (BLOCKS, [])


@pytest.mark.parametrize("volume", [0.001, 20])
def test_a_whisper_with_a_click_and_a_clipped_roar(volume):
    assert decoded(wav([1000, *WORN], volume=volume)) == (BLOCKS, [])


@pytest.mark.parametrize("other", [[-value for value in WORN], hiss(2)], ids=["inverted", "hiss"])
def test_the_other_channel_does_no_harm(other):
    assert decoded(wav(other, WORN)) == (BLOCKS, [])


def with_dropout(pulse, seconds=0.02):
    """And the time at which it begins."""
    at, count = int((0.05 + sum(PULSES[:pulse]) / CLOCK) * 44100), int(seconds * 44100)
    return WORN[:at] + hiss(0.02, count) + WORN[at + count :], at / 44100


def test_a_dropout_is_placed_by_block_time_and_byte():
    samples, time = with_dropout(FIRST_BIT + 16 * 60 + 4)
    [fault] = decoded(wav(samples))[1]
    found = re.fullmatch(r"block 2 at 0:00\.\d breaks off at 0:(.*), after byte 60 of 102", fault)
    assert found and float(found[1]) == pytest.approx(time, abs=0.06)


def test_a_dropout_is_mended_from_the_other_channel():
    quieter = [value / 2 for value in with_dropout(402 + 100)[0]]
    assert decoded(wav(with_dropout(FIRST_BIT + 500)[0], quieter)) == (BLOCKS, [])


def test_a_dropout_in_a_pilot_does_no_harm():
    assert decoded(wav(with_dropout(FIRST_BIT - 220, 0.01)[0])) == (BLOCKS, [])


def test_a_block_that_breaks_off_where_its_checksum_is_right_is_still_damaged():
    pulses = saved([make_block(0xFF, CONTENTS) + CONTENTS])
    pulses[402 + 16 * 102] = 50_000
    assert "breaks off" in decoded(wav(played(pulses)))[1][0]


def test_an_unclear_bit_is_named():
    pulses = PULSES[:]
    pulses[FIRST_BIT + 16 * 30 : FIRST_BIT + 16 * 30 + 2] = [1330, 1330]
    [fault] = decoded(wav(played(pulses, 48000), rate=48000))[1]
    assert "block 2 at 0:00.6 has a wrong checksum; byte 31, at 0:01.0, is unclear" in fault


@pytest.mark.parametrize("seed", range(12))
def test_no_damage_is_silent(seed):
    chance, samples = random.Random(seed), WORN[:]
    at, count = chance.randrange(len(WORN) - 10_000), chance.choice([10, 40, 400, 4000])
    samples[at : at + count] = chance.choice([[], [2] * count, hiss(2, count)])
    blocks, faults = decoded(wav(samples))
    assert blocks == BLOCKS or faults


@pytest.mark.parametrize("last", [0, 1])
@pytest.mark.parametrize("ending", [[], [3000, 50_000], [50_000]], ids=str)
def test_the_last_pulse_needs_no_edge(last, ending):
    block = make_block(0xFF, bytes([last]))
    pulses = saved([block])[:-3] + ending
    assert decoded(wav(played(pulses))) == ([block], [])


def test_a_click_that_eats_a_bit_is_not_hidden_by_the_spare_pulse_at_the_end():
    """Two 0s become one 1. The bits after it shift, and in this block the checksum stays right."""
    pulses = saved([make_block(0xFF, bytes([0xFE, 0, 0, 0x55, 0x55]))])
    pulses[402 + 30 : 402 + 34] = [855, 2565]
    assert (
        "right checksum, but byte 2, at 0:00.3, has a click" in decoded(wav(played(pulses)))[1][0]
    )


def test_a_header_that_has_lost_its_pilot_is_not_passed_over():
    assert "can't be decoded" in decoded(wav(played(PULSES[402:])))[1][0]


def test_a_lost_sync_does_not_shift_the_bits():
    block = make_block(0x01, CONTENTS)
    pulses = [2168] * 399 + [2168 + 667 + 735, *bit_pulses(block), 945, 50_000]
    assert decoded(wav(played(pulses))) == ([block], [])


def test_blocks_with_no_pause_between():
    pulses = [pulse for block in BLOCKS for pulse in saved([block])[:-2]]
    assert decoded(wav(played(pulses))) == (BLOCKS, [])


@pytest.mark.parametrize(("zero", "one"), [(400, 800), (564, 1129), (620, 1240)])
def test_turbo_bits_are_not_taken_for_zeros_and_are_kept_as_sound(zero, one):
    pulses = [2168] * 400 + [667, 735] + bit_pulses(BLOCKS[1], zero, one) + [945, 700_000]
    tape = read_tape(wav(played(pulses)))
    assert not any(block.data for block in tape.blocks) and "can't be decoded" in str(tape.faults())
    heard = [pulse for block in tape.playing for pulse in signal.pulses(block)]
    assert heard[2:-3] == pytest.approx(pulses[1 : len(heard) - 4], abs=160)


def with_field(data, at, form, value):
    return data[:at] + struct.pack(form, value) + data[at + struct.calcsize(form) :]


SOUND = wav(WORN)
SIZE = SOUND.index(b"data") + 4


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (wav(hiss(1)), "no Spectrum tape can be heard"),
        (wav([0] * 999), "no Spectrum tape can be heard"),
        (wav([]), "no Spectrum tape can be heard"),
        (SOUND[:30], "cut short or damaged"),
        (with_field(SOUND, 20, "<H", 0x55), "save it as PCM"),
        (with_field(SOUND, 22, "<H", 0), "1 to 8 channels"),
        (with_field(SOUND, 24, "<I", 1), "8,000 to 384,000 Hz"),
        (b"fLaC\0\0\0", "FLAC sound; convert it to a WAV"),
        (b"Compressed Square Wave\x1a\2", "cut short inside its header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_recording_gets_a_message(data, message):
    with pytest.raises(InputError, match=message):
        read_tape(data)


def test_floats_that_are_no_numbers():
    data = wav(WORN, form="f32")
    data = data[:SIZE] + data[SIZE : SIZE + 4] + struct.pack("<2f", 1e999, 1e999 * 0) * 200 + data[SIZE + 1604 :]  # fmt: skip
    assert decoded(data) == (BLOCKS, [])


def test_a_file_that_is_cut_short_and_one_from_a_pipe():
    assert decoded(SOUND[:-14_000]) == (BLOCKS, ["the file is cut short: it ends at 0:01.5, not 0:01.6"])  # fmt: skip
    pipe = io.BytesIO(with_field(SOUND, SIZE, "<I", 0xFFFFFFFF))
    pipe.seekable = lambda: False
    tape = read_stream(pipe)
    assert ([block.data for block in tape.blocks], tape.faults()) == (BLOCKS, [])


def test_a_long_file_is_never_all_in_memory_and_has_a_limit(tmp_path):
    start = wav(played(PULSES, 22050), rate=22050, form="f64")
    with open(tmp_path / "long.wav", "w+b") as file:
        file.write(with_field(start, SIZE, "<I", 0))
        file.truncate(20_000_000)
        file.seek(0)
        tracemalloc.start()
        blocks = read_stream(file).blocks
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert [block.data for block in blocks] == BLOCKS and peak < 10_000_000
        file.seek(0)
        file.write(with_field(wav([], rate=8000, form="8"), SIZE, "<I", 0))
        file.truncate(8000 * 6001)
        file.seek(0)
        with pytest.raises(InputError, match="at most 100 minutes"):
            read_stream(file)
