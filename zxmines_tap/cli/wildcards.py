"""Expanding `*.bas` and `~` on Windows, whose shells leave that to each program.

click would do it to every argument, and so turn `--keys "*"` into the names of files.
"""

import glob
import os

import click

# How the help shows an option's value, if that is the name of a file.
_FILE_METAVARS = ("FILE", "OUT", "IMAGE")


def expanded(command: click.Command, arguments: list[str]) -> list[str]:
    """Only what names a file changes."""
    options = {
        name: option
        for option in command.params
        if isinstance(option, click.Option)
        for name in option.opts
    }
    result: list[str] = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            result += [word, *(name for pattern in words for name in _matches(pattern))]
        elif not word.startswith("-"):
            result += _matches(word)
        else:
            result.append(word)
            option = _awaiting_value(word, options)
            if option and (value := next(words, None)) is not None:
                is_file = (option.metavar or "").startswith(_FILE_METAVARS)
                result.append(_from_home(value) if is_file else value)
    return result


def _awaiting_value(word: str, options: dict[str, click.Option]) -> click.Option | None:
    """The option whose value is the next word: that of -s for `-s` or `-Os`, but not `-sgame`."""
    *before, last = [word] if word.startswith("--") else [f"-{c}" for c in word[1:] or "-"]
    if not all(name in options and options[name].is_flag for name in before):
        return None
    return options[last] if last in options and not options[last].is_flag else None


def _from_home(path: str) -> str:
    return os.path.expanduser(path) if path.startswith(("~/", "~\\")) else path


def _matches(pattern: str) -> list[str]:
    path = _from_home(pattern)
    # As in cmd.exe, a bracket is no wildcard. Many tapes have names like "Chess [a].tap".
    return sorted(glob.glob(path.replace("[", "[[]"), recursive=True)) or [path]
