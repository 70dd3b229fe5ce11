"""The cases for each of the runtime's replacements for a ROM routine.

The tests run a sample of every group of cases, and tools/runtime_check.py runs them all.
"""

import itertools
import math
import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from runtime_rig import Rig, in_words

from zxmines_tap.compiler.worth import FAST_ROUTINES
from zxmines_tap.rom.numbers import nearest

# The share of the larger routines that are in their compact form.
FORMS = {"fast": 0, "mixed": 0.5, "compact": 1}


class Cases(NamedTuple):
    size: int
    case: Callable[[int], dict]


class Check(NamedTuple):
    statements: str
    groups: list[Cases]
    sample: int = 60  # Of each group, for the tests.
    noise: bool = False


class Findings(NamedTuple):
    reports: Counter[str]  # How many cases gave each. 9 is the STOP after the statements.
    faults: list[str]
    gain: float


def run(name, most=None, form="fast"):
    """With `most`, only a seeded sample of so many from each group."""
    check, rng = CHECKS[name], random.Random(name)
    compact = [own for own in FAST_ROUTINES if rng.random() < FORMS[form]]
    rig, reports, faults = Rig(check.statements, check.noise, compact), Counter(), []
    for size, case_at in check.groups:
        for index in rng.sample(range(size), most) if most and most < size else range(size):
            theirs, ours = rig.results(case := case_at(index))
            reports[theirs.report.split()[0]] += 1
            if theirs != ours:
                faults.append(in_words(case, theirs, ours))
    return Findings(reports, faults, rig.rom.time / rig.ours.time)


def every(**choices):
    """All combinations. A name that ends in _ is a string's."""

    def case(index):
        chosen = {}
        for name, values in choices.items():
            index, place = divmod(index, len(values))
            chosen[name[0] + "$" if name.endswith("_") else name] = values[place]
        return chosen

    return Cases(math.prod(map(len, choices.values())), case)


def drawn(size, **makers):
    """Seeded random cases. Each maker is a list to choose from, or a function of the generator."""

    def case(index):
        rng = random.Random(index)
        return {
            name[0] + "$" if name.endswith("_") else name: own(rng)
            if callable(own)
            else rng.choice(own)
            for name, own in makers.items()
        }

    return Cases(size, case)


def packed(exponent, mantissa, is_negative=False):
    """A float. The mantissa's top bit is taken to be set."""
    return bytes([exponent]) + (mantissa & 0x7FFFFFFF | is_negative << 31).to_bytes(4, "big")


def as_float(value):
    return nearest(value, integer_form=False) if value else bytes(5)


def nudged(number, steps):
    """So many last bits further from zero."""
    size = int.from_bytes(number, "big")
    size = min(max((size >> 32 << 31 | size & 0x7FFFFFFF) + steps, 1 << 31), (256 << 31) - 1)
    return packed(size >> 31, size, number[1] >= 0x80)


def mantissa(rng):
    """Long runs of like bits are where rounding carries."""
    bits, run = rng.getrandbits(32), (1 << rng.randrange(33)) - 1
    return rng.choice(
        [bits, bits, bits, bits | run, bits & ~run, bits & run, bits | ~run & 0xFFFFFFFF]
    )


def floats(low=1, high=255, signs=(False, True)):
    return lambda rng: packed(rng.randint(low, high), mantissa(rng), rng.choice(signs))


def between(low, high):
    return lambda rng: as_float(rng.uniform(low, high))


def integer(rng):
    return rng.choice([1, -1]) * rng.getrandbits(rng.randint(1, 16))


def number(rng):
    makers = [
        integer,
        integer,
        floats(0x78, 0x92),
        floats(0x78, 0x92),
        floats(0x60, 0xA2),
        floats(),
    ]
    return rng.choice([*makers, lambda rng: as_float(integer(rng) / rng.choice([1, 2, 10]))])(rng)


def near_a_half(rng):
    return nudged(as_float((integer(rng) or 1) / 2), rng.randint(-2, 2))


def alike(size):
    """Pairs whose difference cancels most bits."""

    def case(index):
        rng = random.Random(index)
        x = rng.choice([floats(), floats(0x70, 0x92), near_a_half])(rng)
        y = nudged(x, integer(rng) >> rng.randrange(16))
        return {"x": x, "y": bytes([y[0], y[1] ^ rng.choice([0, 0x80])]) + y[2:]}

    return Cases(size, case)


MINUS_65536 = bytes([0, 0xFF, 0, 0, 0])  # The ROM makes it, and then mishandles it.
NEARLY_MINUS_65536 = [as_float(-65535 - n / 4) for n in range(5)]
INTEGERS = range(-65535, 65536)
WORDS, BYTES = range(65536), range(256)
_WHOLE = [0, 1, 2, 3, 7, 10, 127, 128, 255, 256, 257, 32767, 32768, 65534, 65535]
_EXPONENTS = [1, 2, 0x20, 0x41, 0x42, 0x43, 0x60, 0x61, 0x7E, 0x7F, 0x80, 0x81, 0x82, 0x88, 0x89, 0x8F, 0x90, 0x91, 0xA0, 0xA1, 0xBD, 0xBE, 0xBF, 0xFE, 0xFF]  # fmt: skip
_MANTISSAS = [0, 1, 0x7FFFFFFF, 0x7FFFFFFE, 0x7FFF0000, 0x7FFF8000, 0x40000000]
EDGE_INTEGERS = [*_WHOLE, *(-own for own in _WHOLE[1:]), MINUS_65536]
EDGES = [*EDGE_INTEGERS, *itertools.starmap(packed, itertools.product(_EXPONENTS, _MANTISSAS, (False, True)))]  # fmt: skip
STRINGS = [bytes(own) for size in range(4) for own in itertools.product(b"\0a\xff", repeat=size)]
LONG_STRINGS = [b"a" * size + end for size in (255, 256, 257) for end in (b"", b"a", b"b")]
PREFIXES = [b"abcdef"[:size] for size in range(7)]
# The permanent bits of P_FLAG: OVER, INVERSE, INK 9 and PAPER 9.
MODES = [own for own in BYTES if not own & 0x55]
COLOURS = {"P_FLAG": MODES, "ATTR_P": BYTES, "MASK_P": [0, 0, 0x07, 0x38, 0x40, 0x80, 0xFF]}
ANYWHERE = [x | y << 8 for x in BYTES for y in range(176)]

ONE_NUMBER = [
    every(x=EDGES),
    every(x=EDGE_INTEGERS),
    drawn(40_000, x=number),
    drawn(20_000, x=near_a_half),
]
TWO_NUMBERS = [
    every(x=EDGES, y=EDGES),
    every(x=EDGE_INTEGERS, y=EDGE_INTEGERS),
    drawn(20_000, x=integer, y=integer),
    drawn(100_000, x=number, y=number),
    drawn(40_000, x=floats(0x70, 0x92), y=floats(0x70, 0x92)),
    alike(40_000),
]


def twice(expression, groups, sample=60):
    """A variable's first use finds it in the ROM's area, and later ones take a quicker way."""
    return Check(f"LET r={expression}: LET s={expression}", groups, sample)


def function(keyword, usual):
    groups = [
        every(x=EDGES),
        every(x=range(-360, 721)),
        drawn(5000, x=number),
        drawn(20_000, x=usual),
    ]
    return Check(f"LET r={keyword} x", groups, 12)


def with_constants(*forms):
    constants = (0, 1, 2, 3, 8, 10, 256, 65535, ".5")
    statements = (form.format(own) for own in constants for form in forms)
    text = ": ".join(f"LET r{n}={own}" for n, own in enumerate(statements))
    return Check(text, [every(x=EDGES), every(x=EDGE_INTEGERS), drawn(3000, x=number)], 12)


def decimal(rng):
    return as_float(rng.randrange(10 ** rng.randint(1, 10)) * 10.0 ** rng.randint(-14, 6))


def near_a_power_of_ten(rng):
    digits = rng.choice([1, 0.99999999, 0.999999995, 1.00000005, 1.5])
    return nudged(as_float(digits * 10.0 ** rng.randint(-37, 37)), rng.randint(-3, 3))


def text(rng):
    alphabet = rng.choice([range(32, 128), range(32, 165), [*range(32, 256), 6, 8, 13]])
    return bytes(rng.choices(alphabet, k=rng.randrange(70)))


def text_with_controls(rng):
    """It never backs out of the top left corner, where the ROM would print over the program."""

    def piece():
        small = bytes([rng.choice([0, 1, 1, 7, 8, 9, 10, 21, 22, 31, 32])])
        controls = [
            bytes([rng.randint(16, 21)]) + small,
            bytes([rng.randint(22, 23)]) + small + small,
        ]
        return rng.choice([b"ab", b" ", b"\r", b"\6", b"a\x08", b"\xf5", *controls])

    return b"".join(piece() for _ in range(rng.randint(1, 5)))


_PRINTED = [*ONE_NUMBER[:2], drawn(20_000, x=number), drawn(20_000, x=decimal), drawn(10_000, x=near_a_power_of_ten)]  # fmt: skip
_ANGLES = [as_float(math.pi * n / 8) for n in range(-17, 18)]
_SUBSCRIPTS = [-1, 0, 1, 2, 3, 4, 257, 65535, *map(as_float, (0.4, 0.5, 2, 2.4, 65536))]
_SPOTS = {"u": range(22), "v": range(32)}

# A check is named after its routine, where it has just one.
CHECKS = {
    "random": Check("LET r=RND", [every(SEED=WORDS), every(SEED=[0, 872, 873, 45438, 65535])]),
    "random_below": Check("LET r=INT (RND*x): LET s=INT (x*RND)", [drawn(60_000, SEED=WORDS, x=integer), drawn(20_000, SEED=WORDS, x=number), every(SEED=[0, 45438, 65535], x=EDGES)]),
    "a die": Check("LET r=INT (RND*6+1): LET s=INT (RND*256): LET t=INT (RND*65000+535)", [every(SEED=WORDS)]),
    "digits": Check("LET c$=STR$ x", [every(x=INTEGERS), every(x=[s * (10**n - d) for n in range(5) for d in (0, 1) for s in (1, -1)])]),
    "add_numbers": twice("x+y", TWO_NUMBERS),
    "subtract": twice("x-y", TWO_NUMBERS),
    "multiply": twice("x*y", TWO_NUMBERS),
    "divide": twice("x/y", TWO_NUMBERS),
    "divide_down": twice("INT (x/y)", TWO_NUMBERS),
    "comparisons": Check("LET p=x=y: LET q=x<y: LET r=x>y: LET s=x<>y: LET t=x<=y: LET w=x>=y", TWO_NUMBERS),
    "AND, OR and NOT": Check("LET p=x AND y: LET q=x OR y: LET r=NOT x: IF x THEN LET s=1: IF NOT y THEN LET t=1", TWO_NUMBERS[:3]),
    "sums with constants": with_constants("x+{}", "{}+x", "x-{}", "{}-x"),
    "products with constants": with_constants("x*{}", "{}*x"),
    "quotients with constants": with_constants("x/({}+1)", "INT (x/({}+1))"),
    "comparisons with constants": with_constants("x={}", "{}=x", "x<{}", "{}<x", "x>{}", "{}>x"),
    "floor": twice("INT x", ONE_NUMBER, 200),
    "negate": twice("-x", ONE_NUMBER),
    "absolute": twice("ABS x", ONE_NUMBER),
    "sign": twice("SGN x", ONE_NUMBER),
    "rounding to a word": Check("PAUSE x", ONE_NUMBER, 100),
    "rounding to a byte": Check("LET c$=CHR$ x", [*ONE_NUMBER, drawn(5000, x=between(-1, 257))], 100),
    "rounding to a signed byte": Check("POKE 16384,x: POKE 16385+y,x", [every(x=EDGES, y=[0]), every(x=NEARLY_MINUS_65536, y=[0]), drawn(20_000, x=between(-257, 257), y=between(0, 6000)), drawn(20_000, x=near_a_half, y=[0])], 100),
    "FOR and NEXT": Check("LET n=0: FOR i=x TO y STEP z: LET n=n+1: IF n<5 THEN NEXT i", [every(x=EDGE_INTEGERS, y=EDGE_INTEGERS, z=EDGE_INTEGERS), drawn(20_000, x=number, y=number, z=number)], 150),
    "subscripts": Check("DIM t(3): DIM w(3,2): DIM q(2,3,2): LET t(x)=1: LET w(x,y)=2: LET q(y,x,z)=3: LET w(t(x)+1,z)=q(y,x,z)", [every(x=_SUBSCRIPTS, y=_SUBSCRIPTS, z=_SUBSCRIPTS), every(x=[1, 2, 3], y=[1, 2], z=[1, 2])], 60),
    "sine": function("SIN", between(-20, 20)),
    "cosine": function("COS", between(-20, 20)),
    "tangent": function("TAN", between(-20, 20)),
    "arc_sine": function("ASN", between(-1.01, 1.01)),
    "arc_cosine": function("ACS", between(-1.01, 1.01)),
    "arc_tangent": function("ATN", floats(0x78, 0x88)),
    "logarithm": function("LN", floats(signs=[False])),
    "exponential": function("EXP", between(-92, 92)),
    "square_root": function("SQR", floats(0x70, 0xA0, [False])),
    "power": Check("LET r=x^y", [every(x=EDGE_INTEGERS, y=EDGE_INTEGERS), every(x=range(101), y=range(-3, 17)), drawn(5000, x=EDGES, y=EDGES), drawn(15_000, x=floats(0x78, 0x88, [False]), y=between(-20, 20))], 12),
    "string_of": Check("LET c$=STR$ x", _PRINTED, 40),
    "print_number": Check("PRINT x;x", _PRINTED, 40),
    "STR$ after an operand": Check('LET c$="a"+STR$ x: PRINT 1;"b"+STR$ x;2: LET r=2+LEN STR$ x', [every(x=EDGES), drawn(5000, x=decimal)], 20),
    "value_of": Check("LET r=VAL a$", [every(a_=[b"%d" % n for n in range(11_000)]), drawn(5000, a_=lambda rng: bytes(rng.choices(b"00123456789.-e /:", k=rng.randrange(7))))]),
    "udg_address": Check("LET r=USR a$", [every(a_=[b"", b"aa", *(bytes([own]) for own in BYTES)], UDG=[65368, 40000, 65500])]),
    "every character": Check("PRINT AT 5,v;CHR$ x;CHR$ 1;CHR$ 1;CHR$ x", [every(x=BYTES, P_FLAG=MODES, ATTR_P=[0x38, 0xC5, 0x16], MASK_P=[0, 0x47, 0xB8], v=[0, 31])], 400, True),
    "every colour": Check('PRINT "a";: PLOT 99,99: DRAW 20,9', [every(**COLOURS)], 100, True),
    "colour items": Check('PRINT INK x;"a"; PAPER y;"b"; FLASH z;"c"; BRIGHT z;"d"; INVERSE u;"e"; OVER v;"f"', [every(x=range(11), y=range(11), z=[0, 1, 2, 8, 9], u=[0, 1, 8], v=range(3), P_FLAG=[0, 0xAA])], 100, True),
    "colour statements": Check('INK x: PAPER y: FLASH z: BRIGHT z: INVERSE u: OVER v: PRINT "a": BORDER x', [every(x=range(11), y=range(11), z=[0, 1, 2, 8, 9], u=[0, 1, 8], v=range(3), P_FLAG=[0, 0xAA])], 60, True),
    "print_string": Check("PRINT AT u,v;a$;b$", [drawn(10_000, a_=text, b_=text, u=range(1, 22), v=range(32), **COLOURS, SCR_CT=[1, 2, 255], CHARS=[15360, 15360, 1001, 65400], UDG=[65368, 2047, 65500]), drawn(20_000, a_=text_with_controls, b_=text_with_controls, **_SPOTS)], 100, True),
    "the lower screen": Check("PRINT #z;AT u,v;a$;b$", [drawn(5000, z=[0, 1], u=range(24), v=range(32), a_=text, b_=text_with_controls, BORDCR=BYTES)], 60, True),
    "print_at": Check('PRINT #z;AT u,v;"ab"', [every(z=[0, 2], u=range(-2, 26), v=range(-2, 34), DF_SZ=[2, 1, 3, 9]), drawn(3000, z=[2], u=between(-1, 23), v=between(-1, 33))], 100),
    "print_tab": Check("PRINT AT u,v;a$;TAB x;1,2,,3", [every(u=[0, 21], v=range(32), a_=[b"", b"a"], x=[*range(66), 255, 256, 65535, -1])], 100, True),
    "clear_screen": Check("PRINT #z;a$;: CLS : PRINT 1;#0;2", [every(z=[0, 2], a_=[b"", b"a" * 99], ATTR_P=BYTES, BORDCR=[0x38, 7], DF_SZ=[2, 3], P_FLAG=[0, 0xAA])], 30, True),
    "scroll": Check("PRINT AT u,0;: FOR i=1 TO x: PRINT i;a$: NEXT i", [drawn(2000, u=range(15, 22), x=range(1, 9), a_=text, SCR_CT=[0, 1, 2, 3, 255], DF_SZ=[2, 2, 1, 3], BORDCR=BYTES, **COLOURS)], 25, True),
    "plot": Check("PLOT x,y", [every(x=range(-1, 257), y=range(-1, 177), P_FLAG=[0, 2]), drawn(10_000, x=between(-2, 257), y=between(-2, 177), **COLOURS), every(x=NEARLY_MINUS_65536, y=[0])], 150, True),
    "point": Check("LET r=POINT (x,y)", [every(x=range(-1, 257), y=range(-1, 177))], 200, True),
    "attribute": Check("LET r=ATTR (u,v)", [every(u=range(-1, 257), v=range(-1, 257)), every(**_SPOTS)], 100, True),
    "screen_character": Check("PRINT AT u,v; INVERSE z;CHR$ x;: LET c$=SCREEN$ (u,v): LET d$=SCREEN$ (u+2,v)", [every(**_SPOTS, x=[32, 65, 127], z=[0, 1]), every(u=[3], v=[4], x=range(32, 165), z=[0, 1])], 30),
    "draw": Check("DRAW x,y", [every(COORDS=[0, 0xAF00, 0x00FF, 0xAFFF], x=range(-256, 257, 5), y=range(-176, 177, 5)), every(COORDS=[0x5880, 0x2B65], x=range(-129, 156), y=range(-89, 134)), every(COORDS=[0], x=BYTES, y=range(176))], 100),
    "DRAW in colour": Check("DRAW x,y: DRAW INK u; OVER v;y,x", [drawn(20_000, COORDS=ANYWHERE, x=between(-60, 60), y=range(-60, 61), u=range(10), v=[0, 1], **COLOURS)], 100, True),
    "CIRCLE": Check("CIRCLE x,y,z", [every(x=[128], y=[88], z=range(-2, 91), P_FLAG=[0, 2]), drawn(2000, x=BYTES, y=range(176), z=range(40), **COLOURS), drawn(2000, x=between(60, 200), y=between(50, 120), z=between(0, 60)), drawn(500, x=between(-1, 257), y=between(-1, 177), z=between(0, 3)), every(x=[100], y=[80], z=EDGES)], 6),
    "arcs": Check("DRAW x,y,z", [every(COORDS=[0x5880], x=[-40, -1, 0, 2, 25], y=[-30, 0, 1, 17], z=_ANGLES), drawn(3000, COORDS=[0x5880, 0x4050], x=between(-50, 50), y=range(-40, 41), z=between(-6, 6), **COLOURS), drawn(200, COORDS=[0x5880], x=range(30), y=range(30), z=between(-999, 999)), every(COORDS=[0x5880], x=[20], y=[9], z=EDGES)], 6),
    "beep": Check("BEEP x,y", [every(x=[0, 1, 10, 11, *map(as_float, (0.001, 0.01, 0.05, 0.1, 0.25, 0.5))], y=range(-62, 72)), drawn(20_000, x=between(0, 1.5), y=between(-61, 71)), drawn(5000, x=between(-1, 11), y=range(-60, 70)), every(x=EDGES, y=[0]), every(x=[1], y=EDGES)], 30),
    "slices": Check("LET c$=a$(x TO y): LET d$=(a$+b$)(x TO y): LET e$=a$( TO y): LET f$=a$(x TO )", [every(a_=PREFIXES, b_=[b"", b"z"], x=range(-1, 9), y=range(-1, 9)), every(a_=LONG_STRINGS, b_=[b""], x=[1, 255, 256, 257, 65535], y=[0, 255, 256, 257, 65535])], 150),
    "open slices": Check("LET f$=a$(x TO ): LET c$=a$(x): LET d$=(a$)(x)", [every(a_=PREFIXES, x=[*range(-1, 9), *map(as_float, (0.4, 0.5, 2.5))])], 100),
    "assign_part": Check("LET a$(x TO y)=b$: LET a$(y TO )=a$: LET a$( TO x)=a$(y TO )", [every(a_=PREFIXES, b_=[b"", b"X", b"XYZ"], x=range(8), y=range(8))], 150),
    "compare_strings": Check('LET p=a$=b$: LET q=a$<b$: LET r=a$>b$: LET s=a$<>b$: LET t=a$<=b$: LET w=a$>=b$: LET m=a$="a": LET n=""=b$', [every(a_=STRINGS, b_=STRINGS), every(a_=LONG_STRINGS, b_=LONG_STRINGS)], 80),
    "join": Check("LET c$=a$+b$+a$: LET d$=b$+(a$+b$): LET r=LEN c$+CODE d$", [every(a_=STRINGS + LONG_STRINGS, b_=STRINGS + LONG_STRINGS)]),
}  # fmt: skip
