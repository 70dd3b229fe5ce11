"""From a line's actions to Z80 code."""

from collections.abc import Sequence
from itertools import islice

from zxmines_tap.compiler import ir
from zxmines_tap.compiler.emit_values import ValueEmitter
from zxmines_tap.compiler.ops import NUMBER, STRING, Extras, Op, label_of
from zxmines_tap.compiler.traits import byte_of, is_quiet
from zxmines_tap.rom.places import StoredPlace

END_OF_LINE = ".end"
_POLL = ("CALL BREAK_KEY", "JP NC,broken")
_LONGEST_LITERAL = 255  # For `print_literal`.
_BEFORE_NUMBER = 3  # Bytes of a counter's record. See runtime/loops.asm.


def emit_line(
    number: int, statements: Sequence[tuple[Sequence[ir.Action], bool]], extras: Extras
) -> list[list[Op]]:
    """Each statement comes with whether it is hot."""
    emitter, emitted = _ActionEmitter(extras), []
    for ordinal, (actions, is_hot) in enumerate(statements, 1):
        emitter.fixed(label_of(StoredPlace(number, ordinal)) + ":", "CALL begin")
        emitter.is_hot = is_hot
        for action in actions:
            emitter.action(action)
        emitted.append(emitter.take())
    return emitted


class _ActionEmitter(ValueEmitter):
    def action(self, action: ir.Action) -> None:
        match action:
            case ir.Do("return"):
                self.fixed("JP return")
            case ir.Do("poll") if self.is_hot:
                self.fixed(*_POLL)
            case ir.Do("print_at", (row, column)) if None not in (byte_of(row), byte_of(column)):
                self.add(f"LD E,{byte_of(row)}", f"LD L,{byte_of(column)}", "CALL at_bytes")
            case ir.Do():
                self.operands(action.operands)
                self.call(action.procedure)
            case ir.SetNumber():
                self._set_number(action.target, action.value)
            case ir.SetString():
                self._set_string(action.target, action.value)
            case ir.Show():
                self._show(action.value)
            case ir.Colouring(code, value) if (byte := byte_of(value)) is not None:
                self.add(f"LD A,{byte}", f"LD C,{code}", "CALL colour_byte")
            case ir.Colouring():
                self.number(action.value)
                self.add(f"LD C,{action.control_code}", "CALL colour")
            case ir.PokeAt(address, value) if (byte := byte_of(value)) is not None:
                self.add(f"LD A,{byte}", f"LD ({address}),A")
            case ir.PokeAt():
                self.number(action.value)
                self.add("CALL signed_byte", f"LD ({action.address}),A")
            case ir.PointAtData():
                self.add(f"LD HL,{action.address}", "LD (DATADD),HL")
            case ir.MarkForRedo():
                self.add(f"LD HL,{action.address}", "CALL mark")
            case ir.SkipLineUnless():
                self.branch(action.test, False, END_OF_LINE)
            case ir.BeginLoop():
                self._begin_loop(action)
            case ir.EndLoop():
                self._end_loop(action)
            case ir.JumpTo(place, back):
                self._jump("go_sub", back, label_of(place) if place else "program_end")
            case ir.JumpBy(line, back):
                self.number(line)
                self._jump("computed_go_sub", back, "go_to_callee" if back else "go_to")
            case ir.ByRom(line_address, address, statement):
                self.fixed("CALL on_rom", f"DEFW {line_address},{address}", f"DEFB {statement - 1}")
            case ir.HandOver():
                self.fixed(f"JP {action.routine}")

    def _jump(self, calling: str, back: StoredPlace | None, target: str) -> None:
        if back:
            self.fixed(f"CALL {calling}", *_place_rows(back), f"JP {target}")
        else:
            self.fixed(f"JP {target}")

    def _begin_loop(self, loop: ir.BeginLoop) -> None:
        self.number(loop.first)
        self.call("for_first")
        self.number(loop.limit)
        self.call("for_limit")
        if byte_of(loop.step) != 1:
            self.number(loop.step)
            self.call("for_step")
        self.fixed("CALL for_begin", f"DEFW {NUMBER}{loop.counter}", *_place_rows(loop.body))
        if loop.skip_to:
            self.fixed(f"JP C,{label_of(loop.skip_to)}")

    def _end_loop(self, loop: ir.EndLoop) -> None:
        record = NUMBER + loop.counter
        if self.is_hot and loop.counts_by_one:
            # Every turn but the last, of a loop of words. runtime/loops.asm has the fields.
            last = self.label()
            self.fixed(*_POLL, f"LD HL,{record}", f"LD A,({record}-3)", "OR (HL)")
            self.fixed(f"JP NZ,{last}", f"LD DE,({record}+1)", f"LD HL,({record}+7)", "SCF")
            self.fixed("SBC HL,DE", f"JP C,{last}", "INC DE", f"LD ({record}+1),DE")
            self.fixed(f"LD HL,({record}+3)", "LD (HL),E", "INC HL", "LD (HL),D")
            self.fixed(f"LD HL,({record}+9)", "JP (HL)", last + ":")
        self.fixed(f"LD HL,{record}-{_BEFORE_NUMBER}", "CALL next")

    def _store(self, record: str) -> None:
        if not self.is_hot:
            self.add(f"LD DE,{record}", "CALL store")
            return
        # A word that takes the place of a word changes only two bytes of the variable.
        other, done = self.label(), self.label()
        self.fixed(f"LD DE,{record}", "EX DE,HL", "LD B,A", "OR (HL)", f"JP Z,{other}")
        self.fixed("CALL store_any", f"JR {done}", other + ":", f"LD ({record}+1),DE")
        self.fixed(f"LD HL,({record}+3)", "LD (HL),E", "INC HL", "LD (HL),D", done + ":")

    def _set_number(self, target: ir.Scalar | ir.Indexed, value: ir.Numeric) -> None:
        if isinstance(target, ir.Scalar):
            self.number(value)
            self._store(NUMBER + target.name)
            return
        self.element(target)
        if self.is_hot and (byte := byte_of(value)) is not None:
            rows = (row for own in (0, 0, byte, 0, 0) for row in ("INC HL", f"LD (HL),{own}"))
            self.add(*islice(rows, 1, None))
            return
        if isinstance(value, ir.Constant | ir.Scalar):
            self.add("EX DE,HL")
            self.number(value)
        else:
            self.add("PUSH HL", pushes=1)
            self.number(value)
            self.add("POP DE", pops=1)
        self.call("put")

    def _set_string(self, target: ir.Textual, value: ir.Textual) -> None:
        if not isinstance(target, ir.StringVariable):
            self.push_string(target)
            self.string(value)
            self.call("assign_part", pops=2)
            return
        record = STRING + target.name[0]
        if target.may_have_rows and not is_quiet(value):
            self.add(f"LD HL,{record}", "CALL check_whole_string")
        self.string(value)
        self.add(f"LD DE,{record}", "CALL assign_string")

    def _show(self, value: ir.Numeric | ir.Textual) -> None:
        if isinstance(value, ir.Quoted) and len(value.value) <= _LONGEST_LITERAL:
            if value.value:
                address, length = self.address_of(value), len(value.value)
                self.add("CALL print_literal", f"DEFW {address}", f"DEFB {length}")
        elif isinstance(value, ir.Textual):
            self.string(value)
            self.call("print_string")
        else:
            self.number(value)
            self.call("print_number")


def _place_rows(place: StoredPlace) -> tuple[str, str]:
    return f"DEFW {place.line}", f"DEFB {place.statement}"
