import pytest

from zxmines_tap.program.lister import list_lines
from zxmines_tap.tests.helpers import built, codes, stored, zxtap


@pytest.mark.parametrize(
    ("text", "name", "underlined"),
    [
        ("10 FAST\n20 UNPLOT 1,1\n30 SCROLL\n40 SLOW", "ZX81", "FAST"),
        ("10 LET A=1\r\n20 IF A THEN scroll\r\n", "ZX81", "scroll"),
        ("1 REM CODE\n2 RAND USR 16514", "ZX81", "RAND USR"),
        ("10 RAND\n20 PRINT 2**3", "ZX81", "RAND"),
        ("10 RUN AT 3\n20 LAYER 2,1", "NextBASIC", "RUN AT"),
        ("10 BORDER 0: FOR %i=0 TO 9: NEXT %i", "NextBASIC", "%i"),
        ('10 LOAD "tiles" BANK 20', "NextBASIC", "BANK"),
        ("10 PROC hello()\n20 DEFPROC hello()\n30 ENDPROC", "NextBASIC", "PROC"),
        ("' lives\nDIM lives AS UBYTE\nlives = 3", "Boriel", "AS UBYTE"),
        ("#include <keys.bas>\nx = 1", "Boriel", "#include"),
        ("DIM n AS Integer\nINK 2", "Boriel", "AS Integer"),
        ("SUB a()\n  IF 1 THEN\n    BORDER 1\n  END IF\nEND SUB", "Boriel", "END IF"),
    ],
)
def test_one_message_names_the_basic(text, name, underlined):
    (found,) = built(text).diagnostics
    assert (found.severity, found.code, found.span.text) == ("error", "other-basic", underlined)
    assert name in found.message


@pytest.mark.parametrize(
    "text",
    [
        "10 BORDER 1\n20 IF 1 THEN PRINT 1\n30 END IF",
        "10 INK 2\n20 SCROLL",
        '10 PRINT "a: SLOW": REM : RUN AT 3\n20 x=1',
        '10 LET bank=3e4: LOAD "" CODE bank: LET layer=1\n20 layer=2',
        "10 LET fast=1\n20 fast=2",
        '10 PRINT "you are much too\\\nSLOW\\\n"\n20 x=1',
        "DIM n AS INTEGER\nWHILE n<3\nWEND",
        "10 PROCdraw(1)\n20 DEFPROCdraw(a)\n30 ENDPROC",
    ],
)
def test_a_listing_with_mistakes_is_not_named(text):
    build = built(text)
    assert build.failed and not any("looks like" in own.message for own in build.diagnostics)


def test_with_a_model_each_error_is_shown_too():
    found = built("10 FAST\n20 UNPLOT 1,1", model="48k").diagnostics
    assert "looks like" in found[0].message
    assert [own.help for own in found[1:]] == [
        "leave it out: the Spectrum has one speed",
        "use PLOT INVERSE 1;x,y",
    ]


@pytest.mark.parametrize("line", ["RAND", "PRINT 2**3", "CONT", "INK 2: SCROLL"])
def test_a_lone_word_of_the_zx81_names_it(line):
    (found,) = built(f"10 {line}").diagnostics
    assert "ZX81" in found.message and "looks like" not in found.message


@pytest.mark.parametrize(
    "line",
    ["ON ERR GO TO 100", "on err reset", "ON ERR CONTINUE", "DELETE 10,20", "DELETE ,20", "RESET",
     "RESET *", "{7B} GO TO 100", "{0C}10,20", "{7F}", "PRINT {7E}"],
)  # fmt: skip
def test_a_timex_keyword_names_the_machine(line):
    (found,) = built(f"10 {line}", dialect="bas2tap").diagnostics
    assert found.severity == "error" and "Timex" in found.message + found.help


def test_timex_words_are_still_names():
    assert codes("10 LET reset=1: LET delete=2: LET free=reset+delete") == []
    assert codes("10 reset=1") == ["missing-let"]


ONE, TWO = b"1\x0e\0\0\1\0\0", b"2\x0e\0\0\2\0\0"


@pytest.mark.parametrize(
    ("body", "listed"),
    [
        (b"}" + ONE + b"," + TWO, "SOUND 1,2"),
        (b"\xfaa\xcb}a,b:}b,a", "IF a THEN SOUND a,b: SOUND b,a"),
        (b"\xf1s=|(" + ONE + b"," + TWO + b")", "LET s=STICK (1,2)"),
        (b'\xf5"}|(":\xea}|(', 'PRINT "}|(": REM }|('),
        (b"\xf5a|b}", "PRINT a|b}"),
        (b"}" + ONE + b", " + TWO, "SOUND 1, 2"),
        (b"} " + ONE + b",| (a,b)", "SOUND  1,STICK  (a,b)"),
        (b"}=a", "=a"),
    ],
)
def test_sound_and_stick_list_as_themselves_and_build_back(body, listed):
    text = list_lines(b"\0\x0a" + (len(body) + 1).to_bytes(2, "little") + body + b"\r")
    assert text.endswith(listed + "\n")
    assert stored(text) == [(10, body)]


def test_a_listing_with_sound_as_a_brace_still_builds():
    assert stored("#dialect bas2tap\n#unchecked\n  10 }1,2") == [(10, b"}" + ONE + b"," + TWO)]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("10 LET a=0\n20 IF a THEN\n30 PRINT a", [2]),
        ("10 LET a=0\n20 IF a THEN :\n30 IF a THEN IF a>1 THEN", [2, 3]),
        ("10 LET a=0\n20 IF a THEN : PRINT a", []),
        ("10 LET a=0\n20 IF a THEN REM on purpose", []),
        ("10 IF USR 3435 THEN", []),
    ],
)
def test_an_if_that_guards_nothing(write, text, rows):
    shown = zxtap("check", write("a.bas", text)).stdout.split("\n")
    assert [int(row.split(":")[1]) for row in shown if "warning[empty-if]" in row] == rows
