"""Random programs over the whole language: every command and function, and every known hazard."""

from program_generator import NUMBERS, Generator

BUFFER = 40000

# Each of these turns up in about one program in twenty, so most programs are still optimised.
RARE = {
    "own bytes": ["LET a=PEEK 23760", "LET b=FN p(23627)-FN p(23635)", "LET a=PEEK (2*11880+count)", "LET a=PEEK 23621", "LET b=23700: FOR z=1 TO 70: LET b=b+1: NEXT z: LET b=PEEK b", 'LET b=VAL "PEEK 23762"', 'LET w$="{PEEK}23762": LET b=VAL w$', "RESTORE @address: READ b: LET b=PEEK b", "LET b=65536-USR 7962", "LET b=PEEK 65363"],
    "own graphics": ['POKE 23675,208: POKE 23676,92: PRINT AT 3,3;"{A}": LET b=PEEK USR "a"', 'POKE 23607,92: PRINT AT 3,3;"!9": POKE 23607,60'],
    "machine code": ["POKE 41000,1: POKE 41001,42: POKE 41002,0: POKE 41003,201: LET b=FN u(41000)", "POKE 41000,237: POKE 41001,75: POKE 41002,75: POKE 41003,92: POKE 41004,201: LET b=USR 41000"],
    "codes in text": ['PRINT "{AT 14,3}Hit"', 'LET s$="a{0E}"', "REM :{NEXT}i", "REM :{DATA}", 'PRINT {AT 14,0}"x"'],
    "listing": ["LIST 9990", "LLIST 9990", 'SAVE "m": MERGE "m"'],
    "devices": ["CAT", 'FORMAT "a"', 'ERASE "a"', 'MOVE "a","b"', 'PLAY "c"', "SPECTRUM", "NEW", "CONTINUE"],
    "restarts": [f"IF PEEK {BUFFER + 300}=0 THEN POKE {BUFFER + 300},1: {again}" for again in ("RUN", "RUN @data1", "GO TO 0", "CLEAR 39999: GO TO 1", 'SAVE "p" LINE @last: LOAD "p"', 'SAVE "p" LINE 0: LOAD "p"', 'LET b=@last: SAVE "p" LINE b: LOAD "p"')],
    "odd jumps": ["GO TO -1", "GO SUB 9999", "NEXT i", "RETURN", "GO TO @last+.4", 'GO TO VAL "9999"', "FOR z=1 TO 0"],
}  # fmt: skip


class WideGenerator(Generator):
    def __init__(self, seed):
        super().__init__(seed)
        self.rare = [form for forms in RARE.values() if self.rng.random() < 0.05 for form in forms]

    def setting_up(self):
        return [
            'DIM g(3,2): DIM n$(3,4): LET w$="7": LET later=0' if self.rng.random() < 0.9 else 'DIM g(3,2): DIM n$(3,4): LET w$="7"',
            "GO TO @ready: DEF FN p(a)=PEEK a+256*PEEK (a+1): DEF FN u(a)=USR a",
            "DEF FN m(a,b)=a-b*INT (a/b): DEF FN r$(x$,n)=(x$+x$+\"abc\")(n TO n+1)",
            "@address: DATA 23764",
            "@ready: RESTORE @data1",
        ]  # fmt: skip

    def small(self, most):
        """A whole number from 0 up, in a form whose range the analysis may or may not find."""
        return self.rng.choice(
            [str(self.rng.randint(0, most))] * 3
            + [
                f"INT (RND*{most + 1})",
                f"FN m(INT ABS {self.rng.choice(NUMBERS)},{most + 1})",
                "(a>b)",
            ]
        )

    def address(self):
        rng, offset = self.rng, self.rng.choice(["3", "INT (RND*200)", "(a>b)", "CODE s$", "2*3"])
        return rng.choice([f"{BUFFER}+{offset}", f"22528+{offset}", f'USR "b"+{rng.randrange(8)}'])

    def string(self, depth=0):
        rng = self.rng
        if depth > 1 or rng.random() < 0.4:
            return rng.choice(["s$", '"x"', '"a:b"', '"say ""hi"""', '"{INK 2}red{INK 0}"', '"{THEN}{A}▚"', "n$(2)", "CHR$ 66", "CHR$ 34", "CHR$ 14", "INKEY$", '""'])  # fmt: skip
        a, b = self.string(depth + 1), self.string(depth + 1)
        return rng.choice([f"{a}+{b}", f"({a} AND {self.number(2)})", f'({a}+"abc")(2 TO 3)', f"STR$ INT ({self.number(2)})", f"FN r$({a},1)", "n$(1+(a>b),2 TO )", 'VAL$ "s$"', f"CHR$ (65+{self.small(9)})", "SCREEN$ (0,0)"])  # fmt: skip

    def number(self, depth=0):
        rng = self.rng
        if depth > 2 or rng.random() < 0.75:
            return super().number(depth)
        a, b, text = self.number(depth + 1), self.number(depth + 1), self.string(1)
        return rng.choice([
            f"SIN ({a})", f"COS ({a})", "TAN 1", f"ATN ({a})", "ASN .5", "ACS RND", f"SQR ABS ({a})", f"LN (1+ABS ({a}))", "EXP RND", f"(1+RND)^{self.small(3)}",
            f"({a})*({b})", f"{a}-({b}-1)", f"({a})/(1+ABS ({b}))", "6/3", "1/2", "(1/2=.5)", "(-65535-1)", "-1", "(0-7)", "1e3", "1.5e-3", "65536", "70000*3", "+2", "0+1",
            f"PEEK ({self.address()})", f"FN p({BUFFER})", "IN 65278", f"ATTR ({self.small(20)},3)", f"POINT ({self.small(99)},9)", f"CODE ({text})", f"LEN ({text})",
            f"({text}<{self.string(1)})", f"g({self.small(2)}+1,2)", 'VAL "speed*1e1"', 'VAL "SQR 16"', "SGN PI", "INT PI", "(NOT PI)", "LEN INKEY$#0",
        ])  # fmt: skip

    def colour(self):
        name, most = self.rng.choice([("INK", 7), ("PAPER", 7), ("FLASH", 1), ("BRIGHT", 1), ("INVERSE", 1), ("OVER", 1)])  # fmt: skip
        return f"{name} {self.small(most)}"

    def simple(self, callable_):
        rng = self.rng
        if self.rare and rng.random() < 0.1:
            return rng.choice(self.rare)
        if rng.random() < 0.55:
            return super().simple(callable_)
        name, small, text = rng.choice(NUMBERS), self.small, self.string()
        return rng.choice([
            f"POKE {self.address()},{small(255)}", f"POKE {self.address()},{small(255)}", "POKE 23692,255", f"OUT 254,{small(7)}", f"BORDER {small(7)}", self.colour(), "CLS",
            f"PLOT {small(99)},{small(99)}", f"PLOT {self.colour()};50,50: DRAW {small(9)},-{small(9)}", "PLOT 90,90: DRAW 3,3,1", f"CIRCLE 99,99,{small(1)}",
            f"BEEP .001,{small(12)}", "PAUSE 1", "PAUSE 0", "RANDOMIZE", f"RANDOMIZE {small(99)}+1", "RANDOMIZE USR 3582",
            f"PRINT AT {small(9)},0;{self.colour()};{text},{self.number(2)}'TAB {small(9)};\"!\";", f"PRINT #0;AT 0,0;{small(9)};", f"LPRINT {self.number(2)}", "COPY",
            'OPEN #4,"s": PRINT #4;AT 5,5;s$;: CLOSE #4',
            f"INPUT {name}", f'INPUT "or speed?";{name},t(2)', 'INPUT (s$( TO 0));LINE w$', "INPUT n$(1)",
            f'LET s$=({text}+"ab")( TO 2)', f"LET n$({small(2)}+1)={text}", f'LET n$(2,2 TO 3)={text}', f"LET g({small(2)}+1,2)={self.number()}", f"DIM t({small(2)}+4)",
            f'IF INKEY$="q" THEN LET {name}={name}+1', f"IF {text}={self.string()} AND {self.condition()} THEN LET {name}=0",
            f'LET {name}={name}+(INKEY$="q" AND {name}<6)-({name}>2)', f"IF {name}>=0 AND {name}<99 THEN POKE {BUFFER}+{name},7", f"PRINT AT 9,{name};: POKE 22600+{name},7",
            f"FOR z={small(3)} TO {small(5)} STEP {rng.choice(['1', '2', '-1', '.7'])}: LET {name}={name}+z: NEXT z",
            'SAVE "d" DATA t(): DIM t(4): LOAD "d" DATA t()', f'SAVE "c" CODE {BUFFER},9: VERIFY "c" CODE {BUFFER},9', f'SAVE "c" CODE {BUFFER},9: LOAD "c" CODE {BUFFER + 9},9', 'SAVE "s" SCREEN$',
        ])  # fmt: skip


def program(seed):
    return "#dialect bas2tap\n" + WideGenerator(seed).program()
