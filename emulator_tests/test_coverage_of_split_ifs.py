"""-O stores `IF a AND b THEN` as `IF a THEN IF b THEN`, and coverage must not show it."""

from itertools import product

import pytest

from zxmines_tap import Spectrum
from zxmines_tap.harness import settings
from zxmines_tap.measure.coverage import Coverage
from zxmines_tap.tests.helpers import zxtap

IF = 0xFA


def counted(path, optimise, monkeypatch):
    monkeypatch.setattr(settings.current, "coverage", coverage := Coverage())
    zx = Spectrum()
    zx.load(path, optimise=optimise)
    zx.expect("0 OK")
    (statements,) = coverage.counts().values()
    return [statements[offset] for offset in sorted(statements)]


@pytest.mark.parametrize("is_last_line", [False, True])
@pytest.mark.parametrize(
    "values",
    [(1, 0), (0, 1), (1, 1), *product((1, 0), repeat=3), (1, 1, 1, 1, 0), (1,) * 8],
    ids=lambda values: "".join(map(str, values)),
)
def test_a_chain_of_ands_is_one_statement_with_one_outcome(
    listing, monkeypatch, values, is_last_line
):
    names = "abcdefgh"[: len(values)]
    path = listing(
        f"10 READ {','.join(names)}: DATA {','.join(map(str, values))}\n"
        f"20 IF {' AND '.join(names)} THEN PRINT 1\n" + ("" if is_last_line else "30 PRINT 2\n")
    )
    tape = zxtap("build", path, "-O", "-o", path.with_suffix(".bin"))
    assert tape.exit_code == 0 and path.with_suffix(".bin").read_bytes().count(IF) > 1
    held = int(all(values))
    expected = [(1, 1, ()), (2, 1, (held, 1 - held)), (2, held, ())]
    expected += [] if is_last_line else [(3, 1, ())]
    assert counted(path, False, monkeypatch) == counted(path, True, monkeypatch) == expected


def test_nested_chains_in_a_loop(listing, monkeypatch):
    path = listing("""
        10 FOR a=0 TO 1: FOR b=0 TO 2: FOR c=0 TO 3
        20 IF a AND b THEN IF c AND b=2 AND c<3 THEN PRINT c;
        30 NEXT c: NEXT b: NEXT a
    """)
    for optimise in (False, True):
        found = [count[1:] for count in counted(path, optimise, monkeypatch) if count.row == 2]
        assert found == [(24, (8, 16)), (8, (2, 6)), (2, ())]
