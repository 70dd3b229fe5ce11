import click

from zxmines_tap.cli import common, dropin
from zxmines_tap.reading.options import NO_AUTOSTART, Options
from zxmines_tap.tape import write

_NUMBER = click.IntRange(0, 9999)


@click.command("zmakebas")
@click.argument("src", metavar="[IN]", default="-")
@click.option("-l", "labels", is_flag=True, help="Use labels, and number the lines.")
@click.option("-p", "-3", "form", flag_value="plus3", help="Write a +3DOS file.")
@click.option("-r", "form", flag_value="raw", help="Write the program's bytes alone.")
@click.option(
    "-a", "autostart", metavar="LINE|@label", callback=common.start_line, help="Where it starts."
)
@click.option(
    "-i", "step", type=click.IntRange(1, 1000), default=2, help="The gap between numbers, with -l."
)
@click.option("-s", "first", type=_NUMBER, default=10, help="The first line's number, with -l.")
@click.option("-n", "name", default="", callback=common.tape_name, help="The name on the tape.")
@click.option(
    "-q",
    "quoted",
    type=_NUMBER,
    multiple=True,
    help="Read keywords in this line's strings; 0 for all. May be repeated.",
)
@click.option("-o", "output", default="out.tap", show_default=True, help="The file to write.")
def command(
    src: str,
    labels: bool,
    form: str | None,
    autostart: int | str | None,
    step: int,
    first: int,
    name: bytes,
    quoted: tuple[int, ...],
    output: str,
) -> None:
    """Stand in for zmakebas 1.3: its flags, its defaults and its bytes."""
    options = Options(
        dialect="zmakebas",
        numbers="nearest",
        spaces="drop",
        name=name,
        autostart=NO_AUTOSTART if autostart is None else autostart,
        keep_order=True,
        labels=labels,
        first_number=first,
        number_step=step,
        drops_tabs=True,
        hex_as_typed=True,
        string_keywords_lines=quoted,
        ignores_autoline=True,
    )
    if form == "plus3" and output.lower().endswith((".p", ".p81")):
        # In two forks -p writes a ZX81's program. A +3DOS file of that name would never load.
        message = "warning: -p writes a +3DOS file, as in zmakebas 1.3, and not a ZX81's .p file"
        common.say(message)
    writer = {"plus3": write.plus3, "raw": write.raw}.get(form or "", write.tap)
    dropin.convert(src, output, options, writer)
