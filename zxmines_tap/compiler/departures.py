"""Statements that would notice the compiled code.

At one of those the runtime takes itself out of memory, and the ROM runs the rest of the program.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.memory import Access
from zxmines_tap.analysis.values.domain import Numbers
from zxmines_tap.rewrite.hazards.addresses import POINTERS, UNKNOWN_ADDRESS
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax import clauses
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.allowances import Allowed
from zxmines_tap.syntax.expressions import String, ungrouped

DEFADD = range(sysvars.DEFADD, sysvars.DEFADD + 2)
PROG = range(sysvars.PROG, sysvars.PROG + 2)
# System variables that hold addresses in the program, in its variables, or above them.
LAYOUT = (range(sysvars.VARS, sysvars.CHANS), range(sysvars.NXTLIN, sysvars.STKEND + 2))
# An address that may lie anywhere in a wider range is left to the checks in runtime/memory.asm.
_WIDEST_AIM = 2048
_ROM_CHANNELS = (b"k", b"s", b"p")


class Departure(NamedTuple):
    reason: str  # What the statement does, to follow "line 10".
    can_be_waived: bool = False


def is_aimed(addresses: Numbers, area: range) -> bool:
    is_narrow = addresses.choices is not None or addresses.high - addresses.low <= _WIDEST_AIM
    return is_narrow and addresses.overlaps(area)


def find_departures(
    facts: Facts, accesses: Sequence[Access], moved: range, has_ramtop: bool
) -> dict[int, Departure]:
    """`moved` is where the plain program has the lines that the entry line pushes up.

    `has_ramtop` says that the program or its loader has set memory aside.
    """
    found = {}
    for index, step in enumerate(facts.steps.items):
        if reason := _of_statement(step.statement):
            found[index] = Departure(reason)
    allowed = Allowed(facts.listing)
    for access in accesses:
        origin = facts.steps[access.step].statement.origin
        spans = access.span, origin.span if origin else access.span
        if not any(allowed.covers(UNKNOWN_ADDRESS, span) for span in spans):
            for reason in _of_access(access, moved, has_ramtop):
                found.setdefault(access.step, Departure(reason, True))
    return found


def is_for_other_rom(statement: st.Statement) -> bool:
    """Whether 128 BASIC has code of its own for it."""
    if isinstance(statement, st.FileStatement):
        return statement.is_on_ram_disk
    if isinstance(statement, st.Cat | st.Erase):
        return any(token.kind == "!" for token in statement.tokens())
    return isinstance(statement, st.Play) or isinstance(statement, st.Copy) and not statement.source


def _of_statement(statement: st.Statement) -> str:
    match statement:
        case st.List():
            return "lists the program"
        case st.Merge():
            return "merges more lines"
        case st.FileStatement(contents=clauses.ProgramFile()):
            return f"{statement.keyword}s a program"
        case st.Broken():
            return "is not checked"
        case st.OpenStream(channel=channel):
            name = None if isinstance(channel, clauses.Channel) else ungrouped(channel)
            is_plain = isinstance(name, String) and name.value.lower() in _ROM_CHANNELS
            return "" if is_plain else "may make a channel, which moves the program"
        case _ if is_for_other_rom(statement):
            return ""
        case st.FileStatement(file=clauses.Channel()):
            return "uses an Interface 1, which moves the program"
        case st.New() | st.Become48K() | st.CloseStream() | st.ResetInterface() | st.Sound():
            return f"has {statement.keyword}"
        case st.Cat() | st.Erase() | st.Format() | st.Move() | st.Copy():
            return f"has {statement.keyword}"
    return ""


def _of_access(access: Access, moved: range, has_ramtop: bool) -> Iterator[str]:
    addresses, keyword = access.addresses, access.keyword
    is_file = keyword not in ("PEEK", "POKE", "USR")
    if is_file and addresses.low == 0 and addresses.high == 0xFFFF and not has_ramtop:
        yield f"may {keyword} CODE anywhere in memory"
    if is_file and addresses.high == 0xFFFF:
        addresses = Numbers(addresses.low, addresses.low, True)  # Its length is not known.
    if addresses.overlaps(moved) if is_file else is_aimed(addresses, moved):
        yield f"has a {keyword} that reaches the program's own lines"
    is_first_line_moved = moved.start == sysvars.PROGRAM_START
    if any(is_aimed(addresses, area) for area in (*LAYOUT, *[PROG] * is_first_line_moved)):
        yield f"has a {keyword} of where the program or its variables lie"
    if keyword == "PEEK" and is_aimed(addresses, DEFADD):
        yield "has a PEEK of where a DEF FN lies"
    for pointer, offsets in POINTERS.items():
        pages = access.value.choices if access.value else None
        if pages and is_aimed(addresses, range(pointer, pointer + 1)):
            reached = (
                range(256 * own + offsets.start, 256 * own + 255 + offsets.stop) for own in pages
            )
            if any(own.start < moved.stop and moved.start < own.stop for own in reached):
                yield "points the ROM at graphics inside the program"
