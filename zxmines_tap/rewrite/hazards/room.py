"""Where a program and its variables lie in memory, and how much room they have."""

from math import prod

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.values.domain import INFINITY, Numbers, exactly
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.statements import Clear, Dim

# Strings grow as a program runs, so these two are allowances and not bounds.
_WORKSPACE = 1024
_A_STRING = 128
_A_NUMBER = 19  # As a FOR variable, which is the largest kind.
_STACK = 200  # The machine's stack and GO SUB's, which lie just below RAMTOP.


class Room:
    def __init__(self, facts: Facts, loaded_ramtop: int) -> None:
        """`loaded_ramtop` is RAMTOP as the program starts."""
        ramtops: list[Numbers] = []
        for index, clear in facts.steps.all(Clear):
            value = facts.whole(clear.ramtop, index) if clear.ramtop else None
            # CLEAR 0 is the same as CLEAR, and too low a value gives a report.
            if value := value and value.within(sysvars.PROGRAM_START, 0xFFFF):
                ramtops.append(value)
        # A program that has a CLEAR is taken to run it before it uses the memory above.
        ramtops = ramtops or [exactly(loaded_ramtop)]
        self._lowest = min(loaded_ramtop, *(ramtop.low for ramtop in ramtops))
        self._highest = max(ramtop.high for ramtop in ramtops)
        self.stacks = [range(int(top.low) - _STACK, int(top.high) - 1) for top in ramtops]
        size = facts.program.size + sum(variable_sizes(facts).values()) + _WORKSPACE
        self._top = sysvars.PROGRAM_START + size

    def used(self, growth: int) -> range:
        """What the program, its variables and the workspace may fill, if it grows by so much."""
        return range(sysvars.PROGRAM_START, int(min(self._top + growth, self._highest)))

    def can_spare(self, growth: int) -> bool:
        return self._top + growth + _STACK <= self._lowest


def variable_sizes(facts: Facts, a_string: int = _A_STRING) -> dict[str, float]:
    """The most bytes that each variable is expected to take."""
    sizes: dict[str, float] = {
        key: a_string if key.endswith("$") else _A_NUMBER + len(key) for key in facts.symbols.writes
    }
    for index, dim in facts.steps.all(Dim):
        bounds = [facts.whole(size, index) for size in dim.array.subscripts]
        count = prod(max(bound.high, 1) if bound else 1 for bound in bounds)
        size = count * (1 if dim.array.is_string else 5) + 4 + 2 * len(bounds)
        sizes[dim.array.key] = max(sizes[dim.array.key], size)
    return sizes | dict.fromkeys(facts.symbols.loaded_arrays, INFINITY)
