"""No run on the ROM does what the analyses say can't happen."""

import random
import re

import pytest
from soundness import surprises
from wide_generator import program

from zxmines_tap.rom.keywords import COMMANDS, CONSTANTS, FUNCTIONS


@pytest.mark.parametrize("first", range(0, 40, 20))
def test_generated_programs(first):
    results = [surprises(program(seed), most_statements=300) for seed in range(first, first + 20)]
    assert [found for _, found in results if found] == []
    assert sum(checked for checked, _ in results) > 10_000


def test_the_generator_uses_the_whole_language():
    text = "".join(map(program, range(300)))
    keywords = COMMANDS | FUNCTIONS | CONSTANTS | {"ATTR", "POINT", "SCREEN$", "FN", "BIN"}
    assert [
        own for own in keywords if not re.search(rf"(?<![A-Z{{]){re.escape(own)}(?![A-Z])", text)
    ] == []


def test_arithmetic_on_ranges():
    rng = random.Random(1)
    leaves = [
        "a",
        "b",
        "a",
        "b",
        "0",
        "1",
        "3",
        ".1",
        ".5",
        "255",
        "65535",
        "1e9",
        "1e-9",
        "RND",
        "PI",
    ]

    def expression(depth):
        if not depth:
            return rng.choice(leaves)
        x, y = expression(depth - 1), expression(rng.randrange(depth))
        sign = rng.choice(["+", "-", "*", "/", "=", "<", ">=", "<>", " AND ", " OR "])
        function = rng.choice(["-", "INT ", "INT ", "ABS ", "SGN ", "NOT ", "SIN ", "SQR ABS "])
        return rng.choice([f"({x}{sign}{y})"] * 3 + [f"({function}{x})", f"(2^INT (RND*9)+{x})"])

    for _ in range(60):
        loops = f"FOR a={rng.choice(['-2 TO 2', '0 TO 1 STEP .3', '40 TO -40 STEP -20'])}: FOR b={rng.choice(['1 TO 2', '-.1 TO .2 STEP .3', '1 TO 200 STEP 199'])}"
        text = f"10 {loops}\n20 LET x={expression(3)}: IF x{rng.choice('<>=')}{expression(1)} THEN LET y=x\n30 NEXT b: NEXT a"
        assert surprises(text)[1] == [], text


@pytest.mark.parametrize(
    "text",
    [
        "10 DATA 1,2: READ a: CLEAR: READ b: STOP",
        "10 DATA 1,2: READ a: IF PEEK 40000=0 THEN POKE 40000,1: RUN\n20 STOP",
        "10 FOR i=1 TO 3: GO SUB 50: STOP\n50 LET a=i: NEXT i: RETURN",
        "10 FOR i=1 TO 9: LET i=i*2: NEXT i: STOP",
        "10 FOR i=1 TO 2: LET i=-5: IF RND<.8 THEN NEXT i\n20 STOP",
        "Var i: NumFOR = 1, 3, 1, 30, 1\n10 LET a=0\n20 NEXT i: STOP\n30 LET a=i: GO TO 20",
        '10 LET a$="abc": LET a$(2)="x": DIM b$(2): LET b$="y": STOP',
        '10 LET x=INT (RND*2)+5: IF x=1 AND SCREEN$ (9,9)=" " THEN LET y=x: STOP',
        "10 LET a=7+LEN STR$ .5: LET b=7+LEN STR$ INT 5: STOP",
        "10 DEF FN f()=LEN STR$ .5: LET a=7+FN f(): STOP",
        "10 LET a=-65535: LET a=a-1: STOP",
        "10 LET a=.5: IF a=1/2 THEN LET b=a\n20 IF 1/2>a THEN LET c=a\n30 STOP",
        '10 POKE 23676,200: LET a=USR "c": LET b=PEEK 23675+256*PEEK 23676: STOP',
        "10 LET n=3: GO SUB 50: STOP\n50 IF n THEN LET n=n-1: GO SUB 50: LET n=n+2\n60 RETURN",
    ],
)
def test_corners(text):
    checked, found = surprises(text)
    assert checked and not found
