#!/usr/bin/env python3
"""Compare zxtap with the ROM on generated lines: differential.py [LINES], or a million."""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "emulator_tests"))

from statement_generator import disagreements

BATCH = 10_000
FIRST_SEED = 1000  # The tests use the seeds below it.


def main() -> None:
    total = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    sizes = [min(BATCH, total - done) for done in range(0, total, BATCH)]
    accepted = wrong = 0
    with ProcessPoolExecutor() as pool:
        for count, differing in pool.map(
            disagreements, range(FIRST_SEED, FIRST_SEED + total), sizes
        ):
            accepted, wrong = accepted + count, wrong + len(differing)
            for text, ours, roms in differing:
                print(f"{text}\n  zxtap: {ours!r}\n  ROM:   {roms!r}")
    print(f"{total:,} lines; the ROM accepted {accepted:,}; zxtap differed on {wrong:,}")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
