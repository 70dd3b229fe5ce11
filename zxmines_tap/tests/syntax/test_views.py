"""Every class of the tree, with every field that it names."""

from typing import get_args

import pytest

from zxmines_tap.syntax import clauses
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st
from zxmines_tap.tests.syntax.trees import as_text, expression, fields, parsed, statement

ON_TAPE = {"file": "f$", "is_on_ram_disk": False}
STATEMENTS = [
    (": STOP", st.Empty, {}),
    ("REM a: b", st.Rem, {"text": b"a: b"}),
    ('DATA 1,"a",b+2', st.Data, {"items": ["1", '"a"', "b+2"]}),
    ("DEF FN F$(a,B$)=b$(a)", st.DefFn, {"name": "f$", "parameters": ["a", "b$"], "body": "b$(a)"}),
    ("LET t(1)=a=b", st.Let, {"target": "t(1)", "value": "a=b"}),
    ("DIM a$(2,3)", st.Dim, {"array": "a$(2,3)"}),
    ("READ a,b$(2)", st.Read, {"variables": ["a", "b$(2)"]}),
    ('INPUT "n";a', st.Input, {"items": ['"n"', ";", "a"]}),
    ("IF a>1 THEN STOP", st.If, {"condition": "a>1"}),
    ("FOR i=1 TO 2 STEP 3", st.For, {"counter": "i", "first": "1", "limit": "2", "step": "3"}),
    ("FOR i=1 TO 2", st.For, {"counter": "i", "first": "1", "limit": "2", "step": None}),
    ("NEXT i", st.Next, {"counter": "i"}),
    ("GO TO 1", st.GoTo, {"line": "1"}),
    ("GO SUB a*2", st.GoSub, {"line": "a*2"}),
    ("RUN", st.Run, {"line": None}),
    ("RESTORE 5", st.Restore, {"line": "5"}),
    ("LIST #3,20", st.List, {"line": "20", "stream": "3"}),
    ("LLIST 20", st.List, {"line": "20", "stream": None}),
    ("RETURN", st.Return, {}),
    ("STOP", st.Stop, {}),
    ("CONTINUE", st.Continue, {}),
    ("NEW", st.New, {}),
    ("CLS", st.Cls, {}),
    ("CLEAR 3e4", st.Clear, {"ramtop": "3e4"}),
    ("RANDOMIZE USR 0", st.Randomize, {"seed": "USR 0"}),
    ("PAUSE 5", st.Pause, {"frames": "5"}),
    ("POKE 1,2", st.Poke, {"address": "1", "value": "2"}),
    ("OUT 1,2", st.Out, {"port": "1", "value": "2"}),
    ("BEEP 1,2", st.Tone, {"seconds": "1", "pitch": "2"}),
    ("PRINT a,'b", st.Print, {"items": ["a", ",", "'", "b"], "is_to_printer": False}),
    ("LPRINT", st.Print, {"items": [], "is_to_printer": True}),
    ("BORDER 1", st.Border, {"colour": "1"}),
    ("PAPER 2", st.SetColour, {"attribute": "PAPER", "value": "2"}),
    ("PLOT INK 3;OVER 4,1,2", st.Plot, {"colours": ["INK 3", "OVER 4"], "x": "1", "y": "2"}),
    ("DRAW 1,2,3", st.Draw, {"colours": [], "x": "1", "y": "2", "angle": "3"}),
    ("CIRCLE 1,2,3", st.Circle, {"colours": [], "x": "1", "y": "2", "radius": "3"}),
    ("SAVE f$ LINE 1", st.Save, ON_TAPE | {"contents": "LINE 1"}),
    ("LOAD !f$ CODE", st.Load, {"file": "f$", "is_on_ram_disk": True, "contents": "CODE"}),
    ("VERIFY f$ SCREEN$", st.Verify, ON_TAPE | {"contents": "SCREEN$"}),
    ('MERGE *"n";2', st.Merge, {"file": '"n";2', "is_on_ram_disk": False, "contents": ""}),
    ('OPEN #4,"p"', st.OpenStream, {"stream": "4", "channel": '"p"'}),
    ("CLOSE #4", st.CloseStream, {"stream": "4"}),
    ("COPY a$ TO b$", st.Copy, {"source": "a$", "destination": "b$"}),
    ("CAT #3;1", st.Cat, {"stream": "3", "drive": "1"}),
    ("ERASE !f$", st.Erase, {"file": "f$"}),
    ('FORMAT "p";9600', st.Format, {"device": '"p";9600'}),
    ('MOVE #4 TO "b"', st.Move, {"source": "#4", "destination": '"b"'}),
    ("CLS #", st.ResetInterface, {}),
    ("PLAY a$,b$", st.Play, {"voices": ["a$", "b$"]}),
    ("SPECTRUM", st.Become48K, {}),
    ("SOUND 1,2;3,4", st.Sound, {"settings": [["1", "2"], ["3", "4"]]}),
    ("LET a=b+", st.Broken, {"partial": "LET a=b+", "expected": "a value"}),
]
NO_RANGE = {"has_range": False, "low": None, "high": None}
EXPRESSIONS = [
    ("1.5", ex.Number, False, {"token": "1.5"}),
    ('"a"', ex.String, True, {"token": '"a"'}),
    ("High Score", ex.Variable, False, {"name_token": "High Score"}),
    ("t(1,2)", ex.Element, False, {"name_token": "t", "subscripts": ["1", "2"]} | NO_RANGE),
    ("a$(3)", ex.Element, True, {"name_token": "a$", "subscripts": ["3"]} | NO_RANGE),
    ("a$(1,2 TO 4)", ex.Element, True, {"name_token": "a$", "subscripts": ["1"], "has_range": True, "low": "2", "high": "4"}),
    ("a$()", ex.Element, True, {"name_token": "a$", "subscripts": []} | NO_RANGE | {"has_range": True}),
    ("FN f$(1,a$)", ex.FnCall, True, {"name_token": "f$", "arguments": ["1", "a$"]}),
    ('"abc"( TO 2)', ex.Slice, True, {"string": '"abc"', "low": None, "high": "2"}),
    ('"abc"(2)', ex.Slice, True, {"string": '"abc"', "low": "2", "high": "2"}),
    ("(a$)", ex.Group, True, {"inner": "a$"}),
    ("STR$ 1", ex.Unary, True, {"operator": "STR$", "operand": "1"}),
    ("a$<=b$", ex.Binary, False, {"left": "a$", "operator": "<=", "right": "b$"}),
    ("a$ AND 1", ex.Binary, True, {"left": "a$", "operator": "AND", "right": "1"}),
    ("INKEY$", ex.Nullary, True, {"function": "INKEY$"}),
    ("INKEY$#4", ex.StreamKey, True, {"stream": "4"}),
    ("ATTR (1,2)", ex.PairCall, False, {"function": "ATTR", "first": "1", "second": "2"}),
    ('total("x"', ex.StrayBracket, False, {"left": "total", "right": '"x"'}),
]  # fmt: skip
CLAUSES = [
    ("PRINT AT 1,2", clauses.At, {"row": "1", "column": "2"}),
    ("PRINT TAB 3", clauses.Tab, {"column": "3"}),
    ("PRINT #0", clauses.Stream, {"number": "0"}),
    ("PRINT INK 2", clauses.Colour, {"keyword": "INK", "value": "2"}),
    ("PRINT '", clauses.Separator, {"mark": "'"}),
    ("INPUT (a;b)", clauses.Prompt, {"items": ["a", ";", "b"]}),
    ("INPUT LINE a$", clauses.Answer, {"target": "a$", "is_line": True}),
    ("SAVE f$ LINE 5", clauses.ProgramFile, {"start": "5"}),
    ("SAVE f$ CODE 1,2", clauses.CodeFile, {"address": "1", "length": "2"}),
    ("LOAD f$ SCREEN$", clauses.ScreenFile, {}),
    ("LOAD f$ DATA t()", clauses.ArrayFile, {"name_token": "t"}),
    ('ERASE "m";1;f$', clauses.Channel, {"device": '"m"', "number": "1", "name": "f$"}),
]


@pytest.mark.parametrize(("text", "view", "named"), STATEMENTS)
def test_statement(text, view, named):
    line = parsed(f"10 {text}").lines[0]
    found = line.statements[0]
    assert (type(found), fields(found)) == (view, named)
    in_statements = [token for own in line.statements for token in own.tokens()]
    assert in_statements == [token for token in line.tokens if token.kind not in (":", "end")]


@pytest.mark.parametrize(("text", "view", "is_string", "named"), EXPRESSIONS)
def test_expression(text, view, is_string, named):
    found = expression(text)
    assert (type(found), found.is_string, fields(found)) == (view, is_string, named)
    assert found.span.text == text


@pytest.mark.parametrize(("text", "view", "named"), CLAUSES)
def test_clause(text, view, named):
    assert [fields(node) for node in statement(text).walk() if type(node) is view] == [named]


def test_no_class_is_left_out():
    assert {row[1] for row in STATEMENTS} == set(get_args(st.Statement))
    assert {row[1] for row in EXPRESSIONS} | {ex.Missing} == set(get_args(ex.Expression))
    defined = {own for own in vars(clauses).values() if isinstance(own, type)}
    assert {row[1] for row in CLAUSES} == {v for v in defined if v.__module__ == clauses.__name__}


@pytest.mark.parametrize(
    ("text", "targets", "line"),
    [
        ("LET a$(1)(2)=b$", ["a$(1)(2)"], None),
        ("READ a,b", ["a", "b"], None),
        ("INPUT (p);a, LINE b$", ["a", "b$"], None),
        ("FOR i=1 TO 2", ["i"], None),
        ("GO SUB 7", [], "7"),
        ("SAVE f$ LINE 7", [], "7"),
        ("SAVE f$ CODE 7,8", [], None),
    ],
)
def test_what_a_statement_sets_and_which_line_it_names(text, targets, line):
    found = statement(text)
    assert (as_text(found.targets), as_text(found.line_reference)) == (targets, line)


def test_values_and_keys():
    assert (expression("BIN 101").value, expression("BIN 101").is_binary) == (b"\0\0\5\0\0", True)
    assert not expression("5").is_binary
    assert expression('"a""b"').value == b'a"b'
    keys = [expression(text).key for text in ("High Score", "T", "T(1)", "A$", "A$(1)")]
    assert keys == ["highscore", "t", "t()", "a$", "a$"]


def test_ways_into_an_expression():
    assert as_text(ex.stored_into(statement('LET a$(2)(3 TO 4)=""').target)) == "a$(2)"
    assert as_text(ex.ungrouped(expression("((a+(b)))"))) == "a+(b)"
    operands = ex.operands_of(statement("PRINT AT 1,2+3;a$"))
    assert [as_text(own) for own in operands] == ["1", "2+3", "a$"]


def test_two_nodes_of_the_same_text_are_different_keys():
    sum_ = expression("a+a")
    assert sum_.left != sum_.right and len({sum_.left, sum_.right, sum_.left}) == 2
