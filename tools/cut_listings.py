"""Cut listings at many widths, and count how many still build to the same program.

    python tools/cut_listings.py [--widths 32,80] [--show] LISTING...

Each listing that builds is cut as it is, and again with the spaces trimmed from its rows. The
exit status is 1 if any gives another program with no new message.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from zxmines_tap.build import Build, build_program
from zxmines_tap.diagnostics.sources import LINE_END, SourceFile
from zxmines_tap.reading.encoding import decode
from zxmines_tap.reading.options import Options

WIDTHS = "20,27,32,40,42,51,64,72,79,80,100,132"
OUTCOMES = ("same", "same, warned", "other, warned", "refused", "silently wrong")


def build(text: str) -> Build:
    return build_program([SourceFile("listing", text)], Options())


def cut(rows: list[str], width: int, trims: bool) -> str:
    parts = [row[at : at + width] for row in rows for at in range(0, len(row) or 1, width)]
    return "\n".join(part.rstrip(" ") if trims else part for part in parts)


def outcome(whole: Build, again: Build) -> str:
    if again.failed:
        return "refused"
    codes = [Counter(found.code for found in own.diagnostics) for own in (again, whole)]
    is_warned = bool(codes[0] - codes[1])
    if (again.stored.data, again.stored.variables) == (whole.stored.data, whole.stored.variables):
        return "same, warned" if is_warned else "same"
    return "other, warned" if is_warned else "silently wrong"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("listings", nargs="+", type=Path)
    parser.add_argument("--widths", default=WIDTHS)
    parser.add_argument("--show", action="store_true", help="name each case that isn't the same")
    arguments = parser.parse_args()
    counts: Counter[tuple[bool, str]] = Counter()
    for path in arguments.listings:
        for trims in (False, True):
            rows = LINE_END.split(decode(path.read_bytes())[0].removeprefix("\ufeff"))
            # Nothing can bring back the spaces that were trimmed from the end of a whole line.
            rows = [row.rstrip(" ") if trims else row for row in rows]
            whole = build("\n".join(rows))
            for width in map(int, arguments.widths.split(",")):
                if whole.failed or max(map(len, rows)) <= width:
                    continue
                result = outcome(whole, build(cut(rows, width, trims)))
                counts[trims, result] += 1
                if result == "silently wrong" or (arguments.show and result != "same"):
                    print(f"{result}: {path} at {width}{', trimmed' * trims}")
    print(f"{'':16}{'as cut':>8}{'trimmed':>8}")
    for result in OUTCOMES:
        print(f"{result:16}{counts[False, result]:8}{counts[True, result]:8}")
    return int(any(counts[trims, "silently wrong"] for trims in (False, True)))


if __name__ == "__main__":
    sys.exit(main())
