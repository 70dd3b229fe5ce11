"""From lowered statements to lines of Z80 code that are ready to be linked."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache

from zxmines_tap.compiler import worth
from zxmines_tap.compiler.emit import emit_line
from zxmines_tap.compiler.library import Library, references
from zxmines_tap.compiler.link import Linker
from zxmines_tap.compiler.lower import SPARE_RESULTS, Lowered
from zxmines_tap.compiler.ops import Extras, rows_of
from zxmines_tap.compiler.outline import outline
from zxmines_tap.compiler.survey import Survey

_A_NUMBER = 5  # Bytes.


def generate(
    survey: Survey,
    lowered: Sequence[Lowered],
    heats: Sequence[float],
    numbers: Collection[int],
    hot: Collection[int],
) -> tuple[Linker, dict[int, worth.LineWorth]]:
    """For the lines with these numbers. The `hot` steps get fast code, and the others small."""
    steps, extras, code, worths, longest_wait = survey.steps, Extras(), {}, {}, 0
    library = Library(survey, extras)

    @cache
    def fast_routines(name: str) -> set[str]:
        return library.needs([name], ()) & worth.FAST_ROUTINES.keys()

    for line, start in zip(steps.lines, steps.line_starts):
        if line.number not in numbers:
            continue
        indexes = range(start, start + len(line.statements))
        emitted = emit_line(line.number, [(lowered[i].actions, i in hot) for i in indexes], extras)
        code[line.number] = [op for ops in emitted for op in ops]
        own, by_routine = 0.0, defaultdict[str, float](float)
        for index, ops in zip(indexes, emitted):
            longest_wait = max(longest_wait, lowered[index].longest_wait)
            if not lowered[index].left_to_rom:
                own += heats[index] * worth.of_statement(steps[index].statement)
                for name in sorted(set[str]().union(*map(fast_routines, references(rows_of(ops))))):
                    by_routine[name] += heats[index] * worth.FAST_ROUTINES[name]
        worths[line.number] = worth.LineWorth(own, by_routine)
    lines = dict(zip(code, outline([*code.values()], extras)))
    return Linker(survey, lines, library, _A_NUMBER * (SPARE_RESULTS + longest_wait)), worths
