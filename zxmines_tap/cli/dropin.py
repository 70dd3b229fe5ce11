"""What the commands that stand in for other tools share."""

import sys
from collections.abc import Callable

from zxmines_tap.build import check_size, compile_source, tape_blocks
from zxmines_tap.cli import common
from zxmines_tap.syntax.options import Options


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
    build = check_size(compile_source(common.read_source(src)[0], options))
    shown = [found for found in build.diagnostics if warnings or found.severity == "error"]
    common.show(build.source, shown, err)
    if build.failed:
        sys.exit(1)
    common.write_output(output, write(tape_blocks(build, b"", [])), [src])
    return len(build.stored.lines)
