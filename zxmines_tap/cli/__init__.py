"""The `zxtap` command. Each subcommand's module is imported only when it is called."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Any

import click

from zxmines_tap import __version__
from zxmines_tap.diagnostics import InputError, printable

_COMMANDS = "build check run profile list info udg fmt renumber bas2tap zmakebas"


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS.split():
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(errors="replace")
        # A tree is many small objects and no cycles, so collecting, even at exit, only costs time.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        try:
            return super().invoke(ctx)
        except InputError as fault:
            text = "\n".join(map(printable, str(fault).split("\n")))
            click.echo(text if ": error[" in text else f"zxtap: {text}", err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="zxtap")
def main() -> None:
    """Build, check, run and optimise ZX Spectrum BASIC programs."""
