import pytest
from PIL import Image

from zxmines_tap.screen.sprites import read_sheet
from zxmines_tap.tests.helpers import zxtap

CROSS = bytes([0, 24, 24, 126, 126, 24, 24, 0])
GHOST = bytes([126, 255, 219, 255, 255, 255, 255, 219])
CLEAR = (0, 0, 0, 0)


@pytest.fixture
def draw(write):
    def draw(ground, inks, shape=CROSS):
        image = Image.new("RGBA", (8, 8), ground)
        for y, bits in enumerate(shape):
            for x in range(8):
                if bits << x & 128:
                    image.paste(inks[y % len(inks)], (x, y, x + 1, y + 1))
        image.save("p.png")
        return "p.png"

    return draw


@pytest.mark.parametrize(
    ("ground", "inks"),
    [
        (CLEAR, ["yellow"]),
        (CLEAR, ["black"]),
        (CLEAR, ["yellow", "white", "lime", "blue"]),
        ("black", ["yellow"]),
        ("black", ["blue"]),
        ("black", ["blue", "red", "white"]),
        ("white", ["black"]),
        ("white", ["yellow", "blue"]),
        ("yellow", ["black"]),
    ],
)
def test_ink_is_what_is_not_the_ground(draw, ground, inks):
    assert read_sheet(draw(ground, inks)) == ([CROSS], None)


COLOURS = ["black", "blue", "red", "magenta", "lime", "cyan", "yellow", "white"]


@pytest.mark.parametrize("ground", [CLEAR, "black"])
@pytest.mark.parametrize("shape", [CROSS, GHOST])
def test_no_colours_give_a_wrong_bitmap_in_silence(draw, ground, shape):
    for first in COLOURS[1:]:
        for second in COLOURS[1:]:
            if (ground, shape, first, second) == ("black", GHOST, "white", "white"):
                continue  # That is also a little black ink on white paper.
            cells, doubt = read_sheet(draw(ground, [first, second], shape))
            assert cells == [shape] or doubt, (first, second)


def test_a_guess_is_a_warning_that_ground_settles(draw):
    path = draw("black", ["white"])
    assert "warning" in zxtap("udg", path).stderr
    settled = zxtap("udg", path, "--ground", "dark")
    assert "warning" not in settled.stderr and "DATA 0,24,24,126,126,24,24,0" in settled.stdout


def test_the_directive_warns_too(draw, write):
    result = zxtap("build", write("a.bas", f"#udg {draw('black', ['white'])}\n10 STOP"))
    assert result.exit_code == 0 and "a.bas:1:1: warning[part-guess]" in result.stderr


def test_a_cell_on_another_ground_is_not_filled_in_silence(draw):
    sheet = Image.new("RGBA", (32, 16), "black")
    with Image.open(draw("blue", ["yellow"])) as cell:
        sheet.paste(cell, (8, 0))
    sheet.save("sheet.png")
    assert "cell 2" in read_sheet("sheet.png").doubt


@pytest.mark.parametrize(
    ("mode", "name", "ground", "ink", "settings"),
    [
        ("I;16", "p.png", 60000, 10000, {}),
        ("I;16", "p.png", 1000, 10000, {"transparency": 1000}),
        ("I", "p.tif", 60000, 10000, {}),
        ("F", "p.tif", 0.95, 0.1, {}),
    ],
)
def test_greys_of_more_than_eight_bits(write, mode, name, ground, ink, settings):
    image = Image.new(mode, (8, 8))
    for y, bits in enumerate(CROSS):
        for x in range(8):
            image.putpixel((x, y), ink if bits << x & 128 else ground)
    image.save(name, **settings)
    assert read_sheet(name) == ([CROSS], None)
