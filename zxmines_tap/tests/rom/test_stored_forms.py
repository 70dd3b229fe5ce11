"""Variables as the Spectrum's manual lays them out, and lines as the ROM skips them."""

import pytest

from zxmines_tap.rom import variables
from zxmines_tap.rom.skipping import skip_line
from zxmines_tap.rom.variables import StoredVariable, read_variables

SEVEN = b"\0\0\7\0\0"
LAYOUTS = [
    (StoredVariable(variables.NUMBER, "a", SEVEN), "a", b"\x61" + SEVEN),
    (StoredVariable(variables.NUMBER, "ab1", SEVEN), "ab1", b"\xa1b\xb1" + SEVEN),
    (StoredVariable(variables.STRING, "b", b"hi"), "b$", b"\x42\2\0hi"),
    (StoredVariable(variables.NUMBER_ARRAY, "c", SEVEN * 2, (2,)), "c()", b"\x83\x0d\0\1\2\0" + SEVEN * 2),
    (StoredVariable(variables.STRING_ARRAY, "d", b"xy", (2, 1)), "d$", b"\xc4\7\0\2\2\0\1\0xy"),
    (StoredVariable(variables.LOOP, "i", SEVEN * 3 + b"\x0a\0\2"), "i", b"\xe9" + SEVEN * 3 + b"\x0a\0\2"),
]  # fmt: skip


@pytest.mark.parametrize(("variable", "key", "stored"), LAYOUTS)
def test_a_variable(variable, key, stored):
    assert (variable.key, variable.encode()) == (key, stored)
    assert [*read_variables(stored + b"\x80" + stored)] == [(variable, 0, len(stored))]
    assert not any([*read_variables(stored[:size])] for size in range(len(stored)))


@pytest.mark.parametrize(
    ("body", "starts", "end"),
    [
        (b"\xfb:\xfaa\xcb\xe2\r", [2, 5], 6),
        (b'\xf5":":\xe2\r', [5], 6),
        (b"\xf558\x0e\0\0:\0\0\r", [], 9),
        (b"\xfb: \x10:\xe2\r", [5], 6),
        (b"\xeaa:b\r", [3], 4),
        (b'\xf5"\x0e":\xe2\r', [], 8),
    ],
)
def test_where_the_rom_finds_statements_when_it_skips(body, starts, end):
    assert skip_line(body) == (starts, end)
