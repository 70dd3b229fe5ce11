"""Is this row a new line, or more of the line above? Nothing in a listing says, so we infer it."""

import re
from collections.abc import Sequence

from zxmines_tap.reading.entries import Entry
from zxmines_tap.reading.pieces import dangles, ends_between_statements
from zxmines_tap.reading.rows import Row, has_blank_between
from zxmines_tap.rom.keywords import JOINERS
from zxmines_tap.rom.sysvars import MAX_LINE_NUMBER

_ROWS_LOOKED_AHEAD = 8  # For the next line number. Few lines are wrapped over more rows.
# Statements that are whole as they stand, and as whole with a number after them.
_MAY_TAKE_A_NUMBER = r"(?i)(?<![a-z])(?:RUN|RESTORE|CLEAR|RANDOMI[SZ]E|L?LIST|CODE)$"
_MAY_TAKE_AN_ITEM = r"(?i)(?:[;,']|(?<![a-z])(?:L?PRINT|INPUT))$"


class Boundary:
    """The place between two rows, with all that helps to tell whether a line ends there."""

    def __init__(
        self, above: Row, below: Row, rows: Sequence[Row], entries: Sequence[Entry]
    ) -> None:
        self.above, self.below = above, below
        self._rows, self._entries = rows, entries
        self.open_end = entries[-1].open_end()

    def is_wrapped(self, has_labels: bool) -> bool:
        if self.below.digits:
            return self._digits_are_wrapped() or self._is_indented_operand()
        if self.below.text.startswith("#"):
            return True  # A stream. Comments have been sorted out.
        if has_labels:
            return self._continues_among_labels()
        return not self.below.begins_statement or self._leaves_room_for_a_command()

    def is_doubtful(self) -> bool:
        """Whether a number that is read as a line could as well end the statement above.

        The `100` below `10 RUN` could. The `20` between `10 PRINT` and `30 STOP` is a spacer.
        """
        if not self._is_number_alone() or has_blank_between(self.above, self.below):
            return False
        if self.open_end.in_text:
            return self.open_end.in_remark and self._is_indented()
        if re.search(_MAY_TAKE_A_NUMBER, self.above.text):
            # `20 :` is how LIST shows a line that begins with a colon.
            if not (self.below.text and self.below.after_digits == " "):
                return True
        elif not (self._may_take_an_item() or self.above.text.upper().endswith("THEN")):
            return False
        following = next_numbered(self._rows, self.below)
        is_in_step = self._number_fits(following) and self._number_keeps_step(following)
        return self._is_indented() or not is_in_step

    def _is_indented_operand(self) -> bool:
        """A number that stands under the statements, and can't be a line where it is."""
        if self.open_end.in_text or not self._is_number_alone() or not self._is_indented():
            return False
        if has_blank_between(self.above, self.below):
            return False
        may_take_it = re.search(_MAY_TAKE_A_NUMBER, self.above.text) or self._may_take_an_item()
        return bool(may_take_it) and not self._number_fits(next_numbered(self._rows, self.below))

    def _is_number_alone(self) -> bool:
        return bool(self.below.digits) and self.below.text[:1] in ("", ":")

    def _may_take_an_item(self) -> bool:
        return self.open_end.in_print and bool(re.search(_MAY_TAKE_AN_ITEM, self.above.text))

    def _is_indented(self) -> bool:
        """Whether the row begins to the right of the number of the line above."""
        digits, indent = self._entries[-1].digits, self.below.start - self.below.begin
        return bool(digits and indent and indent >= digits.column - 1 + len(digits.text))

    def _leaves_room_for_a_command(self) -> bool:
        """After `10 IF a THEN`, `10 CLS :` or `10 PRINT "a";`, a row such as `INK 2` goes on.

        After `10 LET a=1` it is a line that has lost its number, which is an error.
        """
        text = self.above.text
        before_colour_item = text.endswith((";", ",", "'", "PRINT", "INPUT", "PLOT", "DRAW"))
        is_unfinished = self.open_end.in_text or before_colour_item or dangles(text)
        return is_unfinished or not text or ends_between_statements(text)

    def _continues_among_labels(self) -> bool:
        """Where lines need no numbers, a row is a new line unless it can't be one."""
        above, below = self.above, self.below
        if self.open_end.in_text:
            return self.open_end.in_string and not below.begins_statement
        if ends_between_statements(above.text) or not above.text:
            # Whoever numbered the line above would have numbered this one, if it were a line.
            return bool(self._entries[-1].digits and above.text)
        if below.begins_statement:
            return False
        return dangles(above.text) or _begins_with_operator(below.text)

    def _digits_are_wrapped(self) -> bool:
        """For a row that begins with digits and no command, such as `200,300` or `20 PRNT`."""
        text, open_end = self.below.text, self.open_end
        following = next_numbered(self._rows, self.below)
        could_be_line = self._number_fits(following)
        if could_be_line and self._number_keeps_step(following):
            # Only the `20` of a listing that ends `10 GO TO` / `20` is wrapped.
            return not text and not following and dangles(self.above.text)
        if open_end.in_string:
            closes_the_string = text.count('"') % 2 == 1  # `10 PRINT "for` / `25 points"`
            return closes_the_string or not could_be_line
        if open_end.in_remark:
            return not could_be_line and bool(text)  # `90 REM in` / `1984 by me`
        needs_operand = self._needs_operand(could_be_line)
        if _begins_with_operator(text):
            return needs_operand or not could_be_line  # `10 DATA 1,` / `200,300`
        ends_statement = text[:1] in ("", ":")  # `10 GO TO` / `500: REM back`
        return ends_statement and needs_operand

    def _number_fits(self, following: Row | None) -> bool:
        """Between lines 10 and 30, `20 x` could be line 20. `5 x`, `99 x` and `20,1` could not."""
        before, number = self._entries[-1].number, self.below.number
        if not before < number <= MAX_LINE_NUMBER or self.below.after_digits in tuple(",;)+-*/."):
            return False
        # A following number that is itself out of order says nothing about this one.
        return not following or number < following.number or following.number < before

    def _number_keeps_step(self, following: Row | None) -> bool:
        """30 keeps step after lines 10 and 20, or between lines 20 and 40."""
        before, number = self._entries[-1].number, self.below.number
        earlier = self._entries[-2].number if len(self._entries) > 1 else 0
        after = following.number if following else 0
        return number - before in (before - earlier, after - number)

    def _needs_operand(self, could_be_line: bool) -> bool:
        """`10 LET a=` does. `10 PRINT a;` may be whole, so there the number decides."""
        text = self.above.text
        if text.endswith((",", ";")) and self.open_end.in_print:
            return not could_be_line
        return dangles(text) and not text.upper().endswith("THEN")


def next_numbered(rows: Sequence[Row], row: Row) -> Row | None:
    later = rows[row.position + 1 : row.position + 1 + _ROWS_LOOKED_AHEAD]
    return next((other for other in later if other.digits), None)


def _begins_with_operator(text: str) -> bool:
    """As `+1`, `,200` and `THEN STOP` do."""
    word = re.match("[A-Za-z]*", text)
    return bool(text) and (text[0] in ",;)+-*/^=<>.'" or bool(word and word[0].upper() in JOINERS))
