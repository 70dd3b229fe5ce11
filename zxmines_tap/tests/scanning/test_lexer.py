"""The lexer by itself. The codes are those of the character set in the Spectrum's manual."""

import pytest

from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.reading.options import Options
from zxmines_tap.scanning.lexer import Lexer
from zxmines_tap.scanning.spacing import stored_spaces
from zxmines_tap.scanning.tokens import token_bytes
from zxmines_tap.scanning.words import Names


def lex(text, **options):
    lexer = Lexer(Options(**options), {"@top": 30}, Names())
    return lexer.line(text, SourceFile("", text), 0, 10)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("go to @top", ["GO TO", "number"]),
        ("FORi=1TO9", ["FOR", "name", "=", "number", "TO", "number"]),
        ("LET high score=total", ["LET", "name", "=", "name"]),
        ('IF a<>b THEN REM "x: y', ["IF", "name", "<>", "name", "THEN", "REM", "remark"]),
        ('PRINT "a""b" ;?', ["PRINT", "string", ";", "bad"]),
    ],
)
def test_kinds_and_text(text, kinds):
    tokens, _ = lex(text)
    assert [token.kind for token in tokens] == [*kinds, "end"]
    assert "".join(token.prefix + token.text for token in tokens) == text


@pytest.mark.parametrize(
    ("inside", "data"),
    [
        ("\\{t5}\\#000g", b"\x17\5\0g"),
        ("\\{t5,0}", b"\x17\5\0"),
        ("\\{a1,2i3}", b"\x16\1\2\x10\3"),
        ("\\{vivnv2}", b"\x14\1\x14\0\x14\2"),
        ("\\{p6b1f0o1}", b"\x11\6\x13\1\x12\0\x15\1"),
    ],
)
def test_basincs_packed_codes(inside, data):
    tokens, faults = lex(f'PRINT "{inside}"', dialect="basinc")
    assert (token_bytes(tokens), faults) == (b'\xf5"' + data + b'"', [])


def test_basincs_tab_code_between_tokens():
    assert token_bytes(lex("\\{t5}\\#000CLS", dialect="basinc")[0]) == b"\x17\5\0\xfb"


@pytest.mark.parametrize(
    ("text", "code", "marked"),
    [
        ('PRINT "a', "open-string", '"a'),
        ("PRINT 1e39", "number-too-big", "1e39"),
        ("PRINT 1e", "bad-number", "1e"),
        ("GO TO @tpo", "unknown-label", "@tpo"),
        ('PRINT "añ"', "no-such-character", "ñ"),
        ('PRINT "\\{a5}"', "unknown-escape", "\\"),
    ],
)
def test_a_fault_and_its_place(text, code, marked):
    (fault,) = lex(text, dialect="basinc")[1]
    assert (fault.code, fault.span.text) == (code, marked)


def test_a_nul_in_a_string_is_a_fault_in_the_plain_dialect_too():
    assert [fault.code for fault in lex('PRINT "a\0"', dialect="plain")[1]] == ["no-such-character"]


def test_keep_drops_only_the_spaces_that_list_prints():
    assert stored_spaces("keep", 1, "PRINT", "name") == stored_spaces("keep", 1, "name", "TO") == 0
    assert stored_spaces("keep", 2, "name", ";") == 2
