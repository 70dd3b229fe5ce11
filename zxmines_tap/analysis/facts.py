"""All that is known of one program. Lint and the optimiser ask here."""

from collections.abc import Iterable
from functools import cached_property

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.flow import UNAIDED, Flow, Routes
from zxmines_tap.analysis.steps import Steps
from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.analysis.values.domain import Numbers, exactly
from zxmines_tap.analysis.values.queries import Values
from zxmines_tap.analysis.values.relevance import about_jumps, about_memory, relevant_keys
from zxmines_tap.program.store import Program
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.variables import StoredVariable
from zxmines_tap.syntax.expressions import Expression, Variable
from zxmines_tap.syntax.listing import Listing
from zxmines_tap.syntax.node import Node
from zxmines_tap.syntax.statements import Broken, GoSub, GoTo, Merge, Poke, Run


class Facts:
    def __init__(self, listing: Listing, program: Program, autostart: int) -> None:
        self.listing, self.program, self.autostart = listing, program, autostart
        self.steps = Steps(program.lines)
        self.symbols = Symbols(self.steps)
        self.saved = {v.key: v for v in listing.variables if isinstance(v, StoredVariable)}

    def values_for(self, questions: Iterable[Node], routes: Routes | None = None) -> Values:
        """The analysis of values, following only the variables that these expressions need."""
        followed = relevant_keys(self.steps, questions)
        saved = self.saved.values()
        return Values(self.steps, self.symbols, self.autostart, saved, followed, routes)

    @cached_property
    def _jump_values(self) -> Values:
        return self.values_for(about_jumps(self.steps))

    @property
    def flow(self) -> Flow:
        """With computed jumps and NEXTs going only where the values let them."""
        return self._jump_values.flow

    @property
    def routes(self) -> Routes:
        return self._jump_values.routes

    @cached_property
    def values(self) -> Values:
        """Of the variables that bear on a jump, an address, a VAL or a size."""
        return self.values_for(about_memory(self.steps, self.symbols), self.routes)

    def whole(self, expression: Expression, index: int) -> Numbers | None:
        """As `values.whole`, but a constant has its value even in a line that is never reached."""
        constant = whole_value(expression)
        return self.values.whole(expression, index) if constant is None else exactly(constant)

    @cached_property
    def poked(self) -> set[int]:
        """The addresses that a POKE is known to be aimed at."""
        addresses = (self.whole(poke.address, index) for index, poke in self.steps.all(Poke))
        return {own for address in addresses if address for own in address.choices or ()}

    @cached_property
    def is_whole(self) -> bool:
        """Whether these lines are all there will be, with no more to be merged in."""
        return not self.steps.all(Merge, Broken)

    @cached_property
    def has_machine_code(self) -> bool:
        """Whether anything but BASIC might set a variable or jump to a line."""
        for use in self.symbols.functions.get("USR", ()):
            address = whole_value(use.node.operand)
            if not use.node.operand.is_string and (address is None or address >= sysvars.SCREEN):
                return True
        return bool(self.poked & {sysvars.NEWPPC, sysvars.NSPPC, sysvars.DEFADD, sysvars.ERR_SP})

    @cached_property
    def has_plain_jumps(self) -> bool:
        """Whether each jump is like `GO TO 10` or `GO SUB draw`, and has one line to go to.

        The lines that `GO SUB 100+10*n` could name are often there for an n that is yet to come.
        """
        return not self.flow.computed and all(
            len(self.flow.jump_targets(index)) < 2
            and (
                not jump.line
                or isinstance(jump.line, Variable)
                or whole_value(jump.line) is not None
            )
            for index, jump in self.steps.all(GoTo, GoSub, Run)
        )

    @cached_property
    def reachable(self) -> set[int]:
        """Without anyone typing CONTINUE."""
        return self.flow.reach(self.flow.entries, UNAIDED)
