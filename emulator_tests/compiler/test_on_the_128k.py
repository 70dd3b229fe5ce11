"""128 BASIC runs statements in its other ROM, and the +2 has that ROM's code at other addresses."""

import pytest
from both_builds import pair

from zxmines_tap.machine.core import ROM_48K, power_on
from zxmines_tap.machine.keyboard import PlainKeyboard
from zxmines_tap.machine.keys import mask_of
from zxmines_tap.machine.machine import Machine
from zxmines_tap.rom.models import PLUS2
from zxmines_tap.tape.blocks import Block

# The statements, the ROM's report, and whether the code is still running after them.
PROGRAMS = {
    "PLAY": ('LET a$="T240 1c": PLAY a$+"d","1e": IF n THEN PLAY a$: PRINT a$', "0", True),
    "PLAY after a delay": ('FOR k=1 TO 5: NEXT k: PLAY "T240 1c": FOR k=1 TO 5: : NEXT k: PLAY "T240 1c"', "0", True),
    "a fault in PLAY": ('PRINT 1: PLAY "1z"', "k", False),
    "an array on the RAM disk": ('DIM t(2): LET m=1: LET t(1)=j: SAVE ! "t" DATA t(): LET t(1)=9: LOAD ! "t" DATA t(): ERASE ! "t": PRINT t(1);m', "0", True),
    "a screen on the RAM disk": ('PRINT j: SAVE ! "s" SCREEN$ : CLS : LOAD ! "s" SCREEN$ : ERASE ! "s"', "0", True),
    "the RAM disk's catalogue": ('SAVE ! STR$ j CODE 0,9: CAT !: PRINT j', "0", True),
    "a missing file": ('PRINT 1: LOAD ! "none" CODE 60000', "h", False),
    "a program on the RAM disk": ('SAVE ! "p": ERASE ! "p": PRINT j', "0", False),
    "SPECTRUM": ("PRINT CHR$ 163: IF j=1 THEN SPECTRUM : PRINT CHR$ 163", "0", False),
    "the last two UDGs": ("PRINT CHR$ 162;CHR$ 163;CHR$ 164;CHR$ 165", "0", True),
    "an error": ("PRINT 1/(j-2)", "6", False),
    "leaving": ("LIST 40", "0", False),
    "a POKE that leaves": ('LET a$="2600"+STR$ PEEK 23728: POKE VAL a$,0: PRINT j', "0", False),
}  # fmt: skip


def built(name):
    return pair(f"""
        #model 128k
        10 LET n=1: FOR j=1 TO 2: GO SUB 30: NEXT j
        20 FOR i=1 TO 600: LET n=n+i-i: NEXT i: PRINT n: GO TO 40
        30 {PROGRAMS[name][0]}
        35 RETURN
        40 PRINT "done"
    """)


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_agrees_with_128_basic(name):
    _, code, stays = PROGRAMS[name]
    result = built(name).agree(code)
    assert not stays or result.gain > 2


def test_play_is_nonsense_on_a_48k():
    plain, compiled = built("PLAY").consoles()
    assert plain.start() == compiled.start() == "C 30:2"


@pytest.fixture(scope="module")
def plus2():
    machine = Machine(power_on(PLUS2))
    machine.boot()
    return machine


def finished(menu, outcome):
    """After the Tape Loader has been chosen."""
    machine = menu.clone()
    machine.deck.insert([*map(Block, outcome.blocks(b"a"))])
    for keys, frames in ((mask_of("ENTER"), 5), (0, 2000)):
        machine.connect_keyboard(PlainKeyboard(keys))
        machine.run_frames(frames)
    return machine


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_agrees_with_the_plus2(name, plus2):
    _, code, stays = PROGRAMS[name]
    plain, compiled = (finished(plus2, own) for own in built(name))
    assert plain.report.code == code
    assert (compiled.report, compiled.core.display()) == (plain.report, plain.core.display())
    assert not stays or compiled.frames < plain.frames - 100


def test_a_program_may_page_memory_above_its_clear():
    text = "10 CLEAR 49151: FOR b=0 TO 4: GO SUB 30: POKE 49152,b: NEXT b\n20 FOR b=4 TO 0 STEP -1: GO SUB 30: PRINT PEEK 49152: NEXT b: STOP"
    paging = f"30 IF b<>2 THEN POKE 23388,{ROM_48K}+b: OUT 32765,{ROM_48K}+b\n40 RETURN"
    pair(f"{text}\n{paging}").agree("9", model="128k")


@pytest.mark.parametrize(
    "page", ["POKE 23388,{}", "OUT 32765,{}", "OUT 32765,{}+0*USR 82", "POKE 23388,{}+0*USR 82"]
)
def test_half_of_paging_does_what_it_does_on_the_rom(page):
    there, back = page.format(ROM_48K + 3), page.format(ROM_48K)
    pair(f"10 CLEAR 49151: {there}: POKE 50000,7: {back}: PRINT PEEK 50000").agree(model="128k")


@pytest.mark.parametrize("text", ["LPRINT 1: PLOT INK 1;1,1", "LPRINT INK 1;1", "PRINT #3;INK 1;1"])
def test_a_colour_that_goes_to_the_printer_upsets_it_as_it_does_the_rom(text):
    pair(f"10 LET a=1: {text}").agree("C", model="128k")


@pytest.mark.parametrize(
    "lines",
    [
        "10 FOR i=1 TO 300: NEXT i",
        "10 FOR i=1 TO 300\n15 REM\n20 NEXT i",
        "#interpret on\n10 LET z=z+1\n20 IF z<150 THEN GO TO 10",
    ],
)
def test_slow_lines_keep_the_pace_of_128_basic(loaded, lines):
    plain, compiled = (loaded(f"1 LET z=1\n{lines}", "128k", compile=own) for own in (False, True))
    for zx in (plain, compiled):
        zx.run_to(10)
    with plain.profile() as slow, compiled.profile() as fast:
        plain.run(9)
        compiled.run(9)
    assert compiled.report.code == "0" and fast.seconds == pytest.approx(slow.seconds, rel=0.05)
