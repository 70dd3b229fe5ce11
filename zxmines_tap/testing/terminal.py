"""Getting the Spectrum's characters through to pytest's output."""

import io
import sys


def allow_printing(text: str) -> None:
    """Change the encoding of standard output, but only if it can't hold this text.

    Windows gives a file or a pipe its code page, which has no graphics. pytest would then escape
    a whole screen, newlines and all, into one line.
    """
    stream = sys.stdout
    if text.isascii() or not isinstance(stream, io.TextIOWrapper):
        return
    try:
        text.encode(stream.encoding, stream.errors or "strict")
    except UnicodeEncodeError:
        encoding = stream.encoding if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="replace")
