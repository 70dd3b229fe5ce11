"""What an expression may come to, given the values of the variables."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.analysis.values import arithmetic, domain
from zxmines_tap.analysis.values.domain import ANY_TEXT, Numbers, Texts, Value, anything, join
from zxmines_tap.analysis.values.slots import Slots
from zxmines_tap.analysis.values.strays import Strays
from zxmines_tap.analysis.values.table import Table
from zxmines_tap.parsing.val_strings import expression_in, expression_of
from zxmines_tap.rom import numbers, sysvars
from zxmines_tap.rom.charset import FIRST_UDG, UDG_LETTERS
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax.expressions import COMPARISONS, Expression, operands_of, ungrouped

if TYPE_CHECKING:
    from typing_extensions import assert_never
else:

    def assert_never(node: object) -> None:
        raise AssertionError(node)


Arguments = Mapping[str, Value | None]  # Of the FN whose body is being worked out.

_MOST_EXPANSIONS = 40  # Of FNs and VALs in one expression. Later ones have unknown results.
_DEEPEST = 100  # Python's stack must hold this many levels, at three frames each.
_LONGEST_TEXT = 200  # That is followed through `+`.
_NO_ARGUMENTS: Arguments = {}


class UdgPointer(NamedTuple):
    """The two bytes of the system variable that says where the UDGs are."""

    low: Numbers
    high: Numbers

    @property
    def address(self) -> Numbers:
        page = arithmetic.binary("*", self.high, domain.exactly(256))
        return (page and arithmetic.binary("+", page, self.low)) or domain.WORD


class Evaluator:
    def __init__(self, slots: Slots, symbols: Symbols, udg: UdgPointer) -> None:
        self._slots, self._symbols, self._udg = slots, symbols, udg
        self.strays = Strays(symbols)
        # If set, it is told the operand of each function that is worked out. No part of an
        # expression is then skipped, even if the result doesn't depend on it.
        self.watch: Callable[[ex.Unary, Value], None] | None = None
        self._table: Table = ()
        self._expansions = self._depth = 0
        self._literals: dict[Expression, Value] = {}
        self._parsed: dict[tuple[ex.Unary, bytes], Expression | None] = {}
        self._watched_blind: set[Expression] = set()

    def value(self, node: Expression, table: Table) -> Value | None:
        self._table, self._expansions = table, 0
        return self._value(node, _NO_ARGUMENTS)

    def number(self, node: Expression, table: Table) -> Numbers | None:
        value = self.value(node, table)
        return value if isinstance(value, Numbers) else None

    def _value(self, node: Expression, arguments: Arguments) -> Value | None:
        if isinstance(node, ex.Variable):
            name = node.name
            return arguments[name] if name in arguments else self._slots.get(self._table, name)
        if isinstance(node, (ex.Number, ex.String)):
            return self._literals.get(node) or self._literal(node)
        if self._depth > _DEEPEST:
            return self._unknown(node)
        self._depth += 1
        value = self._compound(node, arguments)
        self._depth -= 1
        return value

    def _literal(self, node: ex.Number | ex.String) -> Value:
        is_text = isinstance(node, ex.String)
        value = (
            domain.texts([node.value]) if is_text else domain.exactly(numbers.to_value(node.value))
        )
        return self._literals.setdefault(node, value)

    def _compound(self, node: Expression, arguments: Arguments) -> Value | None:
        match node:
            case ex.Binary():
                return self._binary(node, arguments)
            case ex.Group():
                return self._value(node.inner, arguments)
            case ex.Unary():
                return self._unary(node, arguments)
            case ex.Element():
                self._visit_operands(node, arguments)
                return ANY_TEXT if node.is_string else self._slots.get(self._table, node.key)
            case ex.FnCall():
                return self._call(node, arguments)
            case ex.Nullary():
                return {"RND": arithmetic.RND, "PI": arithmetic.PI}.get(node.function, ANY_TEXT)
            case ex.PairCall():
                self._visit_operands(node, arguments)
                results = {"POINT": domain.TRUTH, "SCREEN$": ANY_TEXT}
                return results.get(node.function, domain.BYTE)  # type: ignore[return-value]
            case ex.Slice() | ex.StreamKey() | ex.StrayBracket() | ex.Missing():
                self._visit_operands(node, arguments)
                return anything(node.is_string)
            case ex.Variable() | ex.Number() | ex.String():
                return self._value(node, arguments)
        return assert_never(node)

    def _visit_operands(self, node: Expression, arguments: Arguments) -> None:
        for operand in operands_of(node) if self.watch else ():
            self._value(operand, arguments)

    def _binary(self, node: ex.Binary, arguments: Arguments) -> Value | None:
        # A long sum leans to the left, so that side is followed by a loop.
        spine = [node]
        while isinstance(left := spine[-1].left, ex.Binary):
            spine.append(left)
        value = self._value(left, arguments)
        for each in reversed(spine):
            right = self._value(each.right, arguments)
            if value is None or right is None:
                value = None
            elif self.strays.may_leave_one(each.right):
                is_test = each.operator in COMPARISONS
                value = domain.TRUTH if is_test else anything(each.is_string)
            elif isinstance(value, Numbers) and isinstance(right, Numbers):
                value = arithmetic.binary(each.operator, value, right)
            else:
                value = _of_strings(each.operator, value, right)
        return value

    def _unary(self, node: ex.Unary, arguments: Arguments) -> Value | None:
        operand = self._value(node.operand, arguments)
        if operand is None:
            return None
        if self.watch:
            self.watch(node, operand)
        if isinstance(operand, Texts):
            return self._of_text(node, operand, arguments)
        if node.operator == "PEEK" and operand.single in (sysvars.UDG, sysvars.UDG + 1):
            return self._udg.low if operand.single == sysvars.UDG else self._udg.high
        if node.operator == "CHR$" and operand.choices:
            return domain.texts(bytes([code]) for code in operand.choices if 0 <= code < 256)
        return ANY_TEXT if node.is_string else arithmetic.unary(node.operator, operand)

    def _of_text(self, node: ex.Unary, operand: Texts, arguments: Arguments) -> Value | None:
        choices = operand.choices
        match node.operator:
            case "LEN":
                return domain.one_of(map(len, choices)) if choices else domain.WORD
            case "CODE":
                return (
                    domain.one_of((text or b"\0")[0] for text in choices)
                    if choices
                    else domain.BYTE
                )
            case "USR":
                offsets = _udg_offsets(choices)
                return offsets and arithmetic.binary("+", self._udg.address, offsets)
            case "VAL" | "VAL$" if choices is not None:
                result = None
                for text in choices:
                    if inner := self._parse(node, text):
                        is_right_type = inner.is_string == node.is_string
                        value = self._expand(inner, arguments)
                        result = join(result, value if is_right_type else None)
                return result or anything(node.is_string)
        return operand if node.operator == "+" else anything(node.is_string)

    def _parse(self, node: ex.Unary, text: bytes) -> Expression | None:
        literal = ungrouped(node.operand)
        if isinstance(literal, ex.String):
            return expression_in(literal)
        if (node, text) not in self._parsed:
            self._parsed[node, text] = expression_of(text, node.span)
        return self._parsed[node, text]

    def _call(self, node: ex.FnCall, arguments: Arguments) -> Value | None:
        given = [self._value(argument, arguments) for argument in node.arguments]
        definition = self._symbols.definitions.get(node.name)
        if not definition:
            return anything(node.is_string)
        parameters = definition.node.parameters
        if [name.endswith("$") for name in parameters] != [a.is_string for a in node.arguments]:
            return anything(node.is_string)
        # Of two parameters with one name, the ROM finds the first.
        return self._expand(definition.node.body, dict(reversed(list(zip(parameters, given)))))

    def _expand(self, body: Expression, arguments: Arguments) -> Value | None:
        self._expansions += 1
        is_too_many = self._expansions > _MOST_EXPANSIONS
        return self._unknown(body) if is_too_many else self._value(body, arguments)

    def _unknown(self, root: Expression) -> Value:
        """Give up on an expression. A watcher is told that its functions may be given anything."""
        pending = [root] if self.watch else []
        while pending and self.watch:
            if (body := pending.pop()) in self._watched_blind:
                continue
            self._watched_blind.add(body)
            for node in body.walk():
                if isinstance(node, ex.Unary):
                    self.watch(node, anything(node.operand.is_string))
                elif isinstance(node, ex.FnCall) and node.name in self._symbols.definitions:
                    pending.append(self._symbols.definitions[node.name].node.body)
        return anything(root.is_string)


def _of_strings(sign: ex.BinaryOperator, left: Value, right: Value) -> Value | None:
    if sign in COMPARISONS:
        return domain.TRUTH
    if sign == "AND":
        return join(left, domain.texts([b""]))
    if not (
        isinstance(left, Texts) and isinstance(right, Texts) and left.choices and right.choices
    ):
        return ANY_TEXT
    joined = [first + second for first in left.choices for second in right.choices]
    return domain.texts(joined) if max(map(len, joined)) <= _LONGEST_TEXT else ANY_TEXT


def _udg_offsets(choices: frozenset[bytes] | None) -> Numbers | None:
    """How far `USR "c"` is from the first UDG. Its operand may be the letter or the graphic."""
    if choices is None or any(len(text) != 1 for text in choices):
        return domain.whole_range(0, 8 * len(UDG_LETTERS))
    codes = (text[0] for text in choices)
    return domain.one_of(8 * (c - FIRST_UDG if c >= FIRST_UDG else (c - 1) % 32) for c in codes)
