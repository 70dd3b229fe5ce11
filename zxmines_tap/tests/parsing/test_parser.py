import pytest

from zxmines_tap.parsing.expression_parser import MAX_NESTING
from zxmines_tap.parsing.statement_parser import reparse
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st
from zxmines_tap.tests.syntax.trees import as_text, expression, parsed, statement


def bracketed(node):
    if isinstance(node, ex.Binary):
        return f"[{bracketed(node.left)} {node.operator} {bracketed(node.right)}]"
    if isinstance(node, ex.Unary):
        return f"[{node.operator} {bracketed(node.operand)}]"
    return as_text(node)


@pytest.mark.parametrize(
    ("text", "grouping"),
    [
        ("a-b-c", "[[a - b] - c]"),
        ("a^b^c", "[[a ^ b] ^ c]"),
        ("a+b*c^d", "[a + [b * [c ^ d]]]"),
        ("-a^b*c", "[[- [a ^ b]] * c]"),
        ("INT a^b", "[[INT a] ^ b]"),
        ("a=b<c", "[[a = b] < c]"),
        ("NOT a=b AND c OR d", "[[[NOT [a = b]] AND c] OR d]"),
        ("a*NOT b+c", "[a * [NOT [b + c]]]"),
        ("LEN a$(2)+1", "[[LEN a$(2)] + 1]"),
        ("a$+b$ AND c", "[[a$ + b$] AND c]"),
    ],
)
def test_the_roms_priorities(text, grouping):
    assert bracketed(expression(text)) == grouping


def test_statements_are_counted_as_in_a_report():
    statements = parsed("70 CLS :: IF a THEN IF b THEN STOP: IF c THEN").lines[0].statements
    assert [type(own) for own in statements] == [
        st.Cls, st.Empty, st.If, st.If, st.Stop, st.If, st.Empty,
    ]  # fmt: skip
    assert [own.origin.place for own in statements] == [(70, number) for number in range(1, 8)]
    assert statements[3].origin.span.text == "IF b THEN"


@pytest.mark.parametrize(
    ("text", "partial", "expected"),
    [
        ("LET a=b+", st.Let, "a value"),
        ("LET a", st.Let, "'='"),
        ("FOR i=1", st.For, "TO"),
        ("IF a", st.If, "THEN"),
        ("POKE 1", st.Poke, "','"),
        ("PRINT (1", st.Print, "')'"),
        ("CLS 1", st.Cls, "':' or the end of the line"),
        ("READ", st.Read, "a variable"),
        ("PLAY", st.Play, "a value"),
        ('LET a="1"', st.Let, ""),
        ("DIM grid(3)", st.Dim, ""),
        ("a=1", type(None), "a command"),
    ],
)
def test_a_broken_statement_keeps_what_was_read_and_what_was_wanted(text, partial, expected):
    found = statement(text)
    assert (type(found), type(found.partial), found.expected) == (st.Broken, partial, expected)
    assert found.span.text == text


def test_an_absent_value_is_an_empty_node_at_its_place():
    found = statement("LET score=score+")
    absent = found.partial.value.right
    assert (type(absent), absent.span.text, absent.span.start) == (ex.Missing, "", found.span.end)
    assert found.partial.target.name == "score" and found.partial.origin == found.origin


def test_parsing_goes_on_after_a_broken_statement():
    listing = parsed("10 POKE 1: IF a+ THEN STOP: CLS")
    kinds = [type(own) for own in listing.lines[0].statements]
    assert kinds == [st.Broken, st.Broken, st.Stop, st.Cls] and len(listing.diagnostics) == 2


@pytest.mark.parametrize(("depth", "faults"), [(MAX_NESTING, []), (MAX_NESTING + 1, ["too-deep"])])
def test_the_limit_on_nesting(depth, faults):
    listing = parsed(f"10 PRINT {'(' * depth}1{')' * depth}")
    assert [found.code for found in listing.diagnostics] == faults


def test_edited_tokens_keep_the_origin_that_they_are_given():
    old = statement("PRINT 1+2")
    new = reparse(old.tokens()[:2], old.origin)
    assert (type(new), as_text(new.items), new.origin) == (st.Print, ["1"], old.origin)
