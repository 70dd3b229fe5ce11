"""A stored program as a listing that builds back to the same bytes.

Each line is first written as LIST would show it, and then read back by the lexer and parser.
Only if that gives other bytes is it written again with more escapes.
"""

import re
from collections import Counter

from zxmines_tap.diagnostics import has_errors
from zxmines_tap.program.decode import StoredLine, split_lines
from zxmines_tap.program.spelling import control_text, in_hex, number_text, quoted_text
from zxmines_tap.program.store import token_bytes
from zxmines_tap.rom import variables
from zxmines_tap.rom.keywords import KEYWORDS, KEYWORDS_128, SPACED_AFTER, SPACED_BEFORE
from zxmines_tap.rom.numbers import NumberTooBig
from zxmines_tap.rom.sysvars import MAX_LINE_NUMBER, MAX_PROGRAM_SIZE
from zxmines_tap.rom.variables import Variable, read_variables
from zxmines_tap.syntax.literals import hidden_bits, hidden_number
from zxmines_tap.syntax.options import NO_AUTOSTART, Options
from zxmines_tap.syntax.parser import parse
from zxmines_tap.syntax.tree import Line
from zxmines_tap.tape.blocks import DATA_FLAG, TapeFile, checksum

# How much of a line is escaped.
_AS_LISTED, _GUARDED, _ALL_HEX = range(3)

_UNIT = re.compile(
    rb'(?P<string>"[^"]*(?:""[^"]*)*"?)|(?P<remark>\xea.*)|(?P<name>[A-Za-z][A-Za-z0-9]*\$?)'
    rb"|(?P<number>(?:\xc4[01 ]*|[0-9.][0-9. ]*(?:[eE] *[-+]? *[0-9]+)?)"
    rb"(?: |[\x10-\x15].|[\x16\x17]..)*\x0e.{5})"
    rb"|(?P<hidden>\x0e.{5})|(?P<control>[\x10-\x15].|[\x16\x17]..)|(?P<spaces> +)|(?P<byte>.)",
    re.DOTALL,
)
_Units = list[tuple[str | None, bytes]]


def list_file(file: TapeFile) -> str:
    header, contents = file.header, file.contents
    name = quoted_text(header.name.rstrip(b" "))
    start = "none" if header.start == NO_AUTOSTART else header.start
    is_plain = name == name.strip(' "') and name
    head = [f"#program {name}" if is_plain else f'#program "{name}"', f"#autostart {start}"]
    split = min(header.variables, len(contents))
    is_too_big = len(contents) > MAX_PROGRAM_SIZE
    oddities = {
        "length": header.length if header.length != len(contents) or is_too_big else None,
        "variables": header.variables if header.variables != split else None,
        "flag": file.block[0] if file.block[0] != DATA_FLAG else None,
        "checksum": file.block[-1] if checksum(file.block) else None,
    }
    if fields := [f"{key}={value}" for key, value in oddities.items() if value is not None]:
        head.append("#header " + " ".join(fields))
    return list_lines(contents[:split], head, contents[split:])


def list_lines(program: bytes, head: list[str] | None = None, saved: bytes = b"") -> str:
    items = list(split_lines(program))
    lines = [item for item in items if isinstance(item, StoredLine)]
    units = [[(m.lastgroup, m[0]) for m in _UNIT.finditer(line.body)] for line in lines]
    options = _choose_options(units)
    numbers = [line.number for line in lines]
    is_typed = bool(lines) and numbers == sorted(set(numbers)) and all(line.body for line in lines)
    head = [*(head or []), "#dialect bas2tap"]
    head += [f"#numbers {options.numbers}"] * (options.numbers != "rom")
    head += [f"#spaces {options.spaces}"] * (options.spaces != "drop")
    head += ["#hidden-first"] * options.hidden_first + ["#keep-order"] * (not is_typed)
    variable_lines = _variable_lines(saved)
    levels = [_AS_LISTED] * len(lines)
    unchecked: set[int] = set()
    texts = [_line_text(line, own, options, _AS_LISTED) for line, own in zip(lines, units)]
    # How a word is read depends on the whole file, so the whole file is read back each time.
    is_changed = True
    while is_changed:
        listing = parse("\n".join((*head, *variable_lines, *texts)), most_errors=None)
        read = {line.start: line for line in listing.lines}
        faults = sorted(d.start for d in listing.diagnostics if has_errors([d]))
        start, is_changed, unchecked = (
            sum(len(row) + 1 for row in head + variable_lines),
            False,
            set(),
        )
        for index, line in enumerate(lines):
            end = start + len(texts[index])
            if (
                not _reads_back(line, read.get(end - len(texts[index].lstrip(" "))), end)
                and levels[index] < _ALL_HEX
            ):
                levels[index] += 1
                texts[index], is_changed = (
                    _line_text(line, units[index], options, levels[index]),
                    True,
                )
            while faults and faults[0] <= end:
                unchecked.add(index)
                faults.pop(0)
            start = end + 1
    body, index = [], 0
    for item in items:
        if isinstance(item, bytes):
            body += _hex_lines("#bytes", item)
            continue
        if levels[index] == _ALL_HEX and not _reads_back_alone(item, texts[index], head):
            length = len(item.body) + 1 if item.length is None else item.length
            prefix = item.number.to_bytes(2, "big") + length.to_bytes(2, "little")
            body += _hex_lines("#bytes", prefix + item.body + b"\r")
        else:
            body += ["#unchecked"] * (index in unchecked or item.number > MAX_LINE_NUMBER)
            body += [f"#length {item.length}"] * (item.length is not None) + [texts[index]]
        index += 1
    sections = (head, body, variable_lines)
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def _reads_back(line: StoredLine, read: Line | None, end: int) -> bool:
    return read is not None and read.tokens[-1].end == end and token_bytes(read.tokens) == line.body


def _reads_back_alone(line: StoredLine, text: str, head: list[str]) -> bool:
    """Whether even hex will do. It has to read the same whatever stands above it."""
    lines = parse("\n".join((*head, "1 LET a=", text))).lines
    return len(lines) == 2 and token_bytes(lines[1].tokens) == line.body


def _choose_options(lines: list[_Units]) -> Options:
    """The habits of whatever made the tape, so that they needn't be spelt out on every line."""
    seen: Counter[str] = Counter()
    for units in lines:
        for (kind, data), (next_kind, following) in zip(units, [*units[1:], (None, b"\r")]):
            is_lone = KEYWORDS.get(following[0]) in SPACED_BEFORE
            if kind == "spaces":
                seen["spaces"] += 1
                seen["lone"] += is_lone and data == b" "
            elif kind == "number":
                digits = data[:-6]
                seen["spaces"] += b" " in digits
                seen["lone"] += is_lone and digits.endswith(b" ")
                seen["hidden first"] += (next_kind in ("spaces", "control")) - digits.endswith(b" ")
                if not digits.isdigit():
                    for mode in ("rom", "nearest"):
                        seen[mode] += _natural_hidden(_DIGITS.match(digits)[0], mode) == data[-6:]  # type: ignore[index]
    return Options(
        numbers="nearest" if seen["nearest"] > seen["rom"] else "rom",
        spaces="extra" if seen["lone"] else "keep" if seen["spaces"] else "drop",
        hidden_first=seen["hidden first"] > 0,
    )


_DIGITS = re.compile(rb"[^\x10-\x17]*")


def _natural_hidden(digits: bytes, mode: str | None) -> bytes | None:
    text = digits.replace(b" ", b"").decode("latin-1")
    try:
        return (
            hidden_bits(text[1:])
            if text[0] == "\xc4"
            else hidden_number(text, mode)
            if text != "."
            else None
        )
    except (NumberTooBig, ValueError):
        return None


def _line_text(line: StoredLine, units: _Units, options: Options, level: int) -> str:
    if level == _ALL_HEX:
        return f"{line.number:4} {in_hex(line.body)}"
    out = [f"{line.number:4}"]
    is_spaced = options.spaces == "extra"
    before = ""  # The keyword before, if there is one.
    at_start = True
    for index, (kind, data) in enumerate(units):
        keyword = KEYWORDS.get(data[0]) or (KEYWORDS_128.get(data[0]) if at_start else None)
        if index == 0:
            if is_spaced or keyword not in SPACED_BEFORE:
                out.append(" " if is_spaced or kind != "spaces" else "")
            else:
                out.append(" ")
        elif (
            keyword in SPACED_BEFORE
            and before not in SPACED_AFTER
            and (is_spaced or not out[-1].endswith(" "))
        ):
            out.append(" ")
        if keyword:
            out.append(f"{{{keyword}}}" if level == _GUARDED and not at_start else keyword)
            out.append(
                " " if keyword in SPACED_AFTER and (len(data) > 1 or index + 1 < len(units)) else ""
            )
            data = data[1:]
        if kind == "number":
            out.append(_number_text(data, keyword, options, level, units[index + 1 : index + 2]))
        elif kind == "string":
            out.append(_string_text(data, before, level))
        elif kind == "name":
            guard = level == _GUARDED and len(data) > 1 and data[1] != 0x24
            out.append(_guard_words(data.decode()) if guard else data.decode())
        elif kind == "hidden":
            in_definition = data == b"\x0e" + bytes(5) and level == _AS_LISTED
            out.append("" if in_definition else f"{{={number_text(data[1:])}}}")
        elif kind == "control":
            out.append(control_text(data))
        elif kind == "spaces":
            out.append("{20}" * len(data) if level == _GUARDED else data.decode())
        elif (
            kind == "byte"
            and data
            and (data[0] > 0x7E or data in b"0123456789.@{\\`$" and level == _GUARDED)
        ):
            out.append(in_hex(data))
        elif data:
            out.append(quoted_text(data))
        before = keyword or "" if kind == "byte" else ""
        if kind not in ("spaces", "control"):
            at_start = data == b":" or keyword == "THEN"
        if not out[-1]:
            out.pop()
    text = "".join(out)
    return text[:-1] + "{5C}" if level == _GUARDED and text.endswith("\\") else text


def _guard_words(text: str) -> str:
    """Escape enough letters that no keyword can be seen in them."""
    from zxmines_tap.syntax.words import resembles_keyword

    def guarded(word: re.Match[str]) -> str:
        letters = word[0]
        if not any(
            resembles_keyword(letters[:size].upper()) for size in range(2, len(letters) + 1)
        ):
            return letters
        return letters[0] + in_hex(letters[1].encode()) + _guard_words(letters[2:])

    return re.sub(r"[A-Za-z][A-Za-z0-9]+\$?(?![^{]*})", guarded, text)


def _number_text(
    data: bytes, keyword: str | None, options: Options, level: int, after: _Units
) -> str:
    typed, hidden = data[:-6], data[-6:]
    digits = _DIGITS.match(typed)[0]  # type: ignore[index]
    is_natural = hidden == _natural_hidden(b"\xc4" * bool(keyword) + digits, options.numbers)
    has_gap_before = len(digits.rstrip()) < len(typed)
    has_gap_after = bool(after) and after[0][0] in ("spaces", "control")
    is_placed = not (has_gap_before if options.hidden_first else has_gap_after)
    text = quoted_text(typed)
    if is_natural and is_placed and not (level == _GUARDED and has_gap_before):
        return text
    return f"{text}{{={number_text(hidden[1:])}}}"


def _string_text(data: bytes, before: str, level: int) -> str:
    text = quoted_text(data)
    if level == _GUARDED and before in ("VAL", "VAL$"):
        return _guard_words(text).replace("<", "{3C}").replace(">", "{3E}")
    if level == _AS_LISTED and before in ("VAL", "VAL$") and b'""' not in data and b" " not in data:
        for name in {KEYWORDS[code] for code in data if code in KEYWORDS}:
            spaced = " " * (name in SPACED_BEFORE) + name + " " * (name in SPACED_AFTER)
            text = text.replace(f"{{{name}}}", spaced)
    return text


def _hex_lines(directive: str, data: bytes) -> list[str]:
    return [f"{directive} {data[at : at + 24].hex(' ').upper()}" for at in range(0, len(data), 24)]


def _variable_lines(area: bytes) -> list[str]:
    lines, done = [], 0
    for variable, start, done in read_variables(area):
        if variable.encode() == area[start:done]:
            lines.append(f"Var {_variable_text(variable)}")
        else:
            lines += _hex_lines("#var-bytes", area[start:done])
    return lines + _hex_lines("#var-bytes", area[done:])


def _variable_text(variable: Variable) -> str:
    kind, name, payload, dimensions = variable
    sizes = f"Array({', '.join(map(str, dimensions))})" if dimensions else ""
    if kind in (variables.STRING, variables.STRING_ARRAY):
        text = quoted_text(payload).replace('"', '""')
        return f'{name}$: Str{sizes} = "{text}"'
    values = [number_text(payload[at : at + 5]) for at in range(0, len(payload) - 4, 5)]
    if kind == variables.LOOP:
        sizes = "FOR"
        values += str(int.from_bytes(payload[15:17], "little")), str(payload[17])
    return f"{name}: Num{sizes} = {', '.join(values)}"
