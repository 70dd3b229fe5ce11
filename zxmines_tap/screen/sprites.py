"""A picture's 8x8 cells as UDG bitmaps."""

import warnings

from PIL import Image, UnidentifiedImageError

from zxmines_tap.diagnostics import InputError
from zxmines_tap.rom.charset import UDG_LETTERS


def read_cells(path: str) -> list[bytes]:
    """Left to right, then top to bottom. Dark pixels are ink, or the opaque ones of a cut-out."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            with Image.open(path) as opened:
                _check_size(path, *opened.size)
                image = opened.convert("RGBA")
    except (UnidentifiedImageError, Image.DecompressionBombError, SyntaxError, EOFError):
        raise InputError(f"{path} is not a picture that can be read; try a PNG") from None
    except OSError as fault:
        raise InputError(f"can't read {path}: {fault.strerror or fault}") from None
    opaque = [alpha > 127 for alpha in image.getchannel("A").tobytes()]
    greys = image.convert("L").tobytes()
    shades = {grey for grey, is_opaque in zip(greys, opaque) if is_opaque}
    of_one_shade = 128 if all(opaque) else 256
    threshold = (min(shades) + max(shades)) / 2 if len(shades) > 1 else of_one_shade
    ink = [is_opaque and grey < threshold for grey, is_opaque in zip(greys, opaque)]
    width = image.width
    return [
        bytes(sum(ink[(top + y) * width + left + x] << 7 - x for x in range(8)) for y in range(8))
        for top in range(0, image.height, 8)
        for left in range(0, width, 8)
    ]


def _check_size(path: str, width: int, height: int) -> None:
    if width % 8 or height % 8:
        raise InputError(f"{path} is {width}x{height} pixels; both must be multiples of 8")
    cells = width * height // 64
    if cells > len(UDG_LETTERS):
        message = f"{path} is {width}x{height} pixels, which is {cells} cells of 8x8"
        raise InputError(f"{message}; the Spectrum has only {len(UDG_LETTERS)} UDGs")
