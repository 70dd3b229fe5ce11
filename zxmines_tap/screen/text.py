"""Reading characters from pixels."""

from functools import lru_cache
from operator import itemgetter
from struct import Struct
from typing import NamedTuple

from zxmines_tap.rom.charset import BLOCKS, FIRST_UDG, TO_UNICODE, UDG_LETTERS

ROWS, COLUMNS = 24, 32
PIXEL_BYTES = 6144  # The colours follow them.
UNKNOWN = "\ufffd"
_AS_LINES = Struct("32s" * 64).unpack_from
_AS_ROWS = itemgetter(*(8 * line + row for row in range(8) for line in range(8)))
_COMPLEMENT = bytes(range(255, -1, -1))


class Glyph(NamedTuple):
    char: str
    udg: str | None = None
    inverse: bool = False


_UNKNOWN = Glyph(UNKNOWN)
_INVERSE_SPACE = Glyph(" ", None, True)


def complement(bitmap: bytes) -> bytes:
    return bitmap.translate(_COMPLEMENT)


def row_pixels(display: bytes, row: int) -> bytes:
    """A text row's eight pixel lines, one after another."""
    first = cell_address(row, 0)
    return b"".join([display[at : at + COLUMNS] for at in range(first, first + 2048, 256)])


def cell_address(row: int, column: int) -> int:
    """The offset of a cell's top line in the display file. Each next line is 256 further on."""
    return (row & 0x18) << 8 | (row & 7) << 5 | column


def shapes_of(font: bytes) -> dict[str, bytes]:
    """The bitmap of each character of a font, and of each block graphic."""
    shapes = {}
    for quarters, char in enumerate(BLOCKS):
        top, bottom = ((0, 0x0F, 0xF0, 0xFF)[half] for half in (quarters & 3, quarters >> 2))
        shapes[char] = bytes([top] * 4 + [bottom] * 4)
    return shapes | {TO_UNICODE[32 + n]: font[8 * n : 8 * n + 8] for n in range(96)}


class Reader:
    """Recognises the current font and UDGs, and the ROM's font, plain or in inverse video."""

    def __init__(self, font: bytes, udgs: bytes, rom_font: bytes) -> None:
        self.rom_font = rom_font
        shapes = shapes_of(font)
        letters = [(shapes[char], Glyph(char)) for char in shapes if char not in BLOCKS[1:]]
        blocks = [(shapes[char], Glyph(char)) for char in BLOCKS[1:]]
        graphics = [
            (udgs[8 * n : 8 * n + 8], Glyph(TO_UNICODE[FIRST_UDG + n], letter))
            for n, letter in enumerate(UDG_LETTERS)
        ]
        standard = [(bitmap, Glyph(char)) for char, bitmap in shapes_of(rom_font).items()]
        # A UDG starts as a copy of its capital, and is that capital until it is redefined.
        rom_letters = dict(standard).keys() - dict(blocks).keys()
        graphics = [pair for pair in graphics if pair[0] not in rom_letters]
        plain = [(bytes(8), Glyph(" ")), *letters, *graphics, *blocks, *standard]
        inverse = [(complement(bitmap), g._replace(inverse=True)) for bitmap, g in plain]
        self._glyphs = dict(reversed(plain + inverse))
        self._rows: dict[bytes, tuple[str, list[Glyph]]] = {}

    def read_third(self, display: bytes, third: int) -> list[str]:
        """The text of eight rows, which share 2K of the display file."""
        pixels = _AS_ROWS(_AS_LINES(display, 2048 * third))
        return [self.read(b"".join(pixels[at : at + 8]))[0] for at in range(0, 64, 8)]

    def read(self, pixels: bytes) -> tuple[str, list[Glyph]]:
        """The text and glyphs of one row, from `row_pixels`."""
        row = self._rows.get(pixels)
        if row is None:
            find = self._glyphs.get
            glyphs = [find(pixels[column::COLUMNS], _UNKNOWN) for column in range(COLUMNS)]
            text = "".join([glyph[0] for glyph in glyphs])
            if "█" in text:
                text = _with_inverse_spaces(glyphs)
            if len(self._rows) > 500:
                self._rows.clear()
            row = self._rows[pixels] = text, glyphs
        return row


def _with_inverse_spaces(glyphs: list[Glyph]) -> str:
    """A solid cell is a space where it runs on from inverse text, and a block elsewhere."""
    for order in (range(1, COLUMNS), range(COLUMNS - 2, -1, -1)):
        for column in order:
            if glyphs[column].char == "█" and glyphs[column - order.step].inverse:
                glyphs[column] = _INVERSE_SPACE
    return "".join(glyph.char for glyph in glyphs)


reader_for = lru_cache(maxsize=16)(Reader)
