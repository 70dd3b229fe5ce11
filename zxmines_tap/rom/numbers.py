"""Five-byte numbers, and the ROM's arithmetic on them, rounding faults included.

A whole number up to 65535 may be stored as `00 sign low high 00`. Any number may be stored as
an exponent byte (offset 128) and a 32-bit mantissa whose top bit is replaced by the sign.
"""

import math

ZERO = bytes(5)
_TOP_BIT = 1 << 31
_WORD = 1 << 32


class NumberTooBig(ArithmeticError):
    """The ROM's report 6."""


def from_int(value: int) -> bytes:
    """The integer form, for -65535 to 65535."""
    return bytes((0, 0xFF if value < 0 else 0, value & 0xFF, value >> 8 & 0xFF, 0))


def to_value(number: bytes) -> int | float:
    if number[0] == 0:
        low = number[2] | number[3] << 8
        return low - 0x10000 if number[1] else low
    negative, exponent, mantissa = _unpack(number)
    return math.ldexp(-mantissa if negative else mantissa, exponent - 160)


def nearest(value: float, *, integer_form: bool = True) -> bytes:
    """The closest number that can be stored, as tools other than the ROM choose it."""
    if not abs(value) < 2.0**127:
        raise NumberTooBig
    if value == 0 or (integer_form and abs(value) <= 0xFFFF and value == int(value)):
        return from_int(int(value))
    fraction, exponent = math.frexp(abs(value))
    mantissa = int(fraction * _WORD + 0.5)
    if mantissa == _WORD:
        mantissa, exponent = _TOP_BIT, exponent + 1
    return _pack(value < 0, exponent + 128, mantissa) if exponent > -128 else ZERO


def from_decimal(text: str) -> bytes:
    """Convert a literal such as `1.5e-3` digit by digit, as DEC-TO-FP does."""
    digits, _, exponent = text.lower().partition("e")
    whole, _, fraction = digits.partition(".")
    ten = from_int(10)
    result = ZERO
    for digit in whole:
        result = add(from_int(int(digit)), multiply(result, ten))
    place = from_int(1)
    for digit in fraction:
        place = divide(place, ten)
        result = add(result, multiply(from_int(int(digit)), place))
    remaining = int(exponent.lstrip("+-0")[:4] or "0")
    if remaining > 127:
        raise NumberTooBig
    scale = divide if exponent.startswith("-") else multiply
    power = ten
    while remaining:
        if remaining & 1:
            result = scale(result, power)
        remaining >>= 1
        if remaining:
            power = multiply(power, power)
    return result


def negate(number: bytes) -> bytes:
    if number[0] == 0:
        return from_int(-int(to_value(number)))
    return bytes((number[0], number[1] ^ 0x80)) + number[2:]


def subtract(left: bytes, right: bytes) -> bytes:
    return add(left, negate(right))


def add(left: bytes, right: bytes) -> bytes:
    if left[0] == right[0] == 0:
        total = int(to_value(left) + to_value(right))
        # -65536 slips through in the integer form, as it does in the ROM.
        if -0x10000 <= total <= 0xFFFF:
            return from_int(total)
    terms = [_unpack(left), _unpack(right)]
    exponent = max(term[1] for term in terms)
    total = sum(
        _shift_rounding(-mantissa if negative else mantissa, exponent - own_exponent)
        for negative, own_exponent, mantissa in terms
    )
    if not -_WORD <= total < _WORD:
        total, exponent = _shift_rounding(total, 1), exponent + 1
    if total == -_WORD:
        total, exponent = -_TOP_BIT, exponent + 1
    if exponent > 255:
        raise NumberTooBig
    return _normalise(total < 0, exponent, abs(total), 0)


def multiply(left: bytes, right: bytes) -> bytes:
    if left[0] == right[0] == 0:
        product = int(to_value(left) * to_value(right))
        if abs(product) <= 0xFFFF:
            return from_int(product)
    left_negative, left_exponent, left_mantissa = _unpack(left)
    right_negative, right_exponent, right_mantissa = _unpack(right)
    if not (left_mantissa and right_mantissa):
        return ZERO
    product = left_mantissa * right_mantissa
    exponent = left_exponent + right_exponent - 128
    return _scale(left_negative != right_negative, exponent, product >> 32, product >> 24 & 0xFF)


def divide(left: bytes, right: bytes) -> bytes:
    left_negative, left_exponent, left_mantissa = _unpack(left)
    right_negative, right_exponent, right_mantissa = _unpack(right)
    if not right_mantissa:
        raise NumberTooBig
    if not left_mantissa:
        return ZERO
    # The ROM never computes the 34th bit, which is why 1/2 and .5 differ.
    quotient = (left_mantissa << 32) // right_mantissa
    exponent = left_exponent - right_exponent + 129
    return _scale(left_negative != right_negative, exponent, quotient >> 1, (quotient & 1) << 7)


def _unpack(number: bytes) -> tuple[bool, int, int]:
    if number[0]:
        return number[1] >= 0x80, number[0], int.from_bytes(number[1:], "big") | _TOP_BIT
    value = int(to_value(number))
    bits = abs(value).bit_length()
    return value < 0, bits and 128 + bits, abs(value) << 32 - bits


def _pack(negative: bool, exponent: int, mantissa: int) -> bytes:
    if exponent > 255:
        raise NumberTooBig
    return (exponent << 32 | mantissa ^ (0 if negative else _TOP_BIT)).to_bytes(5, "big")


def _shift_rounding(mantissa: int, places: int) -> int:
    if places == 0:
        return mantissa
    return 0 if places > 32 else (mantissa >> places) + (mantissa >> places - 1 & 1)


def _scale(negative: bool, exponent: int, mantissa: int, spare: int) -> bytes:
    if exponent > 256:
        raise NumberTooBig
    if exponent <= 0:
        return _underflow(negative, mantissa) if exponent == 0 else ZERO
    return _normalise(negative, exponent, mantissa, spare)


def _normalise(negative: bool, exponent: int, mantissa: int, spare: int) -> bytes:
    """Shift the top bit into place, then round on the `spare` byte below the mantissa."""
    if not mantissa:
        return ZERO
    while mantissa < _TOP_BIT:
        mantissa = mantissa << 1 | spare >> 7
        spare = spare << 1 & 0xFF
        exponent -= 1
        if exponent == 0:
            return _underflow(negative, mantissa)
    mantissa += spare >> 7
    if mantissa == _WORD:
        mantissa, exponent = _TOP_BIT, exponent + 1
    return _pack(negative, exponent, mantissa)


def _underflow(negative: bool, mantissa: int) -> bytes:
    return _pack(negative, 1, _TOP_BIT) if mantissa & _TOP_BIT else ZERO
