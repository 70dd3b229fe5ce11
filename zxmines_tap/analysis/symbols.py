"""Where each variable, array and function is used, and where it is given a value."""

from typing import NamedTuple

from zxmines_tap.analysis.constants import expression_in, literal_of, operator_of, whole_value
from zxmines_tap.analysis.flow import Flow
from zxmines_tap.syntax.tree import Node, Statement, Token, name_of

_FUNCTIONS_NOTED = ("PEEK", "USR", "CHR$")


class Use(NamedTuple):
    step: int
    node: Node
    shown: Node  # What a message points at: the node, or the VAL that it is inside.


def key_of(node: Node) -> str:
    """`a`, `a$` or `a()`. A string and a string array share one name."""
    name = name_of(node)
    return name + "()" if node.kind == "element" and not node.is_string else name


def parameters_of(definition: Statement) -> list[str]:
    return [name_of(p) for p in definition.parts[2:] if isinstance(p, Token) and p.kind == "name"]


class Symbols:
    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.reads: dict[str, list[Use]] = {}
        self.writes: dict[str, list[int]] = {}  # The steps that make or replace it.
        self.elements: list[Use] = []
        self.calls: list[Use] = []
        self.functions: dict[str, list[Use]] = {name: [] for name in _FUNCTIONS_NOTED}
        self.open_vals: list[Use] = []  # VAL of a string that is computed, or can't be parsed.
        self.names_in_vals: set[str] = set()
        self.loaded_arrays: set[str] = set()
        self.definitions: dict[str, list[int]] = {}
        for index, step in enumerate(flow.steps):
            self._read_statement(index, step.statement)

    def _read_statement(self, index: int, statement: Statement) -> None:
        keyword = statement.keyword
        local: list[str] = []
        if keyword == "DEF FN":
            self.definitions.setdefault(name_of(statement.parts[1]), []).append(index)
            local = parameters_of(statement)
        elif (
            keyword == "LOAD" and len(statement.tokens) > 4 and statement.tokens[-4].kind == "DATA"
        ):
            name = name_of(statement.tokens[-3])
            self.loaded_arrays.add(key := name if name.endswith("$") else name + "()")
            self.writes.setdefault(key, []).append(index)
        for operand in statement.operands:
            is_target = any(operand is target for target in statement.targets)
            if is_target and keyword != "NEXT" and (operand.kind == "variable" or keyword == "DIM"):
                self.writes.setdefault(key_of(operand), []).append(index)
                for inner in operand.operands:
                    self._read(index, inner, local, None)
            else:
                self._read(index, operand, local, None)

    def _read(self, index: int, root: Node, local: list[str], shown: Node | None) -> None:
        for node in root.walk():
            kind = node.kind
            if kind in ("variable", "element"):
                key, use = key_of(node), Use(index, node, shown or node)
                if shown:
                    self.names_in_vals.add(key)
                if key not in local:
                    self.reads.setdefault(key, []).append(use)
                    self.elements += [use] * (kind == "element")
            elif kind == "fn":
                self.calls.append(Use(index, node, shown or node))
            elif kind == "unary":
                function, use = operator_of(node), Use(index, node, shown or node)
                if function in self.functions:
                    self.functions[function].append(use)
                elif function in ("VAL", "VAL$"):
                    text = literal_of(node.operands[0])
                    if text is not None and (inner := expression_in(text)):
                        self._read(index, inner, local, shown or node)
                    else:
                        self.open_vals.append(use)

    def possible_values(self, node: Node) -> set[int] | None:
        """The values of a variable that is only ever given constants, as in `GO SUB draw`."""
        values = set()
        for index in self.writes.get(name_of(node), []) if node.kind == "variable" else ():
            statement = self.flow.steps[index].statement
            value = whole_value(statement.operands[1]) if statement.keyword == "LET" else None
            if value is None:
                return None
            values.add(value)
        return values or None
