"""Scans every line of a listing, and gives the tokens their places in the files."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.diagnostics.sources import SourceFile, Span
from zxmines_tap.reading.entries import Entry
from zxmines_tap.reading.options import Options
from zxmines_tap.scanning.lexer import Lexer
from zxmines_tap.scanning.scanner import WRAP
from zxmines_tap.scanning.tokens import Token
from zxmines_tap.scanning.words import Names, resembles_keyword

_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&", "&nbsp;": " ", "&#39;": "'"}
_MOST_WORDS_SOUGHT = 20  # With more, scanning every line again is quicker than searching it.

Scanned = tuple[list[Token], list[Diagnostic]]


def scan_lines(
    entries: Sequence[Entry],
    options: Options,
    labels: Mapping[str, int],
    saved_names: Iterable[str],
    may_be_html: bool,
) -> list[Scanned]:
    names = Names()
    for name in saved_names:
        if resembles_keyword(name.upper()):
            names.declare(name, "LET")
    lexer, is_page_source = Lexer(options, labels, names), cache(_is_page_source)

    def scan(entry: Entry) -> Scanned:
        is_html = may_be_html and is_page_source(entry.source)
        if len(entry.pieces) > 1 or is_html:
            return _JoinedText(entry, is_html).scan(lexer)
        start, end, _, _ = entry.pieces[0]
        return lexer.line(entry.source.text[start:end], entry.source, start, entry.number)

    def scan_again(words: set[str]) -> None:
        """`10 PRINT ink` reads differently once we have met `20 LET ink=1`."""
        sought = re.compile("|".join(words) if len(words) <= _MOST_WORDS_SOUGHT else "")
        for index, entry in enumerate(entries):
            if sought.search(entry.text.upper()):
                scanned[index] = scan(entry)

    scanned = [scan(entry) for entry in entries]
    if names.spellings:
        scan_again(set(names.spellings))
    if names.drop_unconfirmed():
        scan_again(names.refused)
    return scanned


def _is_page_source(source: SourceFile) -> bool:
    """A web page's source has entities in the place of every < and >, or of every quote."""
    text = source.text
    hides_angles = "<" not in text and ">" not in text and ("&lt;" in text or "&gt;" in text)
    return hides_angles or ('"' not in text and "&quot;" in text)


class _Stretch(NamedTuple):
    seen: str  # By the lexer.
    start: int  # In the file.
    end: int


class _JoinedText:
    """A line whose text is not one plain stretch of its file: it is wrapped, or has entities."""

    def __init__(self, entry: Entry, is_html: bool) -> None:
        self._entry, text = entry, entry.source.text
        stretches: list[_Stretch] = []
        self._stretches = stretches
        entities = re.compile("|".join(_ENTITIES))
        for start, end, spaces_before, is_cut in entry.pieces:
            stretches += [_Stretch(" " if is_cut else WRAP, start, start)] * spaces_before
            for match in entities.finditer(text, start, end) if is_html else ():
                stretches.append(_Stretch(text[start : match.start()], start, match.start()))
                stretches.append(_Stretch(_ENTITIES[match[0]], *match.span()))
                start = match.end()
            stretches.append(_Stretch(text[start:end], start, end))
        self._offsets = list(accumulate((len(own.seen) for own in stretches), initial=0))

    def scan(self, lexer: Lexer) -> Scanned:
        entry, source = self._entry, self._entry.source
        joined = "".join(stretch.seen for stretch in self._stretches)
        tokens, faults = lexer.line(joined, source, 0, entry.number)
        done = entry.pieces[0].start
        for index, token in enumerate(tokens):
            start, end = self._in_file(token.start, token.end)
            tokens[index] = token._replace(
                text=source.text[start:end],
                prefix=source.text[done:start],
                start=start,
                byte_spans=tuple(self._in_file(*span) for span in token.byte_spans),
            )
            done = end
        spans = (Span(source, *self._in_file(f.span.start, f.span.end)) for f in faults)
        return tokens, [fault._replace(span=span) for fault, span in zip(faults, spans)]

    def _in_file(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the joined text lies in the file."""
        stretches, offsets = self._stretches, self._offsets
        first = min(bisect_right(offsets, start), len(stretches)) - 1
        begin = stretches[first].start + start - offsets[first]
        if start == offsets[-1]:
            begin = stretches[first].end
        if end <= start:
            return begin, begin
        last = min(bisect_right(offsets, end - 1), len(stretches)) - 1
        if end >= offsets[last + 1]:
            return begin, stretches[last].end
        return begin, stretches[last].start + end - offsets[last]
