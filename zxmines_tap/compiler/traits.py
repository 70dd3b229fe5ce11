"""What can be told of a value in the intermediate form, without running it."""

from zxmines_tap.compiler import ir

# Adding a constant below 2^64 can't push even the largest number over the top.
_LARGEST_HARMLESS_EXPONENT = 0x80 + 64


def word_of(value: ir.Numeric) -> int | None:
    """If it is a constant from 0 to 65535, in the integer form."""
    number = value.integer if isinstance(value, ir.Constant) else None
    return number if number is not None and number >= 0 else None


def byte_of(value: ir.Numeric) -> int | None:
    number = word_of(value)
    return number if number is not None and number <= 0xFF else None


def is_word(value: ir.Numeric) -> bool:
    match value:
        case ir.Truth() | ir.PeekedAt() | ir.Fetched("next_seed"):
            return True
        case ir.Applied("peek" | "port_in") | ir.Combined("attribute" | "point"):
            return True
        case ir.Measured():
            return value.function != "value_of"
        case ir.NumberIf():
            return is_word(value.value)
        case ir.Combined("random_below"):
            return is_word(value.right)
    return word_of(value) is not None


def is_quiet(value: ir.Numeric | ir.Textual | ir.Test) -> bool:
    """Whether it can neither fail nor change anything. It may then be put off, or left out."""
    match value:
        case ir.Constant() | ir.Argument() | ir.PeekedAt() | ir.Quoted() | ir.StringArgument():
            return True
        case ir.Scalar():
            return value.exists
        case ir.StringVariable():
            return value.exists and not value.may_have_rows
        case ir.Applied("negate" | "absolute" | "sign" | "floor") | ir.Measured("length" | "code"):
            return is_quiet(value.operand)
        # The ROM compares by subtracting, which can overflow.
        case ir.Combined("add_numbers" | "subtract") | ir.Compared():
            is_safe = _is_modest(value.left) or _is_modest(value.right)
            return is_safe and is_quiet(value.left) and is_quiet(value.right)
        case ir.StringsCompared() | ir.Both():
            return is_quiet(value.left) and is_quiet(value.right)
        case ir.Truth() | ir.Negated():
            return is_quiet(value.test)
        case ir.NumberIf() | ir.StringIf():
            return is_quiet(value.value) and is_quiet(value.test)
        case ir.NonZero():
            return is_quiet(value.value)
    return False


def _is_modest(value: ir.Numeric) -> bool:
    if isinstance(value, ir.Constant):
        return value.value[0] <= _LARGEST_HARMLESS_EXPONENT
    return is_word(value)
