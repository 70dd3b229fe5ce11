"""What the commands that stand in for other tools share."""

import sys
from collections.abc import Callable

from zxmines_tap import pipeline
from zxmines_tap.cli import common
from zxmines_tap.reading.options import Options


def convert(
    src: str,
    output: str,
    options: Options,
    write: Callable[[list[bytes]], bytes],
    *,
    warnings: bool = True,
    err: bool = True,
) -> int:
    """Build one file, and return how many lines it has."""
    outcome = pipeline.run([common.read_source(src)[0]], pipeline.Recipe(options, has_parts=False))
    build = outcome.build
    shown = [found for found in build.diagnostics if warnings or found.severity == "error"]
    common.show(shown, err)
    if build.failed:
        sys.exit(1)
    common.write_output(output, write(outcome.blocks(b"")), [src])
    return len(build.stored.lines)
