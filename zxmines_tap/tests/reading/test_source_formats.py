import pytest
from hypothesis import given
from hypothesis import strategies as st

from zxmines_tap.diagnostics import InputError
from zxmines_tap.diagnostics.render import as_text
from zxmines_tap.reading.encoding import decode
from zxmines_tap.rom.keywords import CODES
from zxmines_tap.tests.helpers import CASES, built, codes, stored

PLAIN = '10 LET a=1: PRINT "£";a\n20 IF a<=2 THEN GO TO 10\n30 DATA 100,200,300\n'


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_cases(case):
    text, _ = decode(case["source"].encode(case.get("encoding", "utf-8")))
    build = built(text)
    assert build.listing.text(build.source) == text
    if "stored" in case:
        assert stored(text) == [(int(n), bytes.fromhex(data)) for n, data in case["stored"].items()]
    else:
        errors = [found for found in build.diagnostics if found.severity == "error"]
        assert [found.span.row for found in errors] == [case["refused_at_line"]]


def test_a_line_longer_than_255_bytes():
    one = b"1\x0e\0\0\1\0\0"
    assert (
        built("10 DATA " + ",".join("1" * 200)).stored.data
        == b"\0\x0a\x41\x06\xe4" + b",".join([one] * 200) + b"\r"
    )


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp437"],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(encoding, newline):
    data = PLAIN.replace("\n", newline).encode(encoding)
    text, found = decode(data)
    assert stored(text) == stored(PLAIN)
    assert text.encode(found) == data


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("MY GAME\nby me, 1984\n\n" + PLAIN, ["title"] * 2),
        ("3D Maze\n" + PLAIN, ["title"]),
        ("1984 Edition\n" + PLAIN, ["title"]),
        ("Run for your life\n" + PLAIN, ["title"]),
        ("```basic\n" + PLAIN + "```\n\x1a", []),
        (PLAIN.replace('"', "&quot;").replace("<", "&lt;"), []),
        (PLAIN.replace("<=", "≤").replace(" ", "\xa0").replace("LET", "\u200bLET"), []),
        (PLAIN.replace("10 LET", "0010LET").replace("20 IF", "   20\tif"), []),
        (PLAIN.replace("200,", "200,\n   "), []),
        (PLAIN.replace("100,", "100,\n"), []),
        (PLAIN.replace("GO TO ", "GO TO\n"), []),
        (PLAIN.replace("THEN ", "THEN\n  ").replace(": ", ":\n"), []),
        (PLAIN.replace(" THEN", "\nTHEN"), []),
        (PLAIN.replace("<=", "<=\n"), []),
        (PLAIN.replace("\n20", "\\\n\n20"), []),
        (
            PLAIN.replace("LET a=1", "LETa=1").replace("IF a<=2 THEN GO TO ", "IF a<=2THENGOTO"),
            ["keyword-guess"],
        ),
        (PLAIN.replace(": ", ":\\  \n  "), []),
        ("30 DATA 100,200,300\n" + PLAIN[:-20], ["out-of-order"]),
        ("20 STOP\n" + PLAIN, ["out-of-order", "repeated-line"]),
        (PLAIN + "40\n50 STOP\n50\n", ["deleted-line"]),
        ("#program demo\n#autostart 20\n#include nothing\n" + PLAIN, []),
    ],
)
def test_listings_as_people_have_them(text, warnings):
    assert stored(text) == stored(PLAIN)
    assert codes(text) == warnings
    build = built(text)
    assert build.listing.text(build.source) == text


def test_a_listing_cut_at_32_columns():
    lines = [
        '  10 PRINT "A string that is too long for one row": RANDOMIZE 12345: PRINT AT 10,10;"x"',
        "  20 STOP",
    ]
    cut = "\n".join(line[at : at + 32] for line in lines for at in range(0, len(line), 32))
    assert stored(cut) == stored("\n".join(lines))


def test_a_wrapped_string_is_a_guess():
    assert codes('10 PRINT "one\n   two"') == ["wrapped-text"]
    assert stored('10 PRINT "one\n   two"') == stored('10 PRINT "one two"')


def test_a_damaged_line_is_not_taken_for_the_rest_of_the_one_above():
    build = built('10 PRINT 1+\n20 *2\n30 PRINT "a\n40 b"\n50 PRINT c\nsome notes\n')
    assert {found.span.row for found in build.diagnostics} == {1, 2, 3, 4, 6}


def test_every_line_0_is_kept():
    assert [number for number, _ in stored("0 REM a\n0 REM b\n1 STOP")] == [0, 0, 1]


def test_labels_among_numbers():
    text = "@top:\nCLS\n100 GO SUB @sub+0\nGO TO @top\n@sub: RETURN\n105 GO TO @end\n@end:"
    numbered = "10 CLS\n100 GO SUB 104+0\n102 GO TO 10\n104 RETURN\n105 GO TO 107"
    assert stored(text) == stored(numbered)


@pytest.mark.parametrize(
    ("inside", "data", "warnings"),
    [
        ("{not an escape}", b"{not an escape}", []),
        ("/\\", b"/\\", []),
        ("C:\\games", b"C:\x96ames", ["dialect-guess"]),
        ("\\a{A}\\b", b"\x90{A}\x91", ["dialect-guess"]),
        ("{a}{TAB 3}{PRINT}\t", b"\x90\x17\3\0\xf5\6", []),
        ("\\{0x41}\\{0101}\\@\\'.", b"AA@\x86", []),
        ("\\a\\b\\z", b"\x90\x91\\z", ["unknown-escape"]),
    ],
)
def test_escapes(inside, data, warnings):
    text = f'10 PRINT "{inside}"'
    assert (stored(text), codes(text)) == ([(10, b'\xf5"' + data + b'"')], warnings)
    assert stored(text, dialect="plain")[0][1][2:-1] == inside.replace("\t", "\6").encode()


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("10 PRINT line\n20 READ line", b"\xf5line"),
        ("10 PRINT ink+1;len: INPUT ink,len", b"\xf5ink+1\x0e\0\0\1\0\0;len:\xeeink,len"),
        ('10 LET len=LEN "": LET pi=PI: PRINT pi', b'\xf1len=\xb1"":\xf1pi=\xa7:\xf5pi'),
        ("10 PRINT 0x1F;BIN 0x05", b"\xf531\x0e\0\0\x1f\0\0;\xc4101\x0e\0\0\5\0\0"),
        ("10 PRINT play,spectrum,sound", b"\xf5play,spectrum,sound"),
        ('10 PRINT VAL "a<=b AND ""AND""<>c$"', b'\xf5\xb0"a\xc7b\xc6""AND""\xc9c$"'),
    ],
)
def test_keywords_and_names(text, data):
    assert stored(text)[0][1] == data


def test_spaces_and_numbers():
    assert stored("10 IF a THEN PRINT  b ; c", spaces="keep") == [(10, b"\xfaa\xcb\xf5 b ; c")]
    assert stored("#numbers nearest\n10 PRINT .5")[0][1][-5:] == b"\x80\0\0\0\0"
    assert (
        stored("#numbers nearest\n10 PRINT .5", numbers="rom")[0][1][-5:] == b"\x7f\x7f\xff\xff\xff"
    )


def test_saved_variables():
    text = 'Auto 10\nVar hi: Num = -2\nVar i: NumFOR = 1, 3, 1, 10, 2\nVar a$: Str = "\\a"\nVar n: NumArray(1) = .5\nVar s$: StrArray(2, 1) = "xy"\n10 STOP'
    assert built(text).stored.variables.hex(" ") == (
        "a8 e9 00 ff fe ff 00 e9 00 00 01 00 00 00 00 03 00 00 00 00 01 00 00 0a 00 02 41 01 00 90 "
        "8e 08 00 01 01 00 80 00 00 00 00 d3 07 00 02 02 00 01 00 78 79"
    )


def test_limits():
    assert codes("10 PRINT " + "(" * 140 + "1" + ")" * 140) == []
    assert codes("10 PRINT " + "(" * 5000 + "1" + ")" * 5000) == ["too-deep"]
    assert codes("10 REM " + "x" * 300_000)[0] == "too-long"
    assert codes("10 x\n" * 5000).count("unknown-command") == 1000
    assert codes("1 CLS\n" * 20_002) == ["too-long"]
    with pytest.raises(InputError, match="at most"):
        decode(bytes(2_000_001))


PIECES = [*CODES, *'\n\n\n  ""(),;:=+-.#$@\\{}e1', "10 ", "\n20 ", "a", "a$", "ink", "{A}", "\\a", "{=5}", "{10}", "@x:", "@x", "\r", "&lt;", "“", "ñ", "\n#length 3\n", "\n#unchecked\n", "\n#bytes 00\n", "\nVar a: Num = ", "\nAuto ", "0x"]  # fmt: skip


@given(
    st.binary(max_size=200)
    | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda p: "".join(p).encode()),
    st.booleans(),
)
def test_any_bytes_give_a_program_or_diagnostics_and_print_back(data, check):
    text, encoding = decode(data)
    build = built(text, check=check)
    assert build.listing.text(build.source).encode(encoding) == data
    assert build.failed or build.stored.size
    for found in build.diagnostics:
        assert as_text(found).replace("\n", "").isprintable()
