"""The rules of Minesweeper, as the model that the games are checked against."""

AROUND = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]
FOUR_WAYS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def neighbours(cell, steps=AROUND):
    return {(cell[0] + dy, cell[1] + dx) for dy, dx in steps}


def solved(cells, mines):
    return {cell: "*" if cell in mines else len(neighbours(cell) & mines) for cell in cells}


def flood(cells, mines, start, steps=AROUND):
    """The cells that opening `start` uncovers, each with its count."""
    counts, opened, pending = solved(cells, mines), {}, [start]
    while pending:
        cell = pending.pop()
        if cell in cells and cell not in opened:
            opened[cell] = counts[cell]
            if counts[cell] == 0:
                pending += neighbours(cell, steps)
    return opened
