#!/usr/bin/env python3
"""Holds each routine of the compiler's runtime to the ROM, on every case that the tests sample.

A gain is that of the whole statement, and counts the work of entering and leaving it.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "emulator_tests" / "compiler"))

from runtime_checks import CHECKS, FORMS, run

MOST_FAULTS_SHOWN = 5
NO_ERROR = "9"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"Checks: {', '.join(CHECKS)}.")
    parser.add_argument("checks", nargs="*", help="[default: all]")
    parser.add_argument("-n", "--most", type=int, help="Sample so many of each group of cases.")
    parser.add_argument("--form", choices=FORMS, default="fast", help="Of the larger routines.")
    parser.add_argument("-j", "--workers", type=int, help="[default: one for each core]")
    given = parser.parse_args()
    names = given.checks or [*CHECKS]
    if unknown := [name for name in names if name not in CHECKS]:
        parser.error(f"there is no check called {unknown[0]}; --help lists them")
    cases = wrong = 0
    print(f"{'':28}{'cases':>9}{'errors':>9}{'wrong':>9}{'gain':>7}")
    with ProcessPoolExecutor(given.workers) as pool:
        findings = pool.map(partial(run, most=given.most, form=given.form), names)
        for name, found in zip(names, findings):
            count, faults = found.reports.total(), found.faults
            cases, wrong = cases + count, wrong + len(faults)
            errors = count - found.reports[NO_ERROR]
            row = f"{name:28}{count:9,}{errors:9,}{len(faults):9,}{found.gain:7.1f}"
            print(row, *faults[:MOST_FAULTS_SHOWN], sep="\n    ", flush=True)
    print(f"{cases:,} cases, {wrong:,} wrong")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
