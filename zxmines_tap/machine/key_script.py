"""Keys and answers that depend on how a program asks for them, and never on when."""

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from zxmines_tap.machine.keys import mask_of, strokes

_ENTER, _EDIT, _YES = mask_of("ENTER"), mask_of("EDIT"), mask_of("y")
# A key stays down for one turn of the loop that reads it, but no longer than these.
_MOST_READS, _MOST_STEPS = 24, 20
_SHARE_OF_GAPS = 0.4


class KeyPlan(NamedTuple):
    """`first` are typed in order. After them all is drawn by lot, so a repeat adds weight."""

    first: Sequence[str]
    keys: Sequence[str]
    numbers: Sequence[str]  # For an INPUT of a number.
    words: Sequence[str]  # For an INPUT of a string.
    seed: int
    peeks_last_key: bool  # Whether the program seems to take its keys from LAST_K.


def _masks(names: Iterable[str]) -> list[int]:
    return [key.mask for name in names for key in strokes(name)]


class KeyScript:
    """Two scripts of one plan give the same keys, as long as they are asked the same things."""

    def __init__(self, plan: KeyPlan) -> None:
        self._plan, self._random = plan, Random(plan.seed)
        self._first = deque(_masks(plan.first))
        self._answer: deque[int] = deque()
        self._down = 0
        self._readers: set[Hashable] = set()  # That have seen what is down.
        self._since = -_MOST_STEPS - 1
        self.is_typing = False  # Whether an INPUT has had keys, but not yet its ENTER.

    def for_reader(self, reader: Hashable, step: int) -> int:
        """What an INKEY$ or an IN finds. It changes when a reader comes round again."""
        readers = self._readers
        if reader in readers or len(readers) == _MOST_READS or step - self._since > _MOST_STEPS:
            # Programs wait for a key to be let go, so none follows another without a gap.
            is_gap = self._down or (not self._first and self._random.random() < _SHARE_OF_GAPS)
            self._put_down(0 if is_gap else self._next(), step)
        readers.add(reader)
        return self._down

    def for_pause(self, step: int) -> int:
        """The key that ends a PAUSE. It is still down for an INKEY$ that follows."""
        self._put_down(self._next(), step)
        return self._down

    def unasked(self) -> int:
        """A key for LAST_K, or none. The first keys are not spent on a program that won't look."""
        return self._next() if self._plan.peeks_last_key or not self._first else 0

    def for_prompt(self) -> int:
        """For "scroll?" and "press any key"."""
        return self._first.popleft() if self._first else _YES

    def for_input(self, is_number: bool, has_quotes: bool, is_blank: bool) -> int:
        """The next key of an answer. One that the ROM has refused is wiped and replaced."""
        if not self._first and not self._answer:
            if not self.is_typing:
                text = self._random.choice(self._plan.numbers if is_number else self._plan.words)
                if not is_blank:
                    self._answer.append(_EDIT)
                self._answer += _masks(f'"{text}"' if has_quotes and not is_blank else text)
            self._answer.append(_ENTER)
        key = (self._first or self._answer).popleft()
        self.is_typing = key != _ENTER
        return key

    def _next(self) -> int:
        if self._first:
            return self._first.popleft()
        return mask_of(self._random.choice(self._plan.keys))

    def _put_down(self, key: int, step: int) -> None:
        self._down, self._since = key, step
        self._readers.clear()
