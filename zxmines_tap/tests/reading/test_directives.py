import pytest

from zxmines_tap.tests.helpers import built, codes, stored


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("#autoline 10,10\nCLS\nCLS\nCLS", [10, 20, 30]),
        ("#autoline 100\nCLS\nCLS", [100, 110]),
        ("CLS\nCLS\n#autoline 500, 5\n@x:\nCLS\nCLS", [10, 12, 500, 505]),
        ("#autoline 1,1\nCLS\n50 CLS\nCLS", [1, 50, 51]),
        ("#autoline 10,10\n5 CLS\n6 CLS\nCLS", [5, 6, 16]),
        ("CLS\n9000+10 DATA 1\nDATA 2\n9500 DATA 3\nDATA 4", [10, 9000, 9010, 9500, 9510]),
        ("10 IF a=\n9000+10 THEN STOP", [10]),
    ],
)
def test_numbering(text, numbers):
    assert ([number for number, _ in stored(text)], codes(text)) == (numbers, [])


def test_numbering_that_goes_wrong():
    assert "no-room" in codes("100 CLS\n#autoline 10,10\nCLS")
    assert codes("#autoline 9990,10\nCLS\nCLS") == ["line-number"]
    assert codes("#autoline 10,0\nCLS") == codes("#autoline is nice\nCLS") == ["directive"]


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("#scren title.scr", "#screen"),
        ("#Screen title.scr", "#screen"),
        ("#screen: title.scr", "#screen"),
        ("#autostrat 20", "#autostart"),
        ("#auto_start 20", "#autostart"),
        ("#autostart=20", "#autostart"),
        ("#AUTOLINE 10,10", "#autoline"),
        ("#progam demo", "#program"),
        ("#mode 128K", "#model"),
        ("#cod fx.bin@60000", "#code"),
        ("#udgs a.png", "#udg"),
        ("#keeporder", "#keep-order"),
        ("#zxtap allow title", "#zxtap:"),
    ],
)
def test_a_misspelt_directive(row, meant):
    (found,) = built(f"{row}\n10 STOP").diagnostics
    assert (found.severity, found.code) == ("warning", "unknown-directive")
    assert f"mean {meant}?" in found.help


@pytest.mark.parametrize(
    "row",
    [
        "#include the map later",
        "# scren title.scr",
        "#scores are kept here",
        "#mode of play",
        "#Code for the menu",
        "#programs like this are slow",
        "#TODO: sound",
        "#Note 00000000 from BasinC",
        "#Auto 20",
        "#Var a: Num = 1",
        "#!/usr/bin/env zxtap",
    ],
)
def test_a_comment_stays_a_comment(row):
    build = built(f"{row}\n10 STOP")
    assert (build.diagnostics, build.autostart, build.stored.variables) == ((), 10, b"")


@pytest.mark.parametrize(
    ("argument", "advice"),
    [
        ("fx.bin 60000", "write #code fx.bin@60000"),
        ("fx.bin, $EA60", "write #code fx.bin@$EA60"),
        ("fx.bin at 60000", "write #code fx.bin@60000"),
        ("60000 fx.bin", "write #code fx.bin@60000"),
        ("fx.bin", "write #code fx.bin@ADDRESS"),
        ("for the menu", "if this is a comment, put a space after the #"),
    ],
)
def test_code_in_the_wrong_form_is_given_the_right_one(argument, advice):
    (found,) = built(f"#code {argument}\n10 STOP").diagnostics
    assert (found.code, found.help) == ("directive", advice)
