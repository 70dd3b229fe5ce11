"""Sets of values. None is the empty set: a variable that is not set, or code that never runs."""

import math
from collections.abc import Iterable
from typing import NamedTuple

MOST_CHOICES = 16  # A larger set is known only by its bounds.
EXACT_LIMIT = 2.0**31  # Below this, the ROM adds and multiplies whole numbers exactly.
INFINITY = math.inf


class Numbers(NamedTuple):
    low: float
    high: float
    is_whole: bool = False
    choices: frozenset[int] | None = None  # Every value, if they are few and whole.

    @property
    def single(self) -> float | None:
        return self.low if self.low == self.high else None

    def overlaps(self, addresses: range) -> bool:
        if self.choices is not None:
            return any(choice in addresses for choice in self.choices)
        return self.low < addresses.stop and self.high >= addresses.start

    def rounded(self) -> "Numbers":
        """As the ROM rounds a line number, an address or a subscript."""
        if self.is_whole:
            return self
        # The ROM's own adding of a half may round up what falls just short.
        return whole_range(floor(self.low + 0.5), floor(self.high + 0.5 + 1e-4))

    def within(self, low: float, high: float) -> "Numbers | None":
        if low <= self.low and self.high <= high:
            return self
        if self.choices is not None:
            return one_of(choice for choice in self.choices if low <= choice <= high)
        low, high = max(low, self.low), min(high, self.high)
        if self.is_whole:
            low, high = -floor(-low), floor(high)
        if low > high:
            return None
        return whole_range(low, high) if self.is_whole else Numbers(low, high)

    def without(self, value: float) -> "Numbers | None":
        if self.choices is not None:
            return one_of(self.choices - {value}) if value in self.choices else self
        if not self.is_whole:
            return self
        return self.within(self.low + (self.low == value), self.high - (self.high == value))


class Texts(NamedTuple):
    choices: frozenset[bytes] | None = None  # Every value, or None for any string at all.


Value = Numbers | Texts


def floor(value: float) -> float:
    return math.floor(value) if abs(value) < EXACT_LIMIT else value


def one_of(values: Iterable[int]) -> Numbers | None:
    choices = frozenset(values)
    if not choices:
        return None
    return Numbers(
        min(choices), max(choices), True, choices if len(choices) <= MOST_CHOICES else None
    )


def whole_range(low: float, high: float) -> Numbers:
    if high - low < MOST_CHOICES and low > -EXACT_LIMIT and high < EXACT_LIMIT:
        return Numbers(low, high, True, frozenset(range(int(low), int(high) + 1)))
    return Numbers(low, high, True)


def exactly(value: float) -> Numbers:
    return whole_range(value, value) if value == floor(value) else Numbers(value, value)


def texts(values: Iterable[bytes]) -> Texts:
    choices = frozenset(values)
    return Texts(choices if len(choices) <= MOST_CHOICES else None)


ANY_NUMBER, ANY_TEXT = Numbers(-INFINITY, INFINITY), Texts()
ZERO, ONE, TRUTH = exactly(0), exactly(1), whole_range(0, 1)
BYTE, WORD = whole_range(0, 255), whole_range(0, 65535)


def anything(is_string: bool) -> Value:
    return ANY_TEXT if is_string else ANY_NUMBER


def join_numbers(old: Numbers | None, new: Numbers | None) -> Numbers | None:
    if old is None or new is None or old is new:
        return old or new
    if old.choices is not None and new.choices is not None:
        return old if new.choices <= old.choices else one_of(old.choices | new.choices)
    is_whole = old.is_whole and new.is_whole
    if (
        old.choices is None
        and old.low <= new.low
        and new.high <= old.high
        and is_whole == old.is_whole
    ):
        return old
    return Numbers(min(old.low, new.low), max(old.high, new.high), is_whole)


def join(old: Value | None, new: Value | None) -> Value | None:
    """The union. It is `old` itself if `new` adds nothing."""
    if isinstance(old, Numbers) and isinstance(new, Numbers):
        return join_numbers(old, new)
    if not (isinstance(old, Texts) and isinstance(new, Texts)):
        return old or new
    if old.choices is None or new.choices is None:
        return old if old.choices is None else new
    return old if new.choices <= old.choices else texts(old.choices | new.choices)
