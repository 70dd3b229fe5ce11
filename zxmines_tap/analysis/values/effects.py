"""What each statement does to the values of the variables."""

from collections.abc import Collection, Iterator
from functools import cached_property

from zxmines_tap.analysis.steps import Steps
from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.analysis.values import arithmetic, domain
from zxmines_tap.analysis.values.data import DataItems
from zxmines_tap.analysis.values.domain import INFINITY, ONE, ZERO, Numbers, Value, join_numbers
from zxmines_tap.analysis.values.evaluator import Evaluator, UdgPointer
from zxmines_tap.analysis.values.narrowing import Narrower
from zxmines_tap.analysis.values.slots import DATA_POINTER, Slots, loop_keys
from zxmines_tap.analysis.values.table import Table
from zxmines_tap.rom.variables import StoredVariable
from zxmines_tap.syntax import clauses
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.expressions import Target, operands_of, stored_into


class Effects:
    def __init__(
        self,
        steps: Steps,
        symbols: Symbols,
        saved: Collection[StoredVariable],
        slots: Slots,
        udg: UdgPointer,
    ) -> None:
        self.slots, self._steps = slots, steps
        self.evaluator = Evaluator(slots, symbols, udg)
        saved_arrays = {variable.key for variable in saved if variable.dimensions}
        self.narrower = Narrower(steps, symbols, saved_arrays, slots, self.evaluator)
        self._dimensioned = {dim.array.key for _, dim in steps.all(st.Dim)}
        self._dimensioned |= symbols.loaded_arrays | saved_arrays

    @cached_property
    def data(self) -> DataItems:
        return DataItems(self._steps, self.evaluator, self.slots.unknown)

    def after(self, index: int, statement: st.Statement, table: Table) -> Table:
        """For all but IF, FOR and NEXT, whose effects depend on the way that they go."""
        slots = self.slots
        table = self.narrower.survived(index, table)
        match statement:
            case st.Let() if stored_into(statement.target).key not in slots.index:
                return table
            case st.Let(target=ex.Variable(is_string=False, name=name)):
                return slots.put(table, name, self.narrower.by_cases(statement, name, table))
            case st.Let():
                value = self.evaluator.value(statement.value, table)
                return self._store(statement.target, value, table)
            case st.Read():
                for target in statement.targets:
                    table = self._read(target, table)
            case st.Input():
                for item in statement.items:
                    table = self._input(item, table)
            case st.Restore(line=line):
                lines = self.evaluator.number(line, table) if line else ZERO
                return slots.put(
                    table, DATA_POINTER, lines and self.data.pointer_at(lines.rounded())
                )
            case st.Dim(array=array):
                return slots.put(table, array.key, domain.ANY_TEXT if array.is_string else ZERO)
            case st.Load(contents=clauses.ArrayFile(key=key)):
                return slots.put(table, key, domain.anything(key.endswith("$")))
            case st.Run():
                return slots.cleared
            case st.Clear():
                # The manual says that CLEAR does a RESTORE. The ROM's doesn't.
                return slots.put(slots.cleared, DATA_POINTER, slots.get(table, DATA_POINTER))
            case st.Merge() | st.Broken():
                return slots.unknown
        return table

    def changed_keys(self, statement: st.Statement) -> Iterator[str]:
        """All that a statement may give a new value to, if control can then reach a RETURN."""
        yield from (stored_into(target).key for target in statement.targets)
        match statement:
            case st.Read() | st.Restore():
                yield DATA_POINTER
            case st.For():
                yield from loop_keys(statement.counter.name)
            case st.Next():
                yield statement.counter.name
            case st.Dim():
                yield statement.array.key
            case st.Load(contents=clauses.ArrayFile(key=key)):
                yield key
            case st.Merge() | st.Broken():
                yield from self.slots.index

    def _store(self, target: Target, value: Value | None, table: Table) -> Table:
        key = stored_into(target).key
        if target.is_string and (key in self._dimensioned or not isinstance(target, ex.Variable)):
            value = domain.ANY_TEXT  # It is cut or padded to fit.
        elif isinstance(target, ex.Element):
            value = domain.join(self.slots.get(table, key), value)
        return self.slots.put(table, key, value)

    def _read(self, target: Target, table: Table) -> Table:
        self._visit(operands_of(target), table)
        pointer, value = self.slots.number(table, DATA_POINTER), None
        if pointer and (self.evaluator.watch or stored_into(target).key in self.slots.index):
            value = self.data.read(pointer, target.is_string, table)
        table = self.slots.put(
            table, DATA_POINTER, pointer and arithmetic.binary("+", pointer, ONE)
        )
        return self._store(target, value, table)

    def _input(self, item: clauses.InputItem, table: Table) -> Table:
        if not isinstance(item, clauses.Answer):
            self._visit([item] if isinstance(item, ex.ExpressionNode) else operands_of(item), table)
            return table
        self._visit(operands_of(item.target), table)
        return self._store(item.target, domain.anything(item.target.is_string), table)

    def _visit(self, operands: list[ex.Expression], table: Table) -> None:
        for operand in operands if self.evaluator.watch else ():
            self.evaluator.value(operand, table)

    def begin_loop(self, index: int, loop: st.For, table: Table) -> tuple[Table, Table | None]:
        """The variables as the body begins, and as it is skipped, if it can be."""
        number, name = self.evaluator.number, loop.counter.name
        if name not in self.slots.index:
            return (
                table := self.slots.put(table, loop_keys(name)[2], domain.exactly(index))
            ), table
        first, limit = number(loop.first, table), number(loop.limit, table)
        step = number(loop.step, table) if loop.step else ONE
        if loop.step and self.evaluator.strays.may_leave_one(loop.step):
            limit = domain.ANY_NUMBER
        for key, value in zip(loop_keys(name), (limit, step, domain.exactly(index))):
            table = self.slots.put(table, key, value)
        if not (first and limit and step):
            return (table := self.slots.put(table, name, None)), table
        # All the turns at once. That spares the solver going round, and losing the limit.
        inside = self.slots.put(table, name, _all_turns(first, limit, step))
        is_sure = (step.low >= 0 and first.high <= limit.low) or (
            step.high < 0 and first.low >= limit.high
        )
        return inside, None if is_sure and first.is_whole and limit.is_whole else self.slots.put(
            table, name, first
        )

    def end_turn(self, turn: st.Next, table: Table) -> tuple[Table, Table]:
        """The variables as NEXT goes back, and as it goes on."""
        name = turn.counter.name
        if name not in self.slots.index:
            return table, table
        value, limit, step = (self.slots.number(table, key) for key in (name, *loop_keys(name)[:2]))
        value = value and step and arithmetic.binary("+", value, step)
        again = done = None
        if value and limit and step:
            margin = arithmetic.slack(value, limit)
            if step.high >= 0:
                self.narrower.note_landmark(name, limit.high)
                again = value.within(-INFINITY, limit.high + margin)
                done = value.within(limit.low - margin + (not margin), INFINITY)
            if step.low < 0:
                self.narrower.note_landmark(name, limit.low)
                again = join_numbers(again, value.within(limit.low - margin, INFINITY))
                done = join_numbers(
                    done, value.within(-INFINITY, limit.high + margin - (not margin))
                )
        return self.slots.put(table, name, again), self.slots.put(table, name, done)


def _all_turns(first: Numbers, limit: Numbers, step: Numbers) -> Numbers | None:
    is_whole = first.is_whole and step.is_whole
    if all(own.choices and len(own.choices) == 1 for own in (first, limit, step)) and step.low:
        turns = range(int(first.low), int(limit.low) + (1 if step.low > 0 else -1), int(step.low))
        if len(turns) <= domain.MOST_CHOICES:
            return domain.one_of(turns)
    margin = arithmetic.slack(Numbers(first.low, first.high, is_whole), limit)
    any_value = Numbers(-INFINITY, INFINITY, is_whole)
    rising = any_value.within(first.low, limit.high + margin) if step.high >= 0 else None
    falling = any_value.within(limit.low - margin, first.high) if step.low < 0 else None
    return join_numbers(rising, falling)
