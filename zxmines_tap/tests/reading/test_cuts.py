"""Listings cut at some width. The uncut text is the model: cutting must not change its tape."""

import random
import textwrap

import pytest

from zxmines_tap.tests.helpers import built, codes, stored, zxtap

WORDS = ["score", "a", "20 PRINT", "#1", "100", "  ", "     ", "REM", ":", "Auto 10", "£", "{A}"]
# Two cuts inside keywords, which leave no doubt that the width is 32.
PROOF = (
    "   1 BORDER 1: PAPER 7: INK 0: P\nRINT 1\n"
    "   2 BORDER 1: PAPER 7: INK 0: P\nRINT 2\n"
    "   3 BORDER 1: PAPER 7: INK 0: P\nRINT 3\n"
)


def cut(text, width, trims=False):
    rows = [
        row[at : at + width] for row in text.split("\n") for at in range(0, len(row) or 1, width)
    ]
    return "\n".join(row.rstrip(" ") if trims else row for row in rows)


def program(rng):
    def number():
        return str(rng.choice([rng.randrange(10), rng.randrange(300), rng.randrange(60000)]))

    def text():
        return " ".join(rng.choices(WORDS, k=rng.randrange(1, 7)))

    forms = [
        lambda: f"LET high score={number()}",
        lambda: f'PRINT AT {number()},1;"{text()}";#1;a$',
        lambda: f"DATA {','.join(number() for _ in range(rng.randrange(1, 9)))}",
        lambda: f"IF a<={number()} THEN GO SUB {number()}",
        lambda: f"FOR n={number()} TO {number()}",
        lambda: f"RANDOMIZE {number()}",
        lambda: f'PRINT "{" " * rng.randrange(70)}"',
        lambda: "RETURN",
    ]
    lines, line, pad = [], 0, rng.choice([1, 4])
    for _ in range(rng.randrange(1, 7)):
        line += rng.choice([1, 5, 10, 100])
        statements = [rng.choice(forms)() for _ in range(rng.randrange(1, 6))]
        statements += [f"REM {text()}"] * (rng.random() < 0.2)
        lines.append(f"{line:{pad}} {': '.join(statements)}".rstrip())
    return "\n".join(lines)


@pytest.mark.parametrize("trims", [False, True])
def test_a_cut_listing_gives_the_same_program_or_a_message(trims):
    rng, found, settled, rounds = random.Random(12), 0, 0, 120
    for _ in range(rounds):
        text = program(rng)
        shorter = cut(text, width := rng.randrange(16, 100), trims)
        whole, again = built(text), built(shorter)
        assert not whole.diagnostics, text
        assert again.listing.text(again.source) == shorter
        is_same = again.stored.data == whole.stored.data
        assert is_same or again.diagnostics, shorter
        found += is_same
        settled += is_same or built(f"#cut-at {width}\n{shorter}").stored.data == whole.stored.data
    # These programs are full of long runs of spaces, whose trimming can leave no row full.
    assert found > 0.75 * rounds and settled > 0.95 * rounds


def test_a_listing_wrapped_between_words_is_never_changed_in_silence():
    rng = random.Random(13)
    for _ in range(100):
        text, width = program(rng), rng.randrange(30, 90)
        rows = (textwrap.fill(row, width, break_long_words=False) for row in text.split("\n"))
        wrapped = "\n".join(rows)
        again = built(wrapped)
        assert again.stored.data == built(text).stored.data or again.diagnostics, wrapped


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("  10 LET t=0: CLS : FOR n=1 TO 1\n15: NEXT n", "10 LET t=0: CLS: FOR n=1 TO 115: NEXT n"),
        ('  10 PRINT "left side of it\n   right"', f'10 PRINT "left side of it{" " * 8}right"'),
        ('  10 PRINT "\n\n"', f'10 PRINT "{" " * 52}"'),
        ('  10 PRINT "aaaaaaaaaaaaaaaaaaaa\n# b"', f'10 PRINT "{"a" * 20}# b"'),
        ('  10 PRINT "aaaaaaaaaaaaaaaaaaaa\n  15 STOP"', f'10 PRINT "{"a" * 20}  15 STOP"'),
        ('  10 PRINT "aaaaaaaaaaaaaaaaaaa\\\nb"', f'10 PRINT "{"a" * 19}\\b"'),
        ('  10 PRINT "aaaaaaaaaaaaaaaaa{IN\nK 2}"', f'10 PRINT "{"a" * 17}{{INK 2}}"'),
        ('  10 PRINT "aaaaaaaaaaaaaaaaaa";\n#1;2', f'10 PRINT "{"a" * 18}";#1;2'),
        ('  10 BORDER 1: PAPER 7: CLS : RE\nM "a', '10 BORDER 1: PAPER 7: CLS: REM "a'),
        ("  10 BORDER 1: PAPER 7: PRINT in\nk\n  15 READ ink", "10 BORDER 1: PAPER 7: PRINT ink\n15 READ ink"),
        ("  10 REM aaaaaaaaaaaaaaaaaaaaaaa\n  15 STOP", f"10 REM {'a' * 23}\n15 STOP"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_rows_that_look_like_something_else(rows, line, newline):
    text = f"{PROOF}{rows}\n  20 STOP\n".replace("\n", newline)
    assert stored(text)[3:] == stored(f"{line}\n20 STOP")
    assert codes(text) == []


def test_a_title_and_a_comment_may_be_wider_than_the_cut():
    text = f"{'A very long title ' * 4}\n# {'and a comment ' * 4}\n{PROOF}"
    assert (stored(text), codes(text)) == (stored(PROOF), ["title"])


def test_saved_variables_and_unnumbered_lines_are_joined_too():
    text = "Var t: NumArray(9) = 100, 200, 300, 400, 500, 600, 700, 800, 900\n@top:\n"
    text += "BORDER 1: PAPER 7: INK 0: CLS : RANDOMIZE 12345: GO TO @top\n" * 3
    for trims in (False, True):
        assert built(cut(text, 21, trims)).stored[1:] == built(text).stored[1:]


TWO_WAYS = "10 LET total=0: LET count=0: FOR n=1 TO 1\n15: NEXT n\n20 STOP\n"


def test_two_readings_that_both_parse_are_a_warning_that_a_directive_settles():
    assert set(codes(TWO_WAYS)) == {"cut-guess"}
    assert "#cut-at 41" in built(TWO_WAYS).diagnostics[0].help
    assert codes("#cut-at none\n" + TWO_WAYS) == []
    text = '10 PRINT "a string that is cut at 40 col\numns"'
    assert (codes(text), codes("#cut-at 40\n" + text)) == (["cut-guess"], [])
    assert [number for number, _ in stored("#cut-at none\n" + TWO_WAYS)] == [10, 15, 20]
    assert stored("#cut-at 41\n" + TWO_WAYS) == stored(TWO_WAYS.replace("1\n15", "115"))


def test_a_doubtful_row_in_a_listing_that_is_surely_cut():
    text = PROOF + "  10 BORDER 1: PAPER 7: RESTORE \n 100\n 200 STOP"
    text = text.replace("RESTORE \n", " RESTORE\n")
    assert codes(text) == ["cut-guess"]
    assert codes(text.replace("RESTORE\n", "RESTORE\n\n")) == []
    assert codes(text.replace("RESTORE\n", "RESTORE")) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("10 LET total=0: LET count=total\nCLS\n20 STOP", "cut-guess"),
        ("10 REM the longest line of all of them\n20 PRNT 1\n30 STOP", "unknown-command"),
        ('10 PRINT "the longest line, with no quote\n20 PRINT "a\n30 STOP', "cut-guess"),
    ],
)
def test_a_slip_in_an_uncut_listing_is_not_mended_in_silence(text, code):
    assert code in codes(text)


def test_a_backslash_in_the_last_column_may_be_half_of_an_escape():
    assert codes('10 PRINT "a row of graphics: \\a\\b\\\nc"') == ["cut-guess"]
    assert codes('10 PRINT "a row of plain words, \\\ncarried on"') == []


def test_only_the_saved_variables_are_cut():
    text = "Var t: NumArray(12) = " + ", ".join(["1000"] * 12) + "\n10 STOP"
    assert built(cut(text, 41)).stored.variables == built(text).stored.variables != b""


def test_blank_rows_in_a_string_cannot_make_it_huge():
    build = built('#cut-at 9999\n10 PRINT "' + "\n" * 1000 + 'a"')
    assert build.stored.size < 100 and build.diagnostics


@pytest.mark.parametrize("comment", ["# a comment", "#", "#unchecked", "#bytes 00"])
def test_a_comment_below_the_widest_line_is_no_sign_of_a_cut(comment):
    assert codes(f"10 REM the widest line of them all\n{comment}\n20 STOP") == []


def test_an_odd_line_below_a_rem_of_a_usual_width_stays_a_line():
    text = f"10 REM {'a' * 25}\n20 {{INK 2}}STOP"
    assert [number for number, _ in stored(text)] == [10, 20]
    assert codes("#keep-order\n" + text) == []


def test_no_check_reads_the_same_cuts():
    assert stored(PROOF, check=False) == stored(PROOF)


def test_fmt_joins_the_rows(write):
    text = "#cut-at 32\n" + PROOF + '  10 PRINT "left side of it\n   right"\n'
    assert zxtap("fmt", path := write("a.bas", text)).exit_code == 0
    lines = [f"   {n} BORDER 1: PAPER 7: INK 0: PRINT {n}" for n in (1, 2, 3)]
    assert path.read_text().split("\n") == [*lines, '  10 PRINT "left side of it        right"', ""]


def test_fmt_does_not_turn_a_guess_into_a_fact(write):
    result = zxtap("fmt", path := write("a.bas", TWO_WAYS))
    assert result.exit_code == 1 and "#cut-at" in result.stderr
    assert path.read_text() == TWO_WAYS
