"""The addresses that a program may read, write or call."""

from collections.abc import Iterator
from typing import NamedTuple

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.values.domain import INFINITY, WORD, Numbers, exactly
from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.clauses import CodeFile


class Access(NamedTuple):
    step: int  # The statement that is running, which may have got here through FN, VAL or READ.
    keyword: str
    addresses: Numbers
    span: Span  # Of the address.
    value: Numbers | None = None  # What a POKE writes.

    @property
    def is_write(self) -> bool:
        return self.keyword in ("POKE", "LOAD")


def accesses(facts: Facts) -> list[Access]:
    """In the program's order. An address outside memory gives a report, and is left out."""
    found = []
    for access in _unclipped(facts):
        if addresses := access.addresses.rounded().within(0, 0xFFFF):
            found.append(access._replace(addresses=addresses))
    return sorted(found, key=lambda access: access.step)


def written_but_unreached(facts: Facts) -> Iterator[Access]:
    """The constant addresses in lines that only the author would GO TO."""
    peeks = [
        (use.step, "PEEK", use.node.operand) for use in facts.symbols.functions.get("PEEK", ())
    ]
    pokes = [(step, "POKE", poke.address) for step, poke in facts.steps.all(st.Poke)]
    for step, keyword, operand in peeks + pokes:
        if not facts.values.is_reached(step) and (address := whole_value(operand)) is not None:
            yield Access(step, keyword, exactly(address), operand.span)


def _unclipped(facts: Facts) -> Iterator[Access]:
    values = facts.values
    for step, function, value in values.operands("PEEK", "USR"):
        if isinstance(value, Numbers):
            yield Access(step, function.operator, value, function.operand.span)
    for step, poke in facts.steps.all(st.Poke):
        if address := values.number(poke.address, step):
            yield Access(step, "POKE", address, poke.address.span, values.whole(poke.value, step))
    for step, statement in facts.steps.all(st.FileStatement):
        code = statement.contents
        if not isinstance(code, CodeFile) or not values.is_reached(step):
            continue
        # What the statement leaves out, the tape's header decides.
        first = values.whole(code.address, step) if code.address else WORD
        length = values.whole(code.length, step) if code.length else None
        if first:
            is_bounded = length and length.low > 0
            last = first.high + length.high - 1 if length and is_bounded else INFINITY
            yield Access(step, statement.keyword, Numbers(first.low, last, True), code.span)
