"""Was this listing cut, and at what width? Each likely answer is parsed, and the best one wins."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.reading.cuts import CutFile
from zxmines_tap.reading.options import UNCUT
from zxmines_tap.scanning.tokens import token_bytes
from zxmines_tap.syntax.listing import Line, Listing
from zxmines_tap.syntax.statements import Broken

_SCREEN_WIDTHS = (32, 40, 64, 80)  # One full row is a sign of a cut here; elsewhere it takes two.
# About four cuts in five miss a space. Wrapping between words fills one row in four.
_FULL_SHARE_WHEN_CUT = 0.6
_FULL_ROWS_THAT_FIX_THE_WIDTH = 3  # So many are not all one trimmed space short by chance.


class _Trial:
    """The listing as it reads if it was cut at one width."""

    def __init__(self, width: int, listing: Listing) -> None:
        self.width, self.listing = width, listing
        files = [CutFile(source, width) for source in listing.sources if width != UNCUT]
        self.doubts = [doubt for file in files for doubt in file.doubts]
        self.may_hide_a_line = any(file.may_hide_a_line for file in files)
        self.may_be_trimmed = all(file.may_be_trimmed for file in files)
        self.full_cuts = full = sum(file.full_cuts for file in files)
        cuts = full + sum(file.trimmed_cuts for file in files)
        is_enough = full > 1 or width in _SCREEN_WIDTHS or any(file.has_misfit for file in files)
        is_enough = is_enough and (full > 1 or not self.may_hide_a_line)
        # Whether the rows' widths speak for a cut, whatever the parser says.
        self.looks_cut = full > 0 and is_enough and full >= _FULL_SHARE_WHEN_CUT * cuts
        found = listing.diagnostics
        self.errors = sum(own.severity == "error" for own in found)
        self.guesses = sum(own.code == "keyword-guess" for own in found)

    def rests_on(self, full_cuts: int) -> bool:
        return self.looks_cut and self.full_cuts >= full_cuts


def choose_width(
    uncut: Listing, widths: Sequence[int], parse_at: Callable[[int], Listing]
) -> tuple[int, list[Diagnostic]]:
    """The width or UNCUT, and a warning unless that answer is certain."""
    whole, cuts = _Trial(UNCUT, uncut), [_Trial(width, parse_at(width)) for width in widths]
    trials = [whole, *cuts]
    best = min(trials, key=lambda own: (own.errors, own.guesses, not own.looks_cut))
    if best.may_hide_a_line and whole.errors > best.errors and not best.rests_on(2):
        return UNCUT, []  # A guess must not hide a slip: `20 PRNT` below a long REM is one.
    is_fixed = best is whole or best.rests_on(_FULL_ROWS_THAT_FIX_THE_WIDTH)
    if best.may_be_trimmed and not is_fixed:
        # If every cut fell after a space that was then trimmed, no row shows the true width.
        trials.append(_Trial(best.width + 1, parse_at(best.width + 1)))
    # One full row may be chance, so there even a reading that doesn't parse is a rival.
    rivals = [own for own in trials if own.errors <= best.errors]
    if best is whole:
        rivals = [own for own in rivals if own is whole or not _only_moves_a_fault(own, uncut)]
    for rival in rivals if best is whole or best.rests_on(2) else [*rivals, whole]:
        place = _first_difference(best.listing, rival.listing)
        if place and not (best is whole and _is_warned_of(uncut, rival.listing)):
            return best.width, [_doubt(best.width, rival.width, place)]
    # A cut that joins nothing may still have a row that it could have joined.
    return best.width, rivals[1].doubts if best is whole and rivals[1:] else []


def _only_moves_a_fault(cut: _Trial, uncut: Listing) -> bool:
    """Joining `20 PR INT` to the widest row makes that row's line faulty instead, and no more."""
    numbers = {line.number for line in uncut.lines if not _is_broken(line)}
    return not cut.rests_on(2) and any(
        _is_broken(line) and line.number in numbers for line in cut.listing.lines
    )


def _is_broken(line: Line) -> bool:
    return any(isinstance(own, Broken) for own in line.statements)


def _stored(line: Line | None) -> tuple[int, bytes] | None:
    return (line.number, token_bytes(line.tokens)) if line else None


def _first_difference(chosen: Listing, other: Listing) -> Span | None:
    for own, rival in zip_longest(chosen.lines, other.lines):
        if _stored(own) != _stored(rival):
            line: Line = own or rival
            return line.span.first(1)
    return None


def _is_warned_of(uncut: Listing, cut: Listing) -> bool:
    """Whether the readings differ only in lines whose wrapped text has a warning already."""
    warned = {
        (own.span.source, own.span.row) for own in uncut.diagnostics if own.code == "wrapped-text"
    }

    def is_warned(line: Line) -> bool:
        rows = range(line.span.row, line.tokens[-1].span.row + 1)
        return any((line.span.source, row) in warned for row in rows)

    return len(uncut.lines) == len(cut.lines) and all(
        _stored(own) == _stored(rival) or is_warned(own)
        for own, rival in zip(uncut.lines, cut.lines)
    )


def _doubt(chosen: int, other: int, place: Span) -> Diagnostic:
    how, how_else = (f"cut at {width} columns" if width else "not cut" for width in (chosen, other))
    message = f"the listing is read as {how}; read as {how_else}, it would differ from this line on"
    advice = f"settle it with the line '#cut-at {chosen or 'none'}' or '#cut-at {other or 'none'}'"
    return warning("cut-guess", message, place, advice)
