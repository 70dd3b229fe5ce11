import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape import signal
from zxmines_tap.tape.blocks import make_block
from zxmines_tap.tape.read import read_tape
from zxmines_tap.tape.write import tzx, wav
from zxmines_tap.tests import tape_model as model


def test_tzx_loops_jumps_and_calls():
    a, b, c = (tzx([bytes([n])])[10:] for n in (1, 2, 3))
    data = tzx([]) + b"\x24\2\0" + a + b"\x25" + b"\x26\1\0\3\0" + b + b"\x23\3\0" + c + b"\x27"
    assert [block.data for block in read_tape(data).playing] == [b"\1", b"\1", b"\3", b"\2"]


@given(
    st.sampled_from([b"", tzx([]), b"PZXT\2\0\0\0\1\0", b"PLUS3DOS\x1a"]),
    st.lists(
        st.binary(max_size=30)
        | st.sampled_from(
            [b"PULS", b"DATA", b"\4\0\0\0", bytes(9), *(bytes([n]) for n in range(0x10, 0x36))]
        ),
        max_size=12,
    ),
)
def test_any_bytes_are_a_tape_or_a_message(start, pieces):
    try:
        tape = read_tape(start + b"".join(pieces))
    except InputError as fault:
        assert "block 1" in str(fault) or "empty" in str(fault)
    else:
        assert all(signal.seconds(block) >= 0 for block in tape.blocks)


def test_a_wav_has_an_even_number_of_samples():
    """Only some Pythons pad an odd number, so the file's length would vary."""
    for size in range(1, 9):
        data = wav([make_block(0xFF, bytes(size))])
        assert int.from_bytes(data[40:44], "little") == len(data) - 44 and len(data) % 2 == 0


def test_a_tape_too_long_to_decode_at_once_is_left_to_be_heard(monkeypatch):
    monkeypatch.setattr(signal, "MAX_PULSES", 5000)
    blocks = [make_block(0xFF, bytes([n])) for n in range(3)]
    data = model.TZX + model.turbo(blocks[0]) + tzx(blocks[1:2])[10:] + model.turbo(blocks[2])
    playing = [(block.data, block.must_be_heard) for block in read_tape(data).playing if block.data]
    assert playing == list(zip(blocks, (False, False, True)))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (model.chunk(b"\x18", b"\0\0\x44\xac\0\2" + bytes(4) + zlib.compress(b"\1" * 30_000_001, 1)), "at most 30,000,000 pulses"),
        (model.chunk(b"\x18", b"\0\0\x44\xac\0\2" + bytes(4) + b"junk"), "compressed pulses are damaged"),
        (model.chunk(b"\x18", b"\0\0\0\0\0\1" + bytes(4) + b"\1"), "at 0 Hz"),
        (model.chunk(b"\x18", b"\0\0\x44\xac\0\1" + bytes(4) + b"\1\0\1"), "pulses are cut short"),
        (model.chunk(b"\x19", struct.pack("<HIBBIBBBH", 0, 0, 0, 0, 1 << 31, 1, 1, 0, 9)), "4,000,000 symbols"),
        (model.chunk(b"\x19", model.generalised(b"abc", 1)[5:-1]), "cut short or damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_a_damaged_recording_in_a_tzx(data, message):
    damage = read_tape(model.TZX + data).damage
    assert damage.startswith("block 1 at offset 10") and message in damage


def test_levels_join_pulses_in_a_pzx_and_a_generalised_block():
    def pulses(data):
        return [pulse for block in read_tape(data).playing for pulse in signal.pulses(block)]

    # Each PULS begins low, so only one with an odd number of pulses runs into the next.
    three, two = (model.chunk(b"PULS", struct.pack("<H", 500) * n) for n in (3, 2))
    assert pulses(model.chunk(b"PZXT", b"\1\0") + three + two + two) == [500, 500, 1000] + [500] * 3
    # Symbols of one pulse that begin with an edge, with none, low and high.
    symbols = b"".join(struct.pack("<BH", start, 100) for start in range(4))
    body = (
        struct.pack("<HIBBIBB", 0, 0, 0, 0, 8, 1, 4)
        + symbols
        + bytes([0b10_10_11_01, 0b00_10_00_11])
    )
    assert pulses(model.TZX + model.chunk(b"\x19", body)) == [200, 200, 200, 200]
