"""What `fmt` and `renumber` share."""

from zxmines_tap import pipeline
from zxmines_tap.build import Build
from zxmines_tap.cli import common
from zxmines_tap.diagnostics import InputError
from zxmines_tap.reading.options import Options


def read_sound_source(path: str, options: Options) -> tuple[Build, str]:
    """A listing with no errors, and its encoding."""
    source, encoding = common.read_source(path)
    build = pipeline.run([source], pipeline.Recipe(options, is_text_only=True)).build
    if build.failed:
        common.show(found for found in build.diagnostics if found.severity == "error")
        raise InputError(f"{source.name} has errors, so it is left as it is")
    return build, encoding


def in_place(path: str) -> str:
    """Where a listing is written back. One that came from a stream goes to standard output."""
    return "-" if common.is_stream(path) else path
