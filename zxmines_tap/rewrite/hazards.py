"""Whether a program looks at itself, in which case no rewrite of it is safe."""

from zxmines_tap.analysis.assigned import Assigned
from zxmines_tap.analysis.constants import operator_of, value_of, whole_value
from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.symbols import key_of
from zxmines_tap.rom import sysvars, variables
from zxmines_tap.syntax.tree import Node

# System variables that hold line numbers, or addresses in the program and its variables.
_REVEALING = (
    range(sysvars.NEWPPC, sysvars.SUBPPC + 1),
    range(sysvars.VARS, 23631),
    range(sysvars.PROG, 23655),
    range(23662, 23665),
)
_ROOM_FOR_VARIABLES = 1024
_FREE_MEMORY = 7962


def self_inspection(facts: Facts) -> str:
    """Why the program has to be stored as it is written, or "" if it needn't be."""
    flow = facts.flow
    for index in flow.all("LIST", "LLIST", "MERGE", "?"):
        doing = {"?": "is not checked", "MERGE": "merges more lines"}.get(
            flow.keyword(index), "lists the program"
        )
        return f"line {flow.steps[index].line.number} {doing}"
    loops = [name for name, saved in facts.saved.items() if saved.kind == variables.LOOP]
    assigned = Assigned(flow, facts.symbols, by_for_alone=True) if loops else None
    for name in loops:
        # It remembers the line and statement of its FOR.
        if assigned and not all(assigned.exists(name, index) for index in flow.nexts.get(name, ())):
            return f"a NEXT may go back by the saved FOR variable {name}"
    top = sysvars.PROGRAM_START + facts.program.size + _ROOM_FOR_VARIABLES
    for index in flow.all("CLEAR"):
        for node in facts.statement(index).operands:
            top = min(top, (whole_value(node) or top) + 1)
    zones = (*_REVEALING, range(sysvars.PROGRAM_START, top))
    uses = [(index, "POKE", facts.statement(index).operands[0]) for index in flow.all("POKE")]
    for name in ("PEEK", "USR"):
        uses += [(use.step, name, use.node.operands[0]) for use in facts.symbols.functions[name]]
    for index in flow.all("LOAD", "SAVE"):
        statement = facts.statement(index)
        if any(part.kind == "CODE" for part in statement.parts):
            uses += [(index, statement.keyword, node) for node in statement.operands[1:2]]
    tracer = _Tracer(facts, zones)
    for index, name, node in uses:
        is_memory_count = name == "USR" and whole_value(node) == _FREE_MEMORY
        if not node.is_string and (is_memory_count or tracer.may_reach(node)):
            where = f"the {name} in line {flow.steps[index].line.number}"
            return f"{where} may reach the program, or what the ROM knows of it"
    return ""


class _Tracer:
    """Follows an address back through the variables that it is made from, to its constants."""

    def __init__(self, facts: Facts, zones: tuple[range, ...]) -> None:
        self._facts, self._zones = facts, zones
        self._cleared: set[str] = set()
        self._stores: dict[str, list[int]] = {}
        for index, step in enumerate(facts.flow.steps):
            for target in step.statement.targets:
                self._stores.setdefault(key_of(target), []).append(index)

    def may_reach(self, root: Node) -> bool:
        pending = [root]
        while pending:
            node = pending.pop()
            value = value_of(node)
            if value is not None:
                if self._overlaps(value, value):
                    return True
            elif node.kind in ("variable", "element") and not node.is_string:
                if self._follow(key_of(node), pending):
                    return True
            elif node.kind == "fn":
                pending += node.operands + self._operands_of("DEF FN")
            elif node.kind == "unary" and operator_of(node) == "VAL":
                return True
            elif operator_of(node) not in ("PEEK", "CODE", "LEN", "USR"):
                pending += node.operands
        return False

    def _follow(self, key: str, pending: list[Node]) -> bool:
        if key in self._cleared:
            return False
        self._cleared.add(key)
        if key in self._facts.saved and key not in self._stores:
            return True
        for index in self._stores.get(key, ()):
            statement = self._facts.statement(index)
            if statement.keyword == "INPUT":
                return True
            if statement.keyword == "READ":
                pending += self._operands_of("DATA")
            elif statement.keyword in ("LET", "FOR"):
                pending += statement.operands[1:]
            if statement.keyword == "FOR":
                first, last = map(value_of, statement.operands[1:3])
                if (
                    first is not None
                    and last is not None
                    and self._overlaps(*sorted((first, last)))
                ):
                    return True
        return False

    def _operands_of(self, keyword: str) -> list[Node]:
        if keyword in self._cleared:
            return []
        self._cleared.add(keyword)
        return [
            node
            for index in self._facts.flow.all(keyword)
            for node in self._facts.statement(index).operands
        ]

    def _overlaps(self, low: float, high: float) -> bool:
        return any(low < zone.stop and high >= zone.start for zone in self._zones)
