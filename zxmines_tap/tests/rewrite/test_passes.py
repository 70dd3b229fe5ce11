"""What each pass makes of a program. That it still does the same is tested on the ROM."""

import re

import pytest

from zxmines_tap.program.lister import list_lines
from zxmines_tap.rewrite.optimise import PASSES, optimise
from zxmines_tap.rom.places import StoredPlace
from zxmines_tap.tests.helpers import built


def after(text, *passes, for_size=False):
    return optimise(built(text), for_size, without=set(PASSES) - set(passes)).build


def listed(build):
    rows = list_lines(build.stored.data).split("\n")
    return " / ".join(row.strip() for row in rows if row and row[0] != "#")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("remarks", "10 REM a\n20 STOP:: REM b", "20 STOP"),
        ("jumps", "10 GO SUB 30: STOP\n30 GO TO 50\n40 NEW\n50 RETURN", "10 GO SUB 50: STOP / 30 GO TO 50 / 40 NEW / 50 RETURN"),
        ("jumps", "10 NEW: GO TO 20\n20 STOP", "10 NEW / 20 STOP"),
        ("jumps", "10 LET d=30: GO SUB d: NEW\n30 RETURN", "10 LET d=30: GO SUB 30: NEW / 30 RETURN"),
        ("dead code", "10 GO TO 30: BEEP 1,1\n20 DATA 1: NEW\n30 STOP", "10 GO TO 30 / 20 DATA 1 / 30 STOP"),
        ("constants", '10 FOR i=2*3 TO VAL "9" STEP 1: PRINT CHR$ 65;-(1+1)', '10 FOR i=6 TO 9: PRINT "A";-2'),
        ("brackets", "10 PRINT ((a*b))+(c);(a+b)*c;INT (a)", "10 PRINT a*b+c;(a+b)*c;INT a"),
        ("conditions", "10 LET a=1: IF a<>0 AND a=0 THEN STOP", "10 LET a=1: IF a THEN IF NOT a THEN STOP"),
        ("names", "10 LET a=1: LET total=a: PRINT total", "10 LET a=1: LET b=a: PRINT b"),
        ("layout", "10 PAUSE 1\n20 PAUSE 2\n30 GO TO 20", "1 PAUSE 1 / 2 PAUSE 2: GO TO 2"),
    ],
)  # fmt: skip
def test_for_speed(name, text, expected):
    assert listed(after(text, name)) == expected


def test_for_size():
    build = after("10 PRINT 0;1;65;300;1234", "small numbers", "digits", for_size=True)
    assert listed(build) == '10 PRINT NOT PI;SGN PI;CODE "A";VAL "300";0{=1234}'


def test_every_stored_statement_keeps_its_origin():
    text = "10 REM\n20 LET total=1: LET b=0\n30 IF total AND b THEN GO TO 20\n40 PRINT (2+3)"
    source = after(text, *PASSES).source_map()
    stored = [
        StoredPlace(line.number, ordinal)
        for line in source.stored.lines
        for ordinal in range(1, len(line.statements) + 1)
    ]
    assert [(source.source_place(own), source.is_continuation(own)) for own in stored] == [
        ((20, 1), False),
        ((20, 2), False),
        ((30, 1), False),
        ((30, 1), True),
        ((30, 2), False),
        ((40, 1), False),
    ]
    assert source.origin(stored[3]).span.text == "IF total AND b THEN"
    assert source.start_of_line(10) == stored[0] and source.start_of_line(30) == stored[2]


def test_a_line_that_was_dropped_has_no_stored_place():
    assert after("10 NEW\n20 CLS", *PASSES).source_map().start_of_line(20) is None


FILLER = "".join(f"{n} IF a THEN PRINT {n}\n" for n in range(20, 80))


def test_a_games_main_loop_goes_ahead_of_a_loader_that_runs_once():
    loader = '10 LET a=0: FOR i=0 TO 167: READ b: POKE USR "a"+i,b: NEXT i: DATA 1\n'
    game = '100 LET k$=INKEY$: IF k$="p" THEN BEEP 1,1\n110 PRINT AT 1,1;a: PAUSE 1: GO TO 100'
    text = listed(after(loader + FILLER + game, "layout"))
    assert text.index("INKEY$") < text.index("READ")


def test_routines_that_the_author_has_put_first_stay_first():
    text = (
        f"1 GO TO 10\n2 PRINT 0: RETURN\n10 LET a=0: GO SUB 2\n{FILLER}100 FOR g=1 TO 200: NEXT g"
    )
    assert re.search("PRINT 0.*NEXT g", listed(after(text, "layout")))
    counts = {(100, 1): 1, (100, 2): 200}
    measured = optimise(built(text), counts=counts).build
    assert re.search("NEXT g.*PRINT 0", listed(measured))


def test_a_hot_loop_keeps_its_return():
    routine = "900 FOR g=1 TO 200: PRINT g\n910 NEXT g\n920 RETURN"
    text = listed(after(f"10 LET a=0: GO SUB 900\n{FILLER}100 STOP\n{routine}", "layout"))
    assert "NEXT g: RETURN" in text and text.index("NEXT g") < text.index("PRINT 20")
