"""The compiler's stages, in order.

survey -> lower -> emit -> outline -> choose and link -> notes
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.build import Build
from zxmines_tap.compiler import ir, notes, worth
from zxmines_tap.compiler.choice import link_what_fits
from zxmines_tap.compiler.emit import emit_line
from zxmines_tap.compiler.library import Library, references
from zxmines_tap.compiler.link import Linked, Linker
from zxmines_tap.compiler.lower import SPARE_RESULTS, Lowered, by_rom, lower
from zxmines_tap.compiler.ops import Extras, rows_of
from zxmines_tap.compiler.outline import outline
from zxmines_tap.compiler.survey import Survey
from zxmines_tap.rewrite import heat
from zxmines_tap.rewrite.hazards import text
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.statements import Inert

_HOT_STATEMENTS = 24  # So many of the busiest are compiled for speed, and the rest for size.
_A_NUMBER = 5  # Bytes.


class Compiled(NamedTuple):
    build: Build
    notes: list[str]
    linked: Linked | None = None


def compile_build(
    build: Build, counts: heat.RunCounts | None = None, ramtop: int = sysvars.DEFAULT_RAMTOP
) -> Compiled:
    """`ramtop` is where a loader leaves RAMTOP."""
    facts = Facts(build.listing, build.stored, build.autostart)
    if reason := next(_refusals(facts), ""):
        return Compiled(build, [notes.refusal(reason)])
    survey = Survey(facts, ramtop)
    steps = facts.steps
    heats = heat.estimate(facts)
    if counts is not None:
        # What the profile never saw is still ranked, below all that it did.
        heats = [run + guess / 1e10 for run, guess in zip(heat.counted(facts, counts), heats)]
    lowered = [*_lower_all(survey)]
    is_native = [not own.left_to_rom for own in lowered]
    busiest = sorted((i for i in range(steps.end) if is_native[i]), key=lambda i: -heats[i])
    hot = {index for index in busiest[:_HOT_STATEMENTS] if heats[index] > 1}
    required = {steps[index].line.number for index in (*survey.departures, *survey.for_other_rom)}
    extras, code, worths = Extras(), {}, {}
    library = Library(survey, extras)

    @cache
    def fast_routines(name: str) -> set[str]:
        return library.needs([name], ()) & worth.FAST_ROUTINES.keys()

    for line, start in zip(steps.lines, steps.line_starts):
        if line.number in survey.slow_lines and line.number not in required:
            continue
        indexes = range(start, start + len(line.statements))
        emitted = emit_line(line.number, [(lowered[i].actions, i in hot) for i in indexes], extras)
        code[line.number] = [op for ops in emitted for op in ops]
        own, by_routine = 0.0, defaultdict[str, float](float)
        for index, ops in zip(indexes, emitted):
            if is_native[index]:
                own += heats[index] * worth.of_statement(steps[index].statement)
                for name in set[str]().union(*map(fast_routines, references(rows_of(ops)))):
                    by_routine[name] += heats[index] * worth.FAST_ROUTINES[name]
        worths[line.number] = worth.LineWorth(own, by_routine)
    ring_size = _A_NUMBER * (SPARE_RESULTS + max(own.longest_wait for own in lowered))
    linker = Linker(survey, dict(zip(code, outline([*code.values()], extras))), library, ring_size)
    fitted = link_what_fits(linker, worths, required, survey.budget.for_code)
    if not fitted:
        return Compiled(build, [notes.no_room(survey)])
    linked, chosen = fitted
    if not any(
        is_native[index] and not isinstance(step.statement, Inert) and step.line.number in chosen
        for index, step in enumerate(steps.items)
    ):
        return Compiled(build, [notes.refusal("the ROM has to run every statement")])
    told = notes.describe(survey, lowered, chosen, linked)
    return Compiled(build._replace(image=linked.image), told, linked)


def _refusals(facts: Facts) -> Iterator[str]:
    """Programs in which the ROM would not find the lines and statements that we see."""
    lines = facts.program.lines
    if all(isinstance(step.statement, Inert) for step in facts.steps.items):
        yield "there is nothing to run"
    if facts.listing.directives.header:
        yield "#header describes the plain program's block"
    yield from (hazard.reason for hazard in text.of_storage(facts))
    if lines[0].number == 0 and not all(isinstance(own, Inert) for own in lines[0].statements):
        yield "line 0 has statements to run, and the compiled code needs that number"
    if lines[-1].number >= sysvars.NO_START_LINE:
        yield f"the ROM takes line {lines[-1].number} for the end of the program"
    for line in lines:
        yield from (hazard.reason for hazard in text.of_skipping(line))
        separators = sum(token.kind in (":", "THEN") for token in line.tokens)
        if not separators + 1 == len(line.statements) < sysvars.MAX_STATEMENTS:
            yield f"the ROM may miscount the statements of line {line.number}"


def _lower_all(survey: Survey) -> Iterator[Lowered]:
    for index, step in enumerate(survey.steps.items):
        lowered = lower(survey, index)
        reason = survey.slow_lines.get(step.line.number)
        if reason and not any(isinstance(own, ir.HandOver) for own in lowered.actions):
            lowered = Lowered((by_rom(survey, index),), reason)
        yield lowered
