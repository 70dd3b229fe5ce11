"""For each guard of the optimiser, a program that -O would change without it.

The ROM runs it plain and optimised. `tools/guards.py` shows that each guard is needed here.
"""

import pytest
import timeless

from zxmines_tap.program.lister import list_lines
from zxmines_tap.rom.sysvars import MAX_STATEMENTS

# These make it worth the optimiser's while to move variables, and to move lines.
COLD = ":".join(f"LET c{n}=0" for n in range(25))
LINES = "".join(f"{n} IF c0 THEN STOP\n" for n in range(101, 160))
BUSY = "FOR i=1 TO 30: LET hot=i+hot+hot-hot-hot: NEXT i"
CALLS = "FOR i=1 TO 40: GO SUB 900: NEXT i"

PROGRAMS = {
    # The text of the lines.
    "out of order": '#keep-order\n10 GO TO 25\n30 PRINT "a": STOP\n20 PRINT "b"\n26 PRINT "c"',
    "bytes that are no line": "10 PRINT 1\n#bytes 00 0F 02 00 E2 0D\n20 PRINT 2",
    "a false length": "5 GO TO 20\n#length 8\n10 CLS\n20 STOP\n30 PRINT 1",
    "lines above 9999": "10 GO SUB 10000: STOP\n#unchecked\n10000 PRINT 1: RETURN",
    "LIST": "10 REM a\n20 LIST",
    "a refused statement": "10 LET total=1: PRINT total\n#unchecked\n20 PRINT total)",
    "a stray bracket": '10 LET total=0: DIM a(2): PRINT total("x"',
    "a 14 hides a quote": '10 PRINT "{AT 14,3}Hit"\n20 PRINT FN f(2)\n30 DEF FN f(x)=x*2',
    "a 14 hides a colon": '10 PRINT "{AT 14,3}Hit": REM "\n20 READ a\n30 PRINT "{AT 14,3}Hit";: DATA 1: PRINT "x"\n40 DATA 2',
    "a 14 hides the end of a REM": "10 READ a: PRINT a\n20 REM {0E}\n30 DATA 1\n40 DATA 2",
    "a NEXT in a REM": '10 FOR i=1 TO 0\n20 REM :{NEXT}i:{PRINT}"a"\n30 NEXT i',
    "a saved FOR": 'Var i: NumFOR = 1, 3, 1, 30, 1\n10 REM\n20 NEXT i: STOP\n30 PRINT "back"',
    # Addresses.
    "a PEEK of a REM": "1 REM xyz\n10 PRINT PEEK 23760",
    "through an FN": "1 REM xyz\n10 DEF FN p(a)=PEEK a: PRINT FN p(23760)",
    "by arithmetic": "1 REM xyz\n10 LET a=11880: PRINT PEEK (2*a)",
    "by counting": "1 REM xyz\n10 LET a=23000\n20 LET a=a+190: IF RND<2 AND a<23700 THEN GO TO 20\n30 PRINT PEEK a",
    "by INPUT": "1 REM xyz\n10 INPUT a: PRINT PEEK (a*7920)",
    "by a PEEK": "1 REM xyz\n10 POKE 40000,92: PRINT PEEK (256*PEEK 40000+208)",
    "by SAVE CODE": '1 REM xyz\n10 SAVE "c" CODE 23750,20',
    "the line number": "10 REM\n20 PRINT PEEK 23621",
    "the stack": "10 REM\n20 GO SUB 30\n30 PRINT PEEK 65363",
    "machine code": "10 FOR i=0 TO 4: READ b: POKE 40000+i,b: NEXT i: DATA 237,75,75,92,201\n20 REM\n30 PRINT USR 40000",
    "DEFADD": '10 FOR i=0 TO 7: READ b: POKE 40000+i,b: NEXT i: DATA 120,14,0,0,208,92,0,41\n20 REM abc\n30 LET x=40000: POKE 23563,64: POKE 23564,156: LET y=PEEK (x+60): POKE 23564,0',
    "UDGs in a REM": '1 REM {FF}{81}{81}{81}{81}{81}{81}{FF}\n10 POKE 23675,208: POKE 23676,92: PRINT "{A}"',
    "a PEEK put together for VAL": '1 REM xyz\n10 LET a$="x{PEEK}23760": PRINT VAL a$(2 TO )',
    "a low CLEAR": "10 CLEAR 24226\n20 LET a=1: LET b=2: LET c=3: LET d=4: LET e=5: LET f=6: LET g=7: LET h=8\n30 FOR i=1 TO 5: FOR j=1 TO 5: FOR k=1 TO 2: LET s=i+j: LET t=s+s+s+s+s: NEXT k: NEXT j: NEXT i: PRINT t",
    "data above the variables": "10 FOR i=26000 TO 26020: POKE i,58: NEXT i: PRINT " + "AT NOT PI,NOT PI;" * 150 + "PEEK 26000",
    # Jumps.
    "a computed jump": '10 FOR i=0 TO 1: GO SUB 100+10*i: NEXT i: STOP\n100 PRINT "a": RETURN\n110 PRINT "b": RETURN',
    "a jump that gives a report": "5 GO TO 20\n10 STOP\n20 IF PEEK 40000 THEN STOP\n30 POKE 40000,1: GO TO -1",
    "a variable with two lines": '10 FOR i=0 TO 1: LET go=100+10*i: GO SUB go: NEXT i: STOP\n100 PRINT "a": RETURN\n110 PRINT "b": RETURN',
    "a jump by an unset variable": "10 IF PEEK 40000 THEN LET there=30\n20 GO TO there\n30 PRINT 1",
    "a computed RESTORE": "10 FOR i=0 TO 1: RESTORE 100+10*i: READ a: PRINT a: NEXT i\n100 DATA 1\n110 DATA 2",
    "DATA that is never run": "10 READ a: PRINT FN f(a): STOP\n20 GO TO 10\n30 DATA 1: DEF FN f(x)=x",
    "DATA after a jump": "10 READ a: GO TO 40\n30 DATA 1\n40 PRINT a",
    "a NEXT that is never run": "10 LET n=0: FOR i=1 TO n: GO TO 40: NEXT i: PRINT 1\n40 PRINT 2",
    # Expressions.
    "brackets round a sliced string": '10 LET a$="ab": PRINT (a$+"cd")(2)',
    "brackets on the right": "10 LET a=1: PRINT a-(a-5)",
    "brackets round a sum": "10 LET a=1: PRINT (a+1)*5",
    "CHR$ of a quote": '10 PRINT CHR$ 34;CHR$ 34+"a"',
    "CHR$ of an ENTER": "10 GO SUB 20: PRINT CHR$ 13;: GO SUB 20: STOP\n20 RETURN",
    "a whole number as a float": "10 LET a=6/3+0*0: LET b=2.5",
    "a 0 before a sum": "10 LET a=1: PRINT 0+a",
    "AND with an unset variable": "10 LET a=0: IF a AND missing THEN STOP",
    "AND with an array": '10 DIM a$(2,2): LET a=0: IF a AND a$="x" THEN STOP',
    "AND with a division": "10 LET a=0: IF a AND 1/a THEN STOP",
    "AND with a comparison that overflows": "10 LET a=0: LET b=1e38: LET c=-b: IF a AND b>c THEN STOP",
    "a stray from SCREEN$ in an address": '1 REM xyz\n20 CLS: PRINT "a": PRINT PEEK (30000+(23663+CODE SCREEN$ (0,0)))',
    "AND with RND": "10 LET a=0: IF a AND RND THEN STOP",
    "AND with SCREEN$": '10 LET a=0: IF a AND SCREEN$ (9,9)=" " AND NOT a THEN PRINT 1',
    "many ANDs in a line": "10 LET a=1:" + "IF a AND a AND a AND a AND a THEN " * 30 + "GO SUB 20: PRINT 1: STOP\n20 RETURN",
    # Names.
    "a computed VAL": '10 LET width=4: LET a$="width*2": PRINT width;VAL a$',
    "a name in a VAL": '10 LET width=4: PRINT width;VAL "width*2"',
    "a saved name": "Var lives: Num = 3\n10 PRINT lives",
    "a name and DEFADD": '# zxtap: allow-file machine-code\n10 FOR i=0 TO 7: READ z: POKE 40000+i,z: NEXT i: DATA 97,14,0,0,7,0,0,41\n20 LET total=1: POKE 23563,64: POKE 23564,156: PRINT total: POKE 23564,0',
    "a name that a prompt offers": '10 LET speed=5: LET speed=speed+1: INPUT "or speed?";a,a',
    "a name that an answer is compared with": "10 LET speed=5: INPUT a,a: IF a=speed THEN PRINT 1",
    "a name that is only typed": "10 LET speed=5: INPUT a,a",
    "a letter that is taken": "10 LET a=1: LET total=2: PRINT a;total",
    "a letter that is saved": "Var a: Num = 3\n10 LET total=2: PRINT total",
    "a letter that is a parameter": "10 LET total=2: DEF FN f(a)=total: PRINT FN f(5)",
    # Hot variables.
    "hot and saved": f"Var hot: Num = 3\n10 {COLD}: IF c0 THEN LET hot=0: {BUSY}",
    "hot and read by a VAL": f'10 {COLD}: LET a$="h": PRINT VAL a$\n20 LET h=0: {BUSY.replace("hot", "h")}',
    "hot and read unset": f"10 {COLD}: IF NOT c0 THEN PRINT hot\n20 LET hot=0: {BUSY}",
    "hot and read by an FN": f"10 {COLD}: PRINT FN f()\n20 LET hot=0: {BUSY}: DEF FN f()=hot",
    "hot after a CLEAR in a full line": f"10 CLEAR: IF PEEK 40000=0 THEN {'PAUSE 1:' * (MAX_STATEMENTS - 4)}GO SUB 30: STOP\n30 {COLD}: LET hot=0: {BUSY}: RETURN",
    "hot with a later start": f'#autostart 20\n10 PRINT "top": STOP\n20 {COLD}: LET hot=0: {BUSY}: GO TO 10',
    "hot with a line 0": f"0 IF PEEK 40000 THEN STOP\n20 POKE 40000,1: {COLD}: LET hot=0: {BUSY}: RESTORE hot: GO TO 0",
    "hot and GO TO 0": f"10 IF PEEK 40000 THEN STOP\n20 POKE 40000,1: {COLD}: LET hot=0: {BUSY}: GO TO 0",
    # The order of lines.
    "a FOR with no NEXT": f"10 LET c0=0: GO TO 100\n50 FOR j=1 TO 1: NEXT j: GO TO 950\n100 {CALLS}\n{LINES}800 GO TO 50\n900 LET n=0: IF i=40 THEN FOR j=1 TO n\n910 RETURN\n950 STOP",
    "many DEF FNs": f"10 LET c0=0: {CALLS}\n{LINES}800 STOP\n810 {'DEF FN f()=1:' * 100}\n820 {'DEF FN f()=1:' * 100}\n830 {'DEF FN f()=1:' * 60}\n900 GO SUB 910: RETURN\n910 RETURN",
    "IF before a RETURN": f"10 LET c0=0: {CALLS}\n{LINES}800 STOP\n900 IF i<40 THEN RETURN\n910 PRINT 1: GO TO 10000\n",
    "a FOR far from its NEXT": f'10 LET c0=0: FOR k=1 TO c0: GO TO 100\n100 PRINT "in"\n{LINES}800 GO TO 810\n805 STOP\n810 GO SUB 900: NEXT k: {CALLS}: STOP\n900 RETURN',
    "a jump to a line that could be joined": "10 LET a=0\n20 LET a=a+1: IF a<3 THEN GO TO 20",
    "a line after an IF": "10 IF PEEK 40000 THEN STOP\n20 PRINT 1",
    "many short lines": "".join(f"{n} CLS\n" for n in range(1, 131)) + "200 GO SUB 300: PRINT 1: STOP\n300 RETURN",
    "a FOR after an IF": "10 IF PEEK 40000 THEN FOR i=1 TO 3: PRINT i: NEXT i",
}  # fmt: skip


@pytest.mark.parametrize("name", PROGRAMS)
def test_optimising_changes_nothing(name):
    plain, changes, _ = timeless.compare("#dialect bas2tap\n" + PROGRAMS[name])
    assert plain and not changes


def test_merged_lines_find_the_numbers_and_names_that_they_expect():
    more = timeless.build("20 PRINT total").blocks(b"more")
    plain, changes, _ = timeless.compare(
        '10 LET total=7: MERGE ""\n30 PRINT total', more_blocks=more
    )
    assert plain.ending == "0" and not changes


@pytest.mark.parametrize("value", ["-1", "2-5", "6/3", "1/3", "100000+1", "2*3", "BIN 101", "1e3"])
def test_only_for_size_may_list_show_another_number(value):
    stored = timeless.build(f"10 LET d={value}: PRINT 1234", "speed").build.stored
    assert "{=" not in list_lines(stored.data)


@pytest.mark.parametrize(
    ("text", "waiver"),
    [
        ("10 INPUT a: POKE a,1", "unknown-address"),
        ("10 RANDOMIZE USR 60000", "machine-code"),
        ('10 LOAD "" CODE', "unknown-address"),
    ],
)
def test_a_doubt_is_explained_and_can_be_waived(text, waiver):
    notes = timeless.build(text, "speed").notes
    assert "nothing is optimised" in notes[0] and "in line 10" in notes[0]
    assert f"'# zxtap: allow {waiver}'" in notes[-1]
    assert "optimised from" in timeless.build(f"# zxtap: allow {waiver}\n{text}", "speed").notes[0]
    elsewhere = timeless.build(f"# zxtap: allow {waiver}\n5 CLS\n{text}", "speed")
    assert "nothing is optimised" in elsewhere.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        '10 FOR i=USR "a" TO USR "c"+7: READ b: POKE i,b: NEXT i: DATA 1',
        "10 FOR i=0 TO 7: POKE 40000+i,0: NEXT i: FOR i=16384 TO 23295: POKE i,0: NEXT i",
        "10 LET y=9: LET x=9\n20 PRINT AT y,x;: LET a=PEEK (22528+32*y+x): LET y=y+1-INT (RND*3): LET x=x+2: GO TO 20",
        '10 LET x=9\n20 LET x=x+(INKEY$="p" AND x<31)-(INKEY$="o" AND x>0): POKE 22528+x,7: GO TO 20',
        "10 LET x=0\n20 IF x<700 THEN LET x=x+1\n30 POKE 22528+x,7: GO TO 20",
        "10 DEF FN a(y,x)=22528+32*y+x: FOR y=0 TO 23: POKE FN a(y,INT (RND*32)),0: NEXT y",
        "10 POKE 23692,255: POKE 23658,8: POKE 23607,235: PRINT PEEK 23560;PEEK 23672: RANDOMIZE USR 3582",
        "10 LET u=PEEK 23675+256*PEEK 23676: FOR i=0 TO 7: POKE u+i,255: NEXT i",
        '10 CLEAR 59899: POKE 23675,96: POKE 23676,234: FOR i=0 TO 167: POKE USR "a"+i,0: NEXT i',
        "10 CLEAR 29999: LET p=30000: GO SUB 20: LET p=50000: GO SUB 20: STOP\n20 POKE p,1: RETURN",
    ],
)
def test_ordinary_addresses_are_no_hazard(text):
    assert "optimised from" in timeless.build(text, "speed").notes[-2]
