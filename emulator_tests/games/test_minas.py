from pathlib import Path

import pytest
from minesweeper_rules import flood

GAME = Path(__file__).parents[2] / "basic" / "minas.bas"

# Width, height, mines, and the screen row and column of the first cell.
LEVELS = {"1": (9, 9, 10, 6, 11), "2": (16, 16, 40, 3, 8), "3": (30, 16, 99, 3, 1)}
COVERED, FLAG, MINE = "ⒶⒷⒸ"


class Game:
    """Cells are screen rows and columns."""

    def __init__(self, zx, level, seed=1, family="1"):
        self.zx = zx
        width, height, self.mine_count, top, left = LEVELS[level]
        self.cells = {(top + y, left + x) for y in range(height) for x in range(width)}
        zx.load(GAME, seed=seed)
        self.press("x", level, "9", family)

    def press(self, *keys):
        self.zx.press(*keys)
        self.zx.run_until_idle()

    def mines(self):
        places = (divmod(index + 1, 32) for index, mine in enumerate(self.zx.vars["m()"]) if mine)
        return {(y + 1, x) for y, x in places}

    def cursor(self):
        return next(
            divmod(at, 32)
            for at, colours in enumerate(self.zx.memory[22528:23296])
            if colours > 127
        )

    def at(self, cell, key):
        down, right = (wanted - now for wanted, now in zip(cell, self.cursor()))
        self.press(*"a" * down, *"q" * -down, *"p" * right, *"o" * -right, key)

    def opened(self):
        rows = self.zx.screen.text.split("\n")
        chars = {(y, x): rows[y][x] for y, x in self.cells}
        return {
            cell: int(char.replace(" ", "0")) for cell, char in chars.items() if char not in "ⒶⒷⒸ"
        }

    def win(self):
        for cell in sorted(self.cells - self.mines()):
            if cell not in self.opened():
                self.at(cell, "SPACE")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(1, 6000, 1000))
def test_boards_and_floods_agree_with_the_rules(zx, level, seed):
    game, expected = Game(zx, level, seed), {}
    mines = game.mines()
    assert len(mines) == game.mine_count and mines <= game.cells
    assert zx.screen.text.count(COVERED) == len(game.cells)
    for cell in sorted(game.cells - mines)[:: len(game.cells) // 8]:
        game.at(cell, "SPACE")
        expected |= flood(game.cells, mines, cell)
        assert game.opened() == expected
        if "You win!" in zx.screen:
            break


def test_the_largest_board_can_be_won(zx):
    game = Game(zx, "3")
    game.win()
    assert "You win!" in zx.screen
    assert zx.screen.text.count(MINE) == 99


@pytest.mark.parametrize("seed", [1, 600])
def test_each_family_uncovers_another_picture_under_readable_numbers(zx, seed):
    pictures = []
    for family in "12":
        game = Game(zx, "1", seed, family)
        game.win()
        cells = [zx.screen[cell] for cell in sorted(game.cells)]
        assert all(cell.ink == 0 and cell.paper >= 3 for cell in cells)
        pictures.append([cell.paper for cell in cells])
    assert pictures[0] != pictures[1] and all(len(set(picture)) > 1 for picture in pictures)


def test_a_flag_toggles_guards_its_cell_and_is_counted(zx):
    game = Game(zx, "1")
    cell = game.cursor()
    game.press("f", "SPACE")
    assert (zx.screen[cell].char, game.opened()) == (FLAG, {})
    assert "Mines left 9 " in zx.screen
    game.press("F")
    assert zx.screen[cell].char == COVERED and "Mines left 10" in zx.screen
    game.press("SPACE", "f")
    assert cell in game.opened() and "Mines left 10" in zx.screen


def test_a_flood_leaves_a_flag_standing(zx):
    game = Game(zx, "1")
    floods = {cell: flood(game.cells, game.mines(), cell) for cell in game.cells - game.mines()}
    start = max(sorted(floods), key=lambda cell: len(floods[cell]))
    flagged = next(cell for cell, count in sorted(floods[start].items()) if count)
    game.at(flagged, "f")
    game.at(start, "SPACE")
    assert set(floods[start]) - set(game.opened()) == {flagged}


def test_the_first_mine_is_moved_and_the_second_ends_the_game(zx):
    game = Game(zx, "2")
    game.at(first := min(game.mines()), "SPACE")
    assert first in game.opened() and len(game.mines()) == 40
    game.at(min(game.mines()), "SPACE")
    assert "BOOM" in zx.screen and zx.screen.text.count(MINE) == 40
    game.press("x", "ENTER", "1", "2", "n")
    assert "Beginner" in zx.screen


def test_the_cursor_stops_at_the_edges(zx):
    game = Game(zx, "3")
    game.press(*["LEFT"] * 20, *["UP"] * 12)
    assert game.cursor() == min(game.cells)
    game.press(*["RIGHT"] * 32, *["DOWN"] * 18)
    assert game.cursor() == max(game.cells)
