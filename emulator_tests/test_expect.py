"""Which text a wait sees, and what a failure says that the program was doing."""

import re

import pytest

from zxmines_tap import BasicError, Spectrum, WaitTimeout
from zxmines_tap.tests.helpers import zxtap


def poke(*code):
    return (
        "1 CLS : " + ": ".join(f"POKE {40000 + at},{byte}" for at, byte in enumerate(code)) + "\n"
    )


def printing(text):
    """LD A,n: RST 16 for each character."""
    return [byte for char in text for byte in (62, ord(char), 215)]


def at_every_timing(loaded, body):
    """Each delay moves the program along by a fraction of a frame."""
    return (loaded(f"1 CLS : FOR w=0 TO {delay}: NEXT w\n{body}") for delay in range(12))


@pytest.mark.parametrize(
    ("body", "half"),
    [
        ('10 FOR s=19 TO 20: PRINT AT 0,0;"Score ";s: NEXT s', "Score 29"),
        ('10 PRINT "Total ";12.5', re.compile(r"Total 12\.? ")),
        ('10 PRINT AT 0,0;"slow";SQR SQR 2;AT 0,0;"done"', "slow"),
        ('10 INPUT AT 0,0;"slow";(SQR 2);AT 0,0;"done";a', "slow"),
    ],
)
def test_text_in_the_middle_of_a_print_is_never_seen(loaded, body, half):
    for zx in at_every_timing(loaded, body):
        with pytest.raises(WaitTimeout):
            zx.expect(half, within=1)


def test_nor_when_the_wait_begins_there(loaded):
    zx = loaded('10 CLS : PRINT AT 0,0;"slow";SQR SQR SQR 2;AT 0,0;"done"')
    zx.run(0.2)
    assert "slow" in zx.screen
    assert zx.expect(re.compile("slow|done"), within=0)[0] == "done"


def test_text_does_not_go_in_the_middle_of_a_print(loaded):
    zx = loaded('10 PRINT AT 0,0;"    ";SQR 2;AT 0,0;"here": GO TO 10')
    zx.expect("here")
    with pytest.raises(WaitTimeout, match='"here" to go'):
        zx.expect_gone("here", within=2)


def test_a_message_between_two_statements_is_always_seen(loaded):
    for zx in at_every_timing(loaded, '10 PRINT AT 0,0;"#": POKE 16640,255: PRINT AT 0,0;"#"'):
        zx.expect("#")
        zx.expect_gone("#")
        zx.expect("#")


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("10 LET a$=CHR$ 13: DIM b$(900): PRINT b$", "scroll?"),
        ('10 INPUT "Name? ";a$', "Name?"),
        ('10 SAVE "a"', "Start tape"),
        ("10 STOP", "9 STOP statement"),
        ('10 PRINT #0;"last"', "last"),
    ],
)
@pytest.mark.parametrize("model", ["48k", "128k"])
def test_text_of_a_statement_that_stops(loaded, body, text, model):
    assert loaded(body, model).expect(text, within=2)[0].replace("\n", "") == text


def test_text_is_seen_at_once_during_a_long_beep(loaded):
    zx = loaded('10 PRINT "here": BEEP 9,0')
    zx.run(1)
    zx.expect("here", within=0)
    assert zx.seconds < 1.01


OPEN_SCREEN = (62, 2, 205, 1, 22)  # LD A,2: CALL CHAN-OPEN


@pytest.mark.parametrize("loop", [(24, 254), (118, 24, 253), (205, 142, 2, 24, 251)])
@pytest.mark.parametrize("model", ["48k", "128k"])
def test_text_of_machine_code_that_never_returns(loaded, loop, model):
    zx = loaded(poke(*OPEN_SCREEN, *printing("hi"), *loop) + "10 PRINT USR 40000", model)
    assert zx.expect("hi", within=2)[0] == "hi"


def test_text_that_machine_code_is_still_printing_is_not_seen(loaded):
    again = printing("\x16\0\0" + "19" + "\x16\0\0" + "20")
    zx = loaded(poke(*OPEN_SCREEN, *again, 24, 254 - len(again)) + "10 PRINT USR 40000")
    with pytest.raises(WaitTimeout):
        zx.expect("29", within=3)


POLLS = "5 FOR i=1 TO 3: LET k$=INKEY$: NEXT i\n"


@pytest.mark.parametrize(
    ("body", "doing"),
    [
        ('10 IF INKEY$="" THEN GO TO 10', "program waiting for a key"),
        ('5 LET n=0\n10 LET n=n+1: IF INKEY$="" THEN GO TO 10', "program waiting for a key"),
        ("10 INPUT a", "program waiting for a key"),
        (
            '10 PRINT AT 0,0;RND: IF INKEY$="" THEN GO TO 10',
            "running, and reading the keys as it goes",
        ),
        (POLLS + "10 GO TO 10", "program still running"),
        (poke(24, 254) + POLLS + "10 PRINT USR 40000", "in machine code at 40000"),
        (
            poke(175, 205, 1, 22, 243, 195, 212, 21) + "10 PRINT USR 40000",
            "its interrupts are disabled",
        ),
        ("10 PRINT USR 4770", "in its editor, and no program running"),
    ],
)
def test_a_timeout_says_what_the_program_was_doing(loaded, body, doing):
    with pytest.raises(WaitTimeout, match=doing + r" \(while"):
        loaded(body).expect("never", within=1)


@pytest.mark.parametrize("statement", ['PLAY "c"', "SPECTRUM", 'SAVE !"a"'])
def test_a_tape_for_the_128k_says_so_on_a_48k(listing, statement):
    path = listing(f"#model 128k\n10 CLS : {statement}")
    tape = path.with_name("other.tap")
    zxtap("build", path, "-o", tape)
    zx = Spectrum()
    zx.load(tape)
    with pytest.raises(
        BasicError, match=r'needs a 128K, so use --model 128k or Spectrum\("128k"\)'
    ):
        zx.run(1)


def test_other_nonsense_says_nothing_of_the_128k(loaded):
    with pytest.raises(BasicError, match="Nonsense") as failure:
        loaded('10 PRINT VAL "1+": REM Ⓤ').run(1)
    assert "needs a 128K" not in str(failure.value)


def test_a_listing_chooses_the_model_for_itself_alone(listing):
    zx = Spectrum()
    zx.load(listing("#model 128k\n10 STOP"))
    assert zx.model == "128k"
    zx.load(listing("10 STOP", "plain.bas"))
    assert zx.model == "48k"


def test_run_shows_the_builds_warnings(listing):
    path = listing('10 PLAY "c"')
    (warning,) = re.findall(r"warning\[.*", zxtap("build", path).stderr)
    assert warning in zxtap("run", path).stderr


def test_the_model_flag_wins_over_the_directive(listing):
    # The 128K's copy of the 48K ROM has code where the original has spare bytes.
    path = listing('#model 128k\n10 CLS : PRINT "rom ";PEEK 14446=255')
    assert "rom 0" in zxtap("run", path).stdout
    assert "rom 1" in zxtap("run", path, "--model", "48k").stdout
