import pytest

from zxmines_tap.parsing.val_strings import expression_in, expression_of
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.tests.syntax.trees import expression, parsed


def inside(text):
    """The expression in the first string of a listing."""
    nodes = parsed(text, dialect="bas2tap").lines[0].statements[0].walk()
    return expression_in(next(node for node in nodes if isinstance(node, ex.String)))


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ('10 PRINT VAL "a+ speed"', ["a", "+", "speed"]),
        ('10 PRINT VAL "1e3*x"', ["1e3", "*", "x"]),
        ('10 PRINT VAL "INT x AND y<=2"', ["INT", "x", "AND", "y", "<=", "2"]),
        ('10 PRINT VAL "{BA}x+{61}b"', ["{BA}", "x", "+", "{61}b"]),
        ('10 PRINT VAL "{INK 2}x+y"', ["x", "+", "y"]),
        ('10 PRINT VAL "LEN ""a""+n"', ["LEN", '""a""', "+", "n"]),
        ('10 PRINT VAL "a+\\\nSQR b"', ["a", "+", "SQR", "b"]),
        ('10 PRINT VAL "sp\\\need+b"', ["sp\\\need", "+", "b"]),
    ],
)
def test_each_token_points_at_its_own_text(text, spans):
    assert [token.span.text for token in inside(text).tokens()] == spans


def test_a_token_on_a_later_row_has_that_row():
    right = inside('10 PRINT 1;\\\n VAL "a+\\\nb"').right
    assert (right.name, right.span.row, right.span.column) == ("b", 3, 1)


def test_a_val_within_a_val():
    inner = expression_in(inside('10 PRINT VAL "VAL ""x+y"""').operand)
    assert (inner.right.span.text, inner.right.span.column) == ("y", 23)


@pytest.mark.parametrize("text", ["", "1+", "1 2", "a$+1", "(1", "1:2", "1e99"])
def test_nonsense_has_no_expression(text):
    assert inside(f'10 PRINT VAL "{text}"') is None


def test_a_string_that_is_not_in_the_source_points_at_the_given_span():
    span = expression("q$").span
    found = expression_of(b"\xbb9+n", span)  # SQR 9+n
    assert (found.left.operator, found.right.name) == ("SQR", "n")
    assert {token.span for token in found.tokens()} == {span}
