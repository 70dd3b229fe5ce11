"""Small random programs over the whole language, to run plain and compiled.

They end by themselves, about half of them with an error. None looks at where things lie in memory.
"""

from compiler_expressions import (
    NUMBER_FAULTS,
    NUMBERS,
    RELATIONS,
    STRINGS,
    Expressions,
    unmarked,
)

COLOURS = {"INK": 9, "PAPER": 9, "FLASH": 1, "BRIGHT": 1, "INVERSE": 1, "OVER": 1}
BOUNDS = [
    "1 TO 3", "1 TO 4", "0 TO 5", "0 TO p", "p TO 3", "1 TO 1", "1 TO 7 STEP 2", "0 TO 9 STEP p+2", "4 TO 1 STEP -1", "2 TO -3 STEP -2", "-2 TO 2", "3 TO 0 STEP -1-p",
    "2 TO 1", "1 TO 2 STEP -1", "1 TO p-1", "0 TO 1 STEP .25", "1 TO 0 STEP -.3", ".5 TO 3", "1 TO 3.5", "6/3 TO 4", "1 TO 8/2", "1 TO 5 STEP 4/2", "254 TO 257", "32766 TO 32769",
    "65533 TO 65535", "65534 TO 65537", "-32766 TO -32770 STEP -2", "0 TO 65535 STEP 30000", "60000 TO -60000 STEP -50000", "1e9 TO 3e9 STEP 1e9", "1 TO RND*4",
]  # fmt: skip
# By the report that each gives.
STATEMENT_FAULTS = {
    "1": ["NEXT a", "NEXT x", "LET v=1: NEXT v"],
    "2": ["NEXT v", "LET v(1)=RND", 'LET v$(1)="a"', "CLEAR : PRINT a", "LET unset=unset+1"],
    "3": ["DIM v(0)", "DIM t(2,0)", "DIM t(2): LET t(3)=RND", 'LET n$="a"', "DIM g(6): LET a=g(1,1)", "LET s$(99)=INKEY$", "READ t(9)"],
    "4": ["DIM v(20000)", "DIM t(255,255)", "DIM v$(60000)", "DIM n$(300,300)"],
    "5": ["PRINT RND;AT 22,0;1", 'PRINT "a";AT 22,31;', "PRINT #0;AT 23,0;1", 'PRINT "{AT 22,0}x"', "FOR v=1 TO 30: PRINT #1;v: NEXT v"],
    "7": ["RETURN", "CLEAR : RETURN"],
    "9": ["STOP", "IF 1 THEN STOP : PRINT 1"],
    "B": ["POKE 65536,RND", "POKE 16384,256", "POKE 16384,-256", "PLOT 256,0", "PLOT 0,176", "PLOT 250,9: DRAW 9,3", "PLOT 3,3: DRAW 1,-9", "CIRCLE 5,5,9", "PLOT 0,0: DRAW 20,0,2", "PRINT 1;AT 0,32;2", "PRINT AT 23,0;", "PRINT TAB 65536;",
          "GO TO -1", "GO TO 61440", "GO SUB 65536", "RESTORE -1", "PAUSE -1", "RANDOMIZE 65536", "BEEP 11,0", "BEEP .1,70", "BORDER 256", "INK -1", "OUT 65536,0", "DIM v(-1)"],
    "C": ["RESTORE @numbers: READ a,s$", "RESTORE @texts: READ s$,a", "RESTORE @texts: READ t(1)"],
    "E": ["RESTORE 9999: READ a", "RESTORE @texts: FOR v=1 TO 99: READ s$: NEXT v", "RESTORE @final: READ a,b,c"],
    "F": ['SAVE ""', 'SAVE "far too long" CODE 0,1', 'OPEN #4,"x"'],
    "I": ["FOR v=1 TO 0", "FOR v=RND TO 2 STEP -1"],
    "J": ["INPUT #2;a"],
    "K": ["INK 10", "PAPER 10+p", "FLASH 2", "BRIGHT 9", "OVER 2", "INVERSE 8", "BORDER 8", 'PRINT "a"; INK 2; PAPER 11;"b"', "PRINT CHR$ 16;CHR$ 12;1", 'PRINT "x";CHR$ 17;"y"', "PLOT INK 10;1,1", "CIRCLE OVER 3;9,9,2"],
    "M": ["CLEAR 23000"],
    "N": ["POKE 23662,10: POKE 23663,0: POKE 23664,99: CONTINUE", "POKE 23618,11: POKE 23619,0: POKE 23620,2"],
    "O": ["PRINT #7;1", 'PRINT "a";#16;"b"'],
    "R": ['SAVE "c" CODE 0,9: VERIFY "c" CODE 9,9'],
}  # fmt: skip
# After one of these a compiled program is the ROM's for good, so that it tests the compiler little.
SURRENDERS = ["LIST @final", "LLIST @final", 'SAVE "p"', "CLOSE #2", "POKE 23755,0", 'OPEN #5,"s": PRINT #5;1: CLOSE #5', "NEW", 'SAVE "p" LINE @last: LOAD "p"', 'SAVE "m": MERGE "m"']  # fmt: skip
# At 0: LD BC,298. At 4: LD BC,(SEED). At 9: count the calls, at 63. At 17: print a star.
CODE = "1,42,1,201, 237,75,118,92,201, 33,{low},{high},52,78,6,0,201, 62,2,205,1,22,62,42,215,1,7,0,201"


class CompilerGenerator(Expressions):
    def __init__(self, seed):
        super().__init__(seed)
        self.lines, self.labels = [], 0
        self.routines = [f"@routine{n}" for n in range(self.rng.randint(1, 2))]
        self.callable = self.routines

    def label(self):
        self.labels += 1
        return f"@label{self.labels}"

    def colour(self):
        name, most = self.rng.choice(list(COLOURS.items()))
        is_transparent = name in ("FLASH", "BRIGHT") and self.rng.random() < 0.2
        return f"{name} {8 if is_transparent else self.small(0, most)}"

    def print_item(self):
        small, pick = self.small, self.rng.choice
        if self.rng.random() < 0.55:
            return self.one_of(lambda: self.number(1), lambda: self.string(1))
        return self.one_of(
            lambda: f"AT {small(0, 21)},{small(0, 31)}", lambda: f"AT {small(0, 21)},{small(0, 31)}", lambda: f"AT {pick(['21,28', '-3,-4', '20,31', '21,0'])}",
            lambda: f"TAB {small(0, 40)}", lambda: f"TAB {pick(['31', '32', '256', '65535'])}", self.colour, self.colour,
            lambda: pick(['"{INK 2}red{PAPER 6}"', '"{AT 3,30}abcd"', '"{TAB 9}t"', '"{INVERSE 1}i{OVER 1}o"', '"{BRIGHT 1}{FLASH 1}f"', '"a{06}b"', '"ab{08}c"', '"{09}d"', '"{01}{18}"']),
            lambda: f"CHR$ {pick([16, 17])};CHR$ ({small(0, 9)})", lambda: f"CHR$ 22;CHR$ ({small(0, 21)});CHR$ ({small(0, 31)})", 'CHR$ 22+CHR$ 5;CHR$ 7+"at"', "CHR$ 23;CHR$ 4;CHR$ 0", "CHR$ 23;12",
            lambda: f"CHR$ {pick([6, 13, 13, 32, 127, 128, 143, 144, 162, 164, 165, 199, 203, 255])}", '"{PRINT}{AT}x{OR} {TO}{<>}"', '"a line that is too long for one row of the screen"',
        )  # fmt: skip

    def print_items(self):
        rng = self.rng
        items = [self.print_item() for _ in range(rng.randint(1, 5))]
        text = "".join(item + rng.choice([*";;;;;;,'", "''", ",,"]) for item in items)
        return text.rstrip(";,'") if rng.random() < 0.5 else text

    def printing(self):
        rng, small = self.rng, self.small
        if rng.random() < 0.75:
            return f"PRINT {self.print_items()}"
        return self.one_of(
            "PRINT", "PRINT ,", "PRINT AT 21,0;1'2'3", "CLS", self.colour, self.colour, lambda: f"{self.colour()}: CLS", lambda: f"BORDER {small(0, 7)}",
            lambda: f"PRINT #{rng.randrange(2)};AT {small(0, 1)},{small(0, 31)};{self.colour()};{self.string(2)};", lambda: f'PRINT "up";#0;{self.number(2)};#2;"up"',
            lambda: f"LPRINT {self.number(2)};TAB {small(0, 31)};{self.string(2)}{rng.choice(['', ';', ','])}", 'PRINT #3;"p"', 'INPUT ""', 'OPEN #4,"s": PRINT #4;s$;',
            f"PRINT CHR$ 16;: PRINT CHR$ {rng.randrange(8)};1",
        )  # fmt: skip

    def drawing(self):
        small = self.small
        colours = "".join(f"{self.colour()};" for _ in range(self.rng.choice([0, 0, 1, 2])))
        start = f"PLOT {small(60, 190)},{small(60, 110)}"
        return self.one_of(
            lambda: f"PLOT {colours}{small(0, 255)},{small(0, 175)}", lambda: f"PLOT {colours}-{self.rng.randrange(99)},{small(0, 175)}",
            lambda: f"{start}: DRAW {colours}{small(0, 60)}-30,30-({small(0, 60)})", lambda: f"{start}: DRAW {colours}{small(0, 9)},0: DRAW 0,-({small(0, 9)})",
            lambda: f"{start}: DRAW {colours}{small(0, 9)},-7,{self.rng.choice(['1', 'PI', '-2', '0', '.001', 'p'])}", lambda: f"CIRCLE {colours}{small(20, 200)},{small(20, 150)},{small(0, 6)}",
        )  # fmt: skip

    def assignment(self):
        rng = self.rng
        name, text = rng.choice(NUMBERS), rng.choice(STRINGS)
        # No string may outgrow the memory, of which a compiled program has less.
        cut = f": LET {text}={text}( TO 30+(LEN {text}-30 AND LEN {text}<30))"
        return self.one_of(
            *[lambda: f"LET {name}={self.number()}"] * 6, *[lambda: f"LET {self.element()}={self.number(1)}"] * 2,
            lambda: f"LET {name}={name}{rng.choice('+-')}{self.number_operand()}", lambda: f"LET {name}={self.condition()}", "LET p=(p+1 AND p<2)", "LET p=INT (RND*3)",
            lambda: f"LET {rng.choice(['d', 'later', 'o'])}={self.number(2)}", lambda: f"LET {rng.choice('dfy')}$={self.string(2)}",
            *[lambda: f"LET {text}={self.string()}{cut}"] * 2, lambda: f"LET {text}={rng.choice([f'{text}+{self.string(2)}', f'{self.string(2)}+{text}', f'{text}+{text}'])}{cut}",
            lambda: f"LET {text}={rng.choice([text, f'{text}(2 TO )', f'{text}( TO LEN {text}/2)', self.string_operand()])}", f"LET {text}(2 TO )={text}", f"LET {text}()={text}(2 TO )",
            *[lambda: f"LET {self.part_of_string()}={self.string(1)}"] * 3, lambda: f"LET e$={self.string(1)}", 'LET e$(2 TO )=e$', lambda: f'LET z$={self.string(3)}+"xyz"'
        )  # fmt: skip

    def spare_value(self):
        """SCREEN$, and STR$ of a fraction, leave a value under their result."""
        rng, text = self.rng, self.rng.choice(STRINGS)
        cell = f"SCREEN$ ({self.small(0, 3)},{self.small(0, 9)})"
        digits = f"STR$ ({rng.choice(['.5', '-.01', 'RND', '1e-9', '1.5', 'a/7', self.number(2)])})"
        own = rng.choice([cell, digits])
        return rng.choice([
            f"LET {text}={own}", f'LET {text}="abc"+{own}', f'LET {text}={own}+"abc"', f'PRINT "<"+{own};">"', f'LET {text}="a"+("b"+{own})', f"LET a=CODE {own}+1",
            f'IF {own}{rng.choice(RELATIONS)}" " THEN LET b=b+1', f'IF " "{rng.choice(RELATIONS)}{own} THEN LET b=b+1', f"LET a=7+LEN {digits}", f"LET a=b-VAL {digits}", f"LET n$(2)={own}",
        ])  # fmt: skip

    def reading(self):
        def numbers():
            return self.one_of(*NUMBERS, self.element, self.element)

        def texts():
            return self.one_of("s$", "u$", "e$", self.part_of_string, self.part_of_string)

        return self.one_of(
            lambda: f"RESTORE @numbers: READ {numbers()},{numbers()},{numbers()}", lambda: f"RESTORE @texts: READ {texts()},{texts()}",
            lambda: f"RESTORE @numbers-1: READ {numbers()}: READ {numbers()}", lambda: f"RESTORE @numbers+2*({self.comparison(2)}): READ {numbers()}",
            lambda: f"RESTORE @numbers+2: READ {numbers()},{numbers()},{texts()}", "RESTORE : READ a,b", "RESTORE @final: READ p,t(p+1)",
            lambda: f"INPUT {numbers()}", lambda: f"INPUT \"n?\";{numbers()}'({self.number(2)});{texts()}", "INPUT LINE w$", "INPUT AT 1,3; INK 2;(s$);u$",
        )  # fmt: skip

    def machinery(self):
        small, pick, buffer = self.small, self.rng.choice, self.buffer
        # As in zxmines.bas: DEFADD is pointed at a "b$" that lies in the buffer.
        fields = [98, 36, 14, 0, (buffer + 64) % 256, buffer // 256, 6, 0, 41]
        trick = "".join(f"POKE {buffer + 40 + n},{byte}: " for n, byte in enumerate(fields))
        trick += f"POKE 23563,{(buffer + 40) % 256}: POKE 23564,{buffer // 256}: {pick(['LET b$=e$', 'LET b$(2 TO 4)=s$', 'LET u$=b$(1 TO 0)', 'LET a=CODE b$'])}: POKE 23564,0"  # fmt: skip
        return self.one_of(
            *[lambda: f"POKE {self.address()},{pick(['', '', '-'])}({small(0, 255)})"] * 4, trick,
            f"POKE 23606,{pick([0, 8, 3])}", f"POKE 23607,{pick([60, 61, 1])}: PRINT s$;1: POKE 23607,60", 'POKE 23675,96: PRINT "{A}";: POKE 23675,88', f"POKE 23659,{pick([2, 2, 3, 5])}",
            f"POKE 23692,{pick([255, 1, 2, 0])}", lambda: f"POKE {pick([23693, 23693, 23694, 23695, 23697, 23624])},{small(0, 255)}", lambda: f"POKE 23688,{small(1, 33)}", lambda: f"POKE 23689,{small(6, 24)}",
            lambda: f"POKE {pick([23670, 23671, 23672])},{small(0, 255)}", lambda: f"POKE 23677,{small(0, 99)}: POKE 23678,50: DRAW 5,5", lambda: f"OUT 254,{small(0, 7)}",
            "RANDOMIZE", "RANDOMIZE 0", lambda: f"RANDOMIZE {small(1, 65535)}", lambda: f"PAUSE {small(0, 3)}", "PAUSE 0: LET w$=INKEY$", lambda: f"BEEP {pick(['.01', '.1', '1/50', '0', 'p/9'])},{small(0, 40)}-20",
            lambda: f"DIM t({small(4, 6)})", "DIM g(3,2)", "DIM h(2+p,3,2)", lambda: f"DIM n$({small(3, 4)},{small(4, 5)})", "DIM e$(6)", "DIM z$(5)", "DIM z$(3+p)", "DIM y(300): LET y(300)=a", "DIM k$(2,300): LET k$(2,299 TO )=s$",
            'SAVE "d" DATA t(): DIM t(4): LOAD "d" DATA t()', 'SAVE "d" DATA n$(): LET n$(1)="": LOAD "" DATA n$()', 'SAVE "d" DATA g(): LOAD "d" DATA f(): LET a=f(2,1)',
            f'SAVE "c" CODE {buffer + 64},9: LOAD "c" CODE {buffer + 70}', f'SAVE "c" CODE {buffer + 64},9: VERIFY "c" CODE', "RANDOMIZE USR 3582: RANDOMIZE 7",
            *[f"LET a=USR {buffer + 17}", f'PRINT "(";USR {buffer + 17};USR {buffer + 9}', f"RANDOMIZE USR {buffer + 9}"] * 2 * self.has_code,
        )  # fmt: skip

    def call(self):
        if not self.callable:
            return ""
        routine = self.rng.choice(self.callable)
        return "GO SUB " + self.one_of(
            *[routine] * 4, f"{routine}-1", f"{routine}+.4", f"{routine}+0*p", lambda: f"{routine}-({self.comparison(2)})", f"VAL STR$ {routine}",
        )  # fmt: skip

    def simple(self):
        weights = {self.assignment: 40, self.printing: 22, self.machinery: 10, self.call: 8, self.reading: 6, self.drawing: 5, self.spare_value: 4, str: 2}  # fmt: skip
        return self.rng.choices(list(weights), list(weights.values()))[0]()

    def statements(self):
        rng = self.rng
        text = ": ".join(self.simple() for _ in range(rng.randint(1, 3)))
        while rng.random() < 0.25:
            text = f"IF {self.condition()} THEN {text}"
            text = f"{self.assignment()}: {text}" if rng.random() < 0.3 else text
        return text + ": REM a remark: PRINT 1" * (rng.random() < 0.05) if text else "REM"

    def loop(self, depth, counters):
        rng, add, i = self.rng, self.lines.append, counters[0]
        bounds, kind, out = rng.choice(BOUNDS), rng.randrange(12), self.label()
        tick = "LET ticks=ticks+1"
        if kind == 0:
            add(f"FOR {i}={bounds}: NEXT {i}: LET a={i}")
            return
        if kind == 1:  # Two FORs share a NEXT.
            add(f"IF {self.condition()} THEN FOR {i}=1 TO 2: GO TO {out}")
            add(f"FOR {i}={bounds}")
            add(f"{out}: {tick}")
        elif kind == 2:
            add(f"FOR {i}=1 TO 6 STEP {rng.choice('012')}: {tick}: LET {i}={i}+{rng.choice(['1', '1.5', 'p+1', '4/2', '65535'])}")  # fmt: skip
        elif kind == 3:  # The step to -65536 gives a number that the ROM takes for another.
            add(f"LET turns{i}=0: FOR {i}=-65534 TO -65535 STEP -1: LET turns{i}=turns{i}+1: IF turns{i}>4 THEN GO TO {out}")  # fmt: skip
        else:
            add(rng.choice(["", "", f"{self.assignment()}: ", "IF 1 THEN "]) + f"FOR {i}={bounds}" + f": {tick}" * (kind % 2))  # fmt: skip
        self.in_scope.append(i)
        if kind in (4, 5):
            add(f"IF {self.condition()} THEN {f'NEXT {i}: ' * (kind == 4)}GO TO {out}")
        if kind in (6, 7):
            self.lines[-1] += f": {self.assignment()}: NEXT {i}"
        else:
            self.block(depth + 1, counters[1:], rng.randint(1, 2))
            add(f"NEXT {i}" + rng.choice(["", "", f": LET b={i}"]))
        self.in_scope.pop()
        if kind in (3, 4, 5):
            add(f"{out}: {self.statements()}")

    def block(self, depth, counters, length):
        rng, add = self.rng, self.lines.append
        for _ in range(length):
            kind = rng.randrange(10) if depth < 2 and counters and len(self.lines) < 24 else 9
            if kind < 3:
                self.loop(depth, counters)
            elif kind == 3:
                over = self.label()
                target = rng.choice([over, over, f"{over}-1", f"{over}-.5", f"{over}+2*({self.comparison(2)})", f"{over}+(2 AND p)", f"2*{over}/2"])  # fmt: skip
                add(f"IF {self.condition()} THEN " * (rng.random() < 0.8) + f"GO TO {target}")
                self.block(depth + 1, counters, 1)
                self.lines += [f"{over}: {rng.choice(['REM here', self.statements()])}", self.statements()]  # fmt: skip
            elif kind == 4:
                top, turns = self.label(), f"turns{counters[0]}"
                self.lines += [f"LET {turns}=0", f"{top}: LET {turns}={turns}+1: LET ticks=ticks+1"]
                self.block(depth + 1, counters[1:], rng.randint(1, 2))
                add(f"IF {turns}<{rng.randint(2, 6)} THEN GO TO {top}")
            else:
                add(self.statements())

    def definitions(self):
        self.may_call, self.in_scope = False, ["a", "y"]
        body = self.number(1)
        self.may_call, self.in_scope = True, []
        return (
            "DEF FN f(a)=a*2-b: DEF FN m(a,b)=a-b*INT (a/b): DEF FN n()=p+INT (RND*3): DEF FN w(a)=a+unset: "
            f"DEF FN g(a,y)={body}+FN f(y): DEF FN l(s$)=LEN s$+CODE FN r$(s$,1): "
            'DEF FN r$(x$,n)=(x$+"abc")(n TO n+1): DEF FN j$(u$,y$)=y$+u$(2 TO )'
        )

    def setting_up(self):
        rng = self.rng
        values = ["0", "1", "2", "3", "9", "-1", "-7", "100"]
        values += ["255", "256", "32767", "-32768", "65535", "-65535"] * (self.edginess > 0.1)
        values += [".5", "6/3", "-2.25"] * bool(self.floatiness)
        made = [f"LET {name}={rng.choice(values)}" for name in NUMBERS]
        made += [f"LET p={rng.randrange(3)}", "LET ticks=0", 'LET s$="ab"', 'LET u$=""', 'LET w$="hello"', 'LET z$="plain"']  # fmt: skip
        made += [
            "DIM t(4)",
            "DIM g(3,2)",
            "DIM h(2,3,2)",
            "DIM e$(6)",
            "DIM n$(3,4)",
            "DIM m$(2,2,3)",
        ]
        made += ["LET i=0"] * rng.randrange(2)
        rng.shuffle(made)
        if self.has_code:
            made.append(f"RESTORE @code: FOR l=0 TO {CODE.count(',')}: READ d: POKE {self.buffer}+l,d: NEXT l")  # fmt: skip
        return ": ".join(made)

    def data(self):
        self.may_call = False
        numbers = [self.one_of("7", "-3", "65535", ".25", lambda: self.number(2)) for _ in range(5)]
        texts = [
            self.one_of('"one"', '""', lambda: f'({self.string(2)}+"xyz")( TO 3)') for _ in range(2)
        ]
        self.may_call = True
        lines = [f"@numbers: DATA {numbers[0]},{numbers[1]}: DATA {numbers[2]}", f"DATA {numbers[3]},{numbers[4]}", f"@texts: DATA {','.join(texts)}"]  # fmt: skip
        counter = self.buffer + 63
        code = CODE.format(low=counter % 256, high=counter // 256)
        return lines + [f"@code: DATA {code}"] * self.has_code

    def plant_fault(self, first, last):
        """Late rather than early, so that most of the program runs."""
        rng, lines = self.rng, self.lines
        report = rng.choice([*NUMBER_FAULTS] * 2 + [*STATEMENT_FAULTS])
        at = max(rng.randrange(first, last), rng.randrange(first, last))
        if report in NUMBER_FAULTS and (report not in STATEMENT_FAULTS or rng.random() < 0.7):
            for index in (*range(at, last), *range(at - 1, first - 1, -1)):
                if faulty := self.with_faults(lines[index], report):
                    lines[index] = faulty
                    return
        fault = rng.choice(STATEMENT_FAULTS.get(report) or STATEMENT_FAULTS["B"])
        lines.insert(at, rng.choice(["", "", "LET a=RND: ", "IF ticks>1 THEN "]) + fault)

    def program(self):
        rng, lines = self.rng, self.lines
        lines += ["REM generated"] * rng.randrange(2)
        lines += [f"CLEAR {self.buffer - 1}"] * (self.buffer < 65368)
        is_set_up_by_call = rng.random() < 0.4
        lines.append("@top: " + ("GO SUB @setup" if is_set_up_by_call else self.setting_up()))
        first = len(lines)
        self.block(0, "ij", rng.randint(4, 7))
        if rng.random() < 0.12:
            again = ["RUN", "RUN @top", "CLEAR : GO TO @top", "GO TO 0", f"CLEAR {min(self.buffer - 1, 65367) - 99}: GO TO @top"]  # fmt: skip
            lines.append(f"IF PEEK {self.buffer + 62}<>77 THEN POKE {self.buffer + 62},77: {rng.choice(again)}")  # fmt: skip
        if rng.random() < 0.05:
            lines.insert(rng.randrange(first, len(lines)), rng.choice(SURRENDERS))
        lines.append(
            rng.choice(["GO TO 9999", "GO TO @final+1", "GO TO 32767", *["GO TO @last"] * 5])
        )
        last = len(lines)
        for index, routine in enumerate(self.routines):
            self.callable, start = self.routines[index + 1 :], len(lines)
            self.block(1, "kl"[index], rng.randint(1, 2))
            lines[start] = f"{routine}: {lines[start]}"
            lines += [f"IF {self.condition()} THEN RETURN"] * (rng.random() < 0.2) + ["RETURN"]
        if rng.random() < 0.7:  # Some faults are never reached.
            self.plant_fault(first, last if rng.random() < 0.8 else len(lines))
        lines += [f"@setup: {self.setting_up()}: RETURN"] * is_set_up_by_call
        lines += [*self.data(), self.definitions(), f"@last: {self.statements()}"]
        ends = ["", "", f": GO SUB {self.routines[0]}", ": FOR i=1 TO 2", ": FOR i=1 TO 2: NEXT i", ": FOR i=2 TO 1: NEXT i", ": IF 0 THEN STOP", ": REM", ":"]  # fmt: skip
        lines.append(f"@final: DATA 1,5{rng.choice(ends)}")
        if rng.random() < 0.3:
            for at in rng.sample(range(0, len(lines), 3), rng.randint(1, 2)):
                lines[at] = f"#interpret on\n{lines[at]}"
                lines[min(at + rng.randrange(3), len(lines) - 1)] += "\n#interpret off"
        return "#dialect bas2tap\n" + unmarked("\n".join(lines)) + "\n"


def program(seed):
    return CompilerGenerator(seed).program()
