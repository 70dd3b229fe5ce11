"""Drops statements that nothing reaches."""

from zxmines_tap.rewrite import edits
from zxmines_tap.rewrite.job import Job
from zxmines_tap.syntax.tree import Line


def run(job: Job) -> list[Line]:
    job.require_known_jumps()
    flow = job.flow
    needed = flow.reach(flow.entries, flow.with_continue)
    needed |= flow.nexts_needed_by(needed)
    # READ and FN find these wherever they are, and an IF decides what the rest of its line does.
    needed.update(flow.all("DATA", "DEF FN"))
    for index in flow.all("IF"):
        if not needed.isdisjoint(range(index, flow.steps[index].next_line)):
            needed.add(index)
    return edits.map_statements(job.lines, lambda index, own: [own] * (index in needed))
