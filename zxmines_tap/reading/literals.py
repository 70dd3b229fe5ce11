"""The stored bytes of number literals."""

import re
from functools import lru_cache

from zxmines_tap.diagnostics import InputError
from zxmines_tap.rom import numbers


@lru_cache(maxsize=4096)
def hidden_number(digits: str, mode: str | None) -> bytes:
    """0E and the value of a decimal literal without spaces. Raises NumberTooBig."""
    if digits.isdigit() and len(digits) <= 5 and int(digits) <= 0xFFFF:
        return b"\x0e" + numbers.from_int(int(digits))
    if mode == "nearest":
        return b"\x0e" + numbers.nearest(float(digits))
    return b"\x0e" + numbers.from_decimal(digits)


def hidden_bits(digits: str) -> bytes:
    value = int(digits or "0", 2)
    if value > 0xFFFF:
        raise numbers.NumberTooBig
    return b"\x0e" + numbers.from_int(value)


def whole_number(value: int) -> bytes:
    """The digits and hidden number of a whole number that is not negative."""
    return str(value).encode() + hidden_number(str(value), "rom")


def exact_number(text: str) -> bytes:
    """Five bytes in hex, or the nearest number to a decimal. `5.0` asks for the float form."""
    text = text.strip()
    if re.fullmatch("(?:[0-9A-Fa-f]{2} ){4}[0-9A-Fa-f]{2}", text):
        return bytes.fromhex(text)
    try:
        return numbers.nearest(float(text), integer_form=not text.endswith(".0"))
    except (ValueError, numbers.NumberTooBig):
        raise InputError(f"'{text[:40]}' is not a number that the Spectrum can hold") from None
