"""Jumps to lines that don't exist."""

from collections.abc import Iterator

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.analysis.flow import line_reference
from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.rom import sysvars


def check(facts: Facts) -> Iterator[Diagnostic]:
    numbers = {line.number for line in facts.program.lines}
    for index in facts.flow.all("GO TO", "GO SUB", "RUN") if facts.is_whole else ():
        node = line_reference(facts.statement(index))
        number = whole_value(node) if node else None
        if node is None or number is None or number in numbers:
            continue
        target = facts.flow.index_of(number)
        if not 0 <= number < sysvars.JUMP_LIMIT:
            yield warn("out-of-range", f"{number} is no line number, and gives report B", node)
        elif target == facts.flow.end:
            message = f"line {number} is past the last line, so the program ends here"
            yield warn("jump-past-end", message, node, "if that is meant, STOP says so")
        elif facts.strict:
            message = (
                f"there is no line {number}, so this goes to {facts.flow.steps[target].line.number}"
            )
            yield warn("jump-into-gap", message, node)
