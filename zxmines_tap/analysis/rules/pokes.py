"""POKEs into the program or the stack."""

from collections.abc import Iterator

from zxmines_tap.analysis.constants import operator_of, whole_value
from zxmines_tap.analysis.facts import Facts, warn
from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.program.store import line_bytes
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.tree import Node, name_of

_STACK_BYTES = 40


def check(facts: Facts) -> Iterator[Diagnostic]:
    flow = facts.flow
    tops = [whole_value(n) for index in flow.all("CLEAR") for n in facts.statement(index).operands]
    ramtop = tops[0] if len(set(tops)) == 1 else None if tops else sysvars.DEFAULT_RAMTOP
    for index in flow.all("POKE"):
        node = facts.statement(index).operands[0]
        span = _addresses(facts, index, node)
        if not span:
            continue
        if (line := _line_at(facts, span)) is not None:
            message = f"this POKEs over line {line} of the program itself"
            yield warn("poke-without-clear", message, node, "use a higher address, above a CLEAR")
        elif ramtop and span[0] <= ramtop and span[1] > ramtop - _STACK_BYTES:
            message = f"this POKEs over the stack, which is just below {ramtop + 1}"
            yield warn("poke-without-clear", message, node, f"begin with CLEAR {span[0] - 1}")


def _addresses(facts: Facts, index: int, node: Node, depth: int = 0) -> tuple[int, int] | None:
    """The lowest and highest value of a constant, a FOR variable, or a sum of them."""
    if (value := whole_value(node)) is not None:
        return value, value
    if node.kind == "binary" and operator_of(node) == "+" and depth < 5:
        left, right = (_addresses(facts, index, operand, depth + 1) for operand in node.operands)
        return (left[0] + right[0], left[1] + right[1]) if left and right else None
    loops = facts.flow.loops.get(name_of(node), []) if node.kind == "variable" else []
    for loop in loops:
        if loop < index < (facts.flow.next_after(loop) or 0):
            first, last = map(whole_value, facts.statement(loop).operands[1:3])
            return None if first is None or last is None else (min(first, last), max(first, last))
    return None


def _line_at(facts: Facts, span: tuple[int, int]) -> int | None:
    """A line that is overwritten. A REM is meant for it, and so is the first number."""
    if span[1] < sysvars.PROGRAM_START or span[0] >= sysvars.PROGRAM_START + facts.program.size:
        return None
    start = sysvars.PROGRAM_START
    for line in facts.program.lines:
        end = start + len(line_bytes(line))
        if (
            span[0] < end
            and span[1] >= max(start, sysvars.PROGRAM_START + 2)
            and line.tokens[0].kind != "REM"
        ):
            return line.number
        start = end
    return None
