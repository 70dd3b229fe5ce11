"""Seeded programs that read keys in many ways, each with a model of what it must receive.

A program is a ring of stages. Each waits for one key that it knows, adds its own number and that
key to r$, and moves on. The model needs no emulator: it only knows which keys each stage takes.
"""

import random
from typing import NamedTuple

from zxmines_tap import Spectrum

KEYS = "abcde"
IGNORED = "z"
# The port and the reading for each key.
PORTS = {
    "a": (65022, 190),
    "b": (32766, 175),
    "c": (65278, 183),
    "d": (65022, 187),
    "e": (64510, 187),
}
DELAYS = ["REM", "REM", "BEEP .05,0", "FOR w=1 TO 9: NEXT w", "PAUSE 2"]
LONG_DELAYS = ["FOR w=1 TO 200: NEXT w", "BEEP 1,0", "PAUSE 40", "BEEP 6,0"]
WORK = ["REM", "REM", "LET m=m+1", "LET m=m+1: PRINT AT 9,0;m", "LET m=PEEK 23672", "LET m=RND"]


class Stage(NamedTuple):
    """In `lines`, @n is the stage's nth line, and GOT(x) takes the key x and moves on."""

    name: str
    lines: list[str]
    takes: str | None  # None if it takes any key.


def _test(rng, key):
    return rng.choice(
        [
            f'IF INKEY$="{key}"',
            f'IF "{key}"=INKEY$',
            f"IF CODE INKEY$={ord(key)}",
            f'LET k$=INKEY$: IF k$="{key}"',
            f'GO SUB 9000: IF k$="{key}"',
            f'IF FN k$()="{key}"',
            f'IF INKEY$<>"" THEN IF INKEY$="{key}"',
            "IF IN {}={}".format(*PORTS[key]),
        ]
    )


def _chain(rng, keys):
    """Tests that run every round, every few rounds, or in inner loops."""
    lines = [rng.choice(WORK)]
    for key, counter in zip(keys, "pqsuv"):
        test, rounds = f'{_test(rng, key)} THEN GOT("{key}")', rng.randint(2, 4)
        count = f"LET {counter}={counter}+1: IF {counter}>={rounds} THEN LET {counter}=0"
        lines += rng.choice(
            [
                [test],
                [f"{count}: {test}"],
                [f"FOR i=1 TO {rounds}: {test}", "NEXT i"],
                [f"FOR i=1 TO 2: FOR j=1 TO {rounds}: {test}", "NEXT j: NEXT i"],
            ]
        )
    # The last line sees every key, as a loop of INs alone would not.
    return Stage("chain", [*lines, "LET k$=INKEY$: GO TO @0"], keys)


def _table(rng, keys):
    opening = rng.choice(
        [rng.choice(WORK), rng.choice(WORK), 'IF INKEY$="" THEN GO TO @0', "PAUSE 0"]
    )
    item, each = f'"{keys}"(i)', f"FOR i=1 TO {len(keys)}"
    low, high = ord(min(keys)), ord(max(keys))
    search, takes = rng.choice(
        [
            (f"{each}: IF INKEY$={item} THEN GOT({item})", keys),
            (f"{each}: IF {item}=INKEY$ THEN GOT({item})", keys),
            (f"{each}: LET k$=INKEY$: IF k$={item} THEN GOT(k$)", keys),
            (f'{each}: IF INKEY$<>"" THEN IF INKEY$={item} THEN GOT({item})', keys),
            (f'{each}: IF INKEY$<>"" THEN LET k$=INKEY$: IF k$={item} THEN GOT(k$)', keys),
            (f"{each}: GO SUB 9000: IF k$={item} THEN GOT(k$)", keys),
            (
                f"FOR i={low} TO {high}: IF INKEY$=CHR$ i THEN GOT(CHR$ i)",
                KEYS[low - 97 : high - 96],
            ),
        ]
    )
    return Stage("table", [opening, search, "NEXT i: GO TO @0"], takes)


def _any_key(rng, keys):
    work, delay = rng.choice(WORK), rng.choice(DELAYS + LONG_DELAYS[: rng.choice([0, 4])])
    test = f'{work}\nIF INKEY$="" THEN GO TO @0'
    lines = rng.choice(
        [
            f'{work}\nLET k$=INKEY$: IF k$="" THEN GO TO @0\nGOT(k$)',
            f'{work}\nLET k$=INKEY$#0: IF k$="" THEN GO TO @0\nGOT(k$)',
            f'{test}\n{delay}\nLET k$=INKEY$: IF k$="" THEN GO TO @0\nGOT(k$)',
            f"{test}\n{delay}\nGOT(CHR$ PEEK 23560)",
            f'PAUSE 0\n{delay}\nLET k$=INKEY$: IF k$="" THEN GO TO @0\nGOT(k$)',
            f"PAUSE 0\n{delay}\nGOT(CHR$ PEEK 23560)",
            'IF INKEY$<>"" THEN GO TO @0\nIF INKEY$="" THEN GO TO @1\nGOT(INKEY$)',
            'LET k$=INKEY$: IF k$="" THEN GO TO @0\nIF INKEY$<>"" THEN GO TO @1\nGOT(k$)',
            # As on a real Spectrum, the key would also end the next PAUSE, so one is put in its way.
            "POKE 23560,0\nIF PEEK 23560=0 THEN GO TO @1\nPAUSE 1: GOT(CHR$ PEEK 23560)",
        ]
    )
    return Stage("any key", lines.split("\n"), None)


class Case(NamedTuple):
    listing: str
    keys: str
    received: str


def generate(seed, presses=6):
    rng = random.Random(seed)
    stages = [
        rng.choice([_chain, _table, _any_key])(rng, "".join(rng.sample(KEYS, rng.randint(2, 4))))
        for _ in range(rng.choice([1, 1, 2, 3]))
    ]
    rows = ['1 DEF FN k$()=INKEY$: LET r$="": LET k$="": LET m=0']
    rows += ["2 LET p=0: LET q=0: LET s=0: LET u=0: LET v=0"]
    for number, stage in enumerate(stages):
        first = 100 * (number + 1)
        for index, line in enumerate(stage.lines):
            line = line.replace("@0", str(first)).replace("@1", str(first + 1))
            if "GOT(" in line:
                line = line.replace("GOT(", f'LET r$=r$+"{number}"+(') + f": GO TO {first + 90}"
            rows.append(f"{first + index} {line}")
        rows.append(f"{first + 90} PRINT AT 0,0;LEN r$: {rng.choice(DELAYS)}")
    rows += ["8000 GO TO 100", "9000 LET k$=INKEY$: RETURN"]
    keys, received, at = "", "", 0
    for _ in range(presses):
        takes = stages[at].takes
        keys += (key := IGNORED if rng.random() < 0.15 else rng.choice(takes or KEYS))
        if takes is None or key in takes:
            received, at = f"{received}{at}{key}", (at + 1) % len(stages)
    return Case("\n".join(rows) + "\n", keys, received)


def mismatches(seed, timings, folder, model="48k"):
    """A description of each timing at which the program didn't get what its model says."""
    case, rng = generate(seed), random.Random(-seed)
    path = folder / f"keys{seed}.bas"
    path.write_text(case.listing)
    start = Spectrum(model)
    start.load(path, seed=1, optimise=False)
    found = []
    for _ in range(timings):
        zx = start.fork()
        gaps = [rng.choice([0, 0, round(rng.random() * 0.6, 4)]) for _ in case.keys]
        try:
            for gap, key in zip(gaps, case.keys):
                zx.run(gap)
                zx.press(key)
            zx.run_until_idle()
            zx.run(7 if "BEEP 6" in case.listing else 1.5)
            got = zx.vars["r$"]
        except AssertionError as failure:
            got = str(failure).split("\n")[0]
        if got != case.received:
            found.append(
                f"seed {seed}, {model}, keys {case.keys}, gaps {gaps}: "
                f"wanted {case.received}, got {got}\n{case.listing}"
            )
    return found
