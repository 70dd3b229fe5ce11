#!/usr/bin/env python3
"""A long run of random programs, each compiled and held to its plain build at every statement.

Every fourth seed is short of memory, every fifth runs on the 128K, and every seventh has -O too.
"""

import argparse
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "emulator_tests"))

from compiler_generator import program
from compiler_judge import goal_for, judge, model_for

from zxmines_tap import pipeline
from zxmines_tap.diagnostics import printable
from zxmines_tap.diagnostics.sources import SourceFile

FIRST_SEED = 1000  # The tests use the seeds below it.


def check(seed: int) -> tuple[Counter[str], str, str]:
    """A tally, how the plain build ended, and what is wrong."""
    name = f"seed {seed} ({model_for(seed)}{', -O' * bool(goal_for(seed))})"
    try:
        result, build = judge(seed)
    except Exception:  # One crash must not end a run of hours.
        return Counter(), "crash", f"{name}: {traceback.format_exc(limit=-3)}"
    tally = Counter(compiled=bool(build.image), statements=result.steps)
    tally["optimised"] = build.stored is not build.written
    tally["ended in an error"] = bool(result.report and result.report.is_error)
    if found := result.difference:
        statement = f"\n    {printable(found.origin.span.text)}" if found.origin else ""
        return tally, "different", f"{name}: {found}{statement}"
    ending = result.ending.name.lower() if result.ending else "unfinished"
    return tally, result.report.code if result.report else ending, ""


def show(seed: int) -> None:
    """With each line's number, so that it can be cut down and still be built."""
    text = program(seed)
    build = pipeline.run([SourceFile("", text)], pipeline.Recipe(is_text_only=True)).build
    numbers = {line.span.row: f"{line.number} " for line in build.written.lines}
    for number, row in enumerate(text.splitlines(), 1):
        print(numbers.get(number, "") + row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="?", type=int, default=5000)
    parser.add_argument("first_seed", nargs="?", type=int, default=FIRST_SEED)
    parser.add_argument("-j", "--workers", type=int, help="[default: one for each core]")
    parser.add_argument("--show", type=int, metavar="SEED", help="Only print this program.")
    given = parser.parse_args()
    if given.show is not None:
        return show(given.show)
    total, endings, wrong = Counter[str](), Counter[str](), 0
    seeds = range(given.first_seed, given.first_seed + given.programs)
    with ProcessPoolExecutor(given.workers) as pool:
        for tally, ending, fault in pool.map(check, seeds, chunksize=5):
            total.update(tally)
            endings[ending] += 1
            if fault:
                wrong += 1
                print(fault, flush=True)
    print("Endings:", ", ".join(f"{name} {count:,}" for name, count in sorted(endings.items())))
    counts = ", ".join(f"{name} {count:,}" for name, count in total.items())
    print(f"{len(seeds):,} programs, {wrong:,} wrong; {counts}")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
