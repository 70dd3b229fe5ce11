"""Compiled code takes over from the ROM, declines, and hands back. No statement may be missed."""

import pytest

from zxmines_tap import BasicError, Spectrum
from zxmines_tap.tests.helpers import zxtap

both_models = pytest.mark.parametrize("model", ["48k", "128k"])
COUNT = "10 LET n=0\n20 FOR i=1 TO 3: LET n=n+i: NEXT i\n30 PRINT n: STOP\n40 LET n=-n\n"


def is_compiled(zx):
    return bool(zx._driver.machine.basic.runtime)


def trail(zx):
    """Of the whole run, without any commands that were typed."""
    zx.run_until_idle()
    return [tuple(own) for own in zx._driver.machine.basic.trail if own.line < 0x8000]


@pytest.fixture
def tape(listing):
    def build(text, *flags, name="test"):
        path = listing(text, f"{name}.bas")
        result = zxtap("build", path, *flags, "-o", path.with_suffix(".tap"))
        assert result.exit_code == 0 and ("compiled " in result.stderr) == ("--compile" in flags)
        return path.with_suffix(".tap")

    return build


@both_models
@pytest.mark.parametrize(
    "leaving",
    [
        "LIST 30",
        "POKE 23618,30: POKE 23619,0: POKE 23620,2",
        "DIM t(VAL STR$ s)",
        "LET n=PEEK 23627*0",
    ],
)
def test_the_rom_takes_over_in_mid_line(loaded, model, leaving):
    text = f"10 LET n=0: LET s=8100\n20 LET n=1: {leaving}: LET n=2\n30 LET n=3: LET n=4"
    plain, fast = (loaded(text, model, compile=own) for own in (False, True))
    assert is_compiled(fast)
    assert trail(fast) == trail(plain) and not is_compiled(fast)


def test_the_runtime_leaves_at_a_seeded_randomize(loaded):
    text = "10 LET n=0\n20 RANDOMIZE : LET r=RND: LET n=2"
    fast, plain = (loaded(text, seed=1, compile=own) for own in (True, False))
    room = 256 * (fast.memory[23614] - fast.memory[23654]) + fast.memory[23613] - fast.memory[23653]
    for zx in (fast, plain):
        zx.run_to(20)
        zx.vars["a$"] = "x" * (room - 250)
    assert is_compiled(fast)
    assert (trail(fast), fast.vars["r"]) == (trail(plain), plain.vars["r"])
    assert not is_compiled(fast)


def test_machine_code_that_jumps_into_the_roms_loop_is_followed(loaded):
    # LD SP,(ERR_SP): JP STMT-RET
    pokes = ": ".join(
        f"POKE {60000 + n},{b}" for n, b in enumerate([237, 123, 61, 92, 195, 118, 27])
    )
    zx = loaded(f"10 CLEAR 59999: {pokes}\n20 LET a=USR 60000: PAUSE 3\n30 LET n=1", compile=True)
    assert is_compiled(zx)
    zx.run_to(30, within=1)


@pytest.mark.parametrize(
    "start", ["", "#autostart 1\n", "#autostart 2\n", "#autostart 20\n", "#autostart none\n"]
)
def test_leading_remarks_are_seen_as_in_the_plain_build(loaded, start):
    text = f"{start}1 REM a\n2 REM b\n10 LET a=PEEK 23760\n20 LET n=2"
    plain, fast = (loaded(text, compile=own) for own in (False, True))
    assert fast.memory[23755:23762] == plain.memory[23755:23762]
    assert trail(fast) == trail(plain) and is_compiled(fast)


@pytest.fixture
def at_editor(loaded, tmp_path):
    """A Spectrum that has run a program to its report, and has then been given these keys."""

    def run(text, compile, *commands):
        zx = loaded(text, compile=compile)
        for command in commands:
            zx.run_until_idle()
            zx.save_snapshot(tmp_path / "ended.szx")
            zx.load(tmp_path / "ended.szx")
            zx.type(command)
        return zx

    return run


@pytest.mark.parametrize(
    ("keys", "enters"),
    [
        ("r\n", True),
        ("g20\n", False),
        ("c\n", False),
        ("10 ln=1\nr\n", False),
        ("25 pn\nr\n", False),
    ],
    ids=["RUN", "GO TO", "CONTINUE", "a changed line", "a new line"],
)
def test_a_command_typed_after_a_report(at_editor, keys, enters):
    plain, fast = (at_editor(COUNT, own, keys) for own in (False, True))
    assert trail(fast) == trail(plain) != [] and is_compiled(fast) == enters
    assert fast._driver.machine.basic.program() == plain._driver.machine.basic.program()


@pytest.mark.parametrize("makes_room", [False, True])
def test_code_that_has_no_room_to_move_up_declines(tape, tmp_path, makes_room):
    loader = tape('10 CLEAR 31999: LOAD ""', name="loader")
    text = "5 IF PEEK 23731<200 THEN CLEAR 65367: RUN\n" * makes_room + COUNT
    trails = []
    for flags in ((), ("--compile",)):
        (tmp_path / "both.tap").write_bytes(loader.read_bytes() + tape(text, *flags).read_bytes())
        zx = Spectrum()
        zx.load(tmp_path / "both.tap")
        trails.append(trail(zx))
    assert trails[0] == trails[1] and is_compiled(zx) == makes_room


@both_models
def test_one_compiled_program_loads_another(tape, tmp_path, model):
    trails = []
    for flags in ((), ("--compile",)):
        first = tape('5 LET a=1: LET a=a+1: LOAD ""', *flags, name="first").read_bytes()
        (tmp_path / "both.tap").write_bytes(first + tape(COUNT, *flags).read_bytes())
        zx = Spectrum(model)
        zx.load(tmp_path / "both.tap")
        trails.append(trail(zx))
    assert trails[0] == trails[1] and is_compiled(zx)


@pytest.mark.parametrize("ending", ["NEW", "RANDOMIZE USR 0"])
def test_a_reset_names_its_line(loaded, ending):
    with pytest.raises(BasicError, match=r"test.bas:2: the Spectrum was reset"):
        loaded(f"10 LET n=1\n20 {ending}", compile=True).run(1)


FAULTY = "@start:\nLET score=0\n# A comment.\nPRINT 1/score\n"


@pytest.mark.parametrize("flags", [(), ("-O",)])
def test_a_compiled_tape_finds_its_source(tape, flags):
    zx = Spectrum()
    zx.load(tape(FAULTY, "--compile", *flags))
    with pytest.raises(BasicError, match=r"test.bas:4: 6 Number too big(.|\n)*score=0"):
        zx.run(1)


def test_a_compiled_tape_with_no_source_is_listed(tape):
    path = tape("10 LET n=0\n20 PRINT 1/n", "--compile")
    path.with_suffix(".bas").unlink()
    zx = Spectrum()
    zx.load(path)
    with pytest.raises(BasicError, match=r"test.tap: 6 Number too big, 20:1\n +20 PRINT 1/n"):
        zx.run(1)


@pytest.mark.parametrize(
    "head", ["", "#autostart 20\n", "#autostart none\n", "1 REM a\n5 PRINT PEEK 23760\n"]
)
def test_list_gives_the_plain_program_and_says_so(tape, head):
    plain = tape(head + COUNT)
    wanted, size = zxtap("list", plain), plain.stat().st_size
    assert "compiled" not in wanted.stderr + zxtap("info", plain).stdout
    path = tape(head + COUNT, "--compile")
    listed, added = zxtap("list", path), f"{path.stat().st_size - size:,}"
    assert (listed.exit_code, listed.stdout) == (0, wanted.stdout)
    assert f"it is compiled, and the {added} bytes" in listed.stderr
    assert f"is compiled: {size - 25} bytes of BASIC, and {added}" in zxtap("info", path).stdout


def test_list_takes_the_basic_out_of_a_snapshot_of_compiled_code(loaded, tmp_path):
    listings = []
    for compile in (False, True):
        zx = loaded(COUNT, compile=compile)
        zx.run_to(30)
        zx.save_snapshot(tmp_path / "a.z80")
        listings.append(zxtap("list", tmp_path / "a.z80").stdout)
    assert listings[0] == listings[1] and "Var n: Num = 6" in listings[1]
