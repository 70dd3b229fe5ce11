import click

from zxmines_tap.cli import common
from zxmines_tap.cli.rewriting import in_place, read_sound_source
from zxmines_tap.reading.options import Options
from zxmines_tap.rewrite.format import uncut
from zxmines_tap.rewrite.renumber import renumber


@click.command("renumber")
@click.argument("src")
@click.option(
    "--start",
    type=click.IntRange(0, 9999),
    default=10,
    show_default=True,
    help="The first line's number.",
)
@click.option(
    "--step",
    type=click.IntRange(1, 9999),
    default=10,
    show_default=True,
    help="The gap between lines.",
)
@click.option("--labels", is_flag=True, help="Replace the numbers with labels.")
@click.option("-o", "--output", metavar="OUT", help="Write here, and leave SRC as it is.")
@common.dialect_option
def command(
    src: str, start: int, step: int, labels: bool, output: str | None, dialect: str | None
) -> None:
    """Renumber a listing in place, with every reference to a line."""
    options = Options(dialect)
    build, encoding = read_sound_source(src, options)
    result = renumber(uncut(build, options), options, start, step, labels)
    common.show(result.warnings)
    common.write_output(output or in_place(src), result.text.encode(encoding))
