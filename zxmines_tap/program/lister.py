"""A stored program as a listing that builds back to the same bytes.

Each line is first written as LIST would show it, and then read back by the lexer and parser.
Only if that gives other bytes is it written again with more escapes.
"""

from bisect import bisect_left, bisect_right
from collections import Counter

from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.parsing.listing_parser import parse
from zxmines_tap.program.decode import StoredLine, split_lines
from zxmines_tap.program.line_text import (
    ALL_HEX,
    AS_LISTED,
    Units,
    digits_of,
    line_text,
    natural_hidden,
    units_of,
)
from zxmines_tap.program.spelling import quoted_text
from zxmines_tap.program.variable_text import hex_lines, list_variables
from zxmines_tap.reading.options import NO_AUTOSTART, Options
from zxmines_tap.rom.keywords import KEYWORDS, SPACED_BEFORE
from zxmines_tap.rom.sysvars import MAX_PROGRAM_SIZE
from zxmines_tap.scanning.tokens import token_bytes
from zxmines_tap.syntax.listing import Line
from zxmines_tap.tape.blocks import DATA_FLAG, TapeFile, checksum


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
    units = [units_of(line.body) for line in lines]
    options = _choose_options(units)
    head = [*(head or []), *_directives(options, lines)]
    variable_lines = list_variables(saved)
    rows = iter(_settled(lines, units, options, head + variable_lines))
    body = [
        row
        for item in items
        for row in (hex_lines("#bytes", item) if isinstance(item, bytes) else next(rows))
    ]
    sections = (head, body, variable_lines)
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def _directives(options: Options, lines: list[StoredLine]) -> list[str]:
    numbers = [line.number for line in lines]
    is_typed = bool(lines) and numbers == sorted(set(numbers))
    is_typed = is_typed and all(line.body.lstrip(b" ")[:1] >= b"\xce" for line in lines)
    directives = ["#dialect bas2tap"]
    directives += [f"#numbers {options.numbers}"] * (options.numbers != "rom")
    directives += [f"#spaces {options.spaces}"] * (options.spaces != "drop")
    return directives + ["#hidden-first"] * options.hidden_first + ["#keep-order"] * (not is_typed)


def _settled(
    lines: list[StoredLine], units: list[Units], options: Options, above: list[str]
) -> list[list[str]]:
    """The rows of the listing for each line."""
    levels = [AS_LISTED] * len(lines)
    texts = [line_text(line.number, own, options, AS_LISTED) for line, own in zip(lines, units)]
    refused: list[bool] = []
    is_changed = True
    # How a word is read depends on the whole file, so the whole file is read back each time.
    while is_changed:
        listing = parse([SourceFile("", "\n".join((*above, *texts)))], Options(), most_errors=None)
        read = {line.span.start: line for line in listing.lines}
        faults = sorted(d.span.start for d in listing.diagnostics if d.severity == "error")
        start, is_changed, refused = sum(len(row) + 1 for row in above), False, []
        for index, line in enumerate(lines):
            text = texts[index]
            end = start + len(text)
            refused.append(bisect_left(faults, start) < bisect_right(faults, end))
            if text and not _reads_back(line, read.get(end - len(text.lstrip(" "))), end):
                level = levels[index] = levels[index] + 1
                texts[index] = (
                    line_text(line.number, units[index], options, level) if level <= ALL_HEX else ""
                )
                is_changed = True
            start = end + 1
    return [*map(_rows, lines, texts, refused)]


def _rows(line: StoredLine, text: str, is_refused: bool) -> list[str]:
    if not text:
        length = len(line.body) + 1 if line.length is None else line.length
        prefix = line.number.to_bytes(2, "big") + length.to_bytes(2, "little")
        return hex_lines("#bytes", prefix + line.body + b"\r")
    return (
        ["#unchecked"] * is_refused
        + [f"#length {line.length}"] * (line.length is not None)
        + [text]
    )


def _reads_back(line: StoredLine, read: Line | None, end: int) -> bool:
    return read is not None and read.tokens[-1].end == end and token_bytes(read.tokens) == line.body


def _choose_options(lines: list[Units]) -> Options:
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
                        seen[mode] += natural_hidden(digits_of(digits), mode) == data[-6:]
    return Options(
        numbers="nearest" if seen["nearest"] > seen["rom"] else "rom",
        spaces="extra" if seen["lone"] else "keep" if seen["spaces"] else "drop",
        hidden_first=seen["hidden first"] > 0,
    )
