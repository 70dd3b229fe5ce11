"""Rows that could be the rest of the line above. The line written in one row is the model."""

import pytest

from zxmines_tap.tests.helpers import built, codes, stored

OPTIONAL = ["RUN", "RESTORE", "CLEAR", "randomize", "LIST", "LLIST", 'LOAD "" CODE', "PRINT", "PRINT 1'"]  # fmt: skip


@pytest.mark.parametrize("statement", OPTIONAL)
@pytest.mark.parametrize("rest", ["100", "100: CLS"])
def test_an_indented_number_that_cannot_be_a_line_is_joined(statement, rest):
    text = f"10 CLS: {statement}\n     {rest}\n100 STOP"
    assert (stored(text), codes(text)) == (stored(f"10 CLS: {statement} {rest}\n100 STOP"), [])


@pytest.mark.parametrize("statement", [*OPTIONAL, "PRINT 1;", "IF 1 THEN"])
@pytest.mark.parametrize("row", ["50", "     50"])
def test_a_number_that_could_be_a_line_gets_a_warning_that_a_blank_line_settles(statement, row):
    assert codes(f"10 {statement}\n{row}\n100 STOP") == ["cut-guess"]
    assert codes(f"10 {statement}\n\n{row}\n100 STOP") == []


def test_a_number_that_is_not_indented_is_not_joined():
    assert codes("10 CLS: RUN\n100\n100 STOP") == ["cut-guess"]


def test_a_listed_colon_in_step_is_silent():
    assert codes("10 RUN\n20 :\n30 STOP") == []


def test_an_indented_number_below_a_rem():
    assert codes("10 REM (c)\n   1984") == ["cut-guess"]


@pytest.mark.parametrize("statement", ["CLS", "PRINT", "REM run", 'PRINT "RUN"', "PRINT arun"])
def test_a_spacer_is_silent(statement):
    assert codes(f"  10 {statement}\n  20\n  30 STOP") == []


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ('PRINT "a";', '#s;"b"'),
        ('PRINT "a";', '# 2;"b"'),
        ('PRINT "a",', "#2;x"),
        ("PRINT", "#chan;high score"),
        ("PRINT", '#(s+1); AT 1,1;"b c"'),
        ("INPUT", "#s+1;a$"),
        ("OPEN", '#s,"p"'),
        ("CLOSE", "#4"),
    ],
)
@pytest.mark.parametrize("head", ["10", "@top:"])
def test_a_wrapped_stream_is_joined(head, above, below):
    text = f"{head} {above}\n   {below}"
    assert (stored(text), codes(text)) == (stored(f"10 {above} {below}"), [])


@pytest.mark.parametrize("row", ["#s", "#3: STOP", '# s;"b"', "#s,x"])
def test_a_stream_or_a_comment(row):
    assert codes(f"10 PRINT\n   {row}") == ["cut-guess"]
    assert codes(f"10 PRINT\n\n   {row}") == []


@pytest.mark.parametrize(
    "row",
    ["#", "# setup", "# x,y", "#todo; later", "# 2, then the rest", '# PRINT "b";', "#CLS", "# 1: menu", '# note; say "hi" to them'],
)  # fmt: skip
def test_a_comment_below_a_print_is_silent(row):
    text = f'10 PRINT "a";\n{row}\n20 STOP'
    assert (stored(text), codes(text)) == (stored('10 PRINT "a";\n20 STOP'), [])


@pytest.mark.parametrize("row", ["Page 2", "(continued)", "Sinclair User, May 1984", "Page 2/3"])
def test_page_furniture_gets_a_warning(row):
    found = built(f'10 PRINT "Name";\n{row}\n20 PRINT\n{row}').diagnostics
    assert [(own.code, own.span.text) for own in found] == [("wrapped-text", row)] * 2


def test_page_furniture_that_runs_into_a_name():
    assert codes("10 LET b=1: LET a=b\nPage 2") == ["wrapped-text"]


@pytest.mark.parametrize(
    "text",
    [
        "10 PRINT 1;\nPage 2\n20 LET page2=1",
        "10 PRINT 1;\\\nPage 2",
        "10 READ\nscore",
        "Var best: Num = 1\n10 PRINT 1;\nbest",
    ],
)
def test_a_wrapped_variable_is_silent(text):
    assert codes(text) == []


@pytest.mark.parametrize(("typed", "meant"), [("2O", 20), ("l5", 15), ("1OO", 100), ("I2", 12)])
@pytest.mark.parametrize("above", ["", "10 CLS\n", "10 REM a\n"])
def test_a_letter_in_a_line_number(above, typed, meant):
    (found,) = built(f"{above}{typed} PRINT 2\n200 STOP").diagnostics
    assert (found.severity, found.code, found.span.text) == ("error", "line-number", typed)
    assert found.help == f"did you mean {meant}?"
