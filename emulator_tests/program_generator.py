"""Random programs of sums, loops and subroutines, which end or give a report."""

import random

NUMBERS = ["total", "count", "speed", "high score", "a", "b"]


class Generator:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.lines = []
        self.routines = [f"@routine{n}" for n in range(rng.randint(1, 4))]
        self.labels = 0
        # Most programs are spared each hazard, so that every pass gets its turn.
        self.hazards = {
            name
            for name in ("computed", "val", "unset", "clear", "restore", "named")
            if rng.random() < 0.15
        }

    def label(self):
        self.labels += 1
        return f"@label{self.labels}"

    def number(self, depth=0):
        rng = self.rng
        if depth > 2 or rng.random() < 0.35:
            rare = ["later"] if "unset" in self.hazards and rng.random() < 0.1 else []
            return rng.choice(
                [*NUMBERS, *NUMBERS, *rare, "0", "1", "2", "3", "17", "250", ".1", "2.5", "PI"]
            )
        a, b = self.number(depth + 1), self.number(depth + 1)
        forms = [f"{a}+{b}", f"({a}-{b})", f"({a})*.5", f"({a})/3", f"-{a}", f"INT ({a})", f"ABS ({a})", f"(NOT {a})",
                 f"({a}>{b})", f"({a} AND {b})", f"({a} OR {b})", f"t({self.subscript()})", f"FN f({a})", "LEN s$",
                 "INT (RND*9)", 'VAL "12"', 'VAL "count+1"', 'CODE "a"', "BIN 101", "2*(3+4)", f"SGN (-{a})*2", "-2^2"]  # fmt: skip
        return rng.choice(forms + ["VAL v$"] * ("val" in self.hazards))

    def subscript(self):
        return self.rng.choice(["1", "3", "1+(a>b)", "2+SGN total", "(4)"] * 9 + ["count"])

    def condition(self):
        rng = self.rng
        parts = [rng.choice([f"{rng.choice(NUMBERS)}{rng.choice(['>', '<', '=', '<>'])}{rng.choice(['0', '0', 'b', '5'])}",
                             f"{self.number(2)}<{self.number(2)}", 's$<>"x"']) for _ in range(rng.randint(1, 3))]  # fmt: skip
        return rng.choice([" AND ", " AND ", " OR "]).join(parts)

    def simple(self, callable_):
        rng = self.rng
        forms = [f"LET {rng.choice(NUMBERS)}={self.number()}"] * 4 + [
            f"LET t({self.subscript()})={self.number()}",
            f'LET s$=(s$+CHR$ 65+STR$ INT ({self.number(2)}))(2 TO ): IF LEN s$>20 THEN LET s$="ab"',
            f"PRINT AT {rng.randrange(20)},{rng.randrange(20)};{self.number()};s$",
            f"RESTORE {rng.choice(['', '@data1', '@data2'])}: READ {rng.choice(NUMBERS)},b",
            "READ a",
            "REM a remark: with a colon",
            f"LET later={self.number()}",
            "",
        ]
        forms += ["RESTORE @data1+(a>b): READ a"] * ("restore" in self.hazards)
        return rng.choice(forms + [f"GO SUB {routine}" for routine in callable_] * 2)

    def block(self, depth, callable_, counters):
        rng, add = self.rng, self.lines.append
        for _ in range(rng.randint(1, 4)):
            kind = rng.randrange(9) if depth < 2 and counters else 0
            if kind == 3:
                add(f"IF {self.condition()} THEN {self.simple(callable_)}")
            elif kind in (4, 5):
                bounds = rng.choice(
                    ["1 TO 6", "1 TO 12 STEP 1", "4 TO 1 STEP -1", "1 TO SGN count", "2 TO 1"]
                )
                add(rng.choice(["", "LET a=a+1: ", "IF 1 THEN "]) + f"FOR {counters[0]}={bounds}")
                self.block(depth + 1, callable_, counters[1:])
                add(f"NEXT {counters[0]}" + rng.choice(["", ": LET b=b+1"]))
            elif kind == 6:
                over, hop = self.label(), self.label()
                step = "+2*(a>b)" * ("computed" in self.hazards)
                add(
                    rng.choice([f"IF {self.condition()} THEN "] * 3 + [""])
                    + f"GO TO {rng.choice([over, hop])}{step}"
                )
                self.block(depth + 1, callable_, counters)
                self.lines += [f"{hop}: GO TO {over}", f"{over}: REM here", "LET a=a+1"]
            elif kind == 7:
                top, turns = self.label(), f"turns{counters[0]}"
                self.lines += [f"LET {turns}=0", f"{top}: LET {turns}={turns}+1"]
                self.block(depth + 1, callable_, counters[1:])
                add(f"IF {turns}<5 THEN GO TO {top}")
            elif kind == 8:
                add(f"DATA {rng.randrange(50)},count+1,-3")
            else:
                add(": ".join(self.simple(callable_) for _ in range(rng.randint(1, 3))) or "REM")

    def setting_up(self):
        return []

    def program(self):
        rng, lines = self.rng, self.lines
        lines += ["REM generated"] + ["LET gone=1: CLEAR"] * ("clear" in self.hazards)
        lines += [f"LET {name}={rng.randrange(5)}" for name in rng.sample(NUMBERS, len(NUMBERS))]
        lines += ['DIM t(4): LET s$="ab": LET v$="speed*2"', "@data1: DATA 1,2,3,4,5,6,7,8"]
        lines += self.setting_up()
        if "named" in self.hazards:
            lines += [f"LET first={self.routines[0]}", "GO SUB first"]
        for _ in range(3):
            self.block(0, self.routines, "ij")
        lines.append(rng.choice(["STOP", "GO TO 9999", "GO TO @last"]))
        for index, routine in enumerate(self.routines):
            lines.append(f"{routine}: REM a subroutine")
            self.block(1, self.routines[index + 1 :], "klmn"[index])
            lines += ["RETURN"] if rng.random() < 0.9 else []
        lines += [
            "RETURN",
            "@data2: DATA 9,8,7" + ",1" * 60,
            "DEF FN f(a)=a/2+speed",
            '@last: PRINT AT 21,0;"end";',
        ]
        return "\n".join(lines) + "\n"


def program(seed):
    return Generator(seed).program()
