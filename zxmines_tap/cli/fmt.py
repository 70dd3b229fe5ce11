import difflib
import sys

import click

from zxmines_tap.cli import common
from zxmines_tap.cli.rewriting import in_place, read_sound_source
from zxmines_tap.diagnostics import InputError, printable
from zxmines_tap.diagnostics.sources import LINE_END
from zxmines_tap.reading.options import Options
from zxmines_tap.rewrite.format import format_source


@click.command("fmt")
@click.argument("sources", metavar="SRC...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file would change.")
@click.option("--diff", is_flag=True, help="Write nothing, and show what would change.")
@common.dialect_option
def command(sources: tuple[str, ...], check: bool, diff: bool, dialect: str | None) -> None:
    """Lay listings out in one way, in place. Their tapes stay the same."""
    options, failed = Options(dialect), False
    for path in sources:
        output = in_place(path)
        try:
            build, encoding = read_sound_source(path, options)
            old, new = build.source.text, format_source(build, options)
            if diff:
                before, after = LINE_END.split(old), LINE_END.split(new)
                for line in difflib.unified_diff(before, after, path, path, lineterm=""):
                    click.echo(printable(line))
            elif not check and (new != old or output == "-"):
                common.write_output(output, new.encode(encoding))
        except InputError as fault:
            common.say(f"zxtap: {fault}")
            failed = True
            continue
        if new != old and output != "-":
            common.say(f"{'would format' if check or diff else 'formatted'} {path}")
        failed = failed or (check and new != old)
    sys.exit(1 if failed else 0)
