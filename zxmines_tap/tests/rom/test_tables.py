import unicodedata

import pytest

from zxmines_tap.rom import charset, keywords
from zxmines_tap.rom.reports import Report, report_code


@pytest.mark.parametrize(
    ("err_nr", "shown"),
    [(255, "0 OK"), (8, "9 STOP statement"), (9, "A Invalid argument"), (26, "R Tape loading error"),
     (27, "? Unknown report"), (28, "a MERGE error"), (35, "h File does not exist"),
     (41, "n Out of range"), (42, "o Too many tied notes"), (200, "? Unknown report")],
)  # fmt: skip
def test_a_report_from_err_nr(err_nr, shown):
    report = Report(report_code(err_nr), 810, 2)
    assert (str(report), report.is_error) == (f"{shown}, 810:2", shown[0] not in "09")


def test_the_classes_of_keyword():
    assert len(keywords.COMMANDS) == 50 + 2 and {"DEF FN", "COPY", "PLAY"} <= keywords.COMMANDS
    assert {"VAL$", "USR", "NOT"} <= keywords.FUNCTIONS
    assert not keywords.FUNCTIONS & {"TAB", "BIN", "FN", *keywords.CONSTANTS, *keywords.COMMANDS}
    spellings = [keywords.SPELLINGS[word] for word in ("GOTO", "OPEN#", "RANDOMISE")]
    assert spellings == ["GO TO", "OPEN #", "RANDOMIZE"]


def test_every_character_comes_back_from_unicode():
    assert {code: charset.FROM_UNICODE[char] for code, char in charset.TO_UNICODE.items()} == {
        code: code for code in range(0x20, 0xA5) if code != 0x80
    }


def test_the_block_graphics_have_the_quarters_that_unicode_names():
    quarters = {"UPPER RIGHT": 1, "UPPER LEFT": 2, "LOWER RIGHT": 4, "LOWER LEFT": 8}
    quarters |= {"UPPER HALF": 3, "LOWER HALF": 12, "RIGHT HALF": 5, "LEFT HALF": 10, "FULL": 15}
    for bits in range(1, 16):
        name = unicodedata.name(charset.TO_UNICODE[0x80 + bits])
        assert sum(value for part, value in quarters.items() if part in name) == bits, name
