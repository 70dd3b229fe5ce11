import pytest

from zxmines_tap.diagnostics import error, has_errors, printable, render, warning
from zxmines_tap.diagnostics.sources import SourceFile, Span


def span_of(part, text, name="a.bas"):
    return Span(SourceFile(name, text), text.index(part), text.index(part) + len(part))


def test_text_with_its_colours():
    found = warning("title", "what", span_of("xy", "1 CLS\n2\txy=1\n"), "how")
    assert render.as_text(found, lambda text, role: f"<{role} {text}>").split("\n") == [
        "a.bas:2:3: <warning warning[title]>: what",
        "  2 xy=1",
        "  <warning   ^^>",
        "  <help help>: how",
    ]


def test_a_fault_in_an_empty_file_has_no_excerpt():
    assert (
        render.as_text(error("empty", "what", span_of("", ""))) == "a.bas:1:1: error[empty]: what"
    )


@pytest.mark.parametrize(("before", "after"), [(0, 500), (250, 250), (500, 0), (49, 49)])
def test_a_long_row_is_cut_round_the_carets(before, after):
    row, carets = render.excerpt(span_of("XY", "a" * before + "XY" + "b" * after))
    assert carets == " " * row.index("XY") + "^^" and len(row) <= 106
    assert (row.startswith("..."), row.endswith("...")) == (before > 49, after > 49)


def test_carets_stop_at_the_end_of_the_row_and_are_never_absent():
    assert render.excerpt(span_of("b\ncd", "ab\ncd")) == ("ab", " ^")
    assert render.excerpt(Span(SourceFile("", "ab"), 2, 2)) == ("ab", "  ^")


def test_nothing_from_a_file_can_act_on_a_terminal_or_a_workflow():
    found = error("title", "a\x1b[2J\n::error::b", span_of("x", "\x07x", "n\x1b,:.bas"), "100%\r")
    assert all(row.isprintable() for row in render.as_text(found).split("\n"))
    assert render.as_text(found).count("\n") == 3
    assert render.as_annotation(found) == (
        "::error file=n\ufffd%2C%3A.bas,line=1,col=2,title=title::a\ufffd[2J%0A::error::b; 100%25%0D"
    )
    assert printable("£\t\u202e") == "£ \ufffd"


def test_a_record():
    found = warning("title", "what", span_of("b", "\nab"), "how")
    assert render.as_record(found) == {
        "file": "a.bas", "line": 2, "column": 2, "severity": "warning", "code": "title",
        "message": "what; how",
    }  # fmt: skip
    assert not has_errors([found]) and has_errors([found, found._replace(severity="error")])
