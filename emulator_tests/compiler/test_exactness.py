"""Programs aimed at the places where compiled code could silently differ from the ROM."""

import pytest
from both_builds import agree

FRACTIONS = "LET a=.3: LET b=.7: "
# A | divides lines. After => comes the ROM's report, unless that is 0 OK.
ROM_QUIRKS = {
    "-65536 in the integer form": "LET a=-65535: LET b=a-1: PRINT b;-65535-1;b+1;b*2;-b;ABS b;SGN b;b=b;b<0: IF b THEN PRINT 1",
    "INT of -65536": "LET a=-65536: PRINT INT a;INT -65536;INT (a+.5);INT (a/1)",
    "INT of a tiny number": "LET a=-1e-30: PRINT INT a;INT -1e-30",
    "INT of a tenth times ten": "LET a=.1: PRINT INT (a*10);INT (0.1*10)",
    "the forms of a whole number": "LET a=6: LET b=a/3: LET c=INT (a/3): LET d=6/3: LET e=b+1: LET f=ABS b",
    "the order of equal operands": "LET a=1/2: LET b=.5: PRINT a=b;b=a;1/2=0.5;0.5=1/2;a=.5;.5=a;a<b;b>a;a<=b",
    "SQR of a square": "LET a=25: PRINT SQR a=5;5=SQR a;SQR 25=5",
    "OR gives its left operand": "LET a=5: LET z=0: PRINT a OR z;5 OR 0;a OR a;z OR a;a AND a;.5 OR z",
    "SCREEN$ stacks twice": 'PRINT AT 5,5;"x": LET a$="abc"+SCREEN$ (5,5): PRINT LEN a$;a$;SCREEN$ (5,5)+"abc";SCREEN$ (5,5)=SCREEN$ (0,0)',
    "a skipped FOR searches the text": "FOR i=2 TO 1: PRINT 1|NEXT j: IF 0 THEN NEXT i: PRINT 2|PRINT 3: NEXT i",
    "a skipped FOR with no NEXT": "LET a=0: FOR i=1 TO a: PRINT 1 => I",
    "FOR grows a variable": 'LET i=1: LET a=2: DIM t(2): LET a$="x": LET t(1)=a: FOR i=1 TO 2: LET a=a+t(1): LET t(2)=a: LET a$(1)="y": NEXT i',
    "NEXT leaves MEM at its counter": "FOR i=1 TO 2: PRINT i|#interpret on|NEXT i|#interpret off|PRINT SIN i;i/3: PRINT i",
    "subscripts and coordinates round": 'DIM t(3): LET a=1.5: LET t(a)=1: LET t(a-.01)=2: PLOT a,a: PRINT "abc"(a);TAB a;CHR$ (a+64)',
    "AT and PLOT drop signs": "LET a=-3: PRINT AT a,a;1;AT -1,-2;ATTR (a,a): PLOT a,a: PRINT POINT (a,3)",
    "a key is read once": 'LET a=65535: LET a=a+1+CODE INKEY$: LET a$=INKEY$+STR$ .05: PRINT IN 254+LEN STR$ .05',
    "USR is called once": "CLEAR 59999: FOR i=0 TO 4: READ b: POKE 60000+i,b: NEXT i: DATA 33,112,234,52,201|LET a=65535: LET a=a+USR 60000: PRINT PEEK 60016",
    "running off the end": "LET a=1|IF a=2 THEN PRINT 1: PRINT 2",
    "PEEKs of the line's number": "LET a=1|LET a=2: LET b=PEEK 23621+256*PEEK 23622: LET c=PEEK 23623",
}  # fmt: skip
SYSTEM_VARIABLES = {
    "CHARS": 'POKE 23606,8: PRINT "abc";12: POKE 23607,0: PRINT "abc"',
    "UDG": 'POKE 23675,0: POKE 23676,62: PRINT CHR$ 144;USR "b"',
    "DF_SZ of 0": 'POKE 23659,0: PRINT AT 22,0;"a"\'"b";: POKE 23659,2',
    "DF_SZ of 1": 'POKE 23659,1: PRINT AT 22,0;"a"\'"b"\'"c": POKE 23659,2: CLS',
    "DF_SZ of 20": "POKE 23659,20: FOR i=1 TO 9: PRINT i: NEXT i: CLS : PRINT AT 9,0;1",
    "SCR_CT": "FOR i=1 TO 60: POKE 23692,2+(i<40): PRINT i''i: NEXT i",
    "colours": 'POKE 23693,71: POKE 23694,7: POKE 23697,10: POKE 23624,9: CLS : PRINT "a": PLOT 1,1: DRAW 9,9',
    "DF_CC": 'PRINT AT 3,3;: POKE 23685,67: PRINT "low";: POKE 23684,254: PRINT "edge";: POKE 23685,79: PRINT "attr"',
    "S_POSN": 'POKE 23688,5: PRINT "abcdefg";: POKE 23688,40: PRINT "abc",1;TAB 3;2: POKE 23689,30: PRINT 1\'2',
    "COORDS off the screen": "POKE 23678,180: DRAW 3,-9 => B",
    "SEED": "POKE 23670,9: PRINT RND;PEEK 23670",
    "ERR_NR": "POKE 23610,4: LET a=1 => 5",
    "a jump by NEWPPC": "LET a=1: POKE 23618,30: POKE 23619,0: POKE 23620,2|LET b=2|PRINT 1: PRINT (b AND 0) => 2",
    "the printer's channel": 'POKE 23749,244: POKE 23750,9: LPRINT "a": POKE 23578,16: PRINT "b": POKE 23578,6: PRINT "c"',
    "big letters by the printer": 'FOR i=64 TO 71: POKE 23681,i: LPRINT "big": NEXT i',
    "DEFADD": 'CLEAR 59999: FOR i=0 TO 17: READ b: POKE 60000+i,b: NEXT i: DATA 65,36,14,0,0,88,32,0,44,66,36,14,0,0,0,32,0,41|LET a$="own": POKE 23563,96: POKE 23564,234: LET a$=b$: POKE 23564,0: PRINT a$',
}  # fmt: skip
ORDER = {
    "a missing variable, then a fault": "LET z=0: PRINT u+1/z => 2",
    "a fault, then a missing variable": "LET z=0: PRINT 1/z+u => 6",
    "a missing variable, then RND": "PRINT u*RND => 2",
    "a missing variable in INT of RND": "PRINT INT (u*RND) => 2",
    "a missing array, then its subscript": "LET z=0: LET t(1/z)=RND => 2",
    "a bad subscript, then the value": "DIM t(1): LET t(2)=RND => 3",
    "a missing variable that AND would drop": "LET z=0: PRINT u AND z => 2",
    "a missing variable that IF could skip": "LET z=0: IF z AND u THEN STOP => 2",
    "a missing string that AND would drop": "LET z=0: PRINT u$ AND z => 2",
    "a comparison that overflows": "LET a=1e38: LET b=-a: LET z=0: IF z AND a>b THEN STOP => 6",
    "a bad row, then a missing column": "PRINT AT 300,u => 2",
    "a missing address, then a bad byte": "POKE u,300 => 2",
    "a missing line to call": "GO SUB u => 2",
    "a PEEK of SEED before AND RND": "RANDOMIZE 7: LET a=PEEK 23670 AND RND",
    "a PEEK of SEED times RND": "RANDOMIZE 700: LET a=INT (PEEK 23670*RND)",
    "a PEEK of SEED in a string's condition": 'RANDOMIZE 7: LET a$=("y" AND PEEK 23670=7) AND RND',
    "a FOR whose limit is its counter": "LET i=3: FOR i=1 TO i STEP i/3: PRINT i: NEXT i",
    "READ into a subscript": "DIM t(3): READ i,t(i),i,t(i): DATA 1,i+1,t(1),t(1)*2",
    "an array that a jump leaves unmade": "GO TO 30|DIM t(2): LET a=1|LET z=0: PRINT a AND z => 2",
    "a variable that CLEAR has removed": "LET a=1: GO SUB 30: PRINT a AND 0|STOP|CLEAR : PRINT a AND 0 => 2",
}  # fmt: skip
FUNCTIONS = {
    "an argument that calls the same FN": "DEF FN f(x,y)=x*10+y: PRINT FN f(1,FN f(2,3));FN f(FN f(1,2),3)",
    "the same, by another FN": "DEF FN f(x,y)=x*10+y: DEF FN g(x)=FN f(x,x): PRINT FN f(1,FN g(2))",
    "the same, by VAL": 'DEF FN f(x,y)=x*10+y: LET a$="{FN}f(2,3)": PRINT FN f(1,VAL a$)',
    "a string argument that calls the same FN": 'DEF FN f$(x$,y$)=x$+y$: PRINT FN f$("a",FN f$("b","c"))',
    "an inner FN sees the global": "LET x=5: DEF FN f(x)=x+FN g(): DEF FN g()=x: PRINT FN f(1)",
    "an inner VAL sees the global": 'LET x=5: LET a$="x": DEF FN f(x)=x+FN g(): DEF FN g()=VAL a$: PRINT FN f(1)',
    "VAL sees the argument": 'LET x=5: LET a$="x": DEF FN f(x)=VAL a$+VAL "x": PRINT FN f(1)',
    "an array named as a parameter": "DIM x(2): LET x(1)=7: LET xx=3: DEF FN f(x)=x(x)+xx+x: PRINT FN f(1)",
    "two parameters of one name": "DEF FN f(x,x)=x: PRINT FN f(1,2)",
    "the first of two definitions": "DEF FN f(x)=1|DEF FN f(x)=2: PRINT FN f(0)",
    "an argument that is not used": "DEF FN f(x)=1: PRINT FN f(RND): PRINT FN f(u) => 2",
    "results that are their arguments": FRACTIONS + "DEF FN f(x)=x: PRINT FN f(a*b)-FN f(a+b)/FN f(a)",
    "a fault in the body": "DEF FN f(x)=1/x|LET a=1: PRINT FN f(0) => 6",
    "recursion by VAL": 'DEF FN f(n)=VAL (("n*{FN}f(n-1)" AND n>1)+("1" AND n<2)): LET a=5: PRINT FN f(a)',
    "endless recursion": "DEF FN f(n)=FN f(n): LET a=1: PRINT FN f(5) => 4",
    "a slice of an argument": 'DEF FN f$(x$,n)=x$(n)+x$( TO n)+x$+x$: LET a$="ab": LET a$=FN f$(a$+"c",2): LET a$=FN f$(a$,3): PRINT FN f$(CHR$ 65,1)',
    "FN in DATA": "DEF FN f(x,y)=x*10+y: DIM t(40): READ t(FN f(1,2)): DATA FN f(3,4)",
}  # fmt: skip
MOVING = {
    "a string below the others changes length": 'LET a$="x": LET n=1: DIM t(2): LET b$="y": FOR i=1 TO 3: LET a$=a$+b$: LET t(1)=t(1)+n: LET n=n+.5: LET b$=a$: NEXT i',
    "the ROM swaps two strings of one length": 'LET a$="ab": LET n=1: LET b$="cd": PRINT a$;n;b$|#interpret on|LET a$="ef"|#interpret off|LET n=n+1: PRINT a$;n;b$',
    "the ROM moves a string just before its NEXT": 'LET a$="ab": FOR j=1 TO 1: FOR i=1 TO 2: LET n=i|#interpret on|FOR j=1 TO 2: LET a$=a$: NEXT j|#interpret off|LET n=n+1: NEXT i',
    "DIM again at the same size": "DIM t(2): LET n=1: LET t(1)=n: DIM t(2): LET n=n+1: LET t(2)=n",
    "DIM again in another shape": "DIM t(6): LET t(1)=1: DIM t(2,3): LET t(1,1)=2: LET t(1)=3 => 3",
    "a string becomes an array": 'LET a$="abc": LET n=1: PRINT a$: DIM a$(2,2): LET a$(1)="xyz": LET n=2: PRINT a$ => 3',
    "CLEAR, then the same sizes in another order": "LET a=1: LET b=2: CLEAR|#interpret on|LET b=3: LET a=4|#interpret off|LET a=a+b",
    "INPUT": 'LET a$="1": LET n=1: INPUT LINE a$: LET n=n+1: INPUT n: LET m=n',
    "READ by the ROM": 'LET a$="ab": LET n=1: LET b$="c": PRINT a$;n|#interpret on|READ a$,b$: DATA "x","yz"|#interpret off|LET n=n+1: PRINT a$;b$',
    "LOAD DATA": 'DIM t(2): LET n=1: LET t(1)=5: SAVE "t" DATA t(): LET t(1)=6: LOAD "t" DATA t(): LET n=n+t(1): LET t(2)=n',
    "LOAD DATA of another shape": 'DIM b$(2,3): LET a$="x": SAVE "t" DATA b$(): LOAD "t" DATA a$(): LET a$(1)="pqrs": PRINT a$(1,2): LET a$=STR$ RND => 3',
    "a string from its own tail": 'LET a$="abcdef": LET b$="z": LET a$=a$(2 TO ): LET b$=a$: LET a$=b$(3 TO ): LET a$(2 TO )=a$: LET b$( TO 4)=b$(2 TO )',
    "machine code changes a variable": "CLEAR 59999: LET a=1: FOR i=0 TO 7: READ b: POKE 60000+i,b: NEXT i: DATA 42,75,92,35,35,35,52,201|PRINT a: RANDOMIZE USR 60000: PRINT a",
    "the ROM changes a loop's counter and limit": "FOR i=1 TO 9: PRINT i|#interpret on|IF i=2 THEN LET i=4|IF i=5 THEN FOR i=20 TO 22|#interpret off|PRINT -i: NEXT i",
    "one NEXT for two FORs": "FOR i=1 TO 2: PRINT 1: GO TO 30|FOR i=5 TO 3 STEP -1: PRINT 2|NEXT i: IF i=3 THEN GO TO 20",
    "a counter that turns into a float": "FOR i=1 TO 5: LET i=i+(.5 AND i=2): PRINT i: NEXT i: FOR i=2 TO -2 STEP -1: PRINT i: NEXT i",
    "a delay on two lines, then one that leaves": "FOR i=1 TO 9|NEXT i: LIST",
    "a delay round a REM, then one that leaves": "FOR i=1 TO 9|REM|NEXT i|LET a=1: LIST",
    "a delay left by another NEXT": "LET n=0|FOR j=1 TO 3: LET n=n+1: FOR i=1 TO 9: NEXT j: NEXT i: LIST",
    "RETURN to callers at one depth": "GO SUB 30: PRINT 1|#interpret on|GO SUB 30: PRINT 2: STOP|#interpret off|PRINT 3: RETURN => 9",
    "calls deeper than the hints": "LET n=0: GO SUB 20: STOP|LET n=n+1: IF n<40 THEN GO SUB 20+10*(n>18): PRINT 1;|IF n<40 THEN GO SUB 20: PRINT 2;|RETURN => 9",
}  # fmt: skip
STRAYS = {
    "in each kind of statement": 'LET f=.05: DIM t(9): LET t(2)=1+LEN STR$ f: FOR i=3 TO LEN STR$ f: PRINT i: NEXT i: PLOT 9,LEN STR$ f: IF "a"+STR$ f=".05" THEN PRINT 1: PRINT 2',
    "after RND": 'LET f=.05: PRINT RND;INK 2;RND+LEN STR$ f;RND: LET a=RND+VAL STR$ f',
    "in a subscript": 'LET f=.05: DIM t(4,4): LET a$="abcdef": PRINT 1+t(1,LEN STR$ f);a$(2 TO LEN STR$ f);"x"+a$(LEN STR$ f)',
    "in a jump": "LET f=.05: GO TO 9+(LEN STR$ f+19)|PRINT 1|GO SUB 20+(LEN STR$ f+47)|PRINT 2|PRINT 3",
    "in an FN": 'LET f=.05: DEF FN s$(x)=STR$ x: PRINT "a"+FN s$(f);FN s$(f)+"a"',
    "in VAL": 'LET a$="{LEN}{STR$}.05": LET b$="{SCREEN$}(0,0)": PRINT 7+VAL a$;"a"+VAL$ b$',
    "after a VAL that reads the keys": 'LET a$="{CODE}{INKEY$}": LET f=.05: LET a=VAL a$+LEN STR$ f',
    "in DATA": 'READ a$,b: DATA "a"+STR$ .05,1+LEN STR$ .05: PRINT a$;b',
    "before a statement that leaves": 'LET f=.05: LET a$="a"+STR$ f: LIST',
    "in an IF before one that leaves": "LET f=.05: IF 1+LEN STR$ f THEN LIST",
    "in colours": "LET f=.05: INK 1+LEN STR$ f: PLOT INK 1+LEN STR$ f;1,1: DRAW OVER 1;5,LEN STR$ f",
}  # fmt: skip
CHANNELS = {
    "a control code left open": 'PRINT CHR$ 22;: INK 2: PRINT "ab": PRINT CHR$ 16;: CLS : PRINT CHR$ 17;: PRINT 1 => K',
    "colours after LPRINT": 'LPRINT "a";: INK 2: PLOT PAPER 3;1,1: INVERSE 1: PRINT 1: LPRINT 2',
    "colours after the lower screen": 'PRINT #0;"a";: INK 2: PLOT 1,1: LET a$=STR$ 1: DRAW 9,9: PRINT 1',
    "STR$ resets the colours": "LET a=1: PRINT INK 2;STR$ a;1;#0;INK 3;STR$ a;2",
    "a keyword after a space": 'PRINT "a ";CHR$ 245;"b";CHR$ 245;TAB 20;CHR$ 245;CHR$ 128;CHR$ 245,CHR$ 245\'CHR$ 245;" "\'CHR$ 245',
}  # fmt: skip
LAYOUTS = {
    "a REM in line 0": "0 REM mine\n10 LET a=a+1 => 2",
    "a jump to line 0, with a REM there": "0 REM mine\n10 POKE 23728,PEEK 23728+1: IF PEEK 23728<3 THEN GO TO 0*RND\n20 PRINT 1",
    "a jump to a REM that stays put": "1 REM abc\n10 POKE 23760,PEEK 23760+1: IF PEEK 23760<100 THEN GO TO 1+0*RND\n20 RESTORE 1: READ a: DATA 5",
    "the highest line": "1 GO SUB 9999: GO TO 16384+RND\n9999 LET a=1: RETURN",
    "126 statements": "10 LET a=0\n20 " + "LET a=a+1: " * 125 + "GO SUB 40\n30 STOP\n40 RETURN => 9",
    "empty statements": "10 :: LET a=1:: IF a THEN :: GO SUB 20::\n20 : IF a THEN\n30 RETURN => 7",
    "names that differ by spaces and case": "10 LET a b=1: LET AB=ab+1: LET a=2: LET hl=A B: LET begin=hl: PRINT BEGIN",
    "RESTORE past the lines": "10 LET a=20000: RESTORE a: READ b: DATA 1 => E",
}  # fmt: skip
PROGRAMS = ROM_QUIRKS | SYSTEM_VARIABLES | ORDER | FUNCTIONS | MOVING | STRAYS | CHANNELS


def numbered(text):
    numbers = iter(range(10, 9999, 10))
    return "\n".join(row if row[0] == "#" else f"{next(numbers)} {row}" for row in text.split("|"))


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_agrees_with_the_rom(name):
    text, _, code = PROGRAMS[name].partition(" => ")
    agree(numbered(text), code or "0")


@pytest.mark.parametrize("name", LAYOUTS)
def test_odd_lines_agree(name):
    text, _, code = LAYOUTS[name].partition(" => ")
    agree(text, code or "0")


# Each makes floats while the first operand waits, some more of them than it has operators.
FILLERS = ["a*b", "INT (a/b)", "INT (RND*a)", "-a", "(a<b)", "CODE CHR$ (a*99)", "FN f(a/b)", "t(a+b)", "VAL a$", "INT (-9/n)", "ABS SGN (a-b)", "SIN a", "COS a", "TAN b", "ATN (b/a)", "ASN a", "LN a", "EXP b", "SQR n", "a^b", "n^n"]  # fmt: skip


@pytest.mark.parametrize("filler", FILLERS)
def test_a_waiting_result_is_not_overwritten(filler):
    """The ring of results is sized for the longest statement, so each length is a program."""
    for count in (1, 9, 30):
        others = "+".join([filler] * count)
        agree(f"""
            10 {FRACTIONS}LET n=2: DIM t(1): LET t(1)=b: LET a$="a/b": DEF FN f(x)=x*x-x: DEF FN g(x,y)=x+y
            20 LET r=a/b+({others}): LET s=FN g(a/b,{others}): LET c$=CHR$ (a*200)+CHR$ (0*({others}))
        """)


def test_code_that_is_shared_does_what_each_copy_would():
    statements = ["LET t(i,j)=t(j,i)+a*b", 'LET a$(i)=b$(i TO j)+"x"', "PRINT AT i,j;a$(j);t(i,j);", "IF t(i,j)>a AND a$(i)<>b$ THEN LET a=a+FN f(b)", "POKE 16384+i,j: PLOT i,j"]  # fmt: skip
    lines = [f"{20 + n} {own}" for n, own in enumerate(statements * 8)]
    start = f'10 {FRACTIONS}DIM t(2,2): DIM a$(2,3): LET b$="pq": LET i=1: LET j=2: DEF FN f(x)=x/9'
    agree("\n".join([start, *lines]))
