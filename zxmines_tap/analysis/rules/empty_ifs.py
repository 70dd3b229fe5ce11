"""An IF that guards nothing, as when its author takes the lines below for its body."""

from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.syntax.expressions import Unary
from zxmines_tap.syntax.statements import Empty, If


def check(facts: Facts) -> Iterator[Diagnostic]:
    for index, test in facts.steps.all(If):
        guarded = facts.steps.items[index + 1 : facts.steps[index].next_line]
        if all(isinstance(step.statement, Empty) for step in guarded) and not _calls_code(test):
            message = "nothing follows this THEN, so the next line runs whatever the condition is"
            advice = "an IF ends with its line: put all that it guards after THEN"
            yield warning("empty-if", message, test.span, advice)


def _calls_code(test: If) -> bool:
    """`IF USR 60000 THEN` is a way to call machine code and throw its result away."""
    return any(isinstance(node, Unary) and node.operator == "USR" for node in test.walk())
