"""Where each variable, array and function is used, and where it is given a value.

A variable is known by its key: `a`, `a$` or `a()`.
"""

from collections.abc import Collection
from typing import Generic, TypeVar

from zxmines_tap.analysis.steps import Steps
from zxmines_tap.parsing.val_strings import expression_in
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.clauses import ArrayFile
from zxmines_tap.syntax.expressions import UnaryOperator, ungrouped
from zxmines_tap.syntax.node import Node

_View = TypeVar("_View", bound=Node, covariant=True)


class Use(Generic[_View]):
    """A node, which may lie inside the string of a VAL, and the step that it is part of."""

    def __init__(self, step: int, node: _View) -> None:
        self.step, self.node = step, node


class Symbols:
    def __init__(self, steps: Steps) -> None:
        self.reads: dict[str, list[Use[ex.Variable | ex.Element]]] = {}
        self.writes: dict[str, list[int]] = {}  # The steps that make it, or replace all of it.
        self.elements: list[Use[ex.Element]] = []
        self.calls: list[Use[ex.FnCall]] = []
        self.functions: dict[UnaryOperator, list[Use[ex.Unary]]] = {}
        self.open_vals: list[Use[ex.Unary]] = []  # Their string is computed, or is nonsense.
        self.names_in_vals: set[str] = set()
        self.loaded_arrays: set[str] = set()
        # The ROM takes the first DEF FN of a name that it finds.
        self.definitions: dict[str, Use[st.DefFn]] = {}
        for index, step in enumerate(steps.items):
            statement = step.statement
            if isinstance(statement, st.Broken):
                statement = statement.partial or statement
            self._read_statement(index, statement)

    def _read_statement(self, index: int, statement: st.Statement) -> None:
        made: list[ex.Variable | ex.Element] = [
            target for target in statement.targets if isinstance(target, ex.Variable)
        ]
        parameters: Collection[str] = ()
        match statement:
            case st.Dim():
                made.append(statement.array)
            case st.DefFn():
                self.definitions.setdefault(statement.name, Use(index, statement))
                parameters = statement.parameters
            case st.Load(contents=ArrayFile(key=key)):
                self.loaded_arrays.add(key)
                self.writes.setdefault(key, []).append(index)
        for node in made:
            if node.name:  # A broken statement may lack the name.
                self.writes.setdefault(node.key, []).append(index)
        self._read(index, statement, made, parameters, False)

    def _read(
        self,
        index: int,
        root: Node,
        made: Collection[Node],
        parameters: Collection[str],
        is_in_val: bool,
    ) -> None:
        for node in root.walk():
            if isinstance(node, (ex.Variable, ex.Element)):
                if is_in_val:
                    self.names_in_vals.add(node.key)
                if node.name and node not in made and node.key not in parameters:
                    self.reads.setdefault(node.key, []).append(Use(index, node))
                    if isinstance(node, ex.Element):
                        self.elements.append(Use(index, node))
            elif isinstance(node, ex.FnCall):
                self.calls.append(Use(index, node))
            elif isinstance(node, ex.Unary):
                self.functions.setdefault(node.operator, []).append(Use(index, node))
                if node.operator in ("VAL", "VAL$"):
                    text = ungrouped(node.operand)
                    if isinstance(text, ex.String) and (inner := expression_in(text)):
                        self._read(index, inner, (), parameters, True)
                    else:
                        self.open_vals.append(Use(index, node))
