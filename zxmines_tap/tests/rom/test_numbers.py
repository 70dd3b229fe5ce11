"""The emulator's tests compare the arithmetic with the ROM's. These hold the forms and limits."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as some

from zxmines_tap.rom import numbers


@pytest.mark.parametrize(
    ("text", "stored"),
    [("0", "0000000000"), ("65535", "0000FFFF00"), ("65536", "9100000000"), (".5", "7F7FFFFFFF"),
     (".1", "7D4CCCCCCC"), ("1e-39", "0000000000"), ("6.5535e4", "907FFF0000")],
)  # fmt: skip
def test_decimals_have_the_roms_rounding(text, stored):
    assert numbers.from_decimal(text) == bytes.fromhex(stored)


@given(some.integers(-65535, 65535))
def test_the_integer_form(value):
    stored = numbers.from_int(value)
    assert (
        stored
        == b"\0" + (b"\xff" if value < 0 else b"\0") + (value % 65536).to_bytes(2, "little") + b"\0"
    )
    assert (numbers.to_value(stored), numbers.to_value(numbers.negate(stored))) == (value, -value)


@given(some.floats(1e-38, 1e38))
def test_the_nearest_number_is_within_half_of_the_last_bit(value):
    found = numbers.to_value(numbers.nearest(value))
    assert abs(Fraction(found) - Fraction(value)) <= Fraction(value) / 2**32


def test_what_is_too_big():
    largest = b"\xff\x7f\xff\xff\xff"
    for attempt in (
        lambda: numbers.from_decimal("2e38"),
        lambda: numbers.nearest(2.0**127),
        lambda: numbers.add(largest, largest),
        lambda: numbers.divide(numbers.from_int(1), numbers.ZERO),
    ):
        with pytest.raises(numbers.NumberTooBig):
            attempt()
