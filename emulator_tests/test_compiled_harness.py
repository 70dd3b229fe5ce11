"""The harness on compiled code. What it must say is what it says of the plain build."""

import pytest

from zxmines_tap import BasicError, Spectrum, WaitTimeout
from zxmines_tap.harness import settings
from zxmines_tap.measure.coverage import Coverage

MODELS = ["48k", "128k"]
both_models = pytest.mark.parametrize("model", MODELS)
both_builds = pytest.mark.parametrize("compile", [False, True], ids=["plain", "compiled"])


def is_compiled(zx):
    return bool(zx._driver.machine.basic.runtime)


@pytest.fixture
def pair(loaded):
    """The plain build and the compiled one."""

    def load(text, model="48k", seed=None):
        plain, fast = (loaded(text, model, seed, compile=own) for own in (False, True))
        assert is_compiled(fast) and not is_compiled(plain)
        return plain, fast

    return load


def failure_of(action, kind=BasicError):
    with pytest.raises(kind) as failure:
        action()
    return str(failure.value).split("\nPicture")[0]


MIXED = """
    10 DIM t(3): LET n=0: LET a$="x"
    20 FOR i=1 TO 3: GO SUB 100: IF i=2 THEN LET a$=a$+"y": PRINT a$
    30 NEXT i: FOR w=1 TO 3: NEXT w
    40 RANDOMIZE 7: GO SUB 200: STOP
    100 LET n=n+i: LET t(i)=n: RETURN
    #interpret on
    200 LET n=n*2: IF n THEN GO SUB 300
    #interpret off
    300 PRINT n: LET t(n)=0
"""


@both_models
def test_an_error_reads_as_the_plain_builds_does(pair, model):
    plain, fast = (failure_of(zx.run_until_idle) for zx in pair(MIXED, model))
    assert fast == plain and "3 Subscript wrong, 300:2" in fast and "40 200 300" in fast


def test_coverage_counts_the_same(loaded, monkeypatch):
    counts = []
    for compile in (False, True):
        monkeypatch.setattr(settings.current, "coverage", coverage := Coverage())
        failure_of(loaded(MIXED, compile=compile).run_until_idle)
        counts.append(coverage.counts())
    assert counts[0] == counts[1] and any(
        own.runs == 3 for own in [*counts[1].values()][0].values()
    )


def test_a_profile_charges_the_runtime_to_statements(pair):
    profiles = []
    for zx in pair(
        "10 FOR i=1 TO 20: GO SUB 100: NEXT i\n20 PAUSE 0\n100 LET x=SQR i: LET y=i: RETURN"
    ):
        with zx.profile() as profile:
            zx.run_until_idle()
            zx.run(1)
        profiles.append(profile)
    plain, fast = profiles
    counts = [{at: cost.count for at, cost in own.statements.items()} for own in profiles]
    assert counts[0] == counts[1] and fast.subroutines[100].calls == 20
    assert fast.statements[100, 2].seconds < plain.statements[100, 2].seconds / 3
    assert fast.waiting == pytest.approx(1, abs=0.05)
    charged = sum(cost.seconds for cost in fast.statements.values())
    assert charged == pytest.approx(fast.seconds - fast.waiting)


CACHED = """
    10 LET a$="ab": LET x=1: DIM t(2): LET b$="cd": LET t(2)=x
    20 FOR i=1 TO 9: LET y=x+t(2)+LEN b$
    30 {}
    40 LET x=x+1: LET r$=a$+b$+STR$ (x+t(2)+i): NEXT i
"""


@pytest.mark.parametrize(
    ("wait", "keys"),
    [
        ("REM", ""),
        ("IF i=1 THEN PAUSE 0", "k"),
        ("IF i=1 THEN INPUT q", "5\n"),
        ("IF i=1 THEN POKE 23692,1: PRINT AT 21,0''x;t(2);b$", "y"),
    ],
)
def test_written_variables_are_what_the_program_reads_next(pair, wait, keys):
    results = []
    for zx in pair(CACHED.format(wait)):
        zx.run_to(30)
        if keys:
            zx.run_until_idle()
        began = zx.seconds
        zx.vars.update({"a$": "a longer one", "x": 0.5, "t()": [3, 4, 5], "i": 7})
        assert zx.seconds == began
        zx.type(keys)
        zx.expect("0 OK")
        results.append((dict(zx.vars), zx.screen.text))
    assert results[0] == results[1] and results[1][0]["r$"] == "a longer onecd16.5"


def test_a_deleted_variable_is_not_found(pair):
    for zx in pair("10 LET x=1: LET y=x\n20 LET y=x"):
        zx.run_to(20)
        del zx.vars["x"]
        assert "2 Variable not found, 20:1" in failure_of(zx.run_until_idle)


def test_a_variable_that_is_poked_at_any_instant_is_read_afresh(loaded):
    start = loaded(
        "10 LET x=1: LET n=0\n20 FOR i=1 TO 30000: LET n=n+1: LET y=x: NEXT i", compile=True
    )
    start.run(0.05)
    first = start.memory[23627] + 256 * start.memory[23628]
    for t_states in range(0, 1500, 23):
        zx = start.fork()
        zx.run(t_states / 3_500_000)
        zx.memory[first + 3] = 9
        zx = zx.fork()
        zx.run(0.002)
        assert zx.vars["y"] == 9 and zx.vars["i"] - zx.vars["n"] in (0, 1), t_states


CALLS = """
    10 LET n=0: LET k$=""
    20 {}
    30 LET k$=k$+"end": STOP
    100 LET n=n+1: PRINT "in";n: GO SUB 200: RETURN
    #interpret on
    200 LET n=n+10: RETURN
    #interpret off
    300 LET n=n+1: PRINT 1/0
"""


@both_models
@pytest.mark.parametrize(
    ("wait", "keys"),
    [("PAUSE 0", "k"), ("INPUT k$", "a\n"), ('IF INKEY$="" THEN GO TO 20', "k"), ("REM", "")],
)
def test_gosub_during_a_wait_and_after_the_end(pair, model, wait, keys):
    results = []
    for zx in pair(CALLS.format(wait), model):
        zx.run_until_idle()
        zx.gosub(100)
        zx.vars["n"] += 100
        zx.gosub(200)
        zx.type(keys)
        zx.run_until_idle()
        zx.gosub(100)
        results.append((dict(zx.vars), zx.screen.text, failure_of(lambda zx=zx: zx.gosub(300))))
    assert results[0][:2] == results[1][:2] and results[1][0]["n"] == 132 and is_compiled(zx)
    assert "6 Number too big, 300:2" in results[1][2]


@both_builds
@both_models
@pytest.mark.parametrize("directive", ["", "#interpret on\n"])
def test_gosub_comes_back_to_a_statement_after_then(loaded, compile, model, directive):
    zx = loaded(
        f"5 LET n=0: GO TO 10\n6 LET n=n+10: RETURN\n{directive}10 LET n=n+1: IF n THEN PAUSE 0: LET n=n*2",
        model,
        compile=compile,
    )
    zx.run_until_idle()
    zx.gosub(6)
    zx.press("k")
    zx.expect("0 OK")
    assert zx.vars["n"] == 22


@both_models
def test_gosub_comes_back_though_the_runtime_has_left(loaded, model):
    text = "10 LET n=1: IF n THEN PAUSE 0: LET n=n*2: STOP\n20 LIST 20: LET n=n+10: RETURN"
    zx = loaded(text, model, compile=True)
    zx.run_until_idle()
    assert is_compiled(zx)
    zx.gosub(20)
    zx.press("k")
    zx.expect("9 STOP statement, 10:5")
    assert zx.vars["n"] == 22 and not is_compiled(zx)


@both_models
def test_a_seed_holds_across_a_bare_randomize(pair, model):
    # With so many, some frame begins while the runtime is passing one to the ROM.
    text = "10 LET s=0: FOR i=1 TO 300: RANDOMIZE : LET s=s+RND\n20 RANDOMIZE : NEXT i: RANDOMIZE 5: LET r=RND"
    plain, fast = pair(text, model, seed=3)
    plain.expect("0 OK")
    fast.expect("0 OK")
    assert dict(fast.vars) == dict(plain.vars)


ADD = "LET r$=r$+"
READERS = {
    "two sites": f'10 IF INKEY$="a" THEN {ADD}"a"\n20 IF INKEY$="b" THEN {ADD}"b"\n30 GO TO 10',
    "two prompts": f'10 LET k$=INKEY$: IF k$="" THEN GO TO 10\n20 {ADD}k$\n30 LET k$=INKEY$: IF k$="" THEN GO TO 30\n40 {ADD}k$: GO TO 10',
    "table": f"10 FOR i=97 TO 99: IF INKEY$=CHR$ i THEN {ADD}CHR$ i\n20 NEXT i: GO TO 10",
    "IN": f'10 IF IN 65022=190 THEN {ADD}"a"\n20 IF IN 32766=175 THEN {ADD}"b"\n30 GO TO 10',
    "INKEY$#0": f"10 LET n=1: {ADD}INKEY$#0: GO TO 10",
    "PAUSE": f"10 PAUSE 0: {ADD}INKEY$: GO TO 10",
    "LAST_K": f"10 POKE 23560,0\n20 IF PEEK 23560=0 THEN GO TO 20\n30 {ADD}CHR$ PEEK 23560: GO TO 10",
    "paced by FRAMES": f'10 LET t=PEEK 23672: IF INKEY$="a" THEN {ADD}"a"\n20 IF PEEK 23672=t THEN GO TO 20\n30 IF INKEY$="b" THEN {ADD}"b"\n40 GO TO 10',
}


@pytest.mark.parametrize("name", READERS)
def test_each_key_arrives_once(loaded, name):
    zx = loaded(f'1 LET r$=""\n{READERS[name]}', compile=True)
    zx.type("abba")
    zx.run(0.3)
    assert zx.vars["r$"] == "abba" and is_compiled(zx)


def test_a_key_is_not_read_again_after_work_that_is_long_on_the_rom(pair):
    text = '10 LET a$=INKEY$: IF a$="" THEN GO TO 10\n20 FOR i=1 TO 150: LET n=i: NEXT i\n30 LET b$=INKEY$'
    for zx in pair(text):
        zx.press("k")
        zx.expect("0 OK")
        assert (zx.vars["a$"], zx.vars["b$"]) == ("k", "")


def test_a_key_that_a_quick_game_ignores_is_not_kept_for_its_last_question(pair):
    text = '10 FOR i=1 TO 300: IF INKEY$="p" THEN STOP\n20 NEXT i: PRINT "Again?"\n30 IF INKEY$<>"y" THEN GO TO 30'
    for zx in pair(text):
        zx.press("y")
        zx.expect("Again?")
        zx.run(0.1)
        assert zx.report is None


def test_an_ignored_key_costs_no_more_rehearsing_than_on_the_rom(pair, monkeypatch):
    from zxmines_tap.machine.machine import Machine

    clones, clone = [], Machine.clone
    monkeypatch.setattr(Machine, "clone", lambda self: clones.append(1) or clone(self))
    counts = []
    for zx in pair('5 LET n=0\n10 LET n=n+1: IF INKEY$="p" THEN STOP\n20 GO TO 10'):
        clones.clear()
        zx.press("x")
        counts.append(len(clones))
    assert counts[1] < 3 * counts[0]


@pytest.mark.parametrize("body", ["LET a=1: GO TO 10", "FOR i=1 TO 9 STEP 0: NEXT i", "PAUSE 0"])
def test_break(loaded, body):
    zx = loaded(f"5 LET a=0\n10 {body}", compile=True)
    zx.run(0.05)
    assert "L BREAK into program, 10:" in failure_of(lambda: (zx.press("BREAK"), zx.run(1)))


def test_text_in_the_middle_of_a_print_does_not_count(loaded):
    zx = loaded(
        "10 FOR i=1 TO 200: PRINT AT 0,0;19: PRINT AT 0,0;2;SIN i AND 0: NEXT i", compile=True
    )
    assert "stopped with 0 OK" in failure_of(lambda: zx.expect("29"), WaitTimeout)


SPIN = "5 CLEAR 59999: POKE 60000,24: POKE 60001,254\n"  # JR to itself.


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("10 LET a=1: GO TO 10", "still running"),
        ('10 IF INKEY$="" THEN GO TO 10', "waiting for a key"),
        (SPIN + "10 LET a=USR 60000", "in machine code at 60000"),
    ],
)
def test_a_timeout_tells_compiled_code_from_the_programs_own_machine_code(loaded, text, words):
    zx = loaded(text, compile=True)
    said = failure_of(lambda: zx.expect("never", within=0.3), WaitTimeout)
    assert f"with the program {words} (" in said and is_compiled(zx)


@both_models
@pytest.mark.parametrize(
    ("wait", "keys"),
    [('IF INKEY$="" THEN GO TO 20', "k"), ("PAUSE 0", "k"), ("INPUT a", "1\n"), ("BEEP .3,0", "")],
)
def test_a_snapshot_goes_on_in_compiled_code(loaded, tmp_path, model, wait, keys):
    zx = loaded(f"10 LET n=41\n20 {wait}\n30 LET n=n+1\n40 PRINT n/0", model, compile=True)
    zx.run(0.1013)
    zx.save_snapshot(tmp_path / "a.szx")
    again = Spectrum()
    again.load(tmp_path / "a.szx")
    again.type(keys)
    again.run_to(40)
    assert again.vars["n"] == 42
    said = failure_of(again.run_until_idle)
    assert "40 PRINT n/0" in said and "Last lines run: 20 30 40" in said
