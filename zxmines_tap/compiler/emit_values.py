"""From values in the intermediate form to Z80 code. runtime/names.asm has the conventions."""

from collections.abc import Sequence

from zxmines_tap.compiler import ir
from zxmines_tap.compiler.ops import ARRAY, NUMBER, STRING, Extras, Op, rows_of
from zxmines_tap.compiler.traits import is_quiet, is_word, word_of

_OPPOSITE = {"Z": "NZ", "NZ": "Z", "C": "NC", "NC": "C"}
# Routines whose left operand is a word in DE: for a constant on the left, and for one on the right.
_WITH_WORD = {
    "add_numbers": ("add_word", "add_word"),
    "multiply": ("multiply_word", "multiply_word"),
    "subtract": ("", "less_by_word"),
    "greater": ("greater_word", "less_word"),
    "less": ("less_word", "greater_word"),
    "equal": ("", "equals_word"),
}
# The commonest cases of some routines, written out.
_IN_LINE = {
    "add_numbers": ("ADD HL,DE", "ADC A,B", "CALL NZ,add_rest"),
    "add_word": ("LD B,0", "ADD HL,DE", "ADC A,B", "CALL NZ,add_rest"),
    "greater_word": ("OR A", "CALL NZ,before_greater", "SBC HL,DE"),
    "less_word": ("OR A", "CALL NZ,before_less", "EX DE,HL", "SBC HL,DE"),
    "equals_word": ("OR A", "CALL NZ,before_equal", "SBC HL,DE"),
}
_SIMPLE = (ir.Constant, ir.Scalar, ir.Argument)  # Loading one of these changes only A and HL.
_SUBSCRIPT_WORDS = 3  # See runtime/arrays.asm.


class ValueEmitter:
    """Adds to `ops`. While `is_hot` is set, it spends bytes to save time."""

    def __init__(self, extras: Extras) -> None:
        self.ops: list[Op] = []
        self.is_hot = False
        self.extras = extras
        self._labels = 0

    def take(self) -> list[Op]:
        ops, self.ops = self.ops, []
        return ops

    def add(self, *rows: str, pops: int = 0, pushes: int = 0) -> None:
        self.ops.append(Op(rows, pops, pushes, self.is_hot))

    def fixed(self, *rows: str) -> None:
        self.ops.append(Op(rows, is_fixed=True))

    def call(self, routine: str, pops: int = 0, pushes: int = 0) -> None:
        self.add(f"CALL {routine}", pops=pops, pushes=pushes)

    def label(self) -> str:
        self._labels += 1
        return f".to{self._labels}"

    def operands(self, values: Sequence[ir.Numeric]) -> None:
        if len(values) == 2:
            self.pair(*values)
        elif values:
            self.number(values[0])

    def number(self, value: ir.Numeric) -> None:
        """Into A:HL. A variable's may be stale."""
        match value:
            case ir.Constant():
                tag, word = self._constant(value)
                self.add(f"LD HL,{word}", "XOR A" if tag == "0" else f"LD A,{tag}")
            case ir.Scalar() | ir.Argument():
                self.add(f"LD HL,({self._record(value)}+1)", f"LD A,({self._record(value)})")
            case ir.Indexed():
                self.element(value)
                self.call("fetch")
            case ir.Fetched():
                self.call(value.source)
            case ir.Applied():
                self.number(value.operand)
                self.call(value.function)
            case ir.Combined():
                self._combine(value.function, value.left, value.right)
            case ir.Measured():
                self.string(value.operand)
                self.call(value.function)
            case ir.PeekedAt():
                self.add(f"LD HL,({value.address})", "XOR A", "LD H,A")
            case ir.Truth():
                self.call(f"one_if_{self._flag(value.test).lower()}")
            case ir.NumberIf():
                condition, done = self._flag(value.test), self.label()
                self.add("LD HL,0", "LD A,H")
                self.fixed(f"JP {_OPPOSITE[condition]},{done}")
                self.number(value.value)
                self.fixed(done + ":")
            case ir.NumberCall():
                self._invoke(value.call)
            case ir.StrayChecked():
                self.number(value.value)
                self.call("redo_if_stray")

    def _constant(self, constant: ir.Constant) -> tuple[str, str]:
        """Its tag, and its word."""
        if (integer := constant.integer) is None:
            return "FLOAT", self.extras.data(constant.value)
        return "$FF" if integer < 0 else "0", str(integer & 0xFFFF)

    def _record(self, value: ir.Scalar | ir.Argument) -> str:
        if isinstance(value, ir.Scalar):
            return NUMBER + value.name
        return self.extras.argument(value.function, value.position)

    def _checked(self, value: ir.Numeric) -> None:
        """As `number`, but a variable that doesn't exist is reported now."""
        self.number(value)
        if isinstance(value, ir.Scalar) and not value.exists:
            self.call("fresh")

    def pair(self, left: ir.Numeric, right: ir.Numeric) -> None:
        """Into B:DE and A:HL."""
        # Two variables that don't exist give the same report, whichever is looked at first.
        is_order_free = is_quiet(left) or is_quiet(right) or isinstance(right, ir.Scalar)
        if isinstance(left, _SIMPLE) and is_order_free:
            self.number(right)
            if isinstance(left, ir.Constant):
                tag, word = self._constant(left)
                self.add(f"LD DE,{word}", f"LD B,{tag}")
            else:
                self.add(f"LD DE,({self._record(left)}+1)", f"LD BC,({self._record(left)}-1)")
        elif isinstance(right, _SIMPLE):
            self.number(left)
            self.add("EX DE,HL", "LD B,A")
            self.number(right)
        else:
            self._checked(left)
            self.add("PUSH HL", "PUSH AF", pushes=2)
            self.number(right)
            self.add("POP BC", "POP DE", pops=2)

    def _combine(self, routine: str, left: ir.Numeric, right: ir.Numeric) -> None:
        for shortcut, own, other in zip(_WITH_WORD.get(routine, ()), (left, right), (right, left)):
            if shortcut and (word := word_of(own)) is not None:
                self.number(other)
                self.add(f"LD DE,{word}")
                self._operate(shortcut)
                return
        self.pair(left, right)
        self._operate(routine)

    def _operate(self, routine: str) -> None:
        rows = _IN_LINE.get(routine) if self.is_hot else None
        self.add(*rows or [f"CALL {routine}"])

    def element(self, element: ir.Indexed) -> None:
        """Its address, into HL."""
        record, (first, *others) = ARRAY + element.name, element.subscripts
        if not (element.exists or is_quiet(first) or isinstance(first, ir.Scalar)):
            self.add(f"LD HL,{record}", "CALL find_array")
        if len(others) == 1 and is_quiet(others[0]):
            self.pair(first, others[0])
            self.add("CALL element_of_two", f"DEFW {record}")
            return
        self.number(first)
        self.add(f"LD DE,{record}")
        if not others:
            self.call("element")
            return
        self.call("first_subscript", pushes=_SUBSCRIPT_WORDS)
        self._more_subscripts(others[:-1], "next_subscript")
        self.number(others[-1])
        self.call("last_subscript", pops=_SUBSCRIPT_WORDS)

    def _more_subscripts(self, subscripts: Sequence[ir.Numeric], routine: str) -> None:
        for subscript in subscripts:
            self.number(subscript)
            self.call(routine, _SUBSCRIPT_WORDS, _SUBSCRIPT_WORDS)

    def _invoke(self, call: ir.Invocation) -> None:
        for position, argument in enumerate(call.arguments):
            place = self.extras.argument(call.function, position)
            if isinstance(argument, ir.Textual):
                self.string(argument)
                self.add(f"LD ({place}),HL", f"LD ({place}+2),BC")
            else:
                self._checked(argument)
                self.add(f"LD ({place}+1),HL", f"LD ({place}),A")
        body = ValueEmitter(self.extras)
        if isinstance(call.body, ir.Textual):
            body.string(call.body)
        else:
            body._checked(call.body)
        self.call(self.extras.add("function", *rows_of(body.ops), "RET"))

    def string(self, value: ir.Textual) -> None:
        """Into HL and BC."""
        match value:
            case ir.Quoted(b""):
                self.add("LD BC,0")
            case ir.Quoted():
                self.add(f"LD HL,{self.address_of(value)}", f"LD BC,{len(value.value)}")
            case ir.StringVariable():
                self.add(f"LD HL,{STRING}{value.name[0]}", "CALL string")
            case ir.StringArgument():
                place = self.extras.argument(value.function, value.position)
                self.add(f"LD HL,({place})", f"LD BC,({place}+2)")
            case ir.Picked():
                self._pick(value)
            case ir.CharacterOf():
                self.push_string(value.string)
                self.number(value.position)
                self.call("slice_at", pops=2)
            case ir.Sliced():
                self._slice(value)
            case ir.Joined():
                self.push_string(value.left)
                self.string(value.right)
                self.call("join", pops=2)
            case ir.StringIf():
                self._string_if(value)
            case ir.Made():
                self.operands(value.operands)
                self.call(value.function)
            case ir.Evaluated():
                self.string(value.operand)
                self.call("string_value_of")
            case ir.StringCall():
                self._invoke(value.call)
            case ir.StringStrayChecked():
                self.string(value.value)
                self.call("redo_if_stray")

    def address_of(self, quoted: ir.Quoted) -> str:
        return str(quoted.address or self.extras.data(quoted.value))

    def push_string(self, value: ir.Textual) -> None:
        self.string(value)
        self.add("PUSH HL", "PUSH BC", pushes=2)

    def _pick(self, picked: ir.Picked) -> None:
        record, (first, *others) = STRING + picked.variable.name[0], picked.subscripts
        if not (picked.variable.exists or is_quiet(first) or isinstance(first, ir.Scalar)):
            self.add(f"LD HL,{record}", "CALL find_string")
        self.number(first)
        self.add(f"LD DE,{record}")
        if not (others or picked.is_row):
            self.call("string_at")
            return
        self.call("first_row", pushes=_SUBSCRIPT_WORDS)
        self._more_subscripts(others if picked.is_row else others[:-1], "next_row")
        if not picked.is_row:
            self.number(others[-1])
        self.call("end_rows" if picked.is_row else "last_of_string", pops=_SUBSCRIPT_WORDS)

    def _slice(self, sliced: ir.Sliced) -> None:
        string, low, high = sliced.string, sliced.low, sliced.high
        if not (bound := high or low):
            self.string(string)
            return
        self.push_string(string)
        if low and high:
            self.number(low)
            if not is_word(low):
                self.call("word")
            self.add("PUSH HL", pushes=1)
        self.number(bound)
        routine = "slice" if low and high else "slice_from" if low else "slice_to"
        self.call(routine, pops=2 + bool(low and high))

    def _string_if(self, value: ir.StringIf) -> None:
        done = self.label()
        if is_quiet(value.value):
            condition = self._flag(value.test)
            self.add("LD BC,0")
            self.fixed(f"JP {_OPPOSITE[condition]},{done}")
            self.string(value.value)
        else:
            self.push_string(value.value)
            condition = self._flag(value.test)
            self.add("POP BC", "POP HL", pops=2)
            self.fixed(f"JP {condition},{done}")
            self.add("LD BC,0")
        self.fixed(done + ":")

    def branch(self, test: ir.Test, outcome: bool, label: str) -> None:
        """Jump if the test has this outcome."""
        if isinstance(test, ir.Negated):
            self.branch(test.test, not outcome, label)
        elif isinstance(test, ir.Both) and is_quiet(test.right):
            failed = self.label() if outcome else label
            self.branch(test.left, False, failed)
            self.branch(test.right, outcome, label)
            if outcome:
                self.fixed(failed + ":")
        else:
            condition = self._flag(test)
            self.fixed(f"JP {condition if outcome else _OPPOSITE[condition]},{label}")

    def _flag(self, test: ir.Test) -> str:
        """The Z80's condition that then holds if the test does."""
        match test:
            case ir.Negated():
                return _OPPOSITE[self._flag(test.test)]
            case ir.Compared():
                self._combine(test.relation, test.left, test.right)
                return "Z" if test.relation == "equal" else "C"
            case ir.StringsCompared():
                return self._compare_strings(test)
            case ir.NonZero():
                self.number(test.value)
                self.add(*("LD A,H", "OR L") if is_word(test.value) else ["CALL is_zero"])
                return "NZ"
            case ir.Both() if is_quiet(test.right):
                first, done = self._flag(test.left), self.label()
                self.fixed(f"JP {_OPPOSITE[first]},{done}")
                self._convert(self._flag(test.right), first)
                self.fixed(done + ":")
                return first
            case ir.Both():
                self.number(ir.Truth(test.left))
                self.add("PUSH HL", pushes=1)
                self.number(ir.Truth(test.right))
                self.add("POP DE", "LD A,L", "AND E", pops=1)
                return "NZ"

    def _convert(self, condition: str, wanted: str) -> None:
        """Make one of the Z80's conditions hold just if another does."""
        if condition != wanted:
            # From 1, the subtraction sets Z and NC. From 0, it sets NZ and C.
            one_if = condition if wanted in ("Z", "NC") else _OPPOSITE[condition]
            self.add(f"CALL one_if_{one_if.lower()}", "LD A,L", "SUB 1")

    def _compare_strings(self, test: ir.StringsCompared) -> str:
        relation, left, right = test.relation, test.left, test.right
        for short, other in ((right, left), (left, right)) if relation == "equal" else ():
            if isinstance(short, ir.Quoted) and len(short.value) < 2:
                self.string(other)
                if short.value:
                    self.add(f"LD E,{short.value[0]}", "CALL is_character")
                else:
                    self.add("LD A,B", "OR C")
                return "Z"
        self.push_string(left)
        self.string(right)
        self.call("compare_strings", pops=2)
        if relation == "less":
            self.call("was_less")
        return "Z" if relation == "equal" else "C"
