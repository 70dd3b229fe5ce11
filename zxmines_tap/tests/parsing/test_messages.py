import json

import pytest

from zxmines_tap.tests.helpers import built, codes, zxtap


@pytest.mark.parametrize(
    ("line", "code", "underlined", "advice"),
    [
        ("score=1", "missing-let", "score", "write LET score"),
        ("printer=1", "missing-let", "printer", "LET"),
        ("ink=1", "missing-let", "ink", "LET"),
        ("a$(1)=b$", "missing-let", "a$", "LET"),
        ("IF a THEN PRINT b ELSE PRINT c", "no-else", "ELSE", "next line"),
        ("IF a THEN STOP: ELSE STOP", "no-else", "ELSE", "next line"),
        ('LET name$="x"', "long-name", "name$", "call it n$"),
        ("DIM grid(3)", "long-name", "grid", "call it g"),
        ("IF a THEN 100", "missing-go-to", "100", "THEN GO TO 100"),
        ("IF a GO TO 100", "expected", "GO TO", "THEN GO TO"),
        ('PRNT "a"', "unknown-command", "PRNT", "did you mean PRINT?"),
        ("GO SBU 10", "unknown-command", "GO SBU", "did you mean GO SUB?"),
        ("IF a=1 THNE STOP", "expected", "THNE", "meant to be THEN"),
        ('PRINT "año"', "no-such-character", "ñ", "write 'n'"),
        ("PRINT LEFT$(a$,1)", "other-basic", "LEFT$", "slice"),
        ("IF a==1 THEN STOP", "operator", "==", "write ="),
        ("IF a!=1 THEN STOP", "operator", "!=", "write <>"),
        ("PRINT RND(1)", "expected", "(", "INT (RND*n)"),
        ('PRINT "a" b', "expected", "b", "put ';'"),
        ("LET a=b%2", "stray-character", "%", "remainder"),
        ('LET a="1"', "type-mismatch", '"1"', "VAL"),
        ("GO TO @strat", "unknown-label", "@strat", "define it with '@strat:'"),
        ("PRINT 1e99", "number-too-big", "1e99", "the largest is about 1.7E38"),
        ("END IF", "other-basic", "END IF", "an IF ends with its line"),
        ("endif", "other-basic", "endif", "an IF ends with its line"),
        ("END", "other-basic", "END", "use STOP"),
        ("END SUB", "other-basic", "END SUB", "RETURN"),
        ("END WHILE", "other-basic", "END WHILE", "IF and GO TO"),
        ("WHILE (a=1)", "other-basic", "WHILE", "IF and GO TO"),
        ("WHILE a=1", "other-basic", "WHILE", "IF and GO TO"),
        ("ON n GO TO 10,20", "other-basic", "ON", "computed jump"),
        ("ON ERROR GO TO 10", "other-basic", "ON ERROR", "always stops"),
        ("end=1", "missing-let", "end", "write LET end"),
        ("high score=1", "missing-let", "high score", "write LET high score"),
        ("PRINT 7 MOD 2", "other-basic", "MOD", "INT (a/b)"),
        ("PRINT LOG(2)", "other-basic", "LOG", "use LN"),
        ("IF a THEN CLS ELSE STOP", "no-else", "ELSE", "next line"),
        ("' set up", "other-basic", "'", "use REM"),
        ("LET a=3 ' lives", "other-basic", "'", "a colon and REM"),
        ('? "a"', "stray-character", "?", "write PRINT"),
        ("WIBBLE 3", "unknown-command", "WIBBLE", "begins with a keyword"),
        ("NEXT", "expected", "", "as in NEXT i"),
        ("NEXT j,i", "expected", ",", "a NEXT of its own"),
        ("DIM a(2),b(3)", "expected", ",", "a DIM of its own"),
        ("LET a=b+1)", "expected", ")", "more ')' than '('"),
        ("PRINT step", "expected", "step", "STEP is a keyword"),
        ('PRINT "Time: ;t;" s: go"', "open-string", '"', "an earlier string"),
    ],
)
def test_the_cause_and_the_fix(line, code, underlined, advice):
    text = f"10 {line}"
    (found,) = built(text).diagnostics
    assert (found.severity, found.code, found.span.text) == (
        "error",
        code,
        underlined,
    )
    assert advice and advice in found.help


@pytest.mark.parametrize(
    ("line", "code", "column", "message"),
    [
        ("PRINT (1+(2)", "open-bracket", 10, "this bracket is never closed"),
        ('PRINT "abc', "open-string", 10, "this string has no closing quote"),
        ('LET a$=0"', "open-string", 12, "this string has no closing quote"),
        ("print 1+step", "expected", 12, "expected a value, but found 'step'"),
        ("NEXT 1", "expected", 9, "expected the name of a FOR variable"),
        ('PLAY "a",', "expected", 13, "expected a value"),
        ("SAVE !", "expected", 10, "expected a value, but found the end"),
    ],
)
def test_a_message_that_needs_no_advice_gets_none(line, code, column, message):
    (found,) = built(f"10 {line}").diagnostics
    assert (found.code, found.span.column, found.help) == (code, column, "")
    assert message in found.message


def test_every_fault_of_a_file_is_found_in_one_run():
    assert codes("10 x=1: PRINT (: DRAW 1\n20 STOP\n30 NEXT\n10000 STOP") == [
        "missing-let", "expected", "expected", "expected", "line-number",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("line", "machine", "settled_by"),
    [
        ('PLAY "a","b"', "128K", "#model 128k"),
        ("SPECTRUM", "128K", "#model 128k"),
        ('SAVE !"a" CODE 1,2', "128K", "#model 128k"),
        ("CAT !", "128K", "#model 128k"),
        ('FORMAT "p";9600', "128K", "#model 128k"),
        ('LOAD *"m";1;"a" DATA a()', "Interface 1", "#interface1"),
        ('OPEN #4;"m";1;"a"', "Interface 1", "#interface1"),
        ('MOVE #4 TO "n";2', "Interface 1", "#interface1"),
        ('FORMAT "t";9600', "Interface 1", "#interface1"),
        ("CAT #3;1", "Interface 1", "#interface1"),
        ("CLS #", "Interface 1", "#interface1"),
        ('CAT "a:"', "+3", None),
        ("SOUND 1,2;3,4", "Timex", None),
        ("PRINT STICK (1,2)", "Timex", None),
    ],
)
def test_a_line_that_needs_another_machine(line, machine, settled_by):
    (found,) = built(f"10 {line}").diagnostics
    assert (found.severity, found.code) == ("warning", "other-machine") and machine in found.message
    assert built(f"10 {line}", model="48k").failed
    assert not settled_by or codes(f"{settled_by}\n10 {line}") == []


@pytest.mark.parametrize(
    ("line", "own_form"),
    [("CAT", "CAT !"), ('ERASE "a"', 'ERASE !"name"'), ('FORMAT "a"', 'FORMAT "p";9600')],
)
def test_a_48k_form_that_the_128k_lacks(line, own_form):
    assert codes(f"10 {line}") == codes(f"10 {line}", model="48k") == []
    (found,) = built(f"10 {line}", model="128k").diagnostics
    assert found.severity == "error" and f"the 128K's own form is {own_form}" in found.help


def test_a_128k_may_have_an_interface_1():
    assert codes('#interface1\n10 FORMAT "m";1;"a": ERASE "m";1;"a": CAT 1', model="128k") == []


def test_stick_is_reported_once_though_its_statement_is_read_twice():
    assert codes('#interface1\n10 ERASE STR$ STICK (1,1);1;"a"') == ["other-machine"]


def test_too_big_says_by_how_much():
    (found,) = built("1 REM " + "x" * 41480).diagnostics
    assert "10 bytes too big" in found.message


def test_the_three_formats(write):
    write("a,b.bas", '10 STOP\n20 PRINT "\x1b[2J%0A": x=1\n')
    text, records, github = (
        zxtap("check", "a,b.bas", "--format", f) for f in ("text", "json", "github")
    )
    assert text.exit_code == records.exit_code == github.exit_code == 1
    assert text.stdout.split("\n")[4:7] == [
        "a,b.bas:2:21: error[missing-let]: an assignment needs LET",
        '  20 PRINT "\ufffd[2J%0A": x=1',
        "                      ^",
    ]
    assert json.loads(records.stdout)[1] == {
        "file": "a,b.bas", "line": 2, "column": 21, "severity": "error", "code": "missing-let",
        "message": "an assignment needs LET; write LET x...",
    }  # fmt: skip
    assert github.stdout.split("\n")[1].startswith(
        "::error file=a%2Cb.bas,line=2,col=21,title=missing-let::"
    )


def test_warnings_fail_only_under_strict_and_can_be_silenced(write):
    write("a.bas", "10 PRINT x\n20 PRINT y\n")
    assert (zxtap("check", "a.bas").exit_code, zxtap("check", "--strict", "a.bas").exit_code) == (
        0,
        1,
    )
    write("a.bas", "# zxtap: allow unset-variable\n10 PRINT x\n20 PRINT y\n")
    assert [
        found["line"] for found in json.loads(zxtap("check", "a.bas", "--format=json").stdout)
    ] == [3]
    write("a.bas", "10 PRINT x\n20 PRINT y\n# zxtap: allow-file unreachable, unset-variable\n")
    assert zxtap("check", "--strict", "a.bas").exit_code == 0


def test_a_missing_file_does_not_stop_the_others(write):
    write("a.bas", "10 x=1")
    found = json.loads(zxtap("check", "none.bas", "a.bas", "--format=json").stdout)
    assert [record["code"] for record in found] == ["unreadable", "missing-let"]
