"""Boriel's compiler, `zxbasic` on PyPI, on listings as they are. Its `zxbc` must be on the PATH."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from zxmines_tap import BasicError, Spectrum
from zxmines_tap.rom import sysvars

ZXBC = shutil.which("zxbc")
_CALLING_LINE = 30  # Of the loader that it writes.
_S_POSN = 23688
_MOST_SECONDS = 600


def _compile(path: str | Path, tape: Path) -> bool:
    assert ZXBC
    flags = "--sinclair", "-O2", "-f", "tap", "--BASIC", "--autorun"
    try:
        command = ZXBC, *flags, "-o", tape, Path(path).resolve()
        done = subprocess.run(command, capture_output=True, timeout=120, cwd=tape.parent)
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0 and tape.exists()


def compiles(path: str | Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        return _compile(path, Path(folder, "peer.tap"))


def _to_the_end(zx: Spectrum, seconds: float) -> tuple[float | None, bytes]:
    """The time, if it ends, and the screen. What loading printed is wiped first."""
    zx.memory[sysvars.SCREEN : sysvars.SCREEN + 6144] = bytes(6144)
    zx.memory[sysvars.DF_CC : sysvars.DF_CC + 2] = sysvars.SCREEN.to_bytes(2, "little")
    zx.memory[_S_POSN : _S_POSN + 2] = bytes([33, 24])
    with zx.profile() as profile:
        zx.run(seconds)
    pixels = zx.screen.data
    # The last two rows hold the report, whose line numbers differ.
    upper = bytes(byte for at, byte in enumerate(pixels[:6144]) if at < 4096 or at & 0xFF < 192)
    return profile.seconds if zx.report else None, upper + pixels[6144 : 6144 + 22 * 32]


def verdict(path: Path) -> str:
    """Its gain on a program that ends by itself, and whether it shows what the ROM does."""
    zx = Spectrum()
    zx.load(path, optimise=False, compile=False)
    plain, screen = _to_the_end(zx, _MOST_SECONDS)
    assert plain
    with tempfile.TemporaryDirectory() as folder:
        if not _compile(path, tape := Path(folder, "peer.tap")):
            return "does not compile it"
        zx.load(tape)
    try:
        zx.run_to(_CALLING_LINE)
        seconds, own = _to_the_end(zx, 2 * plain)
    except BasicError:
        return "compiles it, but it crashes"
    if not seconds:
        return "compiles it, but it has not ended in twice the ROM's time"
    return f"{plain / seconds:.1f} x, with {'the same' if own == screen else 'a different'} screen"
