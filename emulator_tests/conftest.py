import os
import random
import shutil
import sys
import textwrap

import pytest
from PIL import Image

from zxmines_tap import Spectrum


@pytest.fixture
def listing(tmp_path):
    """Write a listing to a file, and give its path."""

    def write(text, name="test.bas"):
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def loaded(listing):
    """A Spectrum at the first statement of a listing, built just as it is written."""

    def load(text, model="48k", seed=None, compile=False):
        zx = Spectrum(model)
        zx.load(listing(text), seed=seed, optimise=False, compile=compile)
        return zx

    return load


@pytest.fixture
def release(listing, tmp_path):
    """A listing with a loading screen, machine code and UDGs."""
    pixels = random.Random(1).randbytes(6144)
    (tmp_path / "title.scr").write_bytes(pixels + bytes(n % 128 for n in range(768)))
    (tmp_path / "fx.bin").write_bytes(b"\x01\x2a\x00\xc9")  # LD BC,42: RET
    sprites = Image.new("1", (8, 8), 1)
    sprites.putpixel((0, 0), 0)
    sprites.save(tmp_path / "sprites.png")
    return listing("""
        #screen title.scr
        #code fx.bin@60000
        #udg sprites.png
        10 PAUSE 0
        20 CLS : PRINT USR 60000;" ";PEEK 23730+256*PEEK 23731;" Ⓐ"
        30 PAUSE 0
    """)


@pytest.fixture
def tool():
    """The path of another project's program. Without it a test skips, or under CI on Linux fails."""

    def find(name, package):
        if sys.platform != "linux":
            pytest.skip(f"needs {name}, from Debian's {package}, and so Linux")
        if not shutil.which(name):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                f"needs {name}, from Debian's {package}"
            )
        return shutil.which(name)

    return find
