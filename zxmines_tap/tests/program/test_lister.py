import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zxmines_tap.build import tape_blocks
from zxmines_tap.program.lister import list_file
from zxmines_tap.tape.blocks import PROGRAM, Header, TapeFile, make_block
from zxmines_tap.tests.helpers import CASES, built

ONE = b"\x0e\0\0\1\0\0"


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
