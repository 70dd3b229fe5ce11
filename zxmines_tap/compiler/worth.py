"""Rough figures for what compiling saves. They only rank things, when not all of them fit.

The unit is the time that the ROM spends on one token, which is about 1,500 T-states.
"""

from collections.abc import Mapping
from typing import NamedTuple

from zxmines_tap.syntax.statements import Inert, Statement

# The routines that runtime/compact.asm has a stand-in for, and what each saves a statement that may
# use it. Most sums are of integers, so the figures for floats are low.
FAST_ROUTINES = {
    "float_add": 0.2, "float_subtract": 0.2, "float_multiply": 0.5, "float_divide": 2,
    "sine": 70, "cosine": 70, "arc_tangent": 100, "logarithm": 100, "exponential": 70,
    "circle": 400, "arc": 400, "line": 30, "clear_screen": 90, "scroll": 1,
    "screen_character": 8, "print_string": 12, "beep": 20,
}  # fmt: skip
_OF_ANY_STATEMENT = 2


class LineWorth(NamedTuple):
    own: float
    by_routine: Mapping[str, float]  # What each of FAST_ROUTINES would add.

    @property
    def total(self) -> float:
        return self.own + sum(self.by_routine.values())


def of_statement(statement: Statement) -> int:
    return _OF_ANY_STATEMENT + (0 if isinstance(statement, Inert) else len(statement.tokens()))
