"""Where a line, and the listing, end."""

import shutil
import subprocess

import pytest

from zxmines_tap.tests.helpers import built, codes, stored, zxtap

BACKSLASHES = [
    ('PRINT "a":\\\n\nPRINT "b"\n', 'PRINT "a":\nPRINT "b"'),
    ('PRINT "a":\\\n   \nPRINT "b"\n', 'PRINT "a":\nPRINT "b"'),
    ("CLS:\\\n\n# two\n@two: GO TO @two\n", "CLS:\nGO TO 12"),
    ("REM a\\\n\nCLS\n", "REM a\nCLS"),
    ("GO TO 1\\\n00\n", "GO TO 100"),
    ('PRINT "a\\\n# b"\n', 'PRINT "a# b"'),
    ("CLS:\\\nSTOP:\\\nNEW\n", "CLS: STOP: NEW"),
]


@pytest.mark.parametrize(("text", "plain"), BACKSLASHES)
def test_a_closing_backslash(text, plain):
    assert stored(text, dialect="zmakebas") == stored(plain)


@pytest.mark.skipif(not shutil.which("zmakebas"), reason="needs zmakebas")
@pytest.mark.parametrize("text", [text for text, _ in BACKSLASHES])
def test_a_closing_backslash_as_zmakebas_reads_it(write, text):
    flags = ["-l", "-r", "-o", "-", str(write("in.bas", text))]
    theirs = subprocess.run(["zmakebas", *flags], capture_output=True, check=True).stdout
    assert zxtap("zmakebas", *flags).stdout_bytes == theirs


def test_in_a_double_spaced_listing_a_backslash_still_joins_what_can_be_no_line():
    assert stored("10 CLS:\\\n\nSTOP\n\n20 NEW") == stored("10 CLS: STOP\n20 NEW")


@pytest.mark.parametrize("last", ["20 STOP", "20 REM the end", "20 PRINT 1;"])
@pytest.mark.parametrize(
    "trailer",
    [
        "-" * 32,
        "= = = = =\nTyped in by a reader\n1984",
        "63488 0 768 1",
        "63488 0 768 1\n24832 ?COPY #\n   0 x",
        "\n------\n63488 0 768 1",
    ],
)
def test_what_follows_the_program_is_left_out_with_one_warning(last, trailer):
    text = f"10 CLS\n{last}\n{trailer}\n"
    assert (stored(text), codes(text)) == (stored(f"10 CLS\n{last}"), ["trailer"])
    assert (build := built(text)).listing.text(build.source) == text


def test_no_line_is_dropped_with_a_trailer():
    assert stored("10 CLS\n-----\n20 STOP") == stored("10 CLS\n20 STOP")
    assert stored("CLS\n-----\nSTOP") == stored("CLS\nSTOP")
    assert built("10 CLS\n63488 0 768 1\n20 STOP").failed
    assert codes("10 CLS\n20000 STOP") == ["line-number"]
    assert stored("10 POKE\n60000 ,1") == stored("10 POKE 60000,1")
    assert stored('10 PRINT "a\n-----\nb"') == stored('10 PRINT "a ----- b"')
    assert [number for number, _ in stored("10 CLS\n63488 0 1", check=False)] == [10, 63488]
