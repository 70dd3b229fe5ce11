"""How much memory the compiled code may take."""

from collections.abc import Mapping, Sequence

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.flow import ALL_WAYS
from zxmines_tap.analysis.memory import Access
from zxmines_tap.analysis.solver import Problem, solve
from zxmines_tap.rewrite.hazards.room import variable_sizes
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.statements import Clear, Run

UNCONTENDED = 0x8000  # From here up, the Z80 never has to wait for the screen.
# The workspace and the stack. The runtime hands over to the ROM with up to 767 bytes still free.
_WORKING_ROOM = 1200
_A_STRING = 64  # An allowance. If strings outgrow it, the runtime makes way for them.
_ROOM_AFTER_GAP = 4096  # More than that is left free, if memory is spent on a gap.
_LARGEST_ARRAY = 41000  # A size that may be larger is not known.


class Budget:
    def __init__(self, facts: Facts, accesses: Sequence[Access], loaded_ramtop: int) -> None:
        clears = [
            facts.values.whole(clear.ramtop, index)
            for index, clear in facts.steps.all(Clear)
            if clear.ramtop
        ]
        text_end = sysvars.PROGRAM_START + len(facts.program.data)
        # A CLEAR whose value is not known is checked as it runs.
        ramtops = [int(own.low) for own in clears if own and text_end < own.low <= 0xFFFF]
        self.has_ramtop = any(clears) or loaded_ramtop < sysvars.DEFAULT_RAMTOP
        self.highest_ramtop = max([own.high for own in clears if own] or [loaded_ramtop])
        self.ceiling = min([loaded_ramtop, *ramtops])
        self.limit = "" if self.ceiling == sysvars.DEFAULT_RAMTOP else f"RAMTOP is {self.ceiling}"
        has_unknown_address, lowest_ramtop = False, self.ceiling
        for access in accesses:
            low = int(access.addresses.low)
            if text_end <= low < self.ceiling:
                self.ceiling = low
                self.limit = f"a {access.keyword} reaches {low}, with no CLEAR below it"
            is_wide = low < text_end and access.addresses.high > UNCONTENDED
            has_unknown_address |= is_wide and access.is_write
        sizes = variable_sizes(facts, _A_STRING)
        known = {key: int(size) for key, size in sizes.items() if size <= _LARGEST_ARRAY}
        self.for_variables = _MayExist(facts, known).most_bytes() + len(facts.program.variables)
        self.free = self.ceiling - text_end
        self.for_code = self.free - self.for_variables - _WORKING_ROOM
        has_unknown_size = len(known) < len(sizes)
        # Nothing stops a DIM at the ceiling, unless that is RAMTOP.
        self.may_reach_data = sizes.keys() - known if self.ceiling < lowest_ramtop else set()
        if has_unknown_size:
            # The runtime makes way for a DIM that doesn't fit, but it can't for a LOAD.
            kept = max(0, self.for_code) // (2 if facts.symbols.loaded_arrays else 5)
            self.for_code -= kept
            unknown = f"{kept:,} more are kept for arrays whose size is not known"
            self.limit = f"{self.limit}; {unknown}" if self.limit else unknown
        # Machine code often borrows free memory, and 32768 is its favourite address.
        self.calls_into_ram = any(
            own.keyword == "USR" and own.addresses.high >= sysvars.SCREEN for own in accesses
        )
        self._is_in_doubt = (
            has_unknown_size
            or self.calls_into_ram
            or len(ramtops) < len(clears)
            or (has_unknown_address and not self.has_ramtop)
        )

    def gap(self, start: int, size: int, busiest: int) -> int:
        """How far to push the code up, so that all of it or its `busiest` last bytes run faster."""
        most = 0 if self._is_in_doubt else self.for_code - size - _ROOM_AFTER_GAP
        gap = min(UNCONTENDED - start, most)
        return gap if gap > 0 and start + gap + size - busiest >= UNCONTENDED else 0


class _MayExist(Problem[int]):
    """The variables that may have been made since the last CLEAR or RUN, as a bit mask."""

    def __init__(self, facts: Facts, sizes: Mapping[str, int]) -> None:
        self._flow, self._sizes = facts.flow, [*sizes.values()]
        self._clears = {index for index, _ in facts.steps.all(Clear, Run)}
        self._makes = [0] * len(self._flow.edges)
        for bit, key in enumerate(sizes):
            for index in facts.symbols.writes.get(key, ()):
                self._makes[index] |= 1 << bit

    def most_bytes(self) -> int:
        if not self._clears:
            return sum(self._sizes)
        flow = self._flow
        successors = [flow.successors(node, ALL_WAYS) for node in range(len(flow.edges))]
        masks = set(solve(self, dict.fromkeys(flow.entries, 0), successors).values())
        return max(
            sum(size for bit, size in enumerate(self._sizes) if mask >> bit & 1) for mask in masks
        )

    def transfer(self, node: int, state: int) -> list[tuple[int, int]]:
        state = 0 if node in self._clears else state | self._makes[node]
        return [(edge.target, state) for edge in self._flow.edges[node]]

    def join(self, old: int, new: int) -> int:
        return old | new
