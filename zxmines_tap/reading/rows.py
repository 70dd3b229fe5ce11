"""Sorts the rows of files into program text, directives and comments."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from zxmines_tap.diagnostics import Diagnostic, error
from zxmines_tap.diagnostics.sources import LINE_END, SourceFile, Span
from zxmines_tap.reading.characters import BLANKS, INVISIBLE
from zxmines_tap.rom.keywords import COMMANDS, SPELLINGS

MAX_ROW_LENGTH = 300_000
MAX_ROWS = 20_000

_END_OF_FILE = "\x1a"  # CP/M and DOS editors leave one.
_IGNORED = BLANKS + INVISIBLE + _END_OF_FILE
_HEAD = re.compile(r"(@[^\s:]+:)?[ \t]*([0-9]+)?(?:[ \t]*(@[^\s:]+:))?")
_WORDS = re.compile(r"([A-Za-z]*)[ \t]*([A-Za-z]*)")
_COMMAND_WORDS = tuple(word.rstrip("#") for word, name in SPELLINGS.items() if name in COMMANDS)
_DIRECTIVE = r"#( *zxtap:|[a-z][a-z0-9-]*(?!\S))[ \t]*(.*)"
_BASINC_HEADER = (
    r"(?i)(auto(?= +(?:\d+|@\S+)$)|check(?= +[0-9a-f]{8}$)|var(?= .+: *(?:num|str))) +(.*)"
)


class Row:
    """A row of program text. It may be a whole line of BASIC, or only a part of one.

    In `  10 PRINT a`, `begin` is at the first space, `start` at the 1, and `body` after the 0.
    """

    def __init__(self, source: SourceFile, begin: int, start: int, end: int, position: int) -> None:
        self.source, self.begin, self.start, self.end = source, begin, start, end
        self.position = position  # Among the rows of all the files, from 0.
        head = _HEAD.match(source.text, start, end)
        assert head
        self.labels = [Span(source, *head.span(group)) for group in (1, 3) if head[group]]
        self.digits = Span(source, *head.span(2)) if head[2] else None
        # The value of the digits, which is 0 if there are none.
        self.number = int(head[2].lstrip("0")[:9] or "0") if head[2] else 0
        self.body = head.end()
        self.text = source.text[self.body : end].strip(_IGNORED)
        self.begins_statement = _begins_statement(self.text)

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)

    @property
    def width(self) -> int:
        return self.end - self.begin

    @property
    def after_digits(self) -> str:
        """The one character that follows the number."""
        return self.source.text[self.body : self.body + 1]


class DirectiveRow(NamedTuple):
    """A row that has the look of a directive. It may yet turn out to be a comment."""

    name: str
    argument: str
    span: Span  # It ends where the argument does.
    position: int  # That of the next row of program text.

    @property
    def argument_span(self) -> Span:
        return self.span._replace(start=self.span.end - len(self.argument))


class SortedRows:
    """The rows of some files, read one after another."""

    def __init__(self, sources: Sequence[SourceFile], diagnostics: list[Diagnostic]) -> None:
        self.program: list[Row] = []
        self.directives: list[DirectiveRow] = []
        self._diagnostics = diagnostics
        for source in sources:
            begin = 0
            for match in LINE_END.finditer(source.text):
                self._sort(source, begin, match.start())
                begin = match.end()
                if len(self.program) > MAX_ROWS:
                    message = f"a listing may have at most {MAX_ROWS:,} lines, besides comments"
                    diagnostics.append(error("too-long", message, Span(source, begin, begin)))
                    self.program.clear()
                    return
            self._sort(source, begin, len(source.text.rstrip(_END_OF_FILE + "\0")))

    def _sort(self, source: SourceFile, begin: int, end: int) -> None:
        text = source.text[begin:end].lstrip(_IGNORED)
        start, position = end - len(text), len(self.program)
        if not text or text.startswith("```"):
            return
        if len(text) > MAX_ROW_LENGTH:
            message = f"a line of the file may have at most {MAX_ROW_LENGTH:,} characters"
            self._diagnostics.append(error("too-long", message, Span(source, start, start + 1)))
            return
        is_comment = text[0] == "#" and not self._continues_stream(text)
        pattern = _DIRECTIVE if is_comment else _BASINC_HEADER
        if found := not text[0].isdigit() and re.match(pattern, text.rstrip()):
            name = found[1].strip() if is_comment else found[1].title()
            span = Span(source, start, start + found.end())
            self.directives.append(DirectiveRow(name, found[2], span, position))
        elif not is_comment:
            self.program.append(Row(source, begin, start, end, position))

    def _continues_stream(self, text: str) -> bool:
        """Whether this is the `#0;` of a `PRINT #0;` that was wrapped after PRINT."""
        return bool(
            self.program
            and re.match(r"#\d+ *[;,]", text)
            and self.program[-1].text.upper().endswith(("PRINT", "INPUT", "OPEN", "\\"))
        )


def _begins_statement(text: str) -> bool:
    words = _WORDS.match(text)
    assert words
    first = words[1].upper()
    if first in ("GO", "DEF"):
        first += words[2].upper()
    # Capitals may run into what follows, as in `FORI=1TO9`.
    return first in _COMMAND_WORDS or (text[:2].isupper() and first.startswith(_COMMAND_WORDS))
