"""What goes on the tape when there is not room for all: what saves most time for its bytes.

Lines compete for the room with the fast forms of the runtime's larger routines.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from zxmines_tap.compiler.assembler import size_of
from zxmines_tap.compiler.library import ROOTS, Library, references
from zxmines_tap.compiler.link import Linked, Linker, TooLarge
from zxmines_tap.compiler.tables import LINE_ENTRY_SIZE
from zxmines_tap.compiler.worth import FAST_ROUTINES, LineWorth

_SHORT_LIST = 1.25  # Times the room.
_AT_AN_EDGE = 4  # About what a line spends on jumps to neighbours that have no code.


def link_what_fits(
    generate: Callable[[Collection[int], Collection[int]], tuple[Linker, dict[int, LineWorth]]],
    numbers: set[int],
    hot: Collection[int],
    required: Collection[int],
    room: int,
) -> tuple[Linked, set[int]] | None:
    """The program, and the numbers of its compiled lines. None if nothing of use fits."""
    linker, worths = generate(numbers, hot)
    with suppress(TooLarge):
        return linker.link(numbers, ()), numbers
    # The likely lines are made again, all for size, and share only what recurs among themselves.
    likely = _Chooser(linker, worths, int(room * _SHORT_LIST)).choose(required)
    linker, worths = generate(likely, ())
    while True:
        chooser = _Chooser(linker, worths, room)
        chosen = chooser.choose(required)
        if chooser.spent > room or not any(worths[number].own for number in chosen):
            return None
        try:
            return linker.link(chosen, chooser.compact), chosen
        except TooLarge as fault:  # The sizes that the chooser adds up leave out a few tables.
            room = chooser.spent - fault.excess


class _Chooser:
    def __init__(self, linker: Linker, worths: Mapping[int, LineWorth], budget: int) -> None:
        self._lines, self._worths, self._budget = linker.lines, worths, budget
        self._library: Library = linker.library
        self.compact = set(FAST_ROUTINES)
        self._names = self._library.needs(ROOTS, self.compact)
        self.spent = self._size(self._names)
        self._earned = Counter[str]()  # By each fast routine, if the chosen lines had it.
        self._prices: dict[str, int] = {}

    def choose(self, required: Collection[int]) -> set[int]:
        sizes = {own: size_of(rows) + LINE_ENTRY_SIZE for own, rows in self._lines.items()}
        rates = {own: worth.total / sizes[own] for own, worth in self._worths.items()}
        chosen = set()
        for number in sorted(rates, key=lambda own: (own not in required, -rates[own])):
            if number not in required:
                self._take_routines_that_beat(rates[number])
            wanted = references(self._lines[number])
            more = self._library.needs(wanted, self.compact, self._names)
            cost = sizes[number] + _AT_AN_EDGE + self._size(more)
            if number in required or self.spent + cost <= self._budget:
                chosen.add(number)
                self._names |= more
                self.spent += cost
                self._earned.update(self._worths[number].by_routine)
        self._take_routines_that_beat(0)
        return chosen

    def _take_routines_that_beat(self, rate: float) -> None:
        for name, earned in self._earned.most_common():
            if name not in self.compact or name not in self._names:
                continue
            if name not in self._prices:
                self._prices[name] = self._upgrade(name)[0]
            price = self._prices[name]
            if earned > rate * price and self.spent + price <= self._budget:
                cost, more = self._upgrade(name)
                if self.spent + cost <= self._budget:
                    self.compact.remove(name)
                    self._names |= more
                    self.spent += cost
                    self._prices.clear()  # Routines share their parts.

    def _upgrade(self, name: str) -> tuple[int, set[str]]:
        compact = self.compact - {name}
        more = self._library.needs([name], compact, self._names - {name})
        return sum(self._library.size(own, compact) for own in more), more

    def _size(self, names: Collection[str]) -> int:
        return sum(self._library.size(name, self.compact) for name in names)
