from pathlib import Path

import pytest

GAME = Path(__file__).parents[2] / "basic" / "clock.bas"


def set_frames(zx, frames):
    zx.run_to(line=110)
    zx.memory[23672:23675] = frames.to_bytes(3, "little")


@pytest.mark.parametrize(
    ("seconds", "before", "after"),
    [
        (9, "00:00:09", "00:00:10"),
        (59, "00:00:59", "00:01:00"),
        (3599, "00:59:59", "01:00:00"),
        (35999, "09:59:59", "10:00:00"),
        (86399, "23:59:59", "00:00:00"),
    ],
)
def test_carries(zx, seconds, before, after):
    zx.load(GAME)
    set_frames(zx, 50 * seconds)
    zx.expect(before, within=1)
    zx.expect(after, within=1.5)


def test_a_carry_inside_frames_never_shows_a_wrong_time(zx):
    zx.load(GAME)
    set_frames(zx, 65500)
    zx.expect("00:21:50")
    # Put the carry from 65535 at every point of the loop in turn.
    for delay in range(80):
        copy = zx.fork()
        copy.run(1 + delay / 3000)
        copy.memory[23672:23675] = (65535).to_bytes(3, "little")
        for _ in range(3):
            copy.run_to(line=120)
            assert 65500 < copy.vars["frames"] < 65600


def test_it_keeps_time_and_can_be_set(zx):
    zx.load(GAME)
    zx.type("rHhm")
    zx.expect("02:01:30")
    assert 29 < zx.seconds < 36
    zx.type("s")
    zx.expect("02:01:00", within=2)
