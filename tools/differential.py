#!/usr/bin/env python3
"""Compare zxtap with the ROM on generated lines."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "emulator_tests"))

from statement_generator import JUDGES, disagreements

BATCH = 10_000
FIRST_SEED = 1000  # The tests use the seeds below it.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", nargs="?", type=int, default=1_000_000)
    parser.add_argument("--model", choices=JUDGES, default="48k", help="whose ROM is the judge")
    parser.add_argument("--jobs", type=int, help="how many processes; by default, one a core")
    arguments = parser.parse_args()
    total, compare = arguments.lines, partial(disagreements, model=arguments.model)
    sizes = [min(BATCH, total - done) for done in range(0, total, BATCH)]
    accepted = wrong = 0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for count, differing in pool.map(compare, range(FIRST_SEED, FIRST_SEED + total), sizes):
            accepted, wrong = accepted + count, wrong + len(differing)
            for text, ours, roms in differing:
                print(f"{text}\n  zxtap: {ours!r}\n  ROM:   {roms!r}")
    print(f"{total:,} lines; the ROM accepted {accepted:,}; zxtap differed on {wrong:,}")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
