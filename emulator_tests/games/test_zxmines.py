"""ZXMines, played by its keys and checked against a model of the rules."""

import random
import subprocess
import sys
from pathlib import Path

import pytest
from minesweeper_rules import flood, solved
from zxmines_player import LEVELS, Player, start

GAME = Path(__file__).parents[2] / "basic" / "zxmines.bas"


def test_a_game_is_won_on_the_tape_that_the_command_writes(zx, tmp_path):
    (tmp_path / "zxmines.bas").write_bytes(GAME.read_bytes())
    subprocess.run(
        [sys.executable, "-m", "zxmines_tap", "build", "zxmines.bas"], cwd=tmp_path, check=True
    )
    (tmp_path / "zxmines.bas").unlink()
    start(zx, tmp_path / "zxmines.tap", "1").win()
    zx.expect("YOU WIN")
    zx.expect("Score:  56")


@pytest.mark.parametrize(
    ("key", "label"), [("e", "Cells:"), ("E", "Cells:"), ("s", "Total:"), ("S", "Total:")]
)
def test_the_language_is_asked_for_until_it_is_given(zx, key, label):
    zx.load(GAME)
    zx.type(f"x\n\nse\n{key}\n")
    zx.run_until_idle()
    assert zx.screen.find(label) == (15, 18)


def test_the_menu(zx):
    zx.load(GAME)
    zx.type("e\n04 p")
    zx.expect_screen("menu")
    assert (zx.screen.border, zx.screen[1, 1].paper, zx.screen[3, 18].ink) == (0, 1, 6)


@pytest.mark.parametrize("level", LEVELS)
def test_a_new_board(zx, level):
    player = start(zx, GAME, level)
    size, mines = LEVELS[level]
    assert zx.screen.text.count("Ⓔ") == size * size
    assert (zx.screen[2, 2].udg, zx.screen[2, 2].ink, zx.screen[2, 2].paper) == ("E", 0, 7)
    assert player.cursor() == (size // 2 - 1, size // 2 - 1)
    assert (player.counter(14), player.counter(15)) == (mines, size * size)
    assert len(player.mines()) == mines


def test_a_level_can_be_started_at_any_time(zx):
    start(zx, GAME, "3").press("SPACE")
    assert Player(zx, "1").opened() == {}
    assert zx.screen.text.count("Ⓔ") == 64
    assert zx.screen.region(2, 10, 12, 4).split() == []


@pytest.mark.parametrize("keys", ["opqa", "OPQA", "6798"])
def test_the_cursor_moves_and_stops_at_the_edges(zx, keys):
    player = start(zx, GAME, "1")
    left, right, up, down = keys
    player.press(left, up, up)
    assert player.cursor() == (1, 2)
    player.press(*left * 5, *up * 5)
    assert player.cursor() == (0, 0)
    player.press(*right * 9, *down * 9)
    assert player.cursor() == (7, 7)


@pytest.mark.parametrize("seconds", [0.06, 0.1, 0.15, 0.2])
def test_a_tap_moves_one_cell(zx, seconds):
    player = start(zx, GAME, "3")
    for column in range(6, 11):
        with zx.hold("p"):
            zx.run(seconds)
        zx.run(0.133)
        assert player.cursor() == (5, column)


def test_a_held_key_repeats(zx):
    player = start(zx, GAME, "3")
    with zx.hold("a"):
        zx.run(1)
    zx.run_until_idle()
    assert player.cursor() == (11, 5)


def check_games(zx, program, level, seeds):
    """Open safe cells at random, and compare the board and the counter after each."""
    zx.load(program)
    zx.type("e\n")
    zx.run_until_idle()
    for seed in seeds:
        game = zx.fork()
        game.memory[23670:23672] = (seed * 997 % 65536).to_bytes(2, "little")
        player = Player(game, level)
        mines = player.mines()
        assert len(mines) == player.mine_count
        assert player.solution() == solved(player.cells, mines)
        safe = sorted(player.cells - mines)
        choices = random.Random(seed).sample(safe, 3) + player.empty_cells(mines)[::7]
        expected = {}
        for cell in choices:
            if len(expected | flood(player.cells, mines, cell)) < len(safe):
                player.open(cell)
                expected |= flood(player.cells, mines, cell)
                assert player.opened() == expected
                assert player.counter(15) == len(player.cells) - len(expected)


@pytest.mark.parametrize("level", LEVELS)
def test_boards_and_floods_agree_with_the_rules(zx, level):
    check_games(zx, GAME, level, range(1, 21))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("LET a=l+d: LET b=x+d", "LET a=l+d+1: LET b=x+d"),
        ("POKE u+1,PEEK (u+1)+1\n2135", "POKE u+1,PEEK (u+1)+2\n2135"),
        ("IF l<a OR x>b THEN", "IF l<a THEN"),
        ("LET c=c-x+l+", "LET c=c-x+l+1+"),
    ],
    ids=["a missed diagonal", "a wrong count", "no turning back", "a wrong score"],
)
def test_those_checks_catch_a_deliberate_fault(zx, listing, right, wrong):
    source = GAME.read_text("utf-8")
    assert source.count(right) == 1
    with pytest.raises(AssertionError):
        check_games(zx, listing(source.replace(right, wrong)), "2", range(1, 21))


def test_digits_have_their_colours(zx):
    player = start(zx, GAME, "3")
    ring = [(y, x) for y in (0, 1, 2) for x in (0, 1, 2) if (y, x) != (1, 1)]
    for count, ink in zip(range(1, 9), (1, 3, 2, 2, 2, 2, 2, 2)):
        copy = Player(zx.fork(), "3")
        copy.plant({*ring[:count], (11, 11)})
        copy.open((1, 1))
        cell = copy.zx.screen[3, 3]
        assert (cell.char, cell.ink, cell.paper) == (str(count), ink, 7)
    player.press("4")
    y, x = zx.screen.find("Ⓜ")
    assert list(zx.screen[y, x].bitmap) == [16, 186, 116, 254, 124, 186, 16, 0]


@pytest.mark.parametrize("seed", range(1, 7))
def test_the_first_cell_is_never_a_mine(zx, seed):
    player = start(zx, GAME, "3", seed)
    mine = sorted(player.mines())[seed * 4 - 4]
    player.move_to(mine)
    player.press("0")
    mines = player.mines()
    assert mine not in mines and len(mines) == 25
    assert player.opened() == flood(player.cells, mines, mine)
    assert player.solution() == solved(player.cells, mines)


def test_a_mine_ends_the_game(zx):
    player = start(zx, GAME, "2")
    player.press("SPACE", "SPACE")
    score, mines = len(player.opened()), player.mines()
    player.open(min(mines))
    assert "GAME OVER" in zx.screen.row(19)
    assert zx.screen.row(20)[2:14].split() == ["Score:", str(score)]
    assert player.board() == solved(player.cells, mines)


def test_the_end_waits_for_a_fresh_key(zx):
    start(zx, GAME, "1")
    with zx.hold("4"):
        zx.run(6)
    zx.run(1)
    assert "GAME OVER" in zx.screen
    zx.press("x")
    zx.expect("Choose 1, 2 or 3")


def test_a_win_in_spanish_then_a_second_game(zx):
    player = start(zx, GAME, "2", language="s")
    player.win()
    assert "GANASTE" in zx.screen.row(19)
    assert "Puntos: 88" in zx.screen.row(20)
    assert [beep.pitch for beep in zx.beeps] == [0, 4, 7, 12, 7, 12]
    first = player.board()
    zx.press("ENTER")
    second = Player(zx, "2")
    assert second.opened() == {}
    assert second.solution() != first


def test_no_game_leaks_the_stack(zx):
    def stack():
        return zx.memory[23613:23615]

    player = start(zx, GAME, "1")
    before = stack()
    for ending in (["4", "x"], ["SPACE"], []):
        player.press(*ending, "1")
    player.win()
    player.press("x", "1")
    assert stack() == before


def test_speed_of_a_new_hard_board(zx):
    player = start(zx, GAME, "1")
    assert max(player.seconds_to_answer("3") for _ in range(10)) <= 4.0


def test_speed_of_a_cursor_step(zx):
    player = start(zx, GAME, "2")
    assert 0 < max(player.seconds_to_answer(key) for key in "poqa") <= 0.10


def test_speed_of_first_openings(zx):
    seconds = cells = 0
    for seed in range(1, 21):
        player = start(zx, GAME, "2", seed * 991)
        mines = player.mines()
        large = [c for c in player.empty_cells(mines) if len(flood(player.cells, mines, c)) >= 20]
        if large:
            player.move_to(large[0])
            seconds += player.seconds_to_answer("SPACE")
            cells += len(player.opened())
    assert cells > 500
    assert seconds / cells <= 0.06


def test_speed_of_the_largest_flood(zx):
    player = start(zx, GAME, "3")
    player.plant({(0, 0)})
    assert player.seconds_to_answer("SPACE", until=lambda: player.counter(15) == 1) <= 9
    assert len(player.opened()) == 143
