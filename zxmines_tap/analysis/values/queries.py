"""The analysis of values, run to its end, and the questions that it answers."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.flow import Flow, Routes
from zxmines_tap.analysis.steps import Steps
from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.analysis.values import domain
from zxmines_tap.analysis.values.domain import Numbers, Value
from zxmines_tap.analysis.values.effects import Effects
from zxmines_tap.analysis.values.evaluator import UdgPointer
from zxmines_tap.analysis.values.propagation import Propagation
from zxmines_tap.analysis.values.slots import Slots, loop_keys
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.variables import StoredVariable
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.expressions import Expression, Unary, UnaryOperator, operands_of
from zxmines_tap.syntax.statements import Origin

_DEFAULT_UDG = UdgPointer(*map(domain.exactly, sysvars.DEFAULT_UDG.to_bytes(2, "little")))
_MOST_ROUNDS = 8
_MOST_TARGETS = 64  # A jump that may name more lines than this is taken to name any.
_WIDEST_AIMED_POKE = 64  # A POKE with a wider range is not taken to be aimed at one address.


class Operand(NamedTuple):
    """What a function may be given while one statement runs, perhaps through FN, VAL or READ."""

    step: int
    function: Unary
    value: Value


class Values:
    """Where computed jumps and NEXTs go depends on values, and values depend on where they go.

    So the graph starts with a guess, and gains edges until the values ask for no more.
    """

    def __init__(
        self,
        steps: Steps,
        symbols: Symbols,
        autostart: int,
        saved: Collection[StoredVariable],
        followed: Collection[str] | None = None,
        routes: Routes | None = None,
    ) -> None:
        """With `followed`, only those variables are followed, and the rest may be anything.

        `routes` from an earlier analysis save finding them again.
        """
        self._steps, self._slots = steps, Slots(steps, symbols, saved, followed)
        self._functions = symbols.functions
        self._computed = [
            (index, jump, jump.line)
            for index, jump in steps.all(st.GoTo, st.GoSub, st.Run)
            if jump.line and whole_value(jump.line) is None
        ]
        routes, udg = routes or self._first_guess(), _DEFAULT_UDG
        for rounds_left in range(_MOST_ROUNDS, -1, -1):
            if not rounds_left:
                routes, udg = Routes(), UdgPointer(domain.BYTE, domain.BYTE)
            self.routes, self.flow = routes, Flow(steps, autostart, routes)
            self._effects = Effects(steps, symbols, saved, self._slots, udg)
            self._before = Propagation(self.flow, self._effects).solve()
            is_udg_used = "USR" in symbols.functions or "PEEK" in symbols.functions
            needed = self._grown(routes), self._udg_pointer(udg) if is_udg_used else udg
            if needed == (routes, udg):
                break
            routes, udg = needed

    def of(self, expression: Expression, index: int) -> Value | None:
        """What an expression may be as a statement begins. None if it is never worked out."""
        before = self._before.get(index)
        return self._effects.evaluator.value(expression, before) if before else None

    def of_variable(self, key: str, index: int) -> Value | None:
        """For an array, that is the values of all its elements."""
        before = self._before.get(index)
        return self._slots.get(before, key) if before else None

    def is_reached(self, index: int) -> bool:
        return index in self._before

    def number(self, expression: Expression, index: int) -> Numbers | None:
        value = self.of(expression, index)
        return value if isinstance(value, Numbers) else None

    def whole(self, expression: Expression, index: int) -> Numbers | None:
        """Rounded, as for an address, a line number or a subscript."""
        value = self.number(expression, index)
        return value and value.rounded()

    def operands(self, *functions: UnaryOperator) -> list[Operand]:
        if not any(name in self._functions for name in (*functions, "VAL", "VAL$")):
            return []
        return [found for found in self._operands if found.function.operator in functions]

    @cached_property
    def _operands(self) -> list[Operand]:
        effects, seen, index = self._effects, dict[tuple[int, Unary], Value](), 0

        def note(function: Unary, value: Value) -> None:
            seen[index, function] = domain.join(seen.get((index, function)), value) or value

        effects.evaluator.watch = note
        for index, step in enumerate(self._steps.items):
            before, statement = self._before.get(index), step.statement
            if before and isinstance(statement, (st.Read, st.Input)):
                effects.after(index, statement, before)
            elif before and not isinstance(statement, st.Inert):
                for operand in operands_of(statement):
                    effects.evaluator.value(operand, before)
        for index, item in effects.data.unfollowed:  # noqa: B007  `note` reads the index.
            effects.evaluator.value(item, self._slots.unknown)
        effects.evaluator.watch = None
        return [Operand(step, function, value) for (step, function), value in seen.items()]

    def _first_guess(self) -> Routes:
        """Computed jumps go nowhere, and each NEXT goes back to the FOR above it."""
        steps, loops = self._steps, {}
        for index, turn in steps.all(st.Next):
            loop = steps.loop_before(index, turn.counter.name)
            loops[turn.origin] = frozenset([] if loop is None else [steps[loop].statement.origin])
        return Routes({jump.origin: frozenset() for _, jump, _ in self._computed}, loops)

    def _grown(self, routes: Routes) -> Routes:
        jumps, loops = {}, {}
        for index, jump, line in self._computed:
            lines = self._lines_named(line, index)
            if jump.origin in routes.jumps and lines is not None:
                jumps[jump.origin] = routes.jumps[jump.origin] | lines
        for index, turn in self._steps.all(st.Next):
            ended = self._loops_ended(turn, index)
            if turn.origin in routes.loops and ended is not None:
                loops[turn.origin] = routes.loops[turn.origin] | ended
        if Routes(jumps, loops) == routes:
            # A jump that is reached but has no value gives a report. It may go anywhere once the
            # program is mended, so the lines that it is meant for must not look dead.
            for index, jump, _ in self._computed:
                if index in self._before and jumps.get(jump.origin) == frozenset():
                    del jumps[jump.origin]
        return Routes(jumps, loops)

    def _lines_named(self, line: Expression, index: int) -> frozenset[int] | None:
        lines = self.whole(line, index)
        lines = lines and lines.within(0, sysvars.JUMP_LIMIT)
        if not lines or lines.choices:
            return lines.choices if lines else frozenset()
        between = self._steps.numbers_between(lines.low, lines.high)
        is_any = len(between) > _MOST_TARGETS or len(between) == len(self._steps.lines)
        return None if is_any else frozenset((*between, int(lines.high)))

    def _loops_ended(self, turn: st.Next, index: int) -> frozenset[Origin | None] | None:
        before = self._before.get(index)
        key = loop_keys(turn.counter.name)[2]
        loops = self._slots.number(before, key) if before else None
        if not loops:
            return frozenset()
        if loops.choices is None:
            return None
        return frozenset(self._steps[loop].statement.origin for loop in loops.choices if loop >= 0)

    def _udg_pointer(self, known: UdgPointer) -> UdgPointer:
        """What its two bytes may be, given the POKEs that move the UDGs."""
        halves = list(known)
        for index, poke in self._steps.all(st.Poke):
            address = self.whole(poke.address, index)
            if not address or address.high - address.low > _WIDEST_AIMED_POKE:
                continue
            for half, own in enumerate(halves):
                if address.overlaps(range(sysvars.UDG + half, sysvars.UDG + half + 1)):
                    poked = poked_byte(self.whole(poke.value, index))
                    halves[half] = domain.join_numbers(own, poked) or own
        return UdgPointer(*halves)


def poked_byte(value: Numbers | None) -> Numbers:
    """POKE takes -255 to 255, and adds 256 to a negative number."""
    return (value and value.low >= 0 and value.within(0, 255)) or domain.BYTE
