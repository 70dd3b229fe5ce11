#!/usr/bin/env python3
"""bench_programs.py LISTING...: what -O gains on programs, and whether they do the same.

Each plain build runs for 30 emulated seconds, or to its end. INPUT is answered at once, and the
n-th look at the keyboard finds the same key in both builds. The optimised build then runs until
it has done as much, and the two are compared. A program that -O leaves alone counts as 1.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import geometric_mean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "emulator_tests"))

import timeless

from zxmines_tap import pipeline
from zxmines_tap.analysis.facts import Facts
from zxmines_tap.diagnostics import InputError
from zxmines_tap.files import read_source
from zxmines_tap.syntax import statements as st

SECONDS = 30
SHORTEST = 2  # Seconds. A program that ends sooner says little about speed.
FRAMES = range(23672, 23675)
# -O neither drops nor copies these, so counting them measures the work done.
WORK = (st.Let, st.Next, st.Print, st.Drawing, st.Poke, st.Tone, st.Pause, st.Input)


def run(outcome: pipeline.Outcome, seconds: int, most: int | None = None) -> tuple:
    """The work done, the seconds until the last of it began, and the state of things then."""
    source, driver = outcome.build.source_map(), timeless.started(outcome)
    work = {origin for origin, own in source.written_statements() if isinstance(own, WORK)}
    done, elapsed = 0, 0.0

    def count() -> bool:
        nonlocal done, elapsed
        if driver.machine.at_statement and source.origin(driver.machine.basic.place) in work:
            done, elapsed = done + 1, driver.seconds
        return done == most

    if not count():
        timeless.finish(driver, seconds, "3\r1\r", count)
    return done, elapsed, timeless.result(driver)


def reads_the_clock(outcome: pipeline.Outcome) -> bool:
    build = outcome.build
    peeks = Facts(build.listing, build.written, build.autostart).values.operands("PEEK")
    return any(found.value.overlaps(FRAMES) for found in peeks)


def main() -> None:
    tally, gains = Counter[str](), {}
    for path in sys.argv[1:] or sys.exit(__doc__):
        try:
            recipes = (pipeline.Recipe(optimise_for=goal) for goal in (None, "speed"))
            plain, fast = (pipeline.run([read_source(path)], recipe) for recipe in recipes)
            if plain.build.failed:
                continue
            work, seconds, _ = run(plain, SECONDS)
        except (AssertionError, InputError):  # It fails as it loads.
            continue
        is_optimised = fast.build.stored is not fast.build.written
        tally["optimised" if is_optimised else "left alone"] += 1
        if not is_optimised or not work:
            gains |= {path: None} if seconds >= SHORTEST else {}
            continue
        before, after = run(plain, SECONDS + 1, work), run(fast, 10 * SECONDS, work)
        changes = timeless.differences(before[2], after[2])
        if changes and reads_the_clock(plain):
            tally["differ, but read FRAMES"] += 1
        elif changes:
            tally["DIFFER"] += 1
            print(f"{path} differs in: {', '.join(changes)}")
        elif seconds >= SHORTEST:
            gains[path] = before[1] / after[1]
    print(", ".join(f"{name}: {count}" for name, count in tally.items()))
    changed = sorted(gain for gain in gains.values() if gain)
    print(
        f"{len(gains)} ran for {SHORTEST} s or more: "
        f"{geometric_mean(gain or 1 for gain in gains.values()):.3f} x; the {len(changed)} that -O "
        f"changed: {geometric_mean(changed):.3f} x, from {changed[0]:.2f} to {changed[-1]:.2f}"
    )
    sys.exit(bool(tally["DIFFER"]))


if __name__ == "__main__":
    main()
