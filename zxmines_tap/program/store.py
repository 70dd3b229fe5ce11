"""A tree's lines as the bytes that the ROM would hold after they were typed."""

from collections.abc import Iterator

from zxmines_tap.diagnostics import Diagnostic, error, has_errors, warning
from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.records import Record
from zxmines_tap.scanning.tokens import token_bytes
from zxmines_tap.syntax.listing import Line, Listing


class Program(Record):
    lines: tuple[Line, ...]  # In stored order.
    data: bytes
    variables: bytes

    @property
    def size(self) -> int:
        return len(self.data) + len(self.variables)


def line_bytes(line: Line) -> bytes:
    body = token_bytes(line.tokens) + b"\r"
    length = len(body) if line.length is None else line.length
    # A line too long for these two bytes is also too long for memory, which is reported.
    return (
        (line.number & 0xFFFF).to_bytes(2, "big") + (length & 0xFFFF).to_bytes(2, "little") + body
    )


def store(listing: Listing) -> tuple[Program, list[Diagnostic]]:
    diagnostics: list[Diagnostic] = []
    lines = listing.lines if listing.options.keep_order else _as_typed(listing, diagnostics)
    # A listed tape may be empty or in any order; anything else that is has a fault.
    is_copy = listing.directives.is_listed_tape
    if listing.options.keep_order and not is_copy:
        diagnostics += _disorder(lines)
    data = b"".join([line.bytes_before + line_bytes(line) for line in lines]) + listing.bytes_after
    saved = b"".join(v if isinstance(v, bytes) else v.encode() for v in listing.variables)
    if not (data or saved or is_copy or has_errors(listing.diagnostics)):
        top = Span(listing.sources[0], 0, 0)
        diagnostics.append(error("empty", "there is no program in this file", top))
    return Program(lines, data, saved), diagnostics


def _disorder(lines: tuple[Line, ...]) -> Iterator[Diagnostic]:
    """For the drop-in commands, whose originals store lines as they come."""
    for before, line in zip(lines, lines[1:]):
        if line.number == before.number:
            message = f"there is already a line {line.number}; both are stored"
            yield warning("repeated-line", message, line.span.first(1))
        elif line.number < before.number:
            message = f"line {line.number} comes after line {before.number}"
            yield error("out-of-order", message, line.span.first(1))


def _as_typed(listing: Listing, diagnostics: list[Diagnostic]) -> tuple[Line, ...]:
    """A line replaces an earlier one of its number, and a number alone deletes it."""
    by_number: dict[int, Line] = {}
    previous = -1
    zeros = []
    numbers_given = not any(fault.code == "no-line-number" for fault in listing.diagnostics)
    for line in listing.lines:
        number = line.number
        is_bare = line.is_bare
        if number > previous and number not in by_number and number and not is_bare:
            by_number[number], previous = line, number
            continue
        digits = line.digits
        if number == 0 and not is_bare:
            # Line 0 can't be typed, only POKEd, and a program may have any number of them.
            zeros.append(line)
            continue
        if digits and number in by_number:
            code, verb = ("deleted-line", "deletes") if is_bare else ("repeated-line", "replaces")
            message = f"this {verb} the earlier line {number}, as it would on a Spectrum"
            advice = "renumber one of them, or store both with the line '#keep-order'"
            diagnostics.append(warning(code, message, digits.span, advice))
        elif digits and number < previous:
            message = (
                f"line {number} comes after line {previous}, and is stored in its place by number"
            )
            diagnostics.append(warning("out-of-order", message, digits.span))
        elif number in by_number and numbers_given:
            message = f"this line would be given the number {number}, which is taken"
            diagnostics.append(error("no-room", message, line.span.to(line.tokens[0].span)))
        previous = number
        if is_bare:
            by_number.pop(number, None)
        else:
            by_number[number] = line
    return (*zeros, *(by_number[number] for number in sorted(by_number)))
