"""Golden screens: text that reads well in a diff, and is exact to the pixel and the attribute.

[text]     the 24 rows
[colours]  the commonest colours, then each run of cells that differs from them
[shapes]   the bitmap of each character that the ROM's font doesn't draw so
[cells]    the bitmap of each run of cells that all of the above would still get wrong
"""

import re
from collections import Counter
from itertools import groupby

from zxmines_tap.diagnostics import InputError
from zxmines_tap.screen.cells import Cell, Screen
from zxmines_tap.screen.text import (
    COLUMNS,
    PIXEL_BYTES,
    ROWS,
    UNKNOWN,
    cell_address,
    complement,
    shapes_of,
)

_FIRST_LINE = "zxtap screen 1"
_PLACES = [(row, column) for row in range(ROWS) for column in range(COLUMNS)]


def describe_colours(cell: Cell) -> str:
    flags = [name for name in ("bright", "flash", "inverse") if getattr(cell, name)]
    return " ".join((f"ink {cell.ink} paper {cell.paper}", *flags))


def write_golden(screen: Screen, rom_font: bytes) -> str:
    cells = {place: screen[place] for place in _PLACES}
    lines = [_FIRST_LINE, f"border {screen.border}", "", "[text]"]
    lines += [f"{row:02} |{screen.row(row)}|" for row in range(ROWS)]
    usual = Counter(map(describe_colours, cells.values())).most_common(1)[0][0]
    lines += ["", "[colours]", f"all {usual}"]
    colours = {place: describe_colours(cell) for place, cell in cells.items()}
    lines += _runs({place: text for place, text in colours.items() if text != usual})
    standard = shapes_of(rom_font)
    shapes: dict[str, bytes] = {}
    odd_cells = {}
    for (row, column), cell in cells.items():
        bitmap = complement(cell.bitmap) if cell.inverse else cell.bitmap
        if cell.char == UNKNOWN or shapes.setdefault(cell.char, bitmap) != bitmap:
            odd_cells[row, column] = bitmap.hex(" ")
    own = [f"|{c}| {shapes[c].hex(' ')}" for c in sorted(shapes) if shapes[c] != standard.get(c)]
    for title, section in (("[shapes]", own), ("[cells]", _runs(odd_cells))):
        lines += ["", title, *section] if section else []
    return "\n".join(lines) + "\n"


def _runs(texts: dict[tuple[int, int], str]) -> list[str]:
    lines = []
    for (row, text), run in groupby(_PLACES, lambda place: (place[0], texts.get(place))):
        columns = [column for _, column in run]
        lines += [f"{row:02} {columns[0]:02}-{columns[-1]:02} {text}"] if text else []
    return lines


def read_golden(text: str, rom_font: bytes) -> tuple[bytes, int]:
    """The display file and the border."""
    lines = text.splitlines()
    if lines[:1] != [_FIRST_LINE]:
        raise InputError(f"line 1 should be '{_FIRST_LINE}'")
    border, rows, shapes = 7, {}, shapes_of(rom_font)
    colours: dict[tuple[int, int], str] = dict.fromkeys(_PLACES, "ink 0 paper 7")
    bitmaps: dict[tuple[int, int], bytes] = {}
    colour = "(ink [0-7] paper [0-7](?: bright| flash| inverse)*)"
    bitmap = "((?:[0-9a-f]{2} ?){8})"
    for number, line in enumerate(lines[1:], 2):
        if found := re.fullmatch("border ([0-7])", line):
            border = int(found[1])
        elif found := re.fullmatch(r"(\d\d) \|(.{32})\|", line):
            rows[int(found[1])] = found[2]
        elif found := re.fullmatch(f"all {colour}", line):
            colours = dict.fromkeys(_PLACES, found[1])
        elif found := re.fullmatch(rf"(\d\d) (\d\d)-(\d\d) {colour}", line):
            for column in range(int(found[2]), int(found[3]) + 1):
                colours[int(found[1]), column] = found[4]
        elif found := re.fullmatch(rf"\|(.)\| {bitmap}", line):
            shapes[found[1]] = bytes.fromhex(found[2])
        elif found := re.fullmatch(rf"(\d\d) (\d\d)-(\d\d) {bitmap}", line):
            for column in range(int(found[2]), int(found[3]) + 1):
                bitmaps[int(found[1]), column] = bytes.fromhex(found[4])
        elif line not in ("", "[text]", "[colours]", "[shapes]", "[cells]"):
            raise InputError(f"line {number} is not part of a golden screen")
    data = bytearray(PIXEL_BYTES)
    for row, column in _PLACES:
        if row not in rows:
            raise InputError(f"row {row} is missing")
        shape = bitmaps.get((row, column)) or shapes.get(rows[row][column])
        if shape is None:
            raise InputError(f"the character at row {row}, column {column} has no shape")
        words = colours[row, column].split()
        top = cell_address(row, column)
        data[top : top + 1793 : 256] = complement(shape) if "inverse" in words else shape
        data.append(
            int(words[1]) + 8 * int(words[3]) + 64 * ("bright" in words) + 128 * ("flash" in words)
        )
    return bytes(data), border


def differing_cells(expected: Screen, actual: Screen) -> list[tuple[int, int]]:
    def looks(cell: Cell) -> tuple[object, ...]:
        return cell.bitmap, cell.ink, cell.paper, cell.bright, cell.flash

    return [place for place in _PLACES if looks(expected[place]) != looks(actual[place])]
