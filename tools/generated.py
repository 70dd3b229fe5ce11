#!/usr/bin/env python3
"""generated.py [PROGRAMS [FIRST SEED]]: a long run of the tests on random programs.

Each of 5,000, or as many as given, is run plain and with both goals of -O, and the analyses are
held to what the ROM does.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "emulator_tests"))

from soundness import surprises
from timeless import compare
from wide_generator import program

FIRST_SEED = 1000  # The tests use the seeds below it.


def check(seed: int) -> tuple[Counter[str], str]:
    text = program(seed)
    plain, changes, notes = compare(text)
    checked, found = surprises(text)
    tally = Counter(values=checked, ended=bool(plain))
    tally["ended in an error"] = getattr(plain and plain.ending, "is_error", False)
    tally["optimised"] = "optimised from" in notes.get("speed", "")
    return tally, f"seed {seed}: {changes or ''} {found or ''}" if changes or found else ""


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 5000
    first = int(sys.argv[2]) if sys.argv[2:] else FIRST_SEED
    total, wrong = Counter[str](), 0
    with ProcessPoolExecutor() as pool:
        for tally, fault in pool.map(check, range(first, first + count), chunksize=10):
            total, wrong = total + tally, wrong + bool(fault)
            if fault:
                print(fault, flush=True)
    print(f"{count:,} programs, {wrong} wrong;", ", ".join(f"{k} {n:,}" for k, n in total.items()))
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
