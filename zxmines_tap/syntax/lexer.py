"""One program line's text to tokens, each with the bytes that it stores."""

import re

from zxmines_tap.diagnostics import Diagnostic, InputError
from zxmines_tap.rom.charset import CONTROLS, NEWLINE, QUOTE
from zxmines_tap.rom.keywords import (
    CODES,
    CONSTANTS,
    KEYWORDS,
    KEYWORDS_128,
    SPELLINGS,
    TIMEX_CODES,
)
from zxmines_tap.rom.numbers import NumberTooBig
from zxmines_tap.syntax import words
from zxmines_tap.syntax.characters import (
    BLANKS,
    CURLY_QUOTES,
    INVISIBLE,
    encode_character,
    encode_text,
    unaccented,
)
from zxmines_tap.syntax.dialects import NOTATIONS
from zxmines_tap.syntax.literals import hidden_bits, hidden_number, whole_number
from zxmines_tap.syntax.options import Options
from zxmines_tap.syntax.spacing import stored_spaces
from zxmines_tap.syntax.tree import Token
from zxmines_tap.syntax.words import OPERAND, OPERATOR, STATEMENT, Names

# Stands for a space in the text where a wrapped line was joined.
WRAP = "\n"

_MARKS = "()+-*/^=<>,;:'#!"
# The ROM skips spaces after the point and the E, but not among the digits before them.
_BEFORE_E = "(?: +(?=[eE] *[-+0-9]))?"
_NUMBER = (
    rf"(?:[0-9]+(?:\.(?: *[0-9])*{_BEFORE_E})?|\.(?: *[0-9])+{_BEFORE_E})(?:[eE] *[-+]? *[0-9]+)?"
)
_TOKEN = re.compile(
    rf"([ \t\n]*)(?:(<[=>]|>=|[{re.escape(_MARKS)}])|([A-Za-z][A-Za-z0-9]*\$?)|({_NUMBER})|(.)|$)",
    re.DOTALL,
)
_MARK, _WORD, _DIGITS, _OTHER = 2, 3, 4, 5
_STORED = {name: bytes([code]) for name, code in CODES.items()} | {m: m.encode() for m in _MARKS}
_PLACE_AFTER = dict.fromkeys((*CONSTANTS, ")", "name", "number", "string"), OPERATOR)
_PLACE_AFTER |= {":": STATEMENT, "THEN": STATEMENT}
_ASSIGNING = ("LET", "READ", "INPUT")
_MOST_FAULTS_IN_A_LINE = 20
_LONGEST_SPACED_NAME = 1000
_PARAMETER_ROOM = b"\x0e" + bytes(5)
_new = tuple.__new__  # Half the cost of calling Token.


class Lexer:
    def __init__(self, options: Options, labels: dict[str, int], names: Names) -> None:
        self.options, self.labels, self.names = options, labels, names
        self.dialect = NOTATIONS[options.dialect or "plain"]
        self.spaces = options.spaces or "drop"
        self._label_lengths = sorted({len(label) for label in labels}, reverse=True)

    def line(self, text: str, base: int, number: int) -> tuple[list[Token], list[Diagnostic]]:
        """Lex the text after a line's number. `base` is added to every offset."""
        self.text, self.base, self.number = text, base, number
        self.tokens: list[Token] = []
        self.diagnostics: list[Diagnostic] = []
        self.place = STATEMENT
        self.done = 0  # Where the last token ended.
        self.lead = b""
        self.before = ""  # The kind of what came last, for the spacing rules.
        self.gap = 0  # Spaces since then.
        self.statement = 0  # The index of the statement's first token.
        self._has_definition = False
        at, match_token, add = 0, _TOKEN.match, self._add
        while True:
            match = match_token(text, at)
            assert match
            group, start, at = match.lastindex, match.end(1), match.end()
            self.gap += start - match.start()
            if group == _MARK:
                add(match[_MARK], start, at, _STORED[match[_MARK]])
            elif group == _WORD:
                at = self._word(start, at)
            elif group == _DIGITS:
                at = self._number(start, at)
            elif group == _OTHER:
                at = self._other(start)
            else:
                break
        add("end", at, at, b"")
        if self._has_definition:
            self._make_room_for_parameters()
        return self.tokens, self.diagnostics

    def _add(self, kind: str, start: int, end: int, data: bytes) -> None:
        text, tokens = self.text, self.tokens
        lead = b"" if self.spaces == "drop" and not self.lead else self._take_lead(kind)
        if lead and tokens and not self.options.hidden_first:
            last = tokens[-1]
            if last.kind == "number" and not last.text.endswith("}"):
                # The ROM puts the hidden number after any spaces and colour codes.
                tokens[-1] = last._replace(data=last.data[:-6] + lead + last.data[-6:])
                lead = b""
        if self.place == STATEMENT:
            self.statement = len(tokens)
        prefix = text[self.done : start]
        tokens.append(_new(Token, (kind, text[start:end], prefix, self.base + start, data, lead)))
        self.done, self.gap, self.before = end, 0, kind
        self.place = _PLACE_AFTER.get(kind, OPERAND)

    def _take_lead(self, kind: str) -> bytes:
        lead, self.lead = self.lead, b""
        if self.gap and self.spaces != "drop":
            lead += b" " * stored_spaces(self.spaces, self.gap, self.before, kind)
        self.gap = 0
        return lead

    def _extend(self, end: int, data: bytes) -> None:
        """Add to the last token, as when a name has a space in it."""
        last = self.tokens[-1]
        data = last.data + self._take_lead("name") + data
        self.tokens[-1] = last._replace(text=last.text + self.text[self.done : end], data=data)
        self.done, self.before = end, last.kind

    def _report(
        self, severity: str, code: str, message: str, start: int, end: int, help: str = ""
    ) -> None:
        alike = sum(found.severity == severity for found in self.diagnostics)
        if alike < _MOST_FAULTS_IN_A_LINE:
            span = self.base + start, self.base + end
            self.diagnostics.append(Diagnostic(severity, code, message, *span, help))

    def _in_name(self, start: int) -> bool:
        if self.place != OPERATOR or self.tokens[-1].kind != "name":
            return False
        name = self.tokens[-1].data
        if len(name) > _LONGEST_SPACED_NAME:
            return False
        return (
            name[-1:].isalnum() and b"\x0e" not in name and WRAP not in self.text[self.done : start]
        )

    def _name(self, start: int, end: int, data: bytes) -> int:
        if self._in_name(start):
            self._extend(end, data)
        else:
            self._add("name", start, end, data)
        return end

    def _word(self, start: int, end: int) -> int:
        word = self.text[start:end]
        if len(word) == 1 or word[1] == "$":
            return self._name(start, end, word.encode())
        upper = word.upper()
        if self.place == STATEMENT and word == upper and upper in SPELLINGS:
            return self._keyword(SPELLINGS[upper], start, end)
        if upper in TIMEX_CODES and self._is_timex_keyword(upper, end):
            self._add(upper, start, end, bytes([TIMEX_CODES[upper]]))
            return end
        first = self.tokens[self.statement] if self.place != STATEMENT else None
        if first and first.kind in _ASSIGNING and self._is_target(first.kind, end):
            if upper not in SPELLINGS and not words.resembles_keyword(upper):
                if first.kind != "INPUT" or not word.endswith("$"):
                    return self._name(start, end, word.encode())
            elif self.names.declare(word, first.kind):
                return self._name(start, end, word.encode())
        # After a name, a word may be more of the name, so it is split only as an operand is.
        place = self.place
        reading = words.read_keyword(
            self.text, start, end, place, self.names, not first or first.text.isupper()
        )
        if reading and reading.end < end and self._in_name(start):
            rest = self.text[reading.end : end]
            if upper in self.names.spellings or not (rest.isdigit() or (reading.keyword == "THEN")):
                reading = None
        if not reading or (
            self.options.capitals_only and not self.text[start : reading.end].isupper()
        ):
            return self._name(start, end, word.encode())
        if reading.is_guess:
            message = f"'{word}' is read as the keyword {reading.keyword}"
            advice = "rename the variable of that name"
            if reading.end < end:
                message += f" and then '{self.text[reading.end : end]}'"
                advice = "put a space between them to be sure"
            self._report("warning", "keyword-guess", message, start, end, advice)
        return self._keyword(reading.keyword, start, reading.end)

    def _is_timex_keyword(self, word: str, end: int) -> bool:
        after = self.text[end : end + 9].lstrip()[:1]
        return self.place == STATEMENT and after != "=" if word == "SOUND" else after == "("

    def _is_target(self, statement: str, end: int) -> bool:
        before, after = self.tokens[-1].kind, self.text[end : end + 40].lstrip()[:1]
        if statement == "LET":
            return before == "LET" and after == "="
        if before not in (statement, ",", ";", "'") or after not in ",;':":
            return False
        depth = 0
        for token in self.tokens[-1:-60:-1]:
            depth += (token.kind == "(") - (token.kind == ")")
            if depth > 0 or token.kind == statement:
                break
        return depth == 0

    def _keyword(self, keyword: str, start: int, end: int) -> int:
        self._add(keyword, start, end, _STORED[keyword])
        if keyword == "REM":
            return self._remark(end)
        if keyword == "BIN":
            return self._bits(end)
        if keyword == "DEF FN":
            self._has_definition = True
        return end

    def _number(self, start: int, end: int) -> int:
        text = self.text
        if self._in_name(start) and text[start] != ".":
            more = re.compile(r"[A-Za-z0-9]+\$?").match(text, start)
            assert more
            return self._name(start, more.end(), more[0].encode())
        typed = text[start:end]
        if text[end : end + 1] in ("x", "X", "e", "E"):
            if after := self._hex(start, binary=False):
                return after
            if text[end] in "eE" and not re.compile("(?i)else").match(text, end):
                message = "the E of a number needs digits after it, as in 1E3"
                self._report("error", "bad-number", message, start, end + 1)
                end, typed = end + 1, typed + text[end]
                self._add("number", start, end, typed.encode() + _PARAMETER_ROOM)
                return end
        digits = typed.replace(" ", "")
        try:
            hidden = hidden_number(digits, self.options.numbers)
        except NumberTooBig:
            hidden = self._too_big(
                start, end, "the largest is about 1.7E38, with an E from -63 to 38"
            )
        self._add(
            "number", start, end, (digits if self.spaces == "drop" else typed).encode() + hidden
        )
        return end

    def _too_big(self, start: int, end: int, help: str) -> bytes:
        if not self.text.startswith("{=", end):
            self._report(
                "error", "number-too-big", "the Spectrum can't hold this number", start, end, help
            )
        return _PARAMETER_ROOM

    def _bits(self, at: int) -> int:
        match = re.compile(r"([ \t\n]*)(0[xX]|[01](?:[ \n]*[01])*)").match(self.text, at)
        start, end = match.span(2) if match else (at, at)
        self.gap = start - at
        if after := self._hex(start, binary=True):
            return after
        typed = self.text[start:end].replace(WRAP, " ")
        digits = typed.replace(" ", "").rstrip("xX")
        try:
            hidden = hidden_bits(digits)
        except NumberTooBig:
            hidden = self._too_big(start, end, "BIN takes at most 16 bits")
        end = start + len(typed.rstrip("xX"))
        self._add(
            "number", start, end, (digits if self.spaces == "drop" else typed).encode() + hidden
        )
        if not match:
            self.before = "BIN"
        return end

    def _hex(self, start: int, binary: bool) -> int | None:
        match = re.compile("0[xX]([0-9A-Fa-f]{1,8})").match(self.text, start)
        if not match or (binary and int(match[1], 16) > 0xFFFF):
            return None
        value = int(match[1], 16)
        # Written out in the ROM's own digits, the line can still be edited on a Spectrum.
        digits = match[0] if self.options.hex_as_typed else f"{value:b}" if binary else str(value)
        self._add("number", start, match.end(), digits.encode() + whole_number(value)[-6:])
        return match.end()

    def _other(self, start: int) -> int:
        text = self.text
        char = text[start]
        if char == '"' or char in CURLY_QUOTES:
            return self._string(start)
        if char in BLANKS or char in INVISIBLE:
            self.gap += char in BLANKS
            return start + 1
        if char == "@":
            return self._label(start)
        if char == "$" and self._in_name(start):
            return self._name(start, start + 1, b"$")
        if self.dialect.opener == "{" and (end := self._hidden_escape(start)):
            return end
        data, end = self._unit(start)
        if not data:
            self._missing_character("error", start)
            self._add("bad", start, end, b"?")
        elif data[0] in CONTROLS or data == b" ":
            return self._skipped_codes(data, end)
        elif data[0] in KEYWORDS or (data[0] in KEYWORDS_128 and self.place == STATEMENT):
            return self._keyword((KEYWORDS | KEYWORDS_128)[data[0]], start, end)
        elif data.isalpha() or (data.isdigit() and self._in_name(start)):
            self._name(start, end, data)
        else:
            self._add(chr(data[0]) if chr(data[0]) in _MARKS else "bad", start, end, data)
        return end

    def _unit(self, at: int) -> tuple[bytes | None, int]:
        """The bytes of the one escape or character at `at`."""
        escape = self.text[at] == self.dialect.opener and self.dialect.escape(self.text, at)
        return escape or (encode_character(self.text[at]), at + 1)

    def _skipped_codes(self, data: bytes, end: int) -> int:
        """Colour codes between tokens, which the ROM passes over as it does spaces."""
        size = 1 + CONTROLS[data[0]][1] if data[0] in CONTROLS else 1
        while len(data) < size and end < len(self.text):
            operand, end = self._unit(end)
            data += operand or b"?"
        if len(data) < size:
            message = "this control code lacks its operand"
            self._report("error", "control-code", message, end - 1, end)
        self.lead = self._take_lead("escape") + data
        self.before = "escape"
        return end

    def _hidden_escape(self, start: int) -> int | None:
        """`{=5}` gives the hidden number of the digits, or DEF FN parameter, before it."""
        from zxmines_tap.syntax.saved import exact_number

        close = self.text.find("}", start, start + 40)
        if not self.text.startswith("{=", start) or close < 0:
            return None
        try:
            hidden = b"\x0e" + exact_number(self.text[start + 2 : close])
        except InputError as fault:
            self._report("error", "bad-number", str(fault), start, close + 1)
            hidden = _PARAMETER_ROOM
        last = self.tokens[-1] if self.tokens else None
        if last and last.kind == "number" and not last.text.endswith("}"):
            self.tokens[-1] = last._replace(data=last.data[:-6])
            self._extend(close + 1, hidden)
        elif last and last.data == b".":
            self.tokens[-1] = last._replace(kind="number")
            self._extend(close + 1, hidden)
            self.place = OPERATOR
        elif last and last.kind == "name" and self.tokens[self.statement].kind == "DEF FN":
            self._extend(close + 1, hidden)
        else:
            self._add("bad", start, close + 1, hidden)
        return close + 1

    def _label(self, start: int) -> int:
        for length in self._label_lengths:
            label, end = self.text[start : start + length], start + length
            if (
                len(label) == length
                and label in self.labels
                and not re.match(r"\w", self.text[end : end + 1])
            ):
                self._add("number", start, end, whole_number(self.labels[label]))
                return end
        match = re.compile(r"@\w+").match(self.text, start)
        if not match:
            self._add("bad", start, start + 1, b"@")
            return start + 1
        from difflib import get_close_matches

        close = get_close_matches(match[0], self.labels, 1) if len(self.labels) < 500 else []
        advice = f"did you mean {close[0]}?" if close else f"define it with '{match[0]}:'"
        self._report(
            "error", "unknown-label", f"there is no label {match[0]}", start, match.end(), advice
        )
        self._add("number", start, match.end(), whole_number(0))
        return match.end()

    def _string(self, start: int) -> int:
        text = self.text
        pattern = r'"((?:[^"]|"")*)("?)'
        if text[start] != '"':
            pattern = rf'.((?:[^"{CURLY_QUOTES}]|["{CURLY_QUOTES}]{{2}})*)(.?)'
        match = re.compile(pattern).match(text, start)
        assert match
        inside, end = match[1], match.end()
        if text[start] != '"':
            inside = re.sub(f"[{CURLY_QUOTES}]", '"', inside)
        data = self._encode(inside, start + 1, "error")
        if not match[2]:
            self._report("error", "open-string", "this string has no closing quote", start, end)
        elif NEWLINE in data or QUOTE in data.replace(b'""', b""):
            message = "the ROM takes a code 13 or 34 in a string for the end of it"
            advice = "use CHR$, or AT as a print item"
            self._report("error", "control-code", message, start, end, advice)
        everywhere = self.options.string_keywords_line in (0, self.number)
        if everywhere or (not inside.isdigit() and self._is_val_operand(end)):
            data = b"".join(
                encode_text(piece, self.dialect, True)[0] if isinstance(piece, str) else piece
                for piece in words.keywords_in(inside.replace(WRAP, " "), self.names, everywhere)
            )
        self._add("string", start, end, b'"' + data + (b'"' if match[2] else b""))
        return end

    def _is_val_operand(self, end: int) -> bool:
        before = next((t.kind for t in self.tokens[:-9:-1] if t.kind != "("), "")
        is_sliced = self.text[end : end + 9].lstrip().startswith("(")
        return before in ("VAL", "VAL$") and not is_sliced

    def _remark(self, start: int) -> int:
        text = self.text
        if self.spaces == "bas2tap":
            start = len(text) - len(text[start:].lstrip(" "))
        elif text[start : start + 1] in (*BLANKS, WRAP):
            start += 1
        self._add("remark", start, len(text), self._encode(text[start:], start, "warning"))
        return len(text)

    def _encode(self, text: str, start: int, severity: str) -> bytes:
        data, doubtful = encode_text(text.replace(WRAP, " "), self.dialect, severity == "error")
        missing = [offset for offset in doubtful if text[offset] != self.dialect.opener]
        for offset in missing[: 20 if severity == "error" else 1]:
            self._missing_character(severity, start + offset)
        for offset in doubtful[:20]:
            at = start + offset
            looks_meant = re.match(
                r"(?i)\\|\{(?:ink|paper|flash|bright|inverse|over|at|tab) ",
                text[offset : offset + 9],
            )
            if looks_meant and offset not in missing:
                message = f"this '{text[offset]}' begins no escape, and is stored as it is"
                self._report("warning", "unknown-escape", message, at, at + 1)
        return data

    def _missing_character(self, severity: str, at: int) -> None:
        char = self.text[at]
        shown = f"'{char}' (U+{ord(char):04X})" if char.isprintable() else f"U+{ord(char):04X}"
        plain = unaccented(char)
        advice = (
            f"write '{plain}', or draw it as a UDG" if plain else "draw it as a UDG, or use CHR$"
        )
        if not char.isprintable():
            advice = "delete it; terminal colours and binary files leave such codes"
        if severity == "warning":
            advice = f"in this REM it is stored as '{plain or '?'}'"
        message = f"the Spectrum has no character {shown}"
        self._report(severity, "no-such-character", message, at, at + 1, advice)

    def _make_room_for_parameters(self) -> None:
        """The ROM keeps an FN's arguments in the line itself, after each parameter."""
        inside = False
        for index, token in enumerate(self.tokens):
            if token.kind == "(" and index > 1 and self.tokens[index - 2].kind == "DEF FN":
                inside = True
            elif token.kind not in ("name", ","):
                inside = False
            elif inside and token.kind == "name" and b"\x0e" not in token.data:
                self.tokens[index] = token._replace(data=token.data + _PARAMETER_ROOM)
