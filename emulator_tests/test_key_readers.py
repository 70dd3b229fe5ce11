"""Programs that look for a key in only some of their reads, and generated ones."""

import pytest
from key_program_generator import mismatches

from zxmines_tap import WaitTimeout

ADD = "LET k$=k$+"
READERS = {
    "table on the left": f"10 FOR i=1 TO 3: IF t$(i)=INKEY$ THEN {ADD}t$(i)\n20 NEXT i: GO TO 10",
    "CHR$": f"10 FOR i=97 TO 99: IF INKEY$=CHR$ i THEN {ADD}CHR$ i\n20 NEXT i: GO TO 10",
    "counter": f'10 LET n=n+1: IF INKEY$="a" THEN {ADD}"a"\n20 IF INKEY$="b" THEN {ADD}"b"\n30 IF n>=3 THEN LET n=0: IF INKEY$="c" THEN {ADD}"c"\n40 GO TO 10',
    "nested loops": f'10 IF INKEY$="a" THEN {ADD}"a"\n20 FOR i=1 TO 3: IF INKEY$="b" THEN {ADD}"b"\n30 FOR j=1 TO 2: IF INKEY$="c" THEN {ADD}"c"\n40 NEXT j: NEXT i: GO TO 10',
    "every read of an inner loop": f'10 IF INKEY$="" THEN GO TO 10\n20 FOR i=1 TO 3: {ADD}INKEY$: NEXT i: GO TO 10',
    "a copy and the clock": f'10 LET n=PEEK 23672\n20 FOR i=1 TO 3: IF INKEY$<>"" THEN LET a$=INKEY$: IF a$=t$(i) THEN {ADD}a$\n30 NEXT i: GO TO 10',
    "INKEY$#0": f"10 {ADD}INKEY$#0: GO TO 10",
    "INKEY$#1 twice": f'10 IF INKEY$#1="" THEN GO TO 10\n20 {ADD}INKEY$#1: GO TO 10',
    "test, then LAST_K": f'10 IF INKEY$="" THEN GO TO 10\n20 {ADD}CHR$ PEEK 23560: GO TO 10',
    "LAST_K after a PAUSE": f'10 IF INKEY$="" THEN GO TO 10\n20 PAUSE 40: {ADD}CHR$ PEEK 23560: GO TO 10',
    "LAST_K long after PAUSE 0": f"10 PAUSE 0: FOR i=1 TO 200: NEXT i: {ADD}CHR$ PEEK 23560: GO TO 10",
    "a read long after the test": f'10 IF INKEY$="" THEN GO TO 10\n20 PRINT AT 0,0;LEN k$: PAUSE 40: {ADD}INKEY$: GO TO 10',
    "a loop after a delay": f"10 PAUSE 100: LET n=1\n20 {ADD}INKEY$: GO TO 20",
    "a loop after a countdown": f"10 FOR i=1 TO 3: PAUSE 50: NEXT i\n20 {ADD}INKEY$: GO TO 20",
    "a timed prompt after a prompt": f'10 LET a$=INKEY$: IF a$="" THEN GO TO 10\n20 {ADD}a$: FOR i=1 TO 60: LET a$=INKEY$: IF a$="" THEN NEXT i\n30 {ADD}a$: GO TO 10',
}
START = '1 LET k$="": LET t$="abc": LET n=0\n'


@pytest.mark.parametrize("name", READERS)
def test_each_key_arrives_once(loaded, name):
    for model, offset in (("48k", 0), ("128k", 0.137)):
        zx = loaded(START + READERS[name], model)
        zx.run(offset)
        zx.type("abccba")
        zx.run(1.5)
        assert zx.vars["k$"] == "abccba", model


@pytest.mark.parametrize("name", ["CHR$", "counter", "nested loops"])
def test_an_ignored_key_is_read_at_once_and_does_nothing(loaded, name):
    zx = loaded(START + READERS[name])
    zx.type("zcz")
    assert zx.seconds < 1.5
    zx.run(1)
    assert zx.vars["k$"] == "c"


def test_a_key_that_a_game_ignores_is_not_kept_for_its_last_question(loaded):
    zx = loaded(
        '10 FOR i=1 TO 200: IF INKEY$="p" THEN STOP\n20 NEXT i: PRINT "Again?"\n30 IF INKEY$<>"y" THEN GO TO 30'
    )
    zx.press("y")
    zx.expect("Again?")
    zx.run(1)
    assert zx.report is None


def test_a_table_that_is_searched_once(loaded):
    zx = loaded(f"{START}10 FOR i=1 TO 3: IF INKEY$=t$(i) THEN {ADD}t$(i)\n20 NEXT i")
    zx.press("a")
    zx.run(1)
    assert zx.vars["k$"] == "a"


def test_last_k_compared_with_one_key_in_a_loop_that_pauses(loaded):
    zx = loaded(f"{START}20 IF PEEK 23560=112 THEN LET n=n+1: POKE 23560,0\n30 PAUSE 5: GO TO 20")
    zx.press("p", "p", "p")
    zx.run(1)
    assert zx.vars["n"] == 3


def test_last_k_has_the_character_that_the_rom_would_give(loaded):
    zx = loaded(f"{START}5 POKE 23658,8\n{READERS['test, then LAST_K']}")
    zx.press("a", "?", "LEFT")
    zx.run(1)
    assert zx.vars["k$"] == "A?\x08"


def test_a_table_of_ports_that_cannot_see_the_key_is_a_failure(loaded):
    zx = loaded("10 FOR i=0 TO 1: LET a=IN (65278-256*i): NEXT i: GO TO 10")
    with pytest.raises(WaitTimeout, match="nothing read it"):
        zx.press("p", within=2)


def test_a_fork_made_inside_hold_has_no_key_down(loaded):
    zx = loaded("10 LET k$=INKEY$: GO TO 10")
    with zx.hold("w"):
        other = zx.fork()
        zx.run(0.1)
        assert zx.vars["k$"] == "w"
    other.run(0.1)
    assert other.vars["k$"] == ""


@pytest.mark.parametrize("seed", range(8))
def test_generated_programs_get_what_their_model_says(seed, tmp_path):
    assert not mismatches(seed, 2, tmp_path)


def test_an_ignored_key_does_not_wait_for_a_round_that_is_slow_to_overwrite_it(loaded):
    zx = loaded("5 LET n=0\n10 LET k$=INKEY$: LET n=n+1: IF n=99 THEN BEEP 4,0\n20 GO TO 10")
    zx.press("x")
    assert zx.vars["n"] < 5
