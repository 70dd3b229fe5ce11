from pathlib import Path

import pytest

from zxmines_tap.tests.helpers import CASES, built, zxtap

MESSY = '# a comment\r\n10 let a = 1 :goto 30\r\n@x:\r\n  20print  "a  {A}" ; chr$ 65,pi :\\\r\n rem  Hi \r\n30 if a<2then gosub @x'
TIDY = '# a comment\r\n  10 LET a=1: GO TO 30\r\n@x:\r\n  20 PRINT "a  {A}";CHR$ 65,PI:\\\r\n     REM  Hi \r\n  30 IF a<2 THEN GO SUB @x\r\n'


def test_fmt_keeps_comments_notation_line_ends_and_encoding(write):
    path = write("a.bas", MESSY.encode("utf-16"))
    assert zxtap("fmt", "--check", path).exit_code == 1
    assert "+  10 LET a=1: GO TO 30" in zxtap("fmt", "--diff", path).stdout
    assert path.read_bytes() == MESSY.encode("utf-16")
    assert zxtap("fmt", path).exit_code == 0
    assert path.read_bytes() == TIDY.encode("utf-16")
    assert zxtap("fmt", "--check", path).exit_code == 0


@pytest.mark.parametrize(
    "text",
    [case["source"] for case in CASES if "stored" in case]
    + ["#spaces keep\n10 print  a ; 1 ", "10 let pi=3: print pi"],
)
def test_fmt_changes_no_byte_of_the_tape_and_settles(text):
    once = zxtap("fmt", "-", input=text.encode()).stdout_bytes
    assert built(once.decode()).stored.data == built(text).stored.data
    assert zxtap("fmt", "-", input=once).stdout_bytes == once


@pytest.mark.parametrize("command", ["fmt", "renumber"])
def test_a_listing_with_errors_is_left_alone(write, command):
    assert zxtap(command, write("a.bas", "1 x=1")).exit_code == 1
    assert Path("a.bas").read_text() == "1 x=1"


def test_renumber_follows_every_kind_of_reference(write):
    path = write("a.bas", '#autostart 2\n1 GO TO 3: GO SUB 4: RESTORE 7\n# note\n2 RUN 1: LIST #2;2: LLIST 7: LIST #3\n5 SAVE "x" LINE 5: GO TO VAL "2": GO TO 99\n7 DATA 1: GO TO 2*1\n')  # fmt: skip
    assert zxtap("renumber", path, "--start", 100).exit_code == 0
    assert path.read_text() == '#autostart 110\n100 GO TO 120: GO SUB 120: RESTORE 130\n# note\n110 RUN 100: LIST #2;110: LLIST 130: LIST #3\n120 SAVE "x" LINE 120: GO TO VAL "110": GO TO 140\n130 DATA 1: GO TO 110\n'  # fmt: skip


def test_renumber_warns_of_what_it_cannot_follow(write):
    path = write("a.bas", "1 GO TO 1+a: POKE 23618,1\n")
    assert zxtap("renumber", path, "--labels").exit_code == 1
    result = zxtap("renumber", path, "-o", "-")
    assert result.stdout == "10 GO TO 1+a: POKE 23618,1\n"
    assert result.stderr.count("warning[computed-line]") == 2


def test_numbers_to_labels_and_back(write):
    path = write("a.bas", "10 GOSUB30\n20 GO TO 10\n30 RETURN\n")
    zxtap("renumber", path, "--labels")
    assert path.read_text().split() == [
        "@line10:",
        "GOSUB",
        "@line30",
        "GO",
        "TO",
        "@line10",
        "@line30:",
        "RETURN",
    ]
    zxtap("renumber", path)
    assert (
        built(path.read_text()).stored.data
        == built("10 GO SUB 30\n20 GO TO 10\n30 RETURN").stored.data
    )


def test_renumber_refuses_to_run_out_of_numbers(write):
    result = zxtap("renumber", write("a.bas", "1 CLS\n2 CLS"), "--start", 9995)
    assert result.exit_code == 1 and "past line 9999" in result.stderr
