"""Gives the busiest long names the letters that are free, and the rest two letters."""

import re
from collections.abc import Sequence
from itertools import chain
from string import ascii_lowercase, digits

from zxmines_tap.analysis.symbols import parameters_of
from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.edits import Unsafe
from zxmines_tap.rewrite.job import (
    Job,
)
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.keywords import SPELLINGS
from zxmines_tap.syntax.tree import Line, Node, Token, name_of


def run(job: Job) -> Sequence[Line]:
    flow, symbols = job.flow, job.symbols
    weights = job.variable_heat(by_count=job.for_size)
    long_names = [key for key in weights if len(key) > 1 and key.isalnum()]
    if not long_names:
        return job.lines
    for use in symbols.open_vals:
        raise Unsafe(f"the VAL in line {flow.steps[use.step].line.number} could name any variable")
    if sysvars.DEFADD + 1 in job.original.poked:
        raise Unsafe("the program POKEs DEFADD, which gives names other meanings")
    kept = symbols.names_in_vals | set(job.original.saved) | _typed_at_input(job, long_names)
    taken = kept | set(weights)
    for index in flow.all("DEF FN"):
        taken.update(parameters_of(flow.steps[index].statement))
    # The ROM compares the rest of a long name only when its first letter matches.
    pairs = (first + second for second in digits + ascii_lowercase for first in ascii_lowercase)
    free = (
        name
        for name in chain(ascii_lowercase, pairs)
        if name not in taken and name.upper() not in SPELLINGS
    )
    names = {}
    for name in sorted(set(long_names) - kept, key=lambda name: (-weights[name], name)):
        short = next(free, name)
        if len(short) < len(name):
            names[name] = short

    def rename(node: Node, _: Node | None) -> list[Token] | None:
        short = names.get(name_of(node)) if node.kind == "variable" else None
        return [edits.token("name", short.encode())] if short else None

    lines = edits.map_statements(job.lines, lambda _, own: [edits.replace_nodes(own, rename)])
    job.names = names
    return lines


def _typed_at_input(job: Job, names: list[str]) -> set[str]:
    """A numeric INPUT takes an expression, and some programs have `LET yes=1` to be typed there."""
    inputs = (job.flow.steps[index].statement for index in job.flow.all("INPUT"))
    if all(target.is_string for statement in inputs for target in statement.targets):
        return set()
    strings = (token.data for line in job.lines for token in line.tokens if token.kind == "string")
    words = set(re.findall("[a-z0-9]+", b" ".join(strings).decode("latin-1").lower()))
    constant = {name for name in names if len(job.symbols.writes.get(name, ())) == 1}
    return {name for name in constant if name in words or name not in job.symbols.reads}
