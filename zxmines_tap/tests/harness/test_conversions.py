"""The bytes are laid out as chapter 24 of the Spectrum's manual has them."""

import pytest

from zxmines_tap.harness.conversions import from_python, to_python
from zxmines_tap.rom.variables import read_variables

STORED = [
    ("a", 300, "61 00002c0100"),
    ("a", -1, "61 00ffffff00"),
    ("a", 0.5, "61 8000000000"),
    ("ab", 1, "a1e2 0000010000"),
    ("a$", "£x", "41 0200 6078"),
    ("t()", [1, 2], "94 0d00 01 0200 0000010000 0000020000"),
    ("n$()", ["ab", "cd"], "ce 0900 02 0200 0200 61626364"),
]


def stored(text):
    return next(read_variables(bytes.fromhex(text)))[0]


@pytest.mark.parametrize(("key", "value", "text"), STORED)
def test_both_ways(key, value, text):
    assert from_python(key, value, None).encode() == bytes.fromhex(text)
    assert to_python(stored(text)) == value


def test_every_character_survives_as_text():
    variable = from_python("a$", bytes(range(256)), None)
    assert from_python("a$", to_python(variable), None) == variable


def test_strings_are_padded_to_their_array():
    old = stored("ce 0b00 02 0200 0300 202020202020")
    assert to_python(from_python("n$()", ["a", "bc"], old)) == ["a  ", "bc "]


def test_a_loop_keeps_its_limit_and_step():
    rest = "0000090000 0000010000 0a00 02"
    new = from_python("i", 5, stored(f"e9 0000010000 {rest}"))
    assert new.encode() == bytes.fromhex(f"e9 0000050000 {rest}")


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("t()", [], "can't be empty"),
        ("t()", [[1], [1, 2]], "same length"),
        ("t()", 1, "takes a list"),
        ("a", "1", "holds numbers"),
        ("a", 1e39, "can't hold"),
        ("a$", 1, "holds text"),
        ("a$", "€", "no character"),
    ],
)
def test_a_bad_value_is_explained(key, value, message):
    with pytest.raises((ValueError, TypeError), match=message):
        from_python(key, value, None)
