"""Each slip is made in a sound program, so the right advice is the edit that undoes it."""

import pytest
from hypothesis import given
from hypothesis import strategies as some

from zxmines_tap.tests.helpers import built

SETUP = '1 LET on=1: LET x=2: LET y=3: LET speed=4: LET k$="": LET mod=5: LET tot=6: LET loop=7\n'


@pytest.mark.parametrize(
    ("line", "underlined", "advice"),
    [
        ("FOR i=on T0 5", "T0", "is it meant to be TO?"),
        ("FOR i=mod T0 loop", "T0", "is it meant to be TO?"),
        ("FOR i=1 TO tot+1 STPE 2", "STPE", "is it meant to be STEP?"),
        ("FOR x=1 O 5", "O", "is it meant to be TO?"),
        ("PRINT INTT (2.5)+1", "INTT", "is it meant to be INT?"),
        ("PRINT INTT (2.5)+INTT (3)", "INTT", "is it meant to be INT?"),
        ('IF INKEY="" THEN STOP', "INKEY", "is it meant to be INKEY$?"),
        ("PRINT CHR(65)", "CHR", "is it meant to be CHR$?"),
        ('IF k$="a" 0R k$="b" THEN STOP', "0R", "is it meant to be OR?"),
        ("IF on THNE STOP", "THNE", "is it meant to be THEN?"),
        ("IF x=1 THENN STOP", "THENN", "is it meant to be THEN?"),
        ("FRO i=1 TO 5", "FRO", "did you mean FOR?"),
        ('PRNT "a" "b"', "PRNT", "did you mean PRINT?"),
        ("LRT x=1", "LRT", "did you mean LET?"),
        ('PRINTT "a"', "PRINTT", "did you mean PRINT?"),
        ('PR INT "a"', "PR INT", "did you mean PRINT?"),
        ("RANDOMSIE", "RANDOMSIE", "did you mean RANDOMIZE?"),
        ("GO TO 1O0", "O0", "'1O0' has a letter in it; did you mean 100?"),
        ('IF k="y" THEN STOP', '"y"', "is 'k' meant to be k$?"),
        ("POKE x,,1", ",", "',' is there twice"),
        ("LET x=1; STOP", ";", "write ':' in place of ';'"),
        ("PLOT 1.2", "", "write ',' in place of '.'"),
        ('PRINT AT 1;2;"a"', ";", "write ',' in place of ';'"),
        ('PRINT "a": x', "x", "write ';' in place of ':'"),
        ("POKE x: 1", ":", "write ',' in place of ':'"),
        ("LET x-1", "-", "write '=' in place of '-', or put '=' before '-'"),
        ('PRINT AT y x;"a"', ";", "put ',' before 'x'"),
        ("LET y=2x", "x", "put an operator such as '*' before 'x'"),
        ("LET y=speed (x+1)", "speed", "put an operator such as '*' before '('"),
        ("LET y=xSIN (y)", "xSIN", "put an operator such as '*' before 'SIN'"),
        ("LET x=1 STOP", "STOP", "put ':' before 'STOP'"),
        ('PRINT "a" INK 2', "INK", "put ';' before 'INK', or put ':' before 'INK'"),
        ("FOR i=1 5", "5", "write TO 5"),
        ('PRINT "a": speed=1', "speed", "write LET speed..."),
        ('PRINT "a": WIBBLE', "WIBBLE", "a statement begins with a keyword"),
    ],
)
def test_the_advice_undoes_the_slip(line, underlined, advice):
    (found,) = built(f"{SETUP}10 {line}").diagnostics
    assert (found.severity, found.span.text, found.help) == ("error", underlined, advice)


@pytest.mark.parametrize("line", ["on", 'PRINT "a" on', 'PRINT "a" mod', "PRINT 1 loop", "POKE on"])
def test_a_variable_is_not_taken_for_a_word_of_another_basic(line):
    (found,) = built(f"{SETUP}10 {line}").diagnostics
    assert found.code in ("expected", "unknown-command")


def test_an_array_of_the_program_is_not_taken_for_a_misspelt_function():
    found = built("10 DIM cost(3)\n20 PRINT cost(1)").diagnostics
    assert [own.help for own in found] == ["call it c", "call it c"]


def test_when_both_names_exist_both_cures_are_given():
    (found,) = built('10 LET k=1: LET k$="": IF k="y" THEN STOP').diagnostics
    assert found.help == "is 'k' meant to be k$? If not, VAL makes a number of a string"


def test_a_slice_of_a_number_lacks_its_dollar():
    (found,) = built('10 LET k=1: LET k$="ab": PRINT k(2 TO )').diagnostics
    assert found.help == "is 'k' meant to be k$?"


def test_two_slips_in_a_line_are_both_found():
    found = built('10 PRNT "a": BEPE 1,2').diagnostics
    assert [own.help for own in found] == ["did you mean PRINT?", "did you mean BEEP?"]


def test_the_place_is_right_in_a_continued_line_with_escapes_and_labels():
    (found,) = built('@top: PRINT "{INK 2}a":\\\n  IF @top>1 THNE\\\n  STOP').diagnostics
    assert (found.span.text, found.span.row, found.span.column) == ("THNE", 2, 13)


def test_without_the_syntax_check_the_advice_is_a_warning():
    (found,) = built('10 PRNT "a"', check=False).diagnostics
    assert (found.severity, found.help) == ("warning", "did you mean PRINT?")


def test_the_search_stops_at_its_budget_but_every_error_is_still_reported():
    found = built("".join(f'{number} PRNT "a"\n' for number in range(1, 301))).diagnostics
    assert len(found) == 300
    assert (found[0].help, found[-1].help) == (
        "did you mean PRINT?",
        "a statement begins with a keyword",
    )


def test_a_huge_statement_is_not_searched():
    short, huge = (built("10 PRNT " + "1;" * items).diagnostics[0] for items in (100, 2000))
    assert "PRINT" in short.help and "PRINT" not in huge.help


PIECES = [
    *"();:,.\"$=*' x1O",
    "PRINT ",
    "PRNT",
    " THEN ",
    "IF ",
    "LET ",
    "{INK 1}",
    "\\\n",
    "T0",
    "@a",
]


@given(some.lists(some.sampled_from(PIECES), max_size=12))
def test_a_refused_line_always_keeps_an_error_inside_the_file(pieces):
    text = "10 " + "".join(pieces)
    build = built(text)
    assert build.failed or not any(d.severity == "error" for d in build.listing.diagnostics)
    assert all(0 <= d.span.start <= d.span.end <= len(text) for d in build.diagnostics)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("INK=2", "write INK 2, with no '='; or for a variable of that name, write LET INK"),
        ("GO TO=10", "write GO TO 10,"),
        ('PRINT PAPER=6;"a"', "write PAPER 6,"),
        ("LET ink=1: ink=2", "write LET ink"),
        ("GET a$", "use INKEY$"),
        ("LET a$=GET$", "use INKEY$"),
        ("GET a=1", "did you mean LET?"),
        ("LET z=&HFF", "write 255, or in hex, 0xFF"),
        ("POKE $5C08,0", "write 23560,"),
        ("LET z=0FFh", "write 255,"),
        ("LET z=%1010", "write 10, or in binary, BIN 1010"),
        ("LET z=a&b", "join strings with +"),
        ("IF a$=y THEN STOP", 'nothing sets y; did you mean "y"?'),
        ("IF a$=y OR a$=n THEN STOP", 'nothing sets y; did you mean "y"?'),
        ("LET a$=hello", 'nothing sets hello; did you mean "hello"?'),
        ("LET y=1: IF a$=y THEN STOP", "STR$"),
    ],
)
def test_habits_from_other_languages(line, advice):
    (found,) = built(f"10 {line}").diagnostics
    assert found.help.startswith(advice)
