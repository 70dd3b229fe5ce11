"""`zxtap renumber`: new line numbers, or labels, with every reference following."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from zxmines_tap.analysis.constants import whole_value
from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.memory import Access, accesses, written_but_unreached
from zxmines_tap.build import Build, build_program
from zxmines_tap.diagnostics import Diagnostic, InputError, warning
from zxmines_tap.diagnostics.sources import LINE_END, SourceFile, Span
from zxmines_tap.program.store import Program, line_bytes
from zxmines_tap.reading.options import Options
from zxmines_tap.rewrite import text_edits
from zxmines_tap.rewrite.hazards.addresses import UNKNOWN_ADDRESS
from zxmines_tap.rewrite.hazards.room import Room
from zxmines_tap.rewrite.text_edits import Edit
from zxmines_tap.rom import sysvars
from zxmines_tap.scanning.tokens import token_bytes
from zxmines_tap.syntax.allowances import Allowed
from zxmines_tap.syntax.expressions import Expression, Number, Unary
from zxmines_tap.syntax.listing import Line
from zxmines_tap.syntax.statements import Statement

_HOLD_LINE_NUMBERS = [range(at, at + 2) for at in (sysvars.NEWPPC, sysvars.PPC, sysvars.OLDPPC)]
_POINT_INTO_LINES = range(sysvars.NXTLIN, sysvars.E_LINE)
_WIDEST_AIMED = 256  # An address with a wider range is not known to be aimed at anything.


class Renumbered(NamedTuple):
    text: str
    warnings: list[Diagnostic]


def renumber(build: Build, options: Options, start: int, step: int, to_labels: bool) -> Renumbered:
    lines, name = build.written.lines, build.source.name
    numbers = [line.number for line in lines]
    written = [line.number for line in build.listing.lines if len(line.tokens) > 1]
    if numbers != sorted(set(numbers)) or written != numbers:
        raise InputError(f"{name}: its lines are repeated or out of order; put that right first")
    if not to_labels and start + step * (len(lines) - 1) > sysvars.MAX_LINE_NUMBER:
        raise InputError(f"{name}: {len(lines)} lines in steps of {step} go past line 9999")
    job = _Renumbering(build, start, step, to_labels)
    text = text_edits.apply(build.source.text, job.edits)
    again = build_program([SourceFile(name, text)], options)
    warnings = job.warnings + list(_peeks_at_numbers(build, again.written))
    warnings.sort(key=lambda found: found.span.start)
    certain = [found for found in warnings if found.code != UNKNOWN_ADDRESS]
    if to_labels and certain:
        row = certain[0].span.row
        raise InputError(f"{name}:{row}: this needs line numbers, so they can't all become labels")
    if again.failed or _meaning(again) != _meaning(build):
        raise InputError(f"{name}: renumbering would change the program, so it is left as it is")
    return Renumbered(text, warnings)


class _Renumbering:
    def __init__(self, build: Build, start: int, step: int, to_labels: bool) -> None:
        self.lines, self.text = build.written.lines, build.source.text
        self.start, self.step, self.to_labels = start, step, to_labels
        self.numbers = [line.number for line in self.lines]
        self.existing_labels = build.listing.labels
        self.labelled: dict[int, str] = {}
        self.edits: list[Edit] = []
        self.warnings: list[Diagnostic] = []
        for line in self.lines:
            for statement in line.statements:
                if statement.line_reference:
                    self._follow(statement.line_reference)
        starts = [own.argument_span for own in build.listing.directives.start_lines]
        for span in (*starts, *build.listing.loop_lines):
            if span.text.isdigit() and int(span.text) <= sysvars.MAX_LINE_NUMBER:
                self._replace(span, self._reference(int(span.text)))
        self._number_lines(build.listing.lines)

    def _replace(self, span: Span, text: str) -> None:
        self.edits.append(Edit(span.start, span.end, text))

    def _follow(self, node: Expression) -> None:
        number, span = _followable(node), node.span
        if number is None:
            message = "this line number is worked out, and can't be followed; check it"
            self.warnings.append(warning("computed-line", message, span))
        elif not _is_label(node) and 0 <= number < sysvars.SPECIAL_LINES:
            new = self._reference(number)
            if isinstance(node, Unary) and node.operator == "VAL" and not self.to_labels:
                new = f'{node.tokens()[0].text} "{new}"'
            touches = self.text[span.start - 1].isalpha() and not new.isdigit()
            self._replace(span, " " * touches + new)

    def _reference(self, number: int) -> str:
        position = bisect_left(self.numbers, number)
        if not self.to_labels:
            new = self.start + self.step * position
            if position == len(self.lines) and new - self.step >= sysvars.MAX_LINE_NUMBER:
                return str(sysvars.MAX_LINE_NUMBER + 1)
            return str(min(new, sysvars.MAX_LINE_NUMBER))
        label = f"@line{self.numbers[position]}" if position < len(self.lines) else "@end"
        while label in self.existing_labels:
            label += "_"
        self.labelled[position] = label
        return label

    def _number_lines(self, written: tuple[Line, ...]) -> None:
        found = LINE_END.search(self.text)
        newline = found[0] if found else "\n"
        positions = {id(line): position for position, line in enumerate(self.lines)}
        for line in written:
            position, digits = positions.get(id(line)), line.digits
            span = digits.span if digits else line.span.first(0)
            pad = len(digits.prefix) - len(digits.prefix.rstrip(" ")) if digits else 0
            if position is None:
                new = ""  # A number alone stores nothing, and might delete a line afterwards.
            elif self.to_labels:
                label = self.labelled.get(position)
                new = (f"{label}:{newline}" if label else "") + (" " * 4 if digits else "")
            else:
                new = f"{self.start + self.step * position:{4 if pad else 1}}" + " " * (not digits)
            self.edits.append(Edit(span.start - pad, span.end, new))
        if end_label := self.labelled.get(len(self.lines)):
            end = len(self.text)
            self.edits.append(Edit(end, end, f"{newline}{end_label}:{newline}"))


def _peeks_at_numbers(build: Build, new: Program) -> Iterator[Diagnostic]:
    """PEEK, POKE and USR that will find something else once the numbers have changed."""
    old, seen = build.written, set()
    have_moved = [len(line_bytes(a)) for a in old.lines] != [len(line_bytes(b)) for b in new.lines]
    facts = Facts(build.listing, old, build.autostart)
    yield from _first_doubt(facts) if old.data != new.data else ()
    for access in (*accesses(facts), *written_but_unreached(facts)):
        addresses = access.addresses
        first, last = (
            int(bound) - sysvars.PROGRAM_START for bound in (addresses.low, addresses.high)
        )
        is_aimed = last - first <= _WIDEST_AIMED
        if is_aimed and any(map(addresses.overlaps, _HOLD_LINE_NUMBERS)):
            message = f"this {access.keyword}s a line number, which is not renumbered"
        elif is_aimed and have_moved and addresses.overlaps(_POINT_INTO_LINES):
            message = f"this {access.keyword}s an address among the lines, which have moved"
        elif first >= 0 and last < old.size and _differs(old, new, access, first, last):
            message = f"this {access.keyword} reaches a part of the program that changes or moves"
        else:
            continue
        if access.span not in seen:
            seen.add(access.span)
            yield warning("computed-line", message, access.span)


def _first_doubt(facts: Facts) -> Iterator[Diagnostic]:
    """An address that is not known to miss the program and the GO SUB stack. One is enough."""
    allowed, stacks = Allowed(facts.listing), Room(facts, sysvars.DEFAULT_RAMTOP).stacks
    program = range(sysvars.NEWPPC, sysvars.PROGRAM_START + facts.program.size)
    for access in accesses(facts):
        addresses, line = access.addresses, facts.steps[access.step].line
        is_wide = addresses.high - addresses.low > _WIDEST_AIMED
        is_doubtful = (is_wide and addresses.overlaps(program)) or any(
            map(addresses.overlaps, stacks)
        )
        is_allowed = any(allowed.covers(UNKNOWN_ADDRESS, span) for span in (access.span, line.span))
        if access.keyword in ("PEEK", "POKE", "USR") and is_doubtful and not is_allowed:
            message = f"this {access.keyword} may reach the program or its line numbers; check it"
            advice = f"if it can't, put '# zxtap: allow {UNKNOWN_ADDRESS}' above this line"
            yield warning(UNKNOWN_ADDRESS, message, access.span, advice)
            return


def _differs(old: Program, new: Program, access: Access, first: int, last: int) -> bool:
    # POKEing the first line's number, to make it 0, works whatever that number is.
    first = max(first, 2) if access.is_write else first
    return (old.data + old.variables)[first : last + 1] != (new.data + new.variables)[
        first : last + 1
    ]


def _meaning(build: Build) -> list[list[tuple[bytes, int | None]]]:
    """Each statement's bytes without its line reference, and the position of the line it names."""
    numbers = [line.number for line in build.written.lines]

    def of(statement: Statement) -> tuple[bytes, int | None]:
        tokens, node, position = statement.tokens(), statement.line_reference, None
        if node and (number := _followable(node)) is not None:
            reference = node.span
            tokens = [token for token in tokens if not reference.holds_start_of(token.span)]
            position = bisect_left(numbers, number)
        return token_bytes(token for token in tokens if not token.is_label_reference), position

    return [[*map(of, line.statements)] for line in build.written.lines]


def _followable(node: Expression) -> int | None:
    """The line that a reference names, unless it is worked out from a variable or a label."""
    uses_label = any(token.is_label_reference for token in node.tokens())
    return None if uses_label and not _is_label(node) else whole_value(node)


def _is_label(node: Expression) -> bool:
    return isinstance(node, Number) and node.token.is_label_reference
