"""The text of a failure: where, what, how it got there, the variables and the screen."""

import re
from itertools import groupby
from pathlib import Path

from zxmines_tap.diagnostics import printable
from zxmines_tap.diagnostics.render import excerpt
from zxmines_tap.harness import settings
from zxmines_tap.harness.loading import Source
from zxmines_tap.harness.variables import values_in
from zxmines_tap.machine.machine import DIRECT_COMMAND, Machine, unpack_place
from zxmines_tap.screen.cells import Screen

_LINES_SHOWN = 12
_VARIABLES_SHOWN = 60


def describe(machine: Machine, source: Source, name: str, headline: str) -> str:
    place = machine.report[1:] if machine.report and machine.ending == "report" else machine.place
    is_loading = (machine.place or (0,))[0] == DIRECT_COMMAND
    origin = source.map.origin(place) if place and not is_loading else None
    where = printable(name) or "Spectrum"
    lines = []
    if origin:
        file = source.map.source
        if source.path:
            where = f"{printable(file.name)}:{file.position(origin.start)[0]}"
        lines = [f"  {row}" for row in excerpt(file, origin.start, origin.end)]
    lines.insert(0, f"{where}: {printable(headline)}")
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


def _trail(machine: Machine, source: Source) -> list[str]:
    places = map(unpack_place, machine.trail)
    numbers = [(source.map.origin(p) or p)[0] for p in places if p[0] != DIRECT_COMMAND]
    lines = [str(number) for number, _ in groupby(numbers)][-_LINES_SHOWN:]
    return [f"Last lines run: {' '.join(lines)}"] if lines else []


def _variables(machine: Machine, source: Source) -> list[str]:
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
