import os

import pytest

from zxmines_tap.tests.helpers import zxtap


def zmakebas(*flags, text="10 stop"):
    return zxtap("zmakebas", *flags, "-o-", input=text)


def test_q_adds_up():
    text = '1 print "stop"\n2 print "stop"\n3 print "stop"'
    data = zmakebas("-r", "-q1", "-q3", text=text).stdout_bytes
    assert [line[5:] for line in data.split(b"\r")[:3]] == [b'"\xe2"', b'"stop"', b'"\xe2"']


@pytest.mark.parametrize(
    ("flags", "is_plus3"),
    [("-r -p", True), ("-p -r", False), ("-rpr", False), ("-3", True), ("-r3", True)],
)
def test_the_last_format_wins(flags, is_plus3):
    start = b"PLUS3DOS" if is_plus3 else b"\0\x0a\2\0\xe2\r"
    assert zmakebas(*flags.split()).stdout_bytes.startswith(start)


def test_p_is_not_passed_off_as_a_zx81_file(write):
    assert "ZX81" in zxtap("zmakebas", "-p", "-o", "game.p", input="10 stop").stderr


def test_a_step_after_a_line_number():
    data = zmakebas("-l", "-r", text="9000+10 stop\nstop").stdout_bytes
    assert data == b"\x23\x28\2\0\xe2\r\x23\x32\2\0\xe2\r"


def test_autoline_is_a_comment_to_zmakebas():
    result = zmakebas("-l", "-r", text="#autoline 100,10\nstop")
    assert result.stdout_bytes == b"\0\x0a\2\0\xe2\r" and "#autoline" in result.stderr


@pytest.mark.parametrize(("given", "written"), [("G.TAP", "G.TAP"), ("G.Tap", "G.tap")])
def test_bas2taps_extension(write, given, written):
    zxtap("bas2tap", write("in.bas", "10 STOP"), given)
    assert set(os.listdir()) == {"in.bas", written}
