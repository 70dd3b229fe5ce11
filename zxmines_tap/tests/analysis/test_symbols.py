import pytest

from zxmines_tap.analysis.assigned import Assigned
from zxmines_tap.tests.analysis.helpers import facts_of, index_of


@pytest.mark.parametrize(
    ("text", "writes", "reads"),
    [
        ("LET High Score=a+t(i)", {"highscore"}, {"a", "t()", "i"}),
        ('LET a$(2 TO n)="x"', set(), {"a$", "n"}),
        ("DIM t(n): DIM a$(2)", {"t()", "a$"}, {"n"}),
        ("FOR i=a TO b STEP c", {"i"}, {"a", "b", "c"}),
        ("NEXT i", set(), {"i"}),
        ("INPUT (n$);a; LINE b$", {"a", "b$"}, {"n$"}),
        ('LOAD "" DATA t()', {"t()"}, set()),
        ("DEF FN f(x,a$)=x+y+LEN a$+x(1)", set(), {"y", "x()"}),
        ('PRINT VAL "score+1e3*VAL ""b"""', set(), {"score", "b"}),
        ("LET score=score+", {"score"}, {"score"}),
        ("PRINT t(i,", set(), {"t()", "i"}),
        ("FOR =a", set(), {"a"}),
    ],
)
def test_what_a_statement_writes_and_reads(text, writes, reads):
    symbols = facts_of(f"10 {text}").symbols
    assert (set(symbols.writes), set(symbols.reads)) == (writes, reads)


def test_a_use_inside_a_val_has_its_own_place():
    (use,) = facts_of('10 CLS\n20 PRINT VAL "INT  (2*score)"').symbols.reads["score"]
    assert (use.node.span.text, use.node.span.row, use.node.span.column) == ("score", 2, 23)


def test_a_val_is_open_if_its_string_is_computed_or_nonsense():
    symbols = facts_of('10 PRINT VAL a$;VAL "1+";VAL ("a")').symbols
    assert [use.node.span.text for use in symbols.open_vals] == ["VAL a$", 'VAL "1+"']


def test_the_first_definition_counts():
    assert facts_of("10 DEF FN f(a)=1: DEF FN f(b)=2").symbols.definitions["f"].step == 0


@pytest.mark.parametrize(
    ("text", "exists"),
    [
        ("10 LET x=1\n90 CLS", True),
        ("10 IF a THEN LET x=1\n90 CLS", False),
        ("10 LET x=1: CLEAR\n90 CLS", False),
        ("10 LET x=1: RUN 90\n90 CLS", False),
        ("10 FOR i=1 TO n: LET x=1: NEXT i\n90 CLS", False),
        ("10 FOR i=1 TO 2: LET x=1: NEXT i\n90 CLS", True),
        ("10 GO SUB 100\n90 STOP\n100 GO SUB 200: RETURN\n200 LET x=1: RETURN", True),
        ("10 GO SUB 100\n90 STOP\n100 IF a THEN RETURN\n110 LET x=1: RETURN", False),
        # What one caller has made is not lost for being unknown to another.
        ("10 GO SUB 100: LET x=1: GO SUB 100\n90 STOP\n100 RETURN", True),
        ('10 LET x=1\n90 STOP\n100 SAVE "x" LINE 90', False),
    ],
)
def test_whether_a_variable_is_sure_to_exist(text, exists):
    facts = facts_of(text)
    assert Assigned(facts.flow, facts.symbols.writes).exists("x", index_of(facts, "90:1")) == exists
