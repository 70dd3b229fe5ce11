import os
import re

import click

from zxmines_tap.cli import common, dropin
from zxmines_tap.diagnostics import printable
from zxmines_tap.reading.options import NO_AUTOSTART, Options
from zxmines_tap.tape.write import tap


@click.command(
    "bas2tap", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument(
    "arguments",
    metavar="[-q] [-w] [-e] [-c] [-n] [-aN] [-sNAME] IN [OUT]",
    nargs=-1,
    type=click.UNPROCESSED,
)
def command(arguments: tuple[str, ...]) -> None:
    """Stand in for bas2tap 2.6: its flags, its defaults and its bytes.

    \b
    -q      quiet
    -w      no warnings
    -e      messages on standard output
    -c      keywords in any case
    -n      no syntax check
    -aN     start at line N
    -sNAME  the name on the tape
    """
    files = [word for word in arguments if word == "-" or not word.startswith("-")]
    flags = {word[1].lower(): word[2:] for word in arguments if word not in files}
    if unknown := set(flags) - set("qwecnas"):
        raise click.UsageError(f"there is no flag -{printable(min(unknown))}")
    if len(files) not in (1, 2):
        raise click.UsageError("give a listing, and perhaps a tape to write")
    if not re.fullmatch("[0-9]{0,4}", flags.get("a", "")):
        raise click.UsageError("-a takes a line number up to 9999, as in -a10")
    if len(flags.get("s", "")) > 10:
        raise click.UsageError("-s takes a name of at most 10 characters")
    options = Options(
        dialect="bas2tap",
        numbers="nearest",
        spaces="bas2tap",
        name=common.tape_name(None, None, flags.get("s", "")),
        autostart=int(flags["a"] or 0) if "a" in flags else NO_AUTOSTART,
        check="n" not in flags,
        keep_order=True,
        hidden_first=True,
        capitals_only="c" not in flags,
    )
    # bas2tap makes any other extension .tap.
    stem, extension = os.path.splitext(files[-1])
    output = files[-1] if files[-1] == "-" or extension == ".TAP" else stem + ".tap"
    lines = dropin.convert(
        files[0], output, options, tap, warnings="w" not in flags, err="e" not in flags
    )
    if "q" not in flags:
        common.summarise(output, common.counted(lines, "line"))
