"""Random expressions that stress a compiler, and the faults that can be planted in them.

None fails by itself but by a rare overflow. Each operand is marked, so that a fault can later take
its place. None tells where things lie in memory, which is why SCREEN$ and STR$ of a fraction are
missing: they leave a spare value on the calculator's stack, and a sum could then read a string's
address as a number. The statements use them in the places where that can't happen.
"""

import random
import re

NUMBERS = ["a", "b", "c", "x", "total", "high score", "n1"]
STRINGS = ["s$", "u$", "w$"]
RELATIONS = ["=", "<>", "<", ">", "<=", ">="]

EDGES = [0, 1, 2, 127, 128, 254, 255, 256, 257, 16384, 32766, 32767, 32768, 32769, 65534, 65535]
ODD_WHOLES = ["65536", "65537", "(-65536)", "(-65535-1)", "(6/3)", "(-6/2)", "(0/5)", "(510/2)", "(131070/2)", "1e3", "(.5+.5)", "(-0)", "BIN 101", "BIN", "(256*256)", "(255*257)", "(-256*256)", "1e9", "4294967295"]  # fmt: skip
FRACTIONS = [".5", ".1", "(-.5)", "1.5", "2.5", "(-2.5)", ".49999999", "255.5", "65535.5", "(1/3)", "(.1*10)", "PI", "1e-5", "1e-30", "(-1e-30)", "3e-39", "1e10", "12345678.9", "99999999.5", "RND"]  # fmt: skip
HUGE = ["1e30", "1.7e38", "(-1e38)"]
TEXTS = ['""', '"a"', '"q"', '"ab"', '"abc"', '"a b"', '"A"', '"12"', '"say ""hi"""', '"a:b"', '"{A}{B}"', '"▚▀█"', '"{THEN}{RND}"', '"the quick brown fox"']  # fmt: skip
VAL_TEXTS = ["12", "1e3", ".1", "-65535-1", "a+1", "total*2", "t(2)", "6/3", "{RND}", "{LEN}s$", "{FN}f(2)"]  # fmt: skip

# By the report that each gives. `ticks` counts the turns of loops, so some fail only after a while.
NUMBER_FAULTS = {
    "2": ["unset", "v", "v(1)", "LEN v$", 'VAL "v+1"', "FN w(1)"],
    "3": ["t(0)", "t(5)", "t(1,1)", "g(1)", "g(4,1)", "g(1,3)", "h(1,2,3)", "t(4.5)", "t(1+ticks)", "t(65535)", "CODE n$(4)"],
    "6": ["(1/0)", "(a/(b-b))", "(1e38*10)", "(1e38+1e38)", "EXP 99", "(10^39)", "(0^-1)", "INT (7/(ticks<3))", "TAN (PI/2)", 'VAL "1e39"'],
    "A": ["SQR -1", "LN 0", "ASN 2", "ACS -1.5", "((-2)^2)", 'USR "ab"', 'USR "z"', 'USR ""', "SQR (2-ticks)"],
    "B": ["PEEK 65536", "PEEK -1", "t(-1)", "t(65536)", "POINT (0,176)", "POINT (256,0)", "ATTR (256,0)", "IN 70000", "USR -1", "CODE CHR$ (253+ticks)"],
    "C": ['VAL "1+"', 'VAL ""', 'VAL "s$"', 'VAL (w$+")")', 'VAL """"'],
    "J": ["LEN INKEY$#2"],
    "O": ["LEN INKEY$#9", "LEN INKEY$#16"],
    "P": ["FN z(1)", "FN z()"],
    "Q": ["FN f()", "FN f(1,2)", 'FN f("a")', "FN m(1)", 'FN l(1)'],
}  # fmt: skip
STRING_FAULTS = {
    "2": ["v$", "v$(1)", "v$(2 TO )", 'VAL$ "v$"'],
    "3": ["s$(99)", "s$(0)", "s$(0 TO 1)", "s$(1 TO LEN s$+1)", '"abc"(4)', '"abc"(1+ticks)', "n$", "n$(0)", "n$(1,5)", "n$(1,2 TO 5)", "n$(1,1,1)", "m$(1)", "m$(1,3)", "e$(7)", "n$(1 TO 2)"],
    "B": ["CHR$ 256", "CHR$ -1", "CHR$ 255.5", "s$(-1)", "s$( TO 65536)", "s$(-1 TO 0)"],
    "C": ['VAL$ "1"', 'VAL$ ""', "s$(1,1)"],
    "P": ["FN z$(1)"],
    "Q": ["FN r$(1,1)", 'FN r$("a")', 'FN r$("a","b")'],
}  # fmt: skip

OPERAND = re.compile("([\1\2])([^\3]*)\3")


def unmarked(text):
    return OPERAND.sub(r"\2", text)


class Expressions:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        # A program of small whole numbers stays on a compiler's fast paths, and others leave them.
        self.edginess = rng.choice([0.03, 0.15, 0.4])
        self.floatiness = rng.choice([0, 0, 0.08, 0.3])
        self.in_scope = []  # Counters of the loops that are open, or an FN's parameters.
        self.may_call = True
        # Above RAMTOP either way, where the comparison looks.
        self.buffer = rng.choice([60000, 65448])
        self.has_code = rng.random() < 0.2

    def one_of(self, *forms):
        """A form may be a function, so that only the one that is chosen is worked out."""
        form = self.rng.choice(forms)
        return form() if callable(form) else form

    def number_operand(self):
        rng = self.rng
        if rng.random() < self.floatiness:
            text = rng.choice(HUGE if rng.random() < 0.03 else FRACTIONS)
        elif rng.random() < self.edginess:
            edge = rng.choice(EDGES)
            text = rng.choice([str(edge), str(edge), f"(-{edge})", rng.choice(ODD_WHOLES)])
        elif rng.random() < 0.6:
            text = rng.choice(NUMBERS + ["p"] + self.in_scope * 3)
        else:
            text = str(rng.choice([0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 10, 16, 32, 100]))
        return f"\1{text}\3"

    def small(self, low, high):
        """A number that rounds to one in this range."""
        rng, span = self.rng, high - low
        n = rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])
        base = f"{low}+" * bool(low)
        forms = [f"\1{n}\3"] * 6 + [f"{base}INT (RND*\1{span + 1}\3)", f"{n}+.4", f"{3 * n}/3"]
        forms += [f"{n}-.5"] * (n > 0) + [f"{base}\1p\3"] * 4 * (span >= 2)
        if span and rng.random() < 0.15:
            forms = [f"{base}({self.comparison(3)})", f"{base}RND*{span}", f"{base}({span} AND {self.number_operand()})"]  # fmt: skip
        return rng.choice(forms)

    def element(self):
        small = self.small
        return self.one_of(
            lambda: f"t({small(1, 4)})",
            lambda: f"t({small(1, 4)})",
            lambda: f"g({small(1, 3)},{small(1, 2)})",
            lambda: f"h({small(1, 2)},{small(1, 3)},{small(1, 2)})",
        )

    def address(self):
        """One that may be read and written."""
        return self.one_of(
            lambda: f"{self.buffer + 64}+{self.small(0, 20)}",
            lambda: f"22528+{self.small(0, 767)}",
            lambda: f"16384+{self.small(0, 6143)}",
            lambda: f'USR "{self.rng.choice(["a", "B", "{A}"])}"+{self.small(0, 7)}',
        )

    def number(self, depth=0):
        rng = self.rng
        if depth > 3 or rng.random() < 0.15 + 0.2 * depth:
            return self.number_operand()
        small, pick = self.small, rng.choice

        def n():
            return self.number(depth + 1)

        def s():
            return self.string(depth + 1)

        def divisor():
            return pick(["2", "3", "7", "8", "10", "256", "-2", "-7", "65535", "(p+1)", f"(1+ABS {self.number_operand()})"])  # fmt: skip

        if rng.random() < 1.5 * self.floatiness:
            return self.one_of(
                lambda: f"({n()})/{divisor()}", lambda: f"{n()}/{divisor()}", lambda: f"({n()})*{pick(FRACTIONS)}",
                lambda: f"{pick(['SIN', 'COS', 'ATN'])} ({n()})", lambda: f"{pick(['ASN', 'ACS', 'TAN', 'EXP'])} {pick(['RND', '.5', '0', '1', '-1', '(p/2)'])}",
                lambda: f"SQR ABS ({n()})", lambda: f"LN (1+ABS ({n()}))", lambda: f"({small(0, 9)})^{pick(['2', '0', '.5', 'p', '3'])}", "2^-2", "-2^2", "SQR 25",
            )  # fmt: skip
        if rng.random() < 0.55:
            return self.one_of(
                lambda: f"{n()}+{n()}", lambda: f"{n()}-{n()}", lambda: f"{n()}+1", lambda: f"{n()}-({n()})", lambda: f"({n()})", lambda: f"-{n()}",
                lambda: f"{n()}*{self.number_operand()}", lambda: f"({n()})*({n()})", lambda: f"{pick(['2', '3', '8', '32', '256', '0', '-1'])}*{n()}",
                lambda: f"INT ({n()}/{divisor()})", lambda: f"INT (({n()})/{divisor()})", lambda: f"INT (RND*{self.number_operand()})",
                lambda: f"({self.condition(depth + 1)})", lambda: f"({self.comparison(depth + 1)})", self.element, self.element,
            )  # fmt: skip
        calls = [lambda: f"FN f({n()})", lambda: f"FN m({n()},{divisor()})", lambda: f"FN g({n()},{n()})", lambda: f"FN l({s()})", "FN n()"]  # fmt: skip
        return self.one_of(
            lambda: f"{pick(['INT', 'ABS', 'SGN'])} ({n()})", lambda: f"{pick(['INT', 'ABS', 'SGN', '+'])} {n()}", lambda: f"(NOT {n()})",
            lambda: f"({n()} AND {n()})", lambda: f"({n()} OR {n()})", lambda: f"INT (RND*{pick(['1', '2', '6', '256', '1000', '65535', '65536'])}+1)",
            lambda: f"INT ({n()}*RND)", lambda: f"({n()})/{divisor()}", lambda: f"LEN ({s()})", lambda: f"CODE ({s()})", lambda: f"{pick(['LEN', 'CODE'])} {self.string_operand()}",
            lambda: f"PEEK ({self.address()})", lambda: f"PEEK {pick([23670, 23671, 23672, 23560, 23677, 23688, 23689, 23692, 23693, 23695, 23697, 23659, 15616, 0])}",
            lambda: f"ATTR ({small(0, 23)},{small(0, 31)})", lambda: f"POINT ({small(0, 255)},{small(0, 175)})", lambda: f"IN {pick([65278, 64510, 57342, 32766, 254, 31])}",
            lambda: f'VAL "{pick(VAL_TEXTS)}"',
            lambda: f"VAL STR$ INT ({n()})", lambda: pick(["VAL CHR$ (97+p)", 'VAL ("b*"+STR$ p)', 'VAL ("1"+("0" AND p))']),
            lambda: f"USR {self.buffer + pick([0, 4, 9])}" if self.has_code else 'USR "c"', *calls * self.may_call,
        )  # fmt: skip

    def comparison(self, depth=0):
        side = self.string if self.rng.random() < 0.25 else self.number
        return f"{side(depth + 1)}{self.rng.choice(RELATIONS)}{side(depth + 1)}"

    def condition(self, depth=0):
        if depth > 2 or self.rng.random() < 0.45:
            return self.comparison(depth + 1)

        def c():
            return self.condition(depth + 1)

        return self.one_of(
            lambda: f"{c()} AND {c()}", lambda: f"{c()} OR {c()}", lambda: f"NOT {c()}", lambda: f"({c()} OR {c()}) AND {c()}", lambda: f"NOT ({c()})",
            lambda: self.number(depth + 1), lambda: f"RND<{self.rng.choice(['.5', '.2', '.9', '1', '0'])}", lambda: f'INKEY${self.rng.choice(RELATIONS[:2])}{self.rng.choice(TEXTS[:3])}',
        )  # fmt: skip

    def string_operand(self):
        return f"\2{self.rng.choice(STRINGS * 4 + TEXTS + ['e$', 'z$', 'INKEY$'])}\3"

    def range_in(self, length):
        small = self.small
        return self.one_of(
            lambda: small(1, length), lambda: f"{small(1, length)} TO {small(0, length)}", lambda: f" TO {small(0, length)}",
            lambda: f"{small(1, length + 2)} TO ", " TO ", f"{length + 5} TO {length + 4}",
        )  # fmt: skip

    def part_of_string(self):
        """It may stand on either side of a LET."""
        small, within, name = self.small, self.range_in, self.rng.choice(STRINGS)
        return self.one_of(
            lambda: f"e$({within(6)})", lambda: f"n$({small(1, 3)})", lambda: f"n$({small(1, 3)},{within(4)})", lambda: f"n$({small(1, 3)})({within(4)})",
            lambda: f"m$({small(1, 2)},{small(1, 2)})", lambda: f"m$({small(1, 2)},{small(1, 2)},{within(3)})", lambda: f"m$({small(1, 2)},{small(1, 2)})({within(3)})",
            lambda: f"e$(2 TO 5)({within(4)})", lambda: f"z$({within(3)})", "e$()", f"{name}()", lambda: f"{name}({small(1, 4)} TO )", f"{name}( TO LEN {name}/2)",
            f"{name}(1 TO SGN LEN {name})", f"{name}(LEN {name}+NOT LEN {name} TO )",
        )  # fmt: skip

    def string(self, depth=0):
        rng = self.rng
        if depth > 3 or rng.random() < 0.25 + 0.15 * depth:
            return self.string_operand()

        def s():
            return self.string(depth + 1)

        calls = [lambda: f"FN r$({s()},{self.small(1, 2)})", lambda: f"FN j$({s()},{s()})"]
        return self.one_of(
            lambda: f"{s()}+{s()}", lambda: f"{s()}+{s()}", lambda: f"{s()}+({s()}+{s()})", self.part_of_string, self.part_of_string, self.part_of_string,
            lambda: f"({s()} AND ({self.condition(depth + 2)}))", lambda: f'({s()}+"wxyz")({self.range_in(4)})', lambda: f'"hello"({self.range_in(5)})',
            lambda: f"STR$ INT ({self.number(depth + 1)})", lambda: f"CHR$ ({self.small(*rng.choice([(32, 127), (48, 57), (128, 255)]))})",
            lambda: rng.choice(['VAL$ "s$"', 'VAL$ """x""+u$"', 'VAL$ ("n$("+STR$ (p+1)+")")', 'VAL$ "{CHR$}65"', "INKEY$#0"]), *calls * self.may_call,
        )  # fmt: skip

    def with_faults(self, text, report):
        """With an operand or two that fail, and maybe an earlier one that has a side effect."""
        rng, operands = self.rng, list(OPERAND.finditer(text))
        tables = {"\1": NUMBER_FAULTS, "\2": STRING_FAULTS}
        fitting = [own for own in operands if report in tables[own[1]]]
        if not fitting:
            return None
        chosen = rng.choice(fitting)
        changes = {chosen.start(): rng.choice(tables[chosen[1]][report])}
        if rng.random() < 0.3 and (other := rng.choice(operands)) is not chosen:
            changes[other.start()] = rng.choice(rng.choice(list(tables[other[1]].values())))
        earlier = [own for own in operands if own.start() < min(changes)]
        if earlier and rng.random() < 0.6:
            own = rng.choice(earlier[-3:])
            effects = ["RND", "LEN INKEY$"] + [f"USR {self.buffer + 9}"] * self.has_code
            is_number = own[1] == "\1"
            changes[own.start()] = f"({own[2]}+0*{rng.choice(effects)})" if is_number else f"({own[2]}+INKEY$)"  # fmt: skip
        return OPERAND.sub(lambda own: changes.get(own.start(), own[2]), text)
