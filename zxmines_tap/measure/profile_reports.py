"""A profile as a table, JSON and a speedscope flame graph."""

import json

from zxmines_tap.diagnostics import printable
from zxmines_tap.measure.figures import Figures

_SOURCE_WIDTH = 52


def _texts(profile: Figures) -> dict[int, str]:
    texts = {}
    for line in profile.source_lines:
        text = " ".join(line.body_span.text.split())
        texts[line.number] = printable(
            text if len(text) <= _SOURCE_WIDTH else text[: _SOURCE_WIDTH - 3] + "..."
        )
    return texts


def table(profile: Figures, rows: int = 20) -> str:
    texts = _texts(profile)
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


def as_json(profile: Figures) -> str:
    lines = [cost._asdict() for cost in profile.lines.values()]
    record = {
        "seconds": profile.seconds,
        "waiting": profile.waiting,
        "lines": [{key: line[key] for key in line if key != "statement"} for line in lines],
        "statements": [cost._asdict() for cost in profile.statements.values()],
        "subroutines": [routine._asdict() for routine in profile.subroutines.values()],
    }
    return json.dumps(record, indent=1)


def speedscope(profile: Figures) -> str:
    texts, name = _texts(profile), profile.name
    stacks = [
        ([*(f"GO SUB {call}" for call in calls), f"{line} {texts.get(line, '')}".rstrip()], seconds)
        for (calls, line), seconds in sorted(profile.stacks.items())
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
