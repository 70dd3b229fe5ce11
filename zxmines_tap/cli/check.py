import json
import sys

import click

from zxmines_tap.analysis.lint import lint
from zxmines_tap.build import check_size, compile_source
from zxmines_tap.cli import common
from zxmines_tap.diagnostics import Diagnostic, InputError, SourceFile, error, render
from zxmines_tap.syntax.options import Options


@click.command("check")
@click.argument("sources", metavar="SRC...", nargs=-1, required=True)
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="How to print what is found.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too, and warn of jumps into gaps.")
@common.dialect_option
@common.model_option
def command(
    sources: tuple[str, ...], style: str, strict: bool, dialect: str | None, model: str | None
) -> None:
    """Find what the ROM would refuse, and what is likely to go wrong when the program runs."""
    results = [_check(path, Options(dialect, model), strict) for path in sources]
    pairs = [(source, found) for source, diagnostics in results for found in diagnostics]
    errors = sum(found.severity == "error" for _, found in pairs)
    if style == "json":
        click.echo(json.dumps([render.as_record(*pair) for pair in pairs], indent=2))
    elif style == "github":
        for pair in pairs:
            click.echo(render.as_annotation(*pair))
    else:
        for source, diagnostics in results:
            common.show(source, diagnostics, err=False)
        counts = (
            f"{common.counted(errors, 'error')}, {common.counted(len(pairs) - errors, 'warning')}"
        )
        common.say(f"{counts} in {common.counted(len(sources), 'file')}")
    sys.exit(1 if errors or (strict and pairs) else 0)


def _check(path: str, options: Options, strict: bool) -> tuple[SourceFile, tuple[Diagnostic, ...]]:
    try:
        source, _ = common.read_source(path)
    except InputError as fault:
        return SourceFile(path, ""), (error("unreadable", str(fault), 0, 0),)
    build = check_size(compile_source(source, options))
    # With a statement missing, lint would only guess.
    if not build.failed:
        build = build.with_diagnostics(lint(build.listing, build.written, build.autostart, strict))
    return source, build.without_silenced().diagnostics
