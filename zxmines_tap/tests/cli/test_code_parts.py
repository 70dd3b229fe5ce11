import io

import pytest
from PIL import Image

from zxmines_tap.tests.helpers import zxtap


def picture(kind):
    Image.new("RGB", (8, 8)).save(data := io.BytesIO(), kind)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "contents", "word"),
    [
        ("fx.txt", "  org 60000\r\nstart: ld bc,42 ; the answer\r\n  ret\r\n", "assembler"),
        ("fx.asm", "  nop\n", "assembler"),
        *[("fx.bin", picture(kind), "picture") for kind in ("PNG", "GIF", "JPEG", "BMP")],
        ("fx.bin", b"\x13\0\0\3" + b" " * 10 + bytes(6) + b"\3\2\0\xff\xff", "TAP"),
        ("fx.bin", ":04EA6000012A00C9BE\n", "Intel hex"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 10 else "",
)
def test_code_that_is_no_machine_code(write, name, contents, word):
    write(name, contents)
    by_flag = zxtap("build", write("a.bas", "10 STOP"), "--code", f"{name}@40000")
    by_directive = zxtap("build", write("b.bas", f"#code {name}@40000\n10 STOP"))
    for result in (by_flag, by_directive):
        assert result.exit_code == 0
        assert "warning[part-guess]" in result.stderr and word in result.stderr


@pytest.mark.parametrize("contents", [b"\x01\x2a\0\xc9", b"You are in a cave.\nPush the door.\n"])
def test_machine_code_and_a_games_text_pass(write, contents):
    write("fx.bin", contents)
    assert zxtap("build", write("a.bas", "#code fx.bin@40000\n10 STOP")).stderr == ""
