"""From the tree's statements to the intermediate form."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.steps import constant_turns
from zxmines_tap.compiler import ir
from zxmines_tap.compiler.lower_expressions import ExpressionLowerer, NeedsRom
from zxmines_tap.compiler.survey import Survey
from zxmines_tap.compiler.traits import word_of
from zxmines_tap.rom import numbers, sysvars
from zxmines_tap.rom.places import StoredPlace
from zxmines_tap.syntax import clauses
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st

_CONTROL_CODES = {"INK": 16, "PAPER": 17, "FLASH": 18, "BRIGHT": 19, "INVERSE": 20, "OVER": 21}
_ONE = ir.Constant(numbers.from_int(1))
# Results wait in a ring of at most 51 places, and one routine may use a few of them itself.
SPARE_RESULTS, _MOST_RESULTS = 8, 51


class Lowered(NamedTuple):
    actions: tuple[ir.Action, ...]
    left_to_rom: str = ""  # What it has that the ROM must do, if anything.
    longest_wait: int = 0


def lower(survey: Survey, index: int) -> Lowered:
    statement = survey.steps[index].statement
    if index in survey.departures:
        return Lowered((ir.HandOver("leave_here"),), statement.keyword)
    if index in survey.for_other_rom:
        return Lowered((ir.HandOver("on_other_rom"),), statement.keyword)
    try:
        if reason := survey.slow_statements.get(index):
            raise NeedsRom(reason)
        return _StatementLowerer(survey, index).lower(statement)
    except NeedsRom as need:
        return Lowered((by_rom(survey, index),), str(need))


def by_rom(survey: Survey, index: int) -> ir.ByRom:
    place = survey.place(index)
    return ir.ByRom(survey.text.lines[place.line], survey.text.statements[index], place.statement)


class _StatementLowerer:
    def __init__(self, survey: Survey, index: int) -> None:
        self._survey, self._index = survey, index
        self._values = ExpressionLowerer(survey, index)

    def lower(self, statement: st.Statement) -> Lowered:
        values = self._values
        actions = [*self._actions(statement)]
        if values.may_be_redone:
            if isinstance(statement, st.Read):
                raise NeedsRom("STR$ or VAL in a READ")
            actions.insert(0, ir.MarkForRedo(0))
        if values.uses_workspace:
            is_repeatable = values.can_start_again and not values.has_read_keys
            is_repeatable &= not isinstance(statement, st.Print | st.Read)
            actions.insert(0, ir.Do("clear_workspace" if is_repeatable else "clear_workspace_once"))
        if values.longest_wait + SPARE_RESULTS > _MOST_RESULTS:
            raise NeedsRom("a very long expression")
        return Lowered(tuple(actions), "", values.longest_wait)

    def _do(self, procedure: ir.Procedure, *operands: ex.Expression) -> ir.Do:
        return ir.Do(procedure, self._values.numbers(*operands))

    def _actions(self, statement: st.Statement) -> Iterator[ir.Action]:
        values = self._values
        match statement:
            case st.Inert():
                pass
            case st.Let():
                yield self._assignment(statement.target, statement.value)
            case st.Read():
                values.uses_workspace = True
                yield from (self._assignment(target, None) for target in statement.variables)
            case st.If():
                yield ir.SkipLineUnless(values.test(statement.condition))
            case st.For():
                yield self._loop(statement)
                yield from self._at_end_of_program()
            case st.Next():
                name = statement.counter.name
                yield ir.EndLoop(name, name not in self._survey.stepped_counters)
            case st.GoTo() | st.GoSub():
                yield from self._jump(statement)
            case st.Return():
                yield ir.Do("return")
            case st.Restore():
                yield self._restore(statement.line)
            case st.Print():
                yield from self._print(statement)
            case st.Cls():
                yield ir.Do("clear_screen")
            case st.Border():
                yield self._do("border", statement.colour)
            case st.SetColour():
                yield ir.Do("open_colours")
                code = _CONTROL_CODES[statement.attribute]
                yield ir.Colouring(code, values.number(statement.value))
                yield ir.Do("MAKE_PERMANENT")
            case st.Plot() | st.Draw(angle=None):
                yield ir.Do("open_drawing")
                yield from map(self._colour, statement.colours)
                is_plot = isinstance(statement, st.Plot)
                yield self._do("plot" if is_plot else "draw", statement.x, statement.y)
            case st.Circle(radius=size) | st.Draw(angle=size) if size:
                yield ir.Do("open_drawing")
                yield from map(self._colour, statement.colours)
                x, y, third = values.numbers(statement.x, statement.y, size)
                yield from (ir.Do("curve_first", (x,)), ir.Do("curve_second", (y,)))
                yield ir.Do("circle" if isinstance(statement, st.Circle) else "arc", (third,))
            case st.Poke():
                address, value = values.numbers(statement.address, statement.value)
                known = word_of(address)
                is_plain = known is not None and self._survey.is_plain_memory(known)
                yield ir.PokeAt(known or 0, value) if is_plain else ir.Do("poke", (address, value))
            case st.Out():
                yield self._do("port_out", statement.port, statement.value)
            case st.Pause():
                yield self._do("pause", statement.frames)
            case st.Tone():
                yield self._do("beep", statement.seconds, statement.pitch)
            case _:
                raise NeedsRom(statement.keyword)

    def _assignment(self, target: ex.Target, value: ex.Expression | None) -> ir.Action:
        """With no value, it is the next item of DATA."""
        values = self._values
        if target.is_string:
            is_whole = isinstance(target, ex.Variable)
            if is_whole and self._survey.keeps_order_of_variables:
                raise NeedsRom("LET of a string, as the program looks at its variables")
            if not is_whole and self._survey.pokes_defadd:
                raise NeedsRom("LET of a slice, as the program POKEs DEFADD")
            part = values.string(target)
            values.uses_workspace |= isinstance(part, ir.StringVariable)
            return ir.SetString(part, values.string(value) if value else ir.Made("read_string", ()))
        place = values.number(target)
        assert isinstance(place, ir.Scalar | ir.Indexed)
        return ir.SetNumber(place, values.number(value) if value else ir.Fetched("read_number"))

    def _loop(self, loop: st.For) -> ir.BeginLoop:
        survey, index = self._survey, self._index
        first, limit, *step = self._values.numbers(
            *filter(None, (loop.first, loop.limit, loop.step))
        )
        bounds = first, limit, step[0] if step else _ONE
        is_exact = all(isinstance(own, ir.Constant) and own.integer is not None for own in bounds)
        skip_to = None
        if not (is_exact and constant_turns(loop)):
            end = survey.steps.next_after(index, loop)
            if end is None:
                raise NeedsRom("a FOR with no NEXT after it")
            is_last = end + 1 == survey.steps.end
            skip_to = survey.place(end).following if is_last else survey.place(end + 1)
        return ir.BeginLoop(loop.counter.name, *bounds, survey.place(index).following, skip_to)

    def _at_end_of_program(self) -> Iterator[ir.Action]:
        """A NEXT or RETURN that comes back to here makes this the line that the report names."""
        if self._index + 1 == self._survey.steps.end:
            yield ir.JumpTo(self._survey.place(self._index).following)

    def _jump(self, jump: st.GoTo | st.GoSub) -> Iterator[ir.Action]:
        assert jump.line
        survey, steps = self._survey, self._survey.steps
        line = self._values.number(jump.line)
        back: StoredPlace | None = None
        if isinstance(jump, st.GoSub):
            back = survey.place(self._index).following
        number = word_of(line)
        if number is None or number >= sysvars.NO_START_LINE:
            yield ir.Do("need_room" if back else "poll")
            yield ir.JumpBy(line, back)
        else:
            target = steps.index_of(number)
            if target <= self._index and not back:
                yield ir.Do("poll")
            yield ir.JumpTo(survey.place(target) if target < steps.end else None, back)
        if back:
            yield from self._at_end_of_program()

    def _restore(self, line: ex.Expression | None) -> ir.Action:
        number = self._values.number(line) if line else ir.Constant(numbers.ZERO)
        if (known := word_of(number)) is None:
            return ir.Do("restore", (number,))
        survey = self._survey
        later = survey.data_lines[bisect_left(survey.data_lines, known) :]
        return ir.PointAtData((survey.text.lines[later[0]] if later else survey.text.end) - 1)

    def _colour(self, colour: clauses.Colour) -> ir.Colouring:
        return ir.Colouring(_CONTROL_CODES[colour.keyword], self._values.number(colour.value))

    def _print(self, statement: st.Print) -> Iterator[ir.Action]:
        values, items = self._values, statement.items
        streams = (whole_value(own.number) for own in items if isinstance(own, clauses.Stream))
        may_be_to_printer = statement.is_to_printer or any(own not in (0, 1, 2) for own in streams)
        # The 128K's printer upsets a statement that sends it a colour.
        if may_be_to_printer and any(isinstance(own, clauses.Colour) for own in items):
            raise NeedsRom("a colour that may go to the printer")
        yield ir.Do("open_printer" if statement.is_to_printer else "open_screen")
        for item in items:
            actions = [*self._print_item(item)]
            if values.may_be_redone:
                yield ir.MarkForRedo(self._survey.text.within(self._index, item))
                values.may_be_redone = False
            yield from actions
        if not (items and isinstance(items[-1], clauses.Separator)):
            yield ir.Do("new_line")

    def _print_item(self, item: clauses.PrintItem) -> Iterator[ir.Action]:
        match item:
            case clauses.Separator():
                if item.mark != ";":
                    yield ir.Do("print_comma" if item.mark == "," else "new_line")
            case clauses.At():
                yield self._do("print_at", item.row, item.column)
            case clauses.Tab():
                yield self._do("print_tab", item.column)
            case clauses.Stream():
                yield self._do("select_stream", item.number)
            case clauses.Colour():
                yield self._colour(item)
            case _:
                yield ir.Show(self._values.value(item))
