from pathlib import Path

import pytest
from minesweeper_rules import FOUR_WAYS, flood

GAME = Path(__file__).parents[2] / "basic" / "campo.bas"

CELLS = {(y, x) for y in range(8) for x in range(8)}


def shown(zx):
    screen = zx.screen
    chars = {(y, x): screen.row(3 + 2 * y)[9 + 2 * x] for y, x in CELLS}
    return {
        cell: char if char == "*" else int(char.replace("_", "0"))
        for cell, char in chars.items()
        if char != "#"
    }


def play(zx, cell):
    zx.type(f"{cell[1]}\n{cell[0]}\n")
    zx.run_until_idle()


def start(zx, seed):
    zx.load(GAME, seed=seed)
    zx.run_until_idle()
    counts = zx.vars["n()"]
    return {(y, x) for y, x in CELLS if counts[10 * y + x + 11] > 9}


@pytest.mark.parametrize("seed", range(100, 4100, 200))
def test_every_move_of_a_won_game_agrees_with_the_rules(zx, seed):
    mines, expected = start(zx, seed), {}
    assert len(mines) == 10
    for cell in sorted(CELLS - mines):
        if cell not in expected:
            assert shown(zx) == expected
            play(zx, cell)
            expected |= flood(CELLS, mines, cell, FOUR_WAYS)
    assert "Hai vinto!" in zx.screen
    assert shown(zx) == expected | dict.fromkeys(mines, "*")


@pytest.mark.parametrize("bad", ["8", "-1", "12", "x", "", "3.5"])
def test_a_bad_coordinate_is_asked_for_again(zx, bad):
    start(zx, 1)
    zx.type(f"{bad}\n")
    zx.run_until_idle()
    assert "Riprova" in zx.screen and "X (0-7)?" in zx.screen
    zx.press("9", "DELETE")
    zx.type(f"3\n{bad}\n")
    zx.run_until_idle()
    assert "Riprova" in zx.screen and "Y (0-7)?" in zx.screen
    assert shown(zx) == {}


def test_a_mine_ends_the_game_and_another_is_offered(zx):
    mines = start(zx, 1)
    play(zx, min(mines))
    assert "Hai perso" in zx.screen and set(shown(zx)) == mines
    leaving = zx.fork()
    leaving.type("xn")
    leaving.expect("STOP statement")
    zx.type("s")
    zx.run_until_idle()
    assert shown(zx) == {}
