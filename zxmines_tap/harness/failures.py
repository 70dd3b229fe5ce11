"""The text of a failure: where, what, how it got there, the variables and the screen."""

import re
from itertools import groupby
from pathlib import Path

from zxmines_tap.diagnostics import printable
from zxmines_tap.diagnostics.render import excerpt
from zxmines_tap.harness import settings
from zxmines_tap.harness.conversions import values_in
from zxmines_tap.harness.loading import MappedBuild
from zxmines_tap.machine.machine import Ending, Machine
from zxmines_tap.rom.places import DIRECT_COMMAND, StoredPlace
from zxmines_tap.rom.reports import Report
from zxmines_tap.screen.cells import Screen

_LINES_SHOWN = 12
_VARIABLES_SHOWN = 60


def place_of(report: Report) -> StoredPlace:
    """Of a report as the machine gave it."""
    return StoredPlace(report.line, report.statement)


def describe(machine: Machine, source: MappedBuild, name: str, headline: str) -> str:
    place = machine.basic.place
    is_loading = place is not None and place.line == DIRECT_COMMAND
    if machine.report and machine.ending is Ending.REPORT:
        place = place_of(machine.report)
    origin = source.map.origin(place) if place and not is_loading else None
    where = printable(name) or "Spectrum"
    if origin and source.paths:
        where = f"{printable(origin.span.source.name)}:{origin.span.row}"
    lines = [f"{where}: {printable(headline)}"]
    lines += [f"  {row}" for row in excerpt(origin.span)] if origin else []
    screen = machine.screen()
    if not is_loading:
        lines += ["", *_trail(machine, source), *_variables(machine, source)]
    lines.append(str(screen))
    if picture := save_picture(screen):
        lines.append(f"Picture: {picture}")
    return "\n".join(lines)


def picture_path(suffix: str = "") -> Path | None:
    now = settings.current
    if not now.pictures:
        return None
    now.pictures.mkdir(parents=True, exist_ok=True)
    return now.pictures / (
        re.sub(r"[^\w.-]+", "-", now.test_name + suffix)[-150:].strip("-") + ".png"
    )


def save_picture(screen: Screen) -> Path | None:
    try:
        if path := picture_path():
            screen.save(path)
    except OSError:
        return None  # A folder that can't be written must not hide the failure itself.
    return path


def _trail(machine: Machine, source: MappedBuild) -> list[str]:
    places = (source.map.source_place(place) for place in machine.basic.trail)
    numbers = [place.line for place in places if place]
    lines = [str(number) for number, _ in groupby(numbers)][-_LINES_SHOWN:]
    return [f"Last lines run: {' '.join(lines)}"] if lines else []


def _variables(machine: Machine, source: MappedBuild) -> list[str]:
    shown = []
    for name, value in values_in(machine, source.map.stored_names).items():
        text = printable(
            f'"{value}"'
            if isinstance(value, str)
            else f"{value:.8g}"
            if isinstance(value, float)
            else str(value)
        )
        shown.append(f"{name}={text if len(text) <= 40 else text[:37] + '...'}")
    if len(shown) > _VARIABLES_SHOWN:
        shown[_VARIABLES_SHOWN:] = [f"and {len(shown) - _VARIABLES_SHOWN} more"]
    rows = ["Variables:"]
    for item in shown:
        if len(rows[-1]) + len(item) > 86:
            rows.append(" ")
        rows[-1] += f" {item}"
    return rows if shown else []
