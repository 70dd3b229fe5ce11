"""Source text to a Listing: layout, then directives, then each line's tokens and statements."""

import re
from bisect import bisect_right

from zxmines_tap.diagnostics import Diagnostic, error
from zxmines_tap.rom.sysvars import MAX_LINE_NUMBER
from zxmines_tap.rom.variables import Variable
from zxmines_tap.syntax import dialects, directives
from zxmines_tap.syntax.layout import Entry, Layout
from zxmines_tap.syntax.lexer import Lexer
from zxmines_tap.syntax.options import Options
from zxmines_tap.syntax.scanner import WRAP
from zxmines_tap.syntax.statements import StatementParser
from zxmines_tap.syntax.tree import Directive, Line, Listing, RawBytes, Token
from zxmines_tap.syntax.words import Names, resembles_keyword

MAX_ERRORS = 1000

_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&", "&nbsp;": " ", "&#39;": "'"}
# Faults that no unchecked line can carry, because there are no bytes to store for them.
_UNSTORABLE = ("no-such-character", "unknown-label")

_Lexed = tuple[list[Token], list[Diagnostic]]


def parse(
    text: str, options: Options | None = None, most_errors: int | None = MAX_ERRORS
) -> Listing:
    layout = Layout(text)
    diagnostics = layout.diagnostics
    found = directives.accepted(layout.directives, diagnostics)
    options = directives.apply(options or Options(), found)
    layout.join(options)
    options = options._replace(dialect=options.dialect or _detect(layout, found))
    saved: list[Variable | bytes] = []
    if any(directive.name in ("Var", "var-bytes") for directive in found):
        from zxmines_tap.syntax.saved import read_saved

        saved = read_saved(found, dialects.NOTATIONS[str(options.dialect)], diagnostics)
    lexed = _lex_all(layout, options, saved)
    marks = [directive for directive in found if directive.name in ("unchecked", "length")][::-1]
    lines: list[Line] = []
    done = errors = 0
    for entry, (tokens, faults) in zip(layout.entries, lexed):
        own = {}
        while marks and marks[-1].start < entry.pieces[0][0]:
            mark = marks.pop()
            own[mark.name] = mark.argument
        line, faults = _line(text, done, entry, tokens, faults, options, own)
        lines.append(line)
        diagnostics += faults
        done = line.tokens[-1].end
        errors += sum(fault.severity == "error" for fault in faults) if faults else 0
        if most_errors and errors >= most_errors:
            message = f"stopped after {most_errors} errors; is this a Sinclair BASIC listing?"
            diagnostics.append(error("too-many-errors", message, done, done))
            break
    raw = tuple(RawBytes(bytes.fromhex(d.argument), d.start) for d in found if d.name == "bytes")
    return Listing(
        tuple(lines), text[done:], options, tuple(diagnostics), tuple(found), raw, tuple(saved)
    )


def _detect(layout: Layout, found: list[Directive]) -> str:
    if any(d.name in ("Auto", "Check") for d in found):
        return "basinc"
    spans = [(start, end) for entry in layout.entries for start, end, _ in entry.pieces]
    spans += [(d.start, d.end) for d in found if d.name == "Var"]
    dialect, doubt = dialects.detect(layout.text, spans)
    if doubt:
        layout.diagnostics.append(doubt)
    return dialect


def _lex_all(layout: Layout, options: Options, saved: list[Variable | bytes]) -> list[_Lexed]:
    text = layout.text
    labels: dict[str, int] = {}
    for entry in layout.entries:
        for start, end in entry.labels:
            label = text[start : end - 1]
            if label in labels:
                message = f"the label {label} is already defined"
                layout.diagnostics.append(error("repeated-label", message, start, end))
            labels.setdefault(label, entry.number)
    names = Names()
    for variable in saved:
        if isinstance(variable, Variable) and resembles_keyword(variable.name.upper()):
            names.declare(variable.name, "LET")
    lexer = Lexer(options, labels, names)
    # Page source has entities in the place of every < and >, or of every quote.
    is_html = ("<" not in text and ">" not in text and ("&lt;" in text or "&gt;" in text)) or (
        '"' not in text and "&quot;" in text
    )
    is_html = is_html and not any(d.name == "dialect" for d in layout.directives)

    def lex(entry: Entry) -> _Lexed:
        start, end, _ = entry.pieces[0]
        if len(entry.pieces) == 1 and not is_html:
            return lexer.line(text[start:end], start, entry.number)
        return _lex_joined(lexer, text, entry, is_html)

    def lex_again(words: set[str]) -> None:
        """A name may be used above the line that shows it to be one."""
        for index, (tokens, _) in enumerate(lexed):
            upper = text[tokens[0].start : tokens[-1].start].upper()
            if len(words) > 20 or any(word in upper for word in words):
                lexed[index] = lex(layout.entries[index])

    lexed = [lex(entry) for entry in layout.entries]
    if names.spellings:
        lex_again(set(names.spellings))
    if names.drop_unconfirmed():
        lex_again(names.refused)
    return lexed


def _lex_joined(lexer: Lexer, text: str, entry: Entry, is_html: bool) -> _Lexed:
    """Lex a line that lies in pieces, then give its tokens their places in the file."""
    runs: list[tuple[str, int, int]] = []  # What the lexer sees, and the span that it stands for.
    for start, end, spaced in entry.pieces:
        if spaced:
            runs.append((WRAP, start, start))
        for match in re.compile("|".join(_ENTITIES)).finditer(text, start, end) if is_html else ():
            runs.append((text[start : match.start()], start, match.start()))
            runs.append((_ENTITIES[match[0]], *match.span()))
            start = match.end()
        runs.append((text[start:end], start, end))
    offsets = [0]
    for run in runs:
        offsets.append(offsets[-1] + len(run[0]))

    def span(start: int, end: int) -> tuple[int, int]:
        first = min(bisect_right(offsets, start), len(runs)) - 1
        begin = runs[first][2] if start == offsets[-1] else runs[first][1] + start - offsets[first]
        if end <= start:
            return begin, begin
        last = min(bisect_right(offsets, end - 1), len(runs)) - 1
        whole = end >= offsets[last + 1]
        return begin, runs[last][2] if whole else runs[last][1] + end - offsets[last]

    tokens, faults = lexer.line("".join(run[0] for run in runs), 0, entry.number)
    done = entry.pieces[0][0]
    for index, token in enumerate(tokens):
        start, end = span(token.start, token.end)
        tokens[index] = token._replace(text=text[start:end], prefix=text[done:start], start=start)
        done = end
    spans = [span(fault.start, fault.end) for fault in faults]
    return tokens, [f._replace(start=start, end=end) for f, (start, end) in zip(faults, spans)]


def _line(
    text: str,
    done: int,
    entry: Entry,
    tokens: list[Token],
    faults: list[Diagnostic],
    options: Options,
    marks: dict[str, str],
) -> tuple[Line, list[Diagnostic]]:
    head = []
    spans = [(span, "label") for span in entry.labels]
    if entry.number_span:
        spans.append((entry.number_span, "line number"))
    for (start, end), kind in sorted(spans):
        head.append(Token(kind, text[start:end], text[done:start], start, b""))
        done = end
    if done + len(tokens[0].prefix) != tokens[0].start:
        tokens[0] = tokens[0]._replace(prefix=text[done : tokens[0].start])
    parser = StatementParser(tokens, options)
    length = min(int(marks["length"]), 0xFFFF) if "length" in marks else None
    line = Line(entry.number, tuple(head), tuple(tokens), parser.line(), length)
    if faults or parser.diagnostics:
        faults = faults + [d for d in parser.diagnostics if not _follows_from(d, faults)]
    checked = options.check and "unchecked" not in marks
    if not checked:
        faults = [
            f if f.code in _UNSTORABLE else f._replace(severity="warning")
            for f in faults
            if f.code in _UNSTORABLE or "unchecked" not in marks
        ]
    if entry.number > (MAX_LINE_NUMBER if checked else 0xFFFF):
        message = f"line {entry.number} is past the last line number, {MAX_LINE_NUMBER}"
        span = entry.number_span or (line.start, line.start)
        faults = [*faults, error("line-number", message, *span)]
    return line, faults


def _follows_from(fault: Diagnostic, lexical: list[Diagnostic]) -> bool:
    """Whether a parser's fault is only the echo of one that the lexer found."""
    for cause in lexical:
        if cause.severity == "error" and (
            cause.start <= fault.start < cause.end
            or (cause.code == "open-string" and fault.code in ("expected", "open-bracket"))
        ):
            return True
    return False
