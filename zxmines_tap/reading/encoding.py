"""Bytes to text, for the encodings that listings come in."""

import codecs

from zxmines_tap.diagnostics import InputError

MAX_SOURCE_BYTES = 2_000_000

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def decode(data: bytes) -> tuple[str, str]:
    """The text, with any byte order mark, and an encoding that gives the same bytes back."""
    if len(data) > MAX_SOURCE_BYTES:
        raise InputError(f"a listing may have at most {MAX_SOURCE_BYTES:,} bytes")
    for encoding in _candidates(data):
        try:
            return data.decode(encoding), encoding
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1"), "latin-1"


def _candidates(data: bytes) -> list[str]:
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    if marked:
        return marked
    sample = data[:400]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 4:
        return ["utf-16-le" if odd > even else "utf-16-be"]
    # In Windows' code page these would be œ and accented capitals; in DOS's, £ and blocks.
    high = set(data.translate(None, bytes(range(128))))
    return ["utf-8", "cp437" if high <= {0x9C, 0xDB, 0xDC, 0xDD, 0xDE, 0xDF} else "cp1252"]
