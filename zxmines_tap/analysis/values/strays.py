"""Two bugs in the ROM that leave a stray value on the calculator's stack.

SCREEN$ always does, and so does STR$ of a number between -1 and 1. The stray then stands in for
whatever was worked out before it: `IF 0 AND SCREEN$ (0,0)="x"` holds if the second half does.
"""

from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.parsing.val_strings import expression_in
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax.expressions import ungrouped
from zxmines_tap.syntax.node import Node


class Strays:
    def __init__(self, symbols: Symbols) -> None:
        self._known: dict[Node, bool] = {}
        self._is_in_a_function = False
        bodies = (definition.node.body for definition in symbols.definitions.values())
        self._is_in_a_function = any(map(self._search, bodies))

    def may_leave_one(self, root: Node) -> bool:
        if root not in self._known:
            self._known[root] = self._search(root)
        return self._known[root]

    def _search(self, root: Node) -> bool:
        return any(map(self._is_cause, root.walk()))

    def _is_cause(self, node: Node) -> bool:
        match node:
            case ex.PairCall():
                return node.function == "SCREEN$"
            case ex.FnCall():
                return self._is_in_a_function
            case ex.Unary(operator="STR$"):
                operand = ungrouped(node.operand)
                return not (isinstance(operand, ex.Unary) and operand.operator == "INT")
            case ex.Unary(operator="VAL" | "VAL$", operand=ex.String() as text):
                inner = expression_in(text)
                return inner is not None and self._search(inner)
        return False
