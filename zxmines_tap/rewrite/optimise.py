"""`zxtap build -O`: runs the passes in order."""

from collections.abc import Collection
from typing import NamedTuple

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.build import Build
from zxmines_tap.program.store import Program, line_bytes
from zxmines_tap.rewrite import heat
from zxmines_tap.rewrite.edits import Unsafe
from zxmines_tap.rewrite.hazards import self_inspection
from zxmines_tap.rewrite.job import Job
from zxmines_tap.rewrite.passes import (
    brackets,
    conditions,
    dead_code,
    digits,
    fold,
    hot_variables,
    jumps,
    layout,
    names,
    remarks,
    small_numbers,
)
from zxmines_tap.rom.sysvars import MAX_LINE_NUMBER

PASSES = {
    "remarks": remarks,
    "jumps": jumps,
    "dead code": dead_code,
    "constants": fold,
    "brackets": brackets,
    "conditions": conditions,
    "names": names,
    "hot variables": hot_variables,
    "layout": layout,
    "small numbers": small_numbers,
    "digits": digits,
}


class Optimised(NamedTuple):
    build: Build
    notes: list[str]

    def summary(self) -> list[str]:
        before, after = self.build.written.size, self.build.stored.size
        lines = [f"note: {note}" for note in self.notes]
        if self.build.stored is not self.build.written:
            change = (
                f"{before - after:,} bytes saved"
                if after <= before
                else f"{after - before:,} bytes added"
            )
            lines.append(f"optimised from {before:,} bytes to {after:,}: {change}")
            lines.append("warning: delay loops will run faster; PAUSE keeps its time")
        return lines


def optimise(
    build: Build,
    for_size: bool = False,
    counts: heat.Counts | None = None,
    without: Collection[str] = (),
) -> Optimised:
    program = build.written
    numbers = [line.number for line in program.lines]
    if (
        build.listing.raw
        or numbers != sorted(set(numbers))
        or any(line.length is not None or line.number > MAX_LINE_NUMBER for line in program.lines)
    ):
        return Optimised(
            build, ["nothing is optimised: the lines are not as typing would leave them"]
        )
    facts = Facts(build.listing, program, build.autostart)
    if reason := self_inspection(facts) or ("" if numbers else "there are no lines"):
        return Optimised(build, [f"nothing is optimised: {reason}"])
    own_heat = heat.estimate(facts.flow) if counts is None else heat.counted(facts.flow, counts)
    job = Job(facts, build.autostart, own_heat, for_size)
    notes = []
    for name, module in PASSES.items():
        try:
            if name not in without:
                job.update(module.run(job) or job.lines)
        except Unsafe as why:
            notes.append(f"the '{name}' pass is off: {why}")
    stored = Program(tuple(job.lines), b"".join(map(line_bytes, job.lines)), program.variables)
    return Optimised(
        build._replace(stored=stored, autostart=job.autostart, stored_names=job.names), notes
    )
