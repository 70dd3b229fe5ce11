"""Coverage as a table, LCOV and JSON."""

import json
import os
from itertools import groupby
from typing import NamedTuple

from zxmines_tap.diagnostics import printable
from zxmines_tap.measure.coverage import Counts, StatementCount


class Totals(NamedTuple):
    statements: int
    missed: int
    branches: int
    missed_branches: int

    @property
    def percent(self) -> float:
        everything = self.statements + self.branches
        return 100 * (1 - (self.missed + self.missed_branches) / everything) if everything else 100


def totals(statements: list[StatementCount]) -> Totals:
    branches = [count for statement in statements for count in statement.outcomes]
    missed = sum(not statement.runs for statement in statements)
    return Totals(len(statements), missed, len(branches), branches.count(0))


def overall(counts: Counts) -> Totals:
    return totals([statement for file in counts.values() for statement in file.values()])


def _files(counts: Counts) -> list[tuple[str, list[StatementCount]]]:
    def shown(path: str) -> str:
        return os.path.relpath(path) if path.startswith(os.getcwd() + os.sep) else path

    return [
        (shown(path), [file[key] for key in sorted(file)]) for path, file in sorted(counts.items())
    ]


def table(counts: Counts) -> str:
    rows = [(printable(name), totals(own), _missing(own)) for name, own in _files(counts)]
    rows.append(("TOTAL", overall(counts), ""))
    width = max(len(name) for name, _, _ in rows)
    lines = [f"{'Name':{width}}  Stmts   Miss Branch BrMiss  Cover   Missing"]
    for name, found, missing in rows:
        figures = "".join(f"{figure:7}" for figure in found)
        # Rounded down, so that 100% means that nothing is missing.
        lines.append(f"{name:{width}}{figures}{int(found.percent + 1e-9):6}%   {missing}".rstrip())
    rule = "-" * len(lines[0])
    return "\n".join((lines[0], rule, *lines[1:-1], rule, lines[-1]))


def _missing(statements: list[StatementCount]) -> str:
    """Ranges of the file's lines with a statement that never ran, and IFs that always held."""
    lines = [(line, list(group)) for line, group in groupby(statements, lambda s: s.row)]
    found = []
    for is_missed, run in groupby(lines, lambda item: any(not s.runs for s in item[1])):
        group = list(run)
        first, last = group[0][0], group[-1][0]
        if is_missed:
            found.append(f"{first}-{last}" if last > first else str(first))
        else:
            for line, own in group:
                never = [("true", "false")[s.outcomes.index(0)] for s in own if 0 in s.outcomes]
                found += [f"{line}->{outcome}" for outcome in never[:1]]
    return ", ".join(found)


def lcov(counts: Counts) -> str:
    out = []
    for name, statements in _files(counts):
        # Other tools open the file by this name, so it is exact unless it would break the record.
        out += ["TN:", f"SF:{name if name.splitlines() == [name] else printable(name)}"]
        lines = {line: list(group) for line, group in groupby(statements, lambda s: s.row)}
        out += [f"DA:{line},{max(s.runs for s in own)}" for line, own in lines.items()]
        branches = [(line, *branch) for line, own in lines.items() for branch in _branches(own)]
        out += [f"BRDA:{line},{block},{way},{taken}" for line, block, way, taken in branches]
        out += [f"BRF:{len(branches)}", f"BRH:{sum(b[-1] not in (0, '-') for b in branches)}"]
        hit = sum(any(s.runs for s in own) for own in lines.values())
        out += [f"LF:{len(lines)}", f"LH:{hit}", "end_of_record"]
    return "".join(line + "\n" for line in out)


def _branches(line: list[StatementCount]) -> list[tuple[int, int, int | str]]:
    """For each way on from each IF: which IF, which way, and how often, or "-" if never reached."""
    runs, ifs = max(s.runs for s in line), [s.outcomes for s in line if s.outcomes]
    found: list[tuple[int, int, int | str]] = [
        (block, way, taken if runs else "-")
        for block, outcomes in enumerate(ifs)
        for way, taken in enumerate(outcomes)
    ]
    # A test may end in the INPUT of `INPUT n: IF n THEN`. LCOV 2.2 and later refuse a line that ran
    # and took no branch, so stopping short is given as one. The IF's own two stay missed.
    if runs and ifs and not any(map(any, ifs)):
        found.append((len(ifs), 0, runs))
    return found


def as_json(counts: Counts) -> str:
    files = {name: totals(statements)._asdict() for name, statements in _files(counts)}
    return json.dumps(files, indent=2) + "\n"


WRITERS = {"lcov": lcov, "json": as_json}
