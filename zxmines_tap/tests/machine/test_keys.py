"""The ports and bits are those of chapter 23 of the Spectrum's manual."""

import pytest

from zxmines_tap.diagnostics import InputError
from zxmines_tap.machine import keys
from zxmines_tap.machine.keyboard import PlainKeyboard, Site

HALF_ROWS = {
    65278: "CAPS z x c v",
    65022: "a s d f g",
    64510: "q w e r t",
    63486: "1 2 3 4 5",
    61438: "0 9 8 7 6",
    57342: "p o i u y",
    49150: "ENTER l k j h",
    32766: "SPACE SYMBOL m n b",
}


@pytest.mark.parametrize("port", HALF_ROWS)
def test_each_key_clears_its_bit_of_its_port_alone(port):
    for bit, name in enumerate(HALF_ROWS[port].split()):
        mask = keys.mask_of(name)
        readings = {other: keys.port_value(other, mask) for other in HALF_ROWS}
        assert readings == dict.fromkeys(HALF_ROWS, 191) | {port: 191 - (1 << bit)}
        assert [other for other in HALF_ROWS if keys.keys_on(other) & mask] == [port]


def test_a_port_that_selects_every_half_row_sees_them_all():
    assert keys.port_value(254, keys.mask_of("a+o")) == 191 - 1 - 2


def test_the_joystick_sets_its_bits():
    assert keys.port_value(31, keys.mask_of("JOY_UP+JOY_FIRE+a")) == 8 + 16


@pytest.mark.parametrize(
    ("name", "chord"),
    [("A", "CAPS+a"), ('"', "SYMBOL+p"), ("+", "SYMBOL+k"), ("left", "CAPS+5"), ("\n", "ENTER")],
)
def test_names_for_chords(name, chord):
    assert keys.mask_of(name) == keys.mask_of(chord)


def test_a_character_of_the_extended_mode_takes_two_strokes():
    assert [key.mask for key in keys.strokes("[")] == [
        keys.mask_of("CAPS+SYMBOL"),
        keys.mask_of("SYMBOL+y"),
    ]


@pytest.mark.parametrize("name", ["", "F1", "a+", "é"])
def test_an_unknown_key_is_named(name):
    with pytest.raises(InputError, match=r"no key .*give one character"):
        keys.mask_of(name)


@pytest.mark.parametrize("name", ["a", "x", "X", "£", "@", "2"])
def test_the_other_key_is_another(name):
    (key,) = keys.strokes(name)
    assert key.other.main != key.main


@pytest.mark.parametrize(
    ("name", "types"), [("a", True), ("EXTEND", True), ("CAPS", False), ("JOY_UP", False)]
)
def test_which_keys_type_a_character(name, types):
    assert keys.types_a_character(keys.mask_of(name)) == types


def test_sites_sort_as_a_program_reaches_them():
    in_order = [
        Site(10, 1, 0, 0),
        Site(10, 1, 1, 0),
        Site(10, 2, 0, 0),
        Site(9999, 1, 0, 0),
        Site.in_machine_code(30000, 65278),
        Site.in_machine_code(30000, 32766),
    ]
    assert sorted(set(in_order)) == in_order
    assert [site.is_machine_code for site in in_order] == [False] * 4 + [True] * 2


def test_every_reader_of_a_plain_keyboard_sees_what_is_held():
    keyboard = PlainKeyboard(5)
    site = Site(10, 1, 0, 0)
    assert keyboard.for_interrupt() == keyboard.for_break_test(0x7FFE) == 5
    assert (keyboard.for_program(site, keys.KEYBOARD), keyboard.is_quiet) == (5, False)
