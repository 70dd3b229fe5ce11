"""Which lines of the file make which lines of the program.

A file mixes program lines with comments, directives, labels and titles, and a program line may
be wrapped over several of the file's.
"""

import re

from zxmines_tap.diagnostics import LINE_END, Diagnostic, error, warning
from zxmines_tap.rom.keywords import COMMANDS, FUNCTIONS, JOINERS, SPELLINGS
from zxmines_tap.rom.sysvars import MAX_LINE_NUMBER
from zxmines_tap.syntax.characters import BLANKS, INVISIBLE
from zxmines_tap.syntax.options import Options
from zxmines_tap.syntax.tree import Directive

MAX_LINE_LENGTH = 300_000
MAX_ROWS = 20_000

_IGNORED = BLANKS + INVISIBLE + "\x1a"
_HEAD = re.compile(r"(@[^\s:]+:)?[ \t]*([0-9]+)?(?:[ \t]*(@[^\s:]+:))?")
_WORDS = re.compile(r"([A-Za-z]*)[ \t]*([A-Za-z]*)")
_COMMAND_WORDS = tuple(word.rstrip("#") for word, name in SPELLINGS.items() if name in COMMANDS)
_NEEDS_MORE = FUNCTIONS - {"CODE"} | JOINERS | {"GOTO", "GOSUB", "SUB", "GO", "AT", "TAB", "LET"}
_NEEDS_MORE |= {"IF", "FOR", "POKE", "PAUSE", "INK", "PAPER", "BORDER", "BEEP", "DATA", "PLOT"}
_PRINTER_WIDTH = 32


class Row:
    """One line of the file, without its surrounding blanks."""

    def __init__(self, source: str, begin: int, start: int, end: int) -> None:
        self.begin, self.start, self.end = begin, start, end
        head = _HEAD.match(source, start, end)
        assert head
        self.labels = [head.span(group) for group in (1, 3) if head[group]]
        self.number = head.span(2) if head[2] else None
        self.position = 0
        self.body = head.end()
        self.text = source[self.body : end].strip(_IGNORED)
        self.begins_statement = _begins_statement(self.text)


class Entry:
    """One line of the program, before it is lexed."""

    def __init__(self, row: Row, labels: list[tuple[int, int]], number: int) -> None:
        self.labels = labels + row.labels
        self.number_span = row.number
        self.number = number
        # Start, end, and whether the piece is joined on by a space that the file doesn't have.
        self.pieces = [(row.body, row.end, False)]


class Layout:
    """Sorts a file's lines into directives and rows, then joins the rows into entries."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.rows: list[Row] = []
        self.directives: list[Directive] = []
        self.entries: list[Entry] = []
        self.diagnostics: list[Diagnostic] = []
        begin = 0
        for match in LINE_END.finditer(text):
            self._sort(begin, match.start())
            begin = match.end()
            if len(self.rows) > MAX_ROWS:
                message = f"a listing may have at most {MAX_ROWS:,} lines, besides comments"
                self.diagnostics.append(error("too-long", message, begin, begin))
                self.rows.clear()
                return
        self._sort(begin, len(text.rstrip("\x1a\0")))

    def _sort(self, begin: int, end: int) -> None:
        line = self.text[begin:end].lstrip(_IGNORED)
        start = end - len(line)
        if not line or line.startswith("```"):
            return
        if len(line) > MAX_LINE_LENGTH:
            message = f"a line of the file may have at most {MAX_LINE_LENGTH:,} characters"
            self.diagnostics.append(error("too-long", message, start, start + 1))
        elif line[0].isdigit() or self._continues_stream(line):
            self.rows.append(Row(self.text, begin, start, end))
        elif line[0] == "#":
            found = re.match(r"#( *zxtap:|[a-z][a-z0-9-]*(?!\S))[ \t]*(.*)", line.rstrip())
            if found:
                self.directives.append(
                    Directive(found[1].strip(), found[2], start, start + found.end())
                )
        elif found := re.match(
            r"(?i)(auto(?= +(?:\d+|@\S+)$)|check(?= +[0-9a-f]{8}$)|var(?= .+: *(?:num|str))) +(.*)",
            line.rstrip(),
        ):
            self.directives.append(
                Directive(found[1].title(), found[2], start, start + found.end())
            )
        else:
            self.rows.append(Row(self.text, begin, start, end))

    def _continues_stream(self, line: str) -> bool:
        """Whether this is the `#0;` of a wrapped `PRINT #0;`, and so no comment."""
        return bool(
            line[0] == "#"
            and self.rows
            and re.match(r"#\d+ *[;,]", line)
            and self.rows[-1].text.upper().endswith(("PRINT", "INPUT", "OPEN", "\\"))
        )

    def join(self, options: Options) -> None:
        rows = self.rows
        for position, row in enumerate(rows):
            row.position = position
        labelled = self._uses_labels() if options.labels is None else options.labels
        # A ZX Printer breaks lines at its width, even inside a word.
        cut = all(row.end - row.begin <= _PRINTER_WIDTH for row in rows) and not labelled
        labels: list[tuple[int, int]] = []
        previous: Row | None = None
        state = _State()
        # A listed tape may have any rubbish for a line, and none of it is a title or wrapped.
        is_literal = any(directive.name == "keep-order" for directive in self.directives)
        for row in rows[0 if is_literal else self._skip_title(labelled) :]:
            if is_literal and row.number:
                self._begin(row, labels, labelled, options)
                labels, state, previous = [], _State(), row
                continue
            if previous and self._ends_in_backslash(previous, row, state):
                start, _, spaced = self.entries[-1].pieces.pop()
                end = self.text.rindex("\\", previous.start, previous.end)
                self.entries[-1].pieces += [(start, end, spaced), (row.begin, row.end, False)]
            elif row.labels and not row.text and not row.number:
                labels += row.labels
                previous = None
                continue
            elif previous and self._is_wrapped(previous, row, labelled, cut, state):
                self._wrap(previous, row, cut, state)
            else:
                self._drop_last_backslash(state)
                self._begin(row, labels, labelled, options)
                labels, state = [], _State()
            previous = row
        self._drop_last_backslash(state)
        if labels:
            # A label after the last line names the end of the program.
            end = labels[-1][1]
            self._begin(Row(self.text, end, end, end), labels, True, options)
        self._fit_numbers()

    def _uses_labels(self) -> bool:
        numbered = sum(1 for row in self.rows if row.number and row.begins_statement)
        if numbered == len(self.rows):
            return False
        if not any(row.number for row in self.rows) or any(row.labels for row in self.rows):
            return True
        first = self.rows[0]
        unnumbered = sum(
            1
            for before, row in zip(self.rows, self.rows[1:])
            if not row.number
            and row.begins_statement
            and not before.text.upper().endswith((":", "\\", "THEN"))
        )
        return not first.number and first.begins_statement and unnumbered >= numbered

    def _skip_title(self, labelled: bool) -> int:
        """Warn of the rows above the program, and return how many there are."""
        rows = self.rows
        count = 0
        for row, after in zip(rows, rows[1:]):
            is_prose = not row.begins_statement and not re.search('[="]', row.text)
            if row.labels or (labelled and row.number):
                break
            if labelled:
                is_title = is_prose and len(LINE_END.findall(self.text, row.end, after.start)) > 1
            elif row.number:
                # "3D MAZE" and "1984 Edition" are titles; "10 PRNT" is a fault.
                following = next((r for r in rows[count + 1 : count + 9] if r.number), None)
                is_title = False
                if row.text and is_prose and following and following.begins_statement:
                    runs_on = self.text[row.body] not in BLANKS
                    is_title = runs_on or self._number(row) >= self._number(following)
            else:
                is_title = True
            if not is_title:
                break
            count += 1
        if count and not labelled and not rows[count].number:
            return 0
        for row in rows[:count]:
            message = "this text above the first line is taken for a title, and not stored"
            advice = "put # before it, or give it a line number"
            self.diagnostics.append(warning("title", message, row.start, row.end, advice))
        return count

    def _number(self, row: Row) -> int:
        assert row.number
        return int(self.text[row.number[0] : row.number[1]].lstrip("0")[:9] or "0")

    def _ends_in_backslash(self, previous: Row, row: Row, state: "_State") -> bool:
        # `\\` is an escape, and in a string or a REM so is a backslash before two spaces.
        if (len(previous.text) - len(previous.text.rstrip("\\"))) % 2 == 0:
            return False
        if self.text.endswith("  ", previous.body, previous.end):
            state.catch_up(self.text, self.entries[-1].pieces)
            if state.in_string or state.in_remark:
                return False
        return not (row.number and (row.begins_statement or not row.text))

    def _drop_last_backslash(self, state: "_State") -> None:
        """A backslash that continues a line into nothing is not part of it."""
        if self.entries:
            pieces = self.entries[-1].pieces
            start, end, spaced = pieces[-1]
            if self.text.endswith("\\", start, end):
                state.catch_up(self.text, pieces)
                if not (state.in_remark or state.in_string):
                    pieces[-1] = start, end - 1, spaced

    def _is_wrapped(
        self, previous: Row, row: Row, labelled: bool, cut: bool, state: "_State"
    ) -> bool:
        begins = row.begins_statement
        if row.labels or (row.number and begins):
            return False
        entry = self.entries[-1]
        state.catch_up(self.text, entry.pieces)
        is_cut = cut and previous.end - previous.begin == _PRINTER_WIDTH
        if row.number:
            return self._digits_are_wrapped(previous, row, is_cut, state)
        if state.in_remark or state.in_string:
            return not (labelled and (begins or state.in_remark))
        if previous.text.upper().endswith((":", "THEN")) or not previous.text:
            return not labelled or bool(entry.number_span and previous.text)
        if begins:
            colour_item = previous.text.endswith((";", ",", "'", "PRINT", "INPUT", "PLOT", "DRAW"))
            return not labelled and (is_cut or colour_item or _dangles(previous.text))
        return not labelled or _dangles(previous.text) or _begins_with_operator(row.text)

    def _digits_are_wrapped(self, previous: Row, row: Row, is_cut: bool, state: "_State") -> bool:
        """For a row that begins with digits and no command: are they a line number, or not?"""
        before, number = self.entries[-1].number, self._number(row)
        later = self.rows[row.position + 1 : row.position + 9]
        following = next((self._number(other) for other in later if other.number), None)
        fits = before < number <= MAX_LINE_NUMBER and (
            following is None or number < following or following < before
        )
        fits = fits and self.text[row.body : row.body + 1] not in tuple(",;)+-*/.")
        earlier = self.entries[-2].number if len(self.entries) > 1 else 0
        if fits and number - before in (before - earlier, (following or 0) - number):
            return bool(not row.text and following is None and _dangles(previous.text))
        if state.in_string:
            return not fits or row.text.count('"') % 2 == 1
        if state.in_remark:
            return not fits and bool(row.text or is_cut)
        dangles = _dangles(previous.text) and not previous.text.upper().endswith("THEN")
        if previous.text.endswith((",", ";")) and state.is_printing:
            dangles = not fits
        if _begins_with_operator(row.text):
            return dangles or not fits
        return row.text[:1] in ("", ":") and (dangles or (is_cut and not fits))

    def _wrap(self, previous: Row, row: Row, cut: bool, state: "_State") -> None:
        pieces = self.entries[-1].pieces
        if cut and previous.end - previous.begin == _PRINTER_WIDTH:
            pieces.append((row.begin, row.end, False))
            return
        pieces.append((row.start, row.end, self.text[previous.end - 1] != " "))
        if state.in_string or state.in_remark:
            what = "string" if state.in_string else "REM"
            message = f"this is read as more of the {what} above, after one space"
            advice = "join the two lines, or end the first with \\ to join them with no space"
            self.diagnostics.append(warning("wrapped-text", message, row.start, row.end, advice))

    def _begin(
        self, row: Row, labels: list[tuple[int, int]], labelled: bool, options: Options
    ) -> None:
        if row.number:
            number = self._number(row)
        elif self.entries:
            number = self.entries[-1].number + options.number_step
        else:
            number = options.first_number
        if not row.number and not labelled:
            advice = "give it one, or end the line above with a colon to continue it"
            self.diagnostics.append(
                error("no-line-number", "this line has no number", row.start, row.end, advice)
            )
            number = self.entries[-1].number if self.entries else 0
        self.entries.append(Entry(row, labels, number))

    def _fit_numbers(self) -> None:
        """Close up the numbers that we gave, where they would run into one that is written."""
        if self.diagnostics and any(d.code == "no-line-number" for d in self.diagnostics):
            return
        run: list[Entry] = []
        floor = -1
        for entry in self.entries:
            if not entry.number_span:
                run.append(entry)
                continue
            if run and run[-1].number >= entry.number:
                if entry.number - floor <= len(run):
                    message = (
                        f"the {len(run)} unnumbered lines above don't fit below {entry.number}"
                    )
                    self.diagnostics.append(error("no-room", message, *entry.number_span))
                else:
                    for number, unnumbered in enumerate(run, entry.number - len(run)):
                        unnumbered.number = number
            run, floor = [], entry.number


class _State:
    """Whether an entry so far ends inside a string, a REM or a PRINT."""

    def __init__(self) -> None:
        self.in_string = self.in_remark = self.is_printing = False
        self._pieces_read = 0

    def catch_up(self, text: str, pieces: list[tuple[int, int, bool]]) -> None:
        for start, end, _ in pieces[self._pieces_read :]:
            for mark in re.findall(
                r'(?i)["“”:]|(?<![a-z])(?:rem\b|l?print|input)', text[start:end]
            ):
                if self.in_remark:
                    break
                if mark in '"“”':
                    self.in_string = not self.in_string
                elif not self.in_string:
                    self.in_remark = mark.upper() == "REM"
                    self.is_printing = mark != ":"
        self._pieces_read = len(pieces)


def _begins_statement(text: str) -> bool:
    words = _WORDS.match(text)
    assert words
    first = words[1].upper()
    if first in ("GO", "DEF"):
        first += words[2].upper()
    # Capitals may run into what follows, as in `FORI=1TO9`.
    return first in _COMMAND_WORDS or (text[:2].isupper() and first.startswith(_COMMAND_WORDS))


def _begins_with_operator(text: str) -> bool:
    word = re.match("[A-Za-z]*", text)
    return bool(text) and (text[0] in ",;)+-*/^=<>.'" or bool(word and word[0].upper() in JOINERS))


def _dangles(text: str) -> bool:
    word = re.search(r"[A-Za-z]+\$?$", text[-12:])
    return text.endswith(tuple(",(+-*/^=<>#")) or bool(word and word[0].upper() in _NEEDS_MORE)
