"""Which lines get code, when there is not room for all: those that gain most for their bytes."""

from collections.abc import Collection, Mapping

from zxmines_tap.compiler.assembler import size_of
from zxmines_tap.compiler.link import ROOTS, Linked, Linker, references
from zxmines_tap.compiler.tables import LINE_ENTRY_SIZE

_FIXED_SIZE = 120  # The entry line, the landmarks and the ends of the tables.
_AT_AN_EDGE = 4  # About what a line spends on jumps to neighbours that have no code.


def link_what_fits(
    linker: Linker, gains: Mapping[int, float], required: Collection[int], room: int
) -> tuple[Linked, set[int]] | None:
    """`gains` is the time that compiling each line would save. None if nothing useful fits."""
    chosen = set(gains)
    budget = room
    linked = linker.link(chosen) if _estimate(linker, chosen) <= room else None
    while not linked or linked.size > room:
        budget -= linked.size - room if linked else 0
        chosen = _choose(linker, gains, required, budget)
        if not any(gains[number] for number in chosen):
            return None
        linked = linker.link(chosen)
        if chosen == set(required) and linked.size > room:
            return None
    return linked, chosen


def _own_size(linker: Linker, number: int) -> int:
    return size_of(linker.lines[number]) + LINE_ENTRY_SIZE


def _estimate(linker: Linker, chosen: Collection[int]) -> int:
    wanted = (name for number in chosen for name in references(linker.lines[number]))
    shared = sum(map(linker.size_of_name, linker.needs([*ROOTS, *wanted])))
    return _FIXED_SIZE + shared + sum(_own_size(linker, number) for number in chosen)


def _choose(
    linker: Linker, gains: Mapping[int, float], required: Collection[int], budget: int
) -> set[int]:
    names = linker.needs(ROOTS)
    spent = _FIXED_SIZE + sum(map(linker.size_of_name, names))
    chosen = set()
    by_worth = sorted(
        gains, key=lambda own: (own not in required, -gains[own] / _own_size(linker, own))
    )
    for number in by_worth:
        more = linker.needs(references(linker.lines[number]), names)
        cost = _own_size(linker, number) + _AT_AN_EDGE + sum(map(linker.size_of_name, more))
        if number in required or spent + cost <= budget:
            chosen.add(number)
            names |= more
            spent += cost
    return chosen
