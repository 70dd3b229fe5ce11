"""Which variables can have a bearing on where a program jumps, and on what memory it touches.

In most programs those are few. Following only them makes the analysis many times as quick.
"""

from collections.abc import Iterable, Iterator

from zxmines_tap.analysis.steps import Steps
from zxmines_tap.analysis.symbols import Symbols
from zxmines_tap.analysis.values.slots import DATA_POINTER
from zxmines_tap.parsing.val_strings import expression_in
from zxmines_tap.syntax import expressions as ex
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.expressions import COMPARISONS, operands_of, stored_into, ungrouped
from zxmines_tap.syntax.node import Node


def relevant_keys(steps: Steps, questions: Iterable[Node]) -> set[str]:
    """The variables that these expressions depend on, however indirectly."""
    pending = list(questions)
    sources: dict[str, list[Node]] = {}  # What each variable, FN or DATA gets its value from.
    for step in steps.items if pending else ():
        for key, node in _sources(step.statement):
            sources.setdefault(key, []).append(node)
    found: set[str] = set()
    while pending:
        for key in _mentioned(pending.pop()):
            if key not in found:
                found.add(key)
                pending += sources.get(key, ())
    return found


def about_jumps(steps: Steps) -> Iterator[Node]:
    for _, jump in steps.all(st.GoTo, st.GoSub, st.Run):
        yield from [jump.line] if jump.line and not isinstance(jump.line, ex.Number) else []


def about_memory(steps: Steps, symbols: Symbols) -> Iterator[Node]:
    """Addresses and sizes, and the strings that VAL may find more of them in."""
    yield from about_jumps(steps)
    for function in ("PEEK", "USR"):
        yield from (use.node.operand for use in symbols.functions.get(function, ()))
    yield from (use.node.operand for use in symbols.open_vals)
    for _, statement in steps.all(st.Clear, st.Poke):
        yield from operands_of(statement)
    yield from (size for _, dim in steps.all(st.Dim) for size in dim.array.subscripts)
    yield from (statement.contents for _, statement in steps.all(st.FileStatement))


def _sources(statement: st.Statement) -> Iterator[tuple[str, Node]]:
    match statement:
        case st.Let():
            yield stored_into(statement.target).key, statement.value
        case st.For():
            yield statement.counter.key, statement
        case st.Read():
            yield from ((stored_into(target).key, statement) for target in statement.targets)
        case st.Data() | st.Restore():
            yield from ((DATA_POINTER, operand) for operand in operands_of(statement))
        case st.DefFn():
            yield f"FN {statement.name}", statement.body
        case st.If():
            # In `IF x<width`, width is what holds x in.
            for node in statement.condition.walk():
                if isinstance(node, ex.Binary) and node.operator in COMPARISONS:
                    for one, other in ((node.left, node.right), (node.right, node.left)):
                        if isinstance(variable := ungrouped(one), ex.Variable):
                            yield from [] if variable.is_string else [(variable.key, other)]


def _mentioned(root: Node) -> Iterator[str]:
    if isinstance(root, st.Read):
        yield DATA_POINTER
        return
    for node in root.walk():
        if isinstance(node, (ex.Variable, ex.Element)):
            yield node.key
        elif isinstance(node, ex.FnCall):
            yield f"FN {node.name}"
        elif isinstance(node, ex.Unary) and node.operator in ("VAL", "VAL$"):
            text = ungrouped(node.operand)
            if isinstance(text, ex.String) and (inner := expression_in(text)):
                yield from _mentioned(inner)
