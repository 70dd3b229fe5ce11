"""A picture's 8x8 cells as UDG bitmaps."""

import math
import warnings
from collections import Counter
from typing import Literal, NamedTuple, cast

from PIL import Image, UnidentifiedImageError

from zxmines_tap.diagnostics import InputError
from zxmines_tap.rom.charset import UDG_LETTERS

Ground = Literal["dark", "light"]
_Colour = tuple[int, ...]

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
# Colours this near in each of red, green and blue are one, as are a Spectrum's two whites.
_SAME_COLOUR = 64
_DARKEST_LIGHT = 128
_CLEAR_MAJORITY = 0.6  # A colour with this share of the pixels is the main one.


class Sheet(NamedTuple):
    cells: list[bytes]  # Left to right, then top to bottom.
    doubt: str | None = None  # If ink and paper could be told apart in another way.


def read_sheet(path: str, ground: Ground | None = None) -> Sheet:
    """Ink is whatever isn't the ground. `ground` says which that is, where the picture doesn't."""
    image = _open(path)
    data, width = image.tobytes(), image.width
    pixels = [
        tuple(data[at : at + 3]) if data[at + 3] > 127 else None for at in range(0, len(data), 4)
    ]
    colours = [pixel for pixel in pixels if pixel]
    if len(colours) < len(pixels):
        inks, doubt = _cut_out(colours, ground)
    else:
        inks, doubt = _opaque(colours, width, ground)
    ink = [pixel in inks for pixel in pixels]
    cells = [
        bytes(sum(ink[(top + y) * width + left + x] << 7 - x for x in range(8)) for y in range(8))
        for top in range(0, image.height, 8)
        for left in range(0, width, 8)
    ]
    for at, cell in enumerate(cells):
        top, left = divmod(at, width // 8)
        own = {pixels[(8 * top + y) * width + 8 * left + x] for y in range(8) for x in range(8)}
        if cell == b"\xff" * 8 and len(own) > 1:
            doubt = doubt or f"has no ground in cell {at + 1}, so all its colours are ink"
    advice = "draw the sprites in one colour on a transparent ground, or use zxtap udg --ground"
    return Sheet(cells, doubt and f"{path} {doubt}; {advice}")


def _cut_out(colours: list[_Colour], ground: Ground | None) -> tuple[set[_Colour], str | None]:
    """On a transparent ground, every colour is ink, unless black or white serves as paper too."""
    shades = set(colours)
    blacks, whites = ({own for own in shades if _is_near(own, end)} for end in (_BLACK, _WHITE))
    if ground:
        return shades - (blacks if ground == "dark" else whites), None
    if blacks and whites and blacks | whites == shades:
        return blacks, "is black and white on a transparent ground, and white is taken for paper"
    if blacks and blacks != shades:
        return shades, "has black beside its colours, and all of them are taken for ink"
    if whites and whites != shades and _share(colours, _WHITE) >= _CLEAR_MAJORITY:
        return shades, "is mostly white beside its colours, and all of them are taken for ink"
    if not shades:
        return shades, "is wholly transparent"
    return shades, None


def _opaque(
    colours: list[_Colour], width: int, ground: Ground | None
) -> tuple[set[_Colour], str | None]:
    shades = set(colours)
    doubt: str | None
    darkest, lightest = min(shades, key=_grey), max(shades, key=_grey)
    if len(shades) == 2 and _is_near(darkest, lightest):
        doubt = "has two colours that are much alike, and the darker is taken for ink"
        return {lightest if ground == "dark" else darkest}, None if ground else doubt
    if all(_is_near(own, darkest) for own in shades):
        is_ink = (_grey(darkest) < _DARKEST_LIGHT) != (ground == "dark")
        doubt = f"has only one colour, which is taken for {'ink' if is_ink else 'paper'}"
        return shades if is_ink else set(), None if ground else doubt
    if ground:
        paper, doubt = darkest if ground == "dark" else lightest, None
    else:
        paper, doubt = _paper(colours, width, darkest, lightest)
    inks = {own for own in shades if not _is_near(own, paper)}
    if all(_is_grey(own) for own in shades) and inks:
        # Greys between two others are the smoothed edge of a shape, and go to the nearer.
        furthest = max(abs(_grey(own) - _grey(paper)) for own in inks)
        strong = {own for own in inks if 2 * abs(_grey(own) - _grey(paper)) > furthest}
        if strong != inks:
            inks, doubt = strong, doubt or "has faint greys, which are taken for paper"
    return inks, doubt


def _paper(
    colours: list[_Colour], width: int, darkest: _Colour, lightest: _Colour
) -> tuple[_Colour, str | None]:
    """The colour of the ground, which is mostly that of the picture's edge."""
    edge = colours[:width] + colours[-width:] + colours[::width] + colours[width - 1 :: width]
    corners = [colours[0], colours[width - 1], colours[-width], colours[-1]]
    paper = Counter(edge).most_common(1)[0][0]
    has_two = all(_is_near(own, darkest) or _is_near(own, lightest) for own in colours)
    if has_two and _is_near(lightest, _WHITE):
        # White is paper, as on a Spectrum. A frame or a brick has a dark edge, and is no negative.
        is_negative = min(_share(own, darkest) for own in (edge, colours)) >= _CLEAR_MAJORITY
        return lightest, "is mostly dark, but white is taken for paper" if is_negative else None
    has_black = _is_near(darkest, _BLACK)
    if has_black and _share(corners, darkest) >= 1 / 2:
        paper = darkest  # A ball or a ghost may fill its cell, all but the corners.
    is_clear = min(_share(own, paper) for own in (edge, colours)) >= _CLEAR_MAJORITY
    is_usual = _is_near(paper, _BLACK) or _is_near(paper, _WHITE)
    # A coloured ground may be a big sprite, unless it is the lightest and the edge has no black.
    is_tinted = _is_near(paper, lightest) and not _share(edge, _BLACK)
    doubt = "has no clear ground, and #{:02x}{:02x}{:02x} is taken for it".format(*paper)
    return paper, None if is_clear and (is_usual or is_tinted) else doubt


def _share(colours: list[_Colour], colour: _Colour) -> float:
    return sum(_is_near(own, colour) for own in colours) / len(colours)


def _is_near(one: _Colour, other: _Colour) -> bool:
    return all(abs(a - b) <= _SAME_COLOUR for a, b in zip(one, other))


def _is_grey(colour: _Colour) -> bool:
    return max(colour) - min(colour) <= _SAME_COLOUR


def _grey(colour: _Colour) -> float:
    red, green, blue = colour
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _open(path: str) -> Image.Image:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            with Image.open(path) as opened:
                _check_size(path, *opened.size)
                is_deep = opened.mode.startswith(("I", "F"))
                return _from_deep_greys(opened) if is_deep else opened.convert("RGBA")
    except (UnidentifiedImageError, Image.DecompressionBombError, SyntaxError, EOFError):
        raise InputError(f"{path} is not a picture that can be read; try a PNG") from None
    except OSError as fault:
        raise InputError(f"can't read {path}: {fault.strerror or fault}") from None


def _from_deep_greys(image: Image.Image) -> Image.Image:
    """Pillow's own conversion would make white of every grey above 255, instead of scaling it."""
    places = [(x, y) for y in range(image.height) for x in range(image.width)]
    values = [cast(float, image.getpixel(place)) for place in places]
    greys = [value if 0 <= value < math.inf else 0 for value in values]
    # Whole numbers of 32 bits, and fractions, don't say what white is.
    whites = {"I": (0xFF, 0xFFFF), "F": (1, 0xFF, 0xFFFF)}.get(image.mode, (0xFFFF,))
    white = next((own for own in whites if max(greys) <= own), max(greys))
    clear = image.info.get("transparency")
    pixels = (bytes([round(255 * own / white)] * 3 + [255 * (own != clear)]) for own in greys)
    return Image.frombytes("RGBA", image.size, b"".join(pixels))


def _check_size(path: str, width: int, height: int) -> None:
    if width % 8 or height % 8:
        raise InputError(f"{path} is {width}x{height} pixels; both must be multiples of 8")
    cells = width * height // 64
    if cells > len(UDG_LETTERS):
        message = f"{path} is {width}x{height} pixels, which is {cells} cells of 8x8"
        raise InputError(f"{message}; the Spectrum has only {len(UDG_LETTERS)} UDGs")
