#!/usr/bin/env python3
"""Press keys in generated programs: key_programs.py [PROGRAMS] [TIMINGS], or 1,000 and 10."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "emulator_tests"))

from key_program_generator import mismatches

FIRST_SEED = 1000  # The tests use the seeds below it.


def main() -> None:
    programs = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    timings = int(sys.argv[2]) if len(sys.argv) > 2 else 10
    wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(FIRST_SEED, FIRST_SEED + programs):
            found = mismatches(seed, timings, Path(folder), "48k" if seed % 4 else "128k")
            wrong += len(found)
            if found:
                print(found[0], flush=True)
    print(f"{programs:,} programs at {timings} timings each; {wrong:,} runs got the wrong keys")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
