import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st
from skoolkit.tape import write_pzx

from zxmines_tap.build import tape_blocks
from zxmines_tap.diagnostics import InputError
from zxmines_tap.program.lister import list_file
from zxmines_tap.tape import signal
from zxmines_tap.tape.blocks import PROGRAM, Header, TapeFile, make_block
from zxmines_tap.tape.read import read_tape
from zxmines_tap.tape.write import tap, tzx
from zxmines_tap.tests.helpers import CASES, built, zxtap

ONE = b"\x0e\0\0\1\0\0"
BLOCKS = tape_blocks(built("10 STOP"), b"game", [])


def line(body, number=10, length=None):
    return (
        struct.pack(">H", number)
        + struct.pack("<H", len(body) + 1 if length is None else length)
        + body
        + b"\r"
    )


def listed(program, saved=b"", name=b"x", start=10):
    """The listing, once it has been seen to build back to the same blocks."""
    header = Header(PROGRAM, name.ljust(10), len(program + saved), start, len(program))
    file = TapeFile(header, make_block(0xFF, program + saved))
    text = list_file(file)
    build = built(text)
    assert not build.failed, text
    assert tape_blocks(build, b"other", []) == [header.block(), file.block], text
    assert text.replace("\n", "").isprintable()
    return text


@pytest.mark.parametrize(
    "text",
    [
        '  10 IF a<=.5 AND b$<>"" THEN PRINT AT 1,2; INK 3;"£▚Ⓐ""";INKEY$;PI: GO TO 10',
        "  10 DEF FN f(x,a$)=x+LEN a$+BIN 101",
        '  10 LET ink=VAL "INT PI": INK ink: REM GO TO {a b c',
        '  10 PRINT "{INK 2}{STOP}{06}"; INK 1;{PAPER 2}a',
    ],
)
def test_an_ordinary_line_reads_as_list_shows_it(text):
    assert listed(built(text, dialect="bas2tap").stored.data).endswith(
        "\n\n" + text.replace("{a b", "{7B}a b") + "\n"
    )


@pytest.mark.parametrize(
    ("program", "shown"),
    [
        (line(b"\xec10" + ONE), "GO TO 10{=1}"),
        (line(b"\xf5." + ONE), "PRINT .{=1}"),
        (line(b"\xf5 a  \xc5 b "), "#spaces keep"),
        (line(b"\xfa1" + ONE + b" \xcb \xe2"), "#hidden-first"),
        (line(b"\xf5.5\x0e\x80\0\0\0\0"), "#numbers nearest"),
        (line(b"\xcef(x\x0e\0\0\7\0\0)=x"), "DEF FN f(x{=7})=x"),
        (line(b'\xf5\xb0"PI"'), 'VAL "P{49}"'),
        (line(b"\xea\x21\0\x40\r\xc9"), "REM !{00}@{0D}{<>}"),
        (line(b"\xe2", 20) + line(b"\xe2", 10) + line(b"", 10), "#keep-order"),
        (line(b"\xe2", 12000), "#unchecked\n12000 STOP"),
        (line(b"\xe2", length=65535), "#length 65535\n  10 STOP"),
        (line(b"\xe2") + b"\xf3\xaf", "#bytes F3 AF"),
        (line(b"x=1" + ONE), "#unchecked\n  10 x=1"),
    ],
)
def test_oddities(program, shown):
    assert shown in listed(program)


def test_saved_variables_are_values():
    saved = '\nVar hi: Num = 0.1\nVar i: NumFOR = 1, 3, 1, 10, 2\nVar a$: Str = "a""Ⓐ"\nVar n: NumArray(2) = 5, 5.0\n'
    assert listed(line(b"\xe2"), built(saved).stored.variables).endswith(saved)


@pytest.mark.parametrize(
    "case", [case for case in CASES if "stored" in case], ids=lambda case: case["name"]
)
def test_no_case_needs_a_fallback(case):
    text = listed(b"".join(line(bytes.fromhex(data), int(n)) for n, data in case["stored"].items()))
    assert "#unchecked" not in text and "{=" not in text


UNITS = [*(bytes([code]) for code in b'\r\x0e\x10\x16 ":.,()=1ae$\\{}@#<>&\xa3\xb0\xc4\xcb\xce\xea\xf1\xf5\xf5'), b"1" + ONE, b"ink", b"GO", b"&lt;"]  # fmt: skip
BODIES = st.lists(st.sampled_from(UNITS), max_size=12).map(b"".join) | st.binary(max_size=12)
LINES = st.builds(
    line,
    BODIES,
    st.integers(0, 30) | st.integers(0, 65535),
    st.none() | st.none() | st.integers(0, 20),
)


@given(
    st.lists(LINES | LINES | st.binary(max_size=9), max_size=5).map(b"".join),
    st.binary(max_size=20),
    st.binary(max_size=10),
    st.integers(0, 65535),
)
def test_any_program_bytes_build_back(program, saved, name, start):
    listed(program, saved, name, start)


def test_a_wrong_header_and_checksum_build_back():
    file = TapeFile(Header(PROGRAM, b"x".ljust(10), 99, 1, 500), b"\x07" + line(b"\xe2") + b"\0")
    assert tape_blocks(built(list_file(file)), b"", []) == [file.header.block(), file.block]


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
