"""How tight the results are. That they are true is tested on the ROM, in test_analysis.py."""

import random
from math import inf

import pytest

from zxmines_tap.analysis.values import domain, propagation
from zxmines_tap.analysis.values.table import Tables
from zxmines_tap.syntax.statements import Print
from zxmines_tap.tests.analysis.helpers import facts_of


def printed(text):
    """The values of the first item of the last PRINT."""
    facts = facts_of(text)
    index, statement = facts.steps.all(Print)[-1]
    values = facts.values_for([statement, *(step.statement for step in facts.steps.items)])
    return values.of(statement.items[0], index)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10 LET a=2: LET a=a*3: PRINT a", {6}),
        ("10 PRINT INT (RND*6)+1", {1, 2, 3, 4, 5, 6}),
        ("10 PRINT INT (RND*3+1)", {1, 2, 3}),
        ('10 PRINT VAL "12"+SGN PI+CODE "a"+LEN "abc"', {113}),
        ("10 LET a=1: IF RND THEN LET a=5\n20 PRINT a", {1, 5}),
        ("10 FOR i=10 TO 1 STEP -4: PRINT i: NEXT i", {10, 6, 2}),
        ("10 FOR i=1 TO 3: NEXT i: PRINT i", {4}),
        ("10 LET a=PEEK 0: IF a>253 THEN PRINT a", {254, 255}),
        ("10 LET a=PEEK 0: IF a<1 OR a=9 THEN PRINT a", {0, 9}),
        ("10 LET a=PEEK 0: IF a>1 THEN STOP: GO TO 10\n20 PRINT a", {0, 1}),
        ("10 DIM t(3): LET t(1)=7: PRINT t(2)", {0, 7}),
        ("10 DEF FN f(x)=x*2: LET x=50: PRINT FN f(3)+FN f(FN f(1))", {10}),
        ("10 DATA 1,2,3: READ a,b: PRINT b", {2}),
        ("10 DATA 1\n20 DATA x+1: LET x=4: RESTORE 20: READ a: PRINT a", {5}),
        ('10 LET a$="n*2": LET n=4: PRINT VAL a$', {8}),
        ("Var best: Num = 9\n10 PRINT best", {9}),
        # One caller's variables don't reach another through the routine that they share.
        ("10 LET a=1: GO SUB 50: LET a=2: GO SUB 50: PRINT a: NEW\n50 LET b=1: RETURN", {2}),
        ("10 LET a=1: GO SUB 50: PRINT a: NEW\n50 LET a=7: RETURN", {7}),
        ('10 PRINT USR "b"', {65376}),
    ],
)
def test_few_values(text, expected):
    assert printed(text).choices == expected


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("10 FOR i=1 TO 1000: PRINT i: NEXT i", 1, 1000),
        ("10 LET n=0\n20 LET n=n+1: PRINT n: GO TO 20", 1, inf),
        ("10 LET n=0\n20 PRINT n: LET n=n+1: IF n<500 THEN GO TO 20", 0, 499),
        (
            '10 LET x=5\n20 PRINT x: LET x=x+(INKEY$="p" AND x<31)-(INKEY$="o" AND x>0): GO TO 20',
            0,
            31,
        ),
        ("10 INPUT a: PRINT a", -inf, inf),
        ("10 DIM t(99): INPUT a: LET a=INT a: LET t(a)=0: PRINT a", 1, 99),
        ("10 INPUT a: LET a=INT a: PLOT 0,a: PRINT a", -175, 175),
        ("10 DEF FN f(x)=FN f(x)+1: PRINT FN f(1)", -inf, inf),
        ('10 POKE 23676,200: PRINT USR "a"', 51288, 65368),
    ],
)
def test_ranges(text, low, high):
    assert printed(text)[:2] == (low, high)


def test_strings():
    assert printed('10 LET a$="x": PRINT a$+("y" AND RND)').choices == {b"x", b"xy"}
    assert printed('10 DIM a$(3): LET a$="x": PRINT a$').choices is None


def test_code_that_never_runs_has_no_values():
    assert printed("10 NEW\n20 PRINT 1") is None


def test_long_and_deep_expressions_fit_pythons_stack():
    assert printed("10 PRINT " + "+".join("1" * 3000)).choices == {3000}
    deep = "(" * 140 + "FN f(x)" + ")" * 140
    assert printed(f"10 DEF FN f(x)={deep}: PRINT FN f(1)") == domain.ANY_NUMBER


@pytest.mark.parametrize(
    "shape",
    [
        "{n} LET a={n}: GO SUB a",
        "{n} GO SUB {n}+1: RETURN",
        "{n} LET v{n}=PEEK v{m}: IF RND THEN GO TO 1",
        "{n} LET v{n}=v{m}+1: GO SUB {n}+1: POKE v{n},0: RETURN",
    ],
)
def test_work_grows_in_step_with_the_program(shape, monkeypatch):
    visits, transfer = [], propagation.Propagation.transfer
    monkeypatch.setattr(
        propagation.Propagation, "transfer", lambda *given: visits.append(1) or transfer(*given)
    )

    def work(size):
        visits.clear()
        text = "\n".join(shape.format(n=n, m=n + 1) for n in range(1, size + 1))
        assert facts_of(text).values
        return len(visits)

    assert work(480) < 5 * work(120)


@pytest.mark.parametrize("size", [1, 16, 17, 300])
def test_a_table_acts_as_a_list_does(size):
    rng, tables = random.Random(size), Tables(size)
    model = [None] * size
    table = first = tables.of(model)
    for value in range(200):
        slot = rng.randrange(size)
        model[slot] = domain.exactly(value)
        table = tables.put(table, slot, model[slot])
    mask = rng.getrandbits(size)
    masked = [value if mask >> slot & 1 else None for slot, value in enumerate(model)]
    assert [tables.get(table, slot) for slot in range(size)] == model
    assert tables.only(table, mask) == tables.of(masked)
    merged = tables.merge(first, table, lambda slot, old, new: domain.exactly(slot))
    assert merged == tables.of([value and domain.exactly(slot) for slot, value in enumerate(model)])
