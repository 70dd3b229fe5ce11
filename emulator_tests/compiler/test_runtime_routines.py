"""A sample of each routine's cases. tools/runtime_check.py runs them all."""

import pytest
from runtime_checks import CHECKS, FORMS, run
from runtime_rig import Rig, in_words

from zxmines_tap.rom.numbers import from_int


@pytest.mark.parametrize("name", CHECKS)
def test_it_does_what_the_rom_does(name):
    for form in FORMS.keys() - {"fast"}:
        assert run(name, CHECKS[name].sample // 5, form).faults[:5] == [], form
    found = run(name, CHECKS[name].sample)
    assert found.faults[:5] == []
    # Agreement would mean little if every case were refused, or none came to an end.
    assert found.reports["9"] > found.reports.total() / 10 and "none" not in found.reports


def test_the_rig_gives_the_roms_answers_and_reports():
    rig = Rig("LET r=x*y: BEEP 1/x,0")
    for result in rig.results({"x": 1, "y": -7}):
        assert result.variables.endswith(b"r" + from_int(-7) + b"\x80")
        assert result.waits == [(1642, 261)]  # Middle C for a second.
    assert {own.report for own in rig.results({"x": 0, "y": 1})} == {"6 at 30:2"}


def test_the_rig_sees_a_difference():
    rig = Rig("PRINT x")
    rig.ours = Rig("PRINT x+1").ours
    assert "on the ROM, but" in in_words({}, *rig.results({"x": 1}))
