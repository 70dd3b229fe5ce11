"""A profile as a table, JSON and a speedscope flame graph."""

import json
from typing import TYPE_CHECKING

from zxmines_tap.diagnostics import printable
from zxmines_tap.program.sourcemap import SourceMap

if TYPE_CHECKING:
    from zxmines_tap.measure.profile import Profile

_SOURCE_WIDTH = 52


def _texts(source: SourceMap) -> dict[int, str]:
    texts = {}
    for line in source.written.lines:
        text = " ".join(source.source.text[line.tokens[0].start : line.tokens[-1].end].split())
        texts[line.number] = printable(
            text if len(text) <= _SOURCE_WIDTH else text[: _SOURCE_WIDTH - 3] + "..."
        )
    return texts


def table(profile: "Profile", source: SourceMap, rows: int) -> str:
    texts = _texts(source)
    busy = profile.seconds - profile.waiting
    lines = [
        f"{profile.seconds:.3f} s emulated: {busy:.3f} s running,"
        f" {profile.waiting:.3f} s waiting for a key",
        "",
        "                                searching for",
        " line    count  seconds  share   lines   vars  source",
    ]
    for cost in sorted(profile.lines.values(), key=lambda cost: -cost.seconds)[:rows]:
        if cost.seconds:
            searches = (
                f"{cost.line_search / cost.seconds:7.0%}{cost.variable_search / cost.seconds:7.0%}"
            )
            figures = f"{cost.line:5}{cost.count:9}{cost.seconds:9.3f}{cost.seconds / busy:7.1%}"
            lines.append(f"{figures} {searches}  {texts.get(cost.line, '')}")
    if profile.subroutines:
        lines += ["", "GO SUB   calls      own    total  source"]
    for routine in sorted(profile.subroutines.values(), key=lambda routine: -routine.total)[:rows]:
        figures = f"{routine.line:5}{routine.calls:9}{routine.own:9.3f}{routine.total:9.3f}"
        lines.append(f"{figures}  {texts.get(routine.line, '')}")
    return "\n".join(lines)


def as_json(profile: "Profile") -> str:
    lines = [cost._asdict() for cost in profile.lines.values()]
    record = {
        "seconds": profile.seconds,
        "waiting": profile.waiting,
        "lines": [{key: line[key] for key in line if key != "statement"} for line in lines],
        "statements": [cost._asdict() for cost in profile.statements.values()],
        "subroutines": [routine._asdict() for routine in profile.subroutines.values()],
    }
    return json.dumps(record, indent=1)


def speedscope(profile: "Profile") -> str:
    texts, name = _texts(profile._source), profile._source.source.name
    stacks = [
        ([*(f"GO SUB {call}" for call in calls), f"{line} {texts.get(line, '')}".rstrip()], seconds)
        for (calls, line), seconds in sorted(profile._stacks.items())
    ]
    stacks += [(["waiting for a key"], profile.waiting)] if profile.waiting else []
    frames: dict[str, int] = {}
    samples = [[frames.setdefault(frame, len(frames)) for frame in stack] for stack, _ in stacks]
    sampled = {"type": "sampled", "name": name, "unit": "seconds", "startValue": 0}
    sampled |= {"endValue": profile.seconds, "samples": samples, "weights": [s for _, s in stacks]}
    return json.dumps(
        {
            "$schema": "https://www.speedscope.app/file-format-schema.json",
            "exporter": "zxtap",
            "shared": {"frames": [{"name": frame} for frame in frames]},
            "profiles": [sampled],
        }
    )
