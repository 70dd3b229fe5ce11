"""The stored bytes of number literals."""

from functools import lru_cache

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
