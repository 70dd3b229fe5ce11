"""All that lint rules know of a program."""

from functools import cached_property

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.flow import Flow
from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.program.store import Program
from zxmines_tap.rom import sysvars, variables
from zxmines_tap.rom.variables import Variable
from zxmines_tap.syntax.tree import Listing, Node, Statement, Token

_SUFFIXES = {variables.STRING: "$", variables.STRING_ARRAY: "$", variables.NUMBER_ARRAY: "()"}


class Facts:
    def __init__(
        self, listing: Listing, program: Program, autostart: int, strict: bool = False
    ) -> None:
        self.options, self.program, self.strict = listing.options, program, strict
        self.flow = Flow(program.lines, autostart)
        self.symbols = Symbols(self.flow)
        self.saved = {
            variable.name + _SUFFIXES.get(variable.kind, ""): variable
            for variable in listing.variables
            if isinstance(variable, Variable)
        }
        if self.flow.computed and not self.saved:
            self.flow = Flow(program.lines, autostart, self.symbols.possible_values)

    def statement(self, index: int) -> Statement:
        return self.flow.steps[index].statement

    @cached_property
    def poked(self) -> set[int | None]:
        return {whole_value(self.statement(index).operands[0]) for index in self.flow.all("POKE")}

    @cached_property
    def is_whole(self) -> bool:
        """Whether these lines are all there will be, with no more to be merged in."""
        return not self.flow.all("MERGE", "?")

    @cached_property
    def has_machine_code(self) -> bool:
        """Whether anything but BASIC might set a variable or jump to a line."""
        for use in self.symbols.functions["USR"]:
            address = whole_value(use.node.operands[0])
            if not use.node.operands[0].is_string and (
                address is None or address >= sysvars.SCREEN
            ):
                return True
        return bool(self.poked & {sysvars.NEWPPC, sysvars.NSPPC, sysvars.DEFADD, sysvars.ERR_SP})

    @cached_property
    def reachable(self) -> set[int]:
        if self.flow.computed:
            return set(range(self.flow.end + 1))
        return self.flow.reach(self.flow.entries, self.flow.everywhere)


def warn(code: str, message: str, at: Node | Token | Statement, help: str = "") -> Diagnostic:
    if isinstance(at, Statement):
        return warning(code, message, at.tokens[0].start, at.tokens[-1].end, help)
    return warning(code, message, at.start, at.end, help)
