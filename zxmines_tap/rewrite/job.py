"""A program in the middle of being optimised."""

from collections.abc import Sequence
from functools import cached_property

from zxmines_tap.analysis.assigned import Assigned
from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.flow import Flow, line_reference
from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.rewrite.edits import NOWHERE, Unsafe
from zxmines_tap.syntax.tree import Line, Statement, name_of

# Milliseconds that the ROM takes, measured with the profiler.
PASSING_A_LINE = 0.095  # On the way to a GO TO's target.
PASSING_A_VARIABLE = 0.06
PASSING_A_CHARACTER = 0.05  # On the way to the statement that a NEXT or RETURN goes back to.
STARTING_A_LINE = 0.08
A_STATEMENT = 2.2


class Job:
    def __init__(self, original: Facts, autostart: int, heat: list[float], for_size: bool) -> None:
        self.original, self.autostart, self.for_size = original, autostart, for_size
        self.lines: Sequence[Line] = original.program.lines
        self.names: dict[str, str] = {}
        steps = original.flow.steps
        self._heat = {
            s.statement.tokens[0].start: own for s, own in zip(steps, heat) if s.statement.tokens
        }
        self._heat[NOWHERE] = 1.0

    def update(self, lines: Sequence[Line]) -> None:
        if len(lines) != len(self.lines) or any(a is not b for a, b in zip(lines, self.lines)):
            self.lines = lines
            for cached in ("flow", "symbols", "assigned"):
                vars(self).pop(cached, None)

    def heat(self, statement: Statement) -> float:
        return self._heat.get(statement.tokens[0].start, 1.0) if statement.tokens else 0.0

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.lines, self.autostart)

    @cached_property
    def symbols(self) -> Symbols:
        return Symbols(self.flow)

    @cached_property
    def assigned(self) -> Assigned:
        return Assigned(self.flow, self.symbols)

    def require_known_jumps(self) -> None:
        for index in self.flow.computed:
            step = self.flow.steps[index]
            raise Unsafe(
                f"the {step.statement.keyword} in line {step.line.number} could go to any line"
            )

    def computed_references(self, *keywords: str) -> list[int]:
        nodes = (
            (index, line_reference(self.flow.steps[index].statement))
            for index in self.flow.all(*keywords)
        )
        return [index for index, node in nodes if node and whole_value(node) is None]

    def variable_heat(self, by_count: bool = False) -> dict[str, float]:
        """How often the ROM has to find each variable."""
        heats = [1.0 if by_count else self.heat(step.statement) for step in self.flow.steps]
        for name, definitions in self.symbols.definitions.items():
            heats[definitions[0]] = sum(
                heats[call.step] for call in self.symbols.calls if name_of(call.node) == name
            )
        found: dict[str, float] = {}
        uses = [(key, [use.step for use in own]) for key, own in self.symbols.reads.items()]
        for key, steps in (*self.symbols.writes.items(), *uses):
            found[key] = found.get(key, 0) + sum(heats[step] for step in steps)
        return found
