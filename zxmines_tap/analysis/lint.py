"""Warnings of what the ROM accepts, but will go wrong when it runs."""

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.rules import (
    arrays,
    data,
    functions,
    graphics,
    jumps,
    loops,
    pokes,
    ranges,
    subroutines,
    unreachable,
    unset,
)
from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.program.store import Program
from zxmines_tap.syntax.tree import Listing

_RULES = (
    unset,
    arrays,
    functions,
    loops,
    subroutines,
    data,
    unreachable,
    jumps,
    ranges,
    graphics,
    pokes,
)


def lint(listing: Listing, program: Program, autostart: int, strict: bool) -> list[Diagnostic]:
    numbers = [line.number for line in program.lines]
    if numbers != sorted(numbers) or listing.raw:
        return []  # GO TO doesn't find its way in such a program as the graph would have it.
    facts = Facts(listing, program, autostart, strict)
    return [found for rule in _RULES for found in rule.check(facts)]
