"""Standard output and error, set up once so that no command has to think of how they fail."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4  # The mode in which a Windows console obeys colour codes.


class StreamError(Exception):
    """Output can't be written, so there is no use in going on with the next file."""


class _Outlet(io.RawIOBase):
    """Passes bytes straight on to a stream, and names that stream if it fails."""

    def __init__(self, stream: TextIO | None, name: str) -> None:
        self._stream, self.name = stream, name

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno() if self._stream else super().fileno()

    def write(self, data: Any) -> int:
        rest = memoryview(data)
        if self._stream is None:
            if rest:
                raise StreamError(f"can't write to {self.name}: it is closed")
            return 0
        try:
            while rest:  # An unbuffered stream may take only a part.
                rest = rest[self._stream.buffer.write(rest) or 0 :]
            self._stream.buffer.flush()
        except OSError as fault:
            self._discard_the_rest()
            raise StreamError(f"can't write to {self.name}: {_reason(fault)}") from None
        return len(data)

    def _discard_the_rest(self) -> None:
        """Or Python would try again as it exits, and print an error of its own."""
        with suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())


def _reason(fault: OSError) -> str:
    # "Invalid argument" is what Windows says of a pipe that nobody reads.
    if fault.errno == errno.EPIPE or (os.name == "nt" and fault.errno == errno.EINVAL):
        return "the program that was reading it has stopped"
    return fault.strerror or str(fault)


def _guarded(stream: TextIO | None, name: str) -> TextIO:
    if stream is not None:
        if not hasattr(stream, "buffer"):
            return stream  # A caller is collecting the text in memory.
        stream.flush()
    # Windows would give a file or a pipe its code page, which has none of the Spectrum's graphics.
    encoding = stream.encoding if stream and stream.isatty() else "utf-8"
    return io.TextIOWrapper(_Outlet(stream, name), encoding, "replace", write_through=True)


@contextmanager
def guarded() -> Iterator[None]:
    """Inside it, a write to either stream that fails raises StreamError."""
    output, error = sys.stdout, sys.stderr
    sys.stdout = _guarded(output, "standard output")
    # Whoever closes standard error wants the work done without messages.
    sys.stderr = _guarded(error, "standard error") if error else io.StringIO()
    try:
        yield
    finally:
        sys.stdout, sys.stderr = output, error


def obeys_colour_codes(stream: TextIO) -> bool:
    """Whether it is a terminal that does. A Windows console is asked to."""
    if not stream.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        system = ctypes.windll.kernel32
        return bool(
            system.GetConsoleMode(console, ctypes.byref(mode))
            and system.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )
    return True
