"""Screens as PNG and GIF pictures."""

import io
from collections.abc import Sequence
from typing import Protocol

from PIL import Image, ImageDraw

from zxmines_tap.screen.text import PIXEL_BYTES, ROWS, row_pixels

_BORDER = 16
_SCALE = 2
_WIDTH, _HEIGHT = 256 + 2 * _BORDER, 192 + 2 * _BORDER

# A colour's bits are green, red and blue. Indexes 8 to 15 are the bright ones.
_PALETTE = [
    level if colour & bit else 0
    for level in (0xD7, 0xFF)
    for colour in range(8)
    for bit in (2, 4, 1)
]
_INKS = bytes(a & 7 | a >> 3 & 8 for a in range(256))
_PAPERS = bytes(a >> 3 & 15 for a in range(256))


class Display(Protocol):
    data: bytes
    border: int


def picture(screen: Display, flash_phase: bool = False) -> Image.Image:
    pixels = b"".join(row_pixels(screen.data, row) for row in range(ROWS))
    colours = screen.data[PIXEL_BYTES:]
    if flash_phase:
        colours = bytes(a & 0xC0 | a >> 3 & 7 | (a & 7) << 3 if a > 127 else a for a in colours)
    ink, paper = (
        Image.frombytes("L", (32, 24), colours.translate(table)).resize(
            (256, 192), Image.Resampling.NEAREST
        )
        for table in (_INKS, _PAPERS)
    )
    image = Image.new("L", (_WIDTH, _HEIGHT), screen.border)
    image.paste(
        Image.composite(ink, paper, Image.frombytes("1", (256, 192), pixels)), (_BORDER, _BORDER)
    )
    image = image.resize((_WIDTH * _SCALE, _HEIGHT * _SCALE), Image.Resampling.NEAREST)
    image.putpalette(_PALETTE)
    return image


def png(screen: Display) -> bytes:
    return _encode(picture(screen), "PNG")


def gif(frames: Sequence[tuple[Display, bool, int]]) -> bytes:
    """Each frame is a screen, the phase of its flashing cells, and its milliseconds."""
    first, *rest = (picture(screen, phase) for screen, phase, _ in frames)
    durations = [milliseconds for _, _, milliseconds in frames]
    return _encode(first, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def comparison(expected: Display, actual: Display, cells: list[tuple[int, int]]) -> bytes:
    """Expected, actual, and the actual again with all but the differing cells dimmed."""
    left, middle = picture(expected).convert("RGB"), picture(actual).convert("RGB")
    right = middle.point(lambda level: level // 4)
    side = 8 * _SCALE
    for row, column in cells:
        x, y = _BORDER * _SCALE + column * side, _BORDER * _SCALE + row * side
        right.paste(middle.crop((x, y, x + side, y + side)), (x, y))
        ImageDraw.Draw(right).rectangle((x - 1, y - 1, x + side, y + side), outline="orange")
    sheet = Image.new("RGB", (3 * left.width + 16, left.height + 24), "white")
    for index, (title, image) in enumerate(
        zip(("expected", "actual", "difference"), (left, middle, right))
    ):
        sheet.paste(image, (index * (left.width + 8), 24))
        ImageDraw.Draw(sheet).text((index * (left.width + 8) + 4, 2), title, "black", font_size=16)
    return _encode(sheet, "PNG")


def _encode(image: Image.Image, kind: str, **options: object) -> bytes:
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()
