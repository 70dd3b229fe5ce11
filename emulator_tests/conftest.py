import textwrap
from pathlib import Path

import pytest

from zxmines_tap import Spectrum

BASIC = Path(__file__).parent.parent / "basic"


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

    def load(text, model="48k", seed=None):
        zx = Spectrum(model)
        zx.load(listing(text), seed=seed, optimise=False)
        return zx

    return load


@pytest.fixture(scope="session")
def basic():
    return BASIC
