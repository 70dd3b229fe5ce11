"""The tree loses nothing, and every piece of it knows where it came from."""

from hypothesis import given
from hypothesis import strategies as some

from zxmines_tap.tests.syntax.trees import expression, parsed

PIECES = [*'\n\n \t:;,()"=+1a\\£é', "10 ", "\r\n20 ", "PRINT ", "IF ", " THEN ", "REM ", "# note\n"]
PIECES += ["@top:", "@top", "{INK 2}", "\\\n", "LET ", "VAL ", "SAVE !"]


@given(some.lists(some.sampled_from(PIECES), max_size=25))
def test_any_text_comes_back_from_its_tree(pieces):
    listing = parsed(text := "".join(pieces))
    assert listing.text(listing.sources[0]) == text
    for line in listing.lines:
        assert all(token.span.text == token.text for token in line.head + line.tokens)
        kept = [token for own in line.statements for token in own.tokens()]
        assert [token for token in kept if token.kind != ":"] == [
            token for token in line.tokens if token.kind not in (":", "end")
        ]


def test_each_span_has_its_own_file():
    texts = "10 GO TO @far\n# end of the first\n", "\n@far:\n20 PRINT 1: x=1\n"
    listing = parsed(*texts)
    first, second = listing.sources
    jump, (shown, broken) = listing.lines[0].statements[0], listing.lines[1].statements
    assert (jump.span.source, jump.span.text, jump.line.value[2]) == (first, "GO TO @far", 20)
    assert (shown.origin.span.source, shown.span.row, shown.span.text) == (second, 3, "PRINT 1")
    (fault,) = listing.diagnostics
    assert (fault.span.source, fault.span.row, fault.span.column) == (second, 3, 13)
    assert broken.span.holds_start_of(fault.span)
    assert (listing.text(first), listing.text(second)) == texts


def test_the_parts_of_a_line():
    listing = parsed("@top: 10 CLS : STOP\n20 \nRUN", keep_order=True)
    line = listing.lines[0]
    assert [token.kind for token in line.head] == ["label", "line number"]
    assert (line.digits.text, line.span.text) == ("10", "10 CLS : STOP")
    assert (line.body_span.text, line.is_bare) == ("CLS : STOP", False)
    assert parsed("20").lines[0].is_bare


def test_a_long_sum_is_walked_without_recursion():
    sum_ = expression("+".join("a" * 5000))
    assert len(sum_.tokens()) == len([*sum_.walk()]) == 9999
