"""Build and test ZX Spectrum BASIC. The names in `__all__` are the whole public API.

    from zxmines_tap import Spectrum

    zx = Spectrum()
    zx.load("game.bas", seed=1)
    zx.press("1")
    zx.expect("Score")

Under pytest, the fixture `zx` is such a Spectrum. Its properties give a Screen, a Report and
other objects, and `help(zx.screen)` describes each. docs/testing.md is the manual.
Building is done by the `zxtap` command.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zxmines_tap.harness.errors import BasicError, WaitTimeout
    from zxmines_tap.harness.spectrum import Spectrum

__version__ = "0.1.0"
__all__ = ["BasicError", "Spectrum", "WaitTimeout"]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that a build never pays for the emulator.
    if name in __all__:
        from importlib import import_module

        module = "spectrum" if name == "Spectrum" else "errors"
        return getattr(import_module(f"zxmines_tap.harness.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    # This is how `help` and completion find the names above.
    return sorted({*globals(), *__all__})
