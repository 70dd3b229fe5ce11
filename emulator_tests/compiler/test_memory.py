"""The compiled code shares memory with the program, and has to make way for it."""

import json
import re

import pytest
from both_builds import VARS, agree, pair
from compiler_generator import program

from zxmines_tap.compiler.stages import compile_build
from zxmines_tap.rom.compiled import landmarks_before, statement_places
from zxmines_tap.tape.blocks import Block, checksum

WORK = "FOR i=1 TO 3: LET n=i*2: PRINT n;: NEXT i"
FILL = "FOR i={0} TO {0}+2000 STEP 7: POKE i,255: NEXT i"
# Nothing can tell this address before the program runs.
HIDDEN = 'LET a$="{}"+CHR$ (48+PEEK 23728): LET p=VAL a$'
RETURNS_42 = "{01}{2A}{00}{C9}"  # LD BC,42: RET
LEAVES = "once it is reached the ROM runs the rest"


def hidden(address):
    return HIDDEN.format(address // 10)


def end_of_code(both, **options):
    linked = compile_build(both.plain.build, **options).linked
    return linked.constants["image_end"]


@pytest.mark.parametrize(
    "statements",
    [
        "LIST",
        "LLIST 20",
        'SAVE "p"',
        'SAVE "p" CODE 23755,60',
        'SAVE "m": MERGE "m"',
        "PRINT PEEK 23760;PEEK 23790",
        "POKE 23760,98: LIST",
        "PRINT PEEK 23627+256*PEEK 23628",
        "PRINT PEEK 23641;PEEK 23653;PEEK 23637",
        "LET p=PEEK 23635+256*PEEK 23636: PRINT PEEK (p+1)",
        "POKE 23675,203: POKE 23676,92: PRINT CHR$ 144",
        'LET c$="s": OPEN #4,c$: PRINT #4;1',
        'OPEN #4,"s": CLOSE #4',
    ],
)
@pytest.mark.parametrize("model", ["48k", "128k"])
def test_the_code_leaves_before_a_statement_that_would_notice_it(statements, model):
    both = pair(f"""
        10 LET s$="kept": FOR j=1 TO 2: GO SUB 40: READ d: NEXT j
        20 PRINT s$;d: DATA 1,2,3,4: STOP
        40 {WORK}: READ d: {statements}: RETURN
    """)
    assert re.search(f"line 40 .*{LEAVES}", both.notes)
    both.agree(model=model, code="9")


def test_a_program_that_saves_itself_saves_the_plain_program(zx, listing):
    source = listing(f'10 {WORK}\n20 SAVE "p" LINE 10')
    saved = []
    for compile in (False, True):
        zx.load(source, optimise=False, compile=compile)
        zx.expect("Start tape")
        zx.press("x")
        zx.run(10)
        saved.append(zx.saved)
    assert saved[0] and saved[0] == saved[1]


def test_a_program_that_pokes_its_own_statements_runs_them_as_poked():
    agree(f'10 PRINT "a": {WORK}: IF PEEK 23761=98 THEN STOP\n20 POKE 23761,98: GO TO 10', "9")


@pytest.mark.parametrize("address", [23750, 23760, 23800, 23850])
def test_a_hidden_peek_of_the_program_finds_the_plain_one(address):
    padding = "x" * 99
    both = pair(f"10 {hidden(address)}: FOR i=p+5 TO p+9: PRINT PEEK i: NEXT i\n20 REM {padding}")
    assert LEAVES not in both.notes
    both.agree()


@pytest.mark.parametrize("address", [23760, 25000, 27000, 32760, 33500, 36000, 45000])
@pytest.mark.parametrize("slow", ["", "#interpret on\n"], ids=["compiled", "interpreted"])
def test_hidden_pokes_never_damage_the_code(address, slow):
    agree(f"""10 REM {"x" * 250}\n20 {hidden(address)}
{slow}30 FOR i=p TO p+200: POKE i,255: NEXT i\n#interpret off\n40 {WORK}: PRINT PEEK p;PEEK (p+99)""")


@pytest.mark.parametrize(
    "first",
    [f"{hidden(30000)}: CLEAR p: LET p=32800", f"{hidden(25000)}: POKE p,1"],
    ids=["CLEAR", "POKE"],
)
def test_memory_that_the_code_has_left_is_as_empty_as_the_plain_programs(first):
    agree(f"10 {first}: LET s=0: FOR i=1 TO 200: LET s=s+PEEK (p+i*7): NEXT i: PRINT s")


def test_the_waiver_keeps_the_code_running():
    text = "10 LET v=PEEK 23627*0\n20 FOR i=1 TO 200: LET v=v+i: NEXT i"
    told = pair(text)
    waiver = re.search(r"'(# zxtap: allow .*)'", told.notes)[1]
    waived = pair(f"{waiver}\n{text}")
    assert LEAVES in told.notes and LEAVES not in waived.notes
    assert told.agree().gain < 1.1 and waived.agree().gain > 5


@pytest.mark.parametrize(
    "use",
    [
        "PRINT USR 23760",
        "PRINT USR (PEEK 23635+256*PEEK 23636+5)",
        "POKE 23761,7: PRINT USR 23760;PEEK 23761",
        "POKE 23675,208: POKE 23676,92: PRINT CHR$ 144",
    ],
)
def test_code_and_graphics_in_a_first_rem_stay_put(use):
    both = pair(f"1 REM {RETURNS_42}{'x' * 520}\n10 {use}\n20 FOR i=1 TO 500: LET v=i: NEXT i")
    assert LEAVES not in both.notes
    assert both.agree().gain > 3


def test_code_in_a_later_rem_is_where_the_program_expects_it():
    both = pair(f"1 LET a=b\n2 REM {RETURNS_42}\n#autostart 10\n10 {WORK}: PRINT USR 23769")
    both.agree()


@pytest.mark.parametrize("ramtop", [29999, 32767, 34000, 40000])
def test_the_code_stays_below_a_clear(ramtop):
    both = pair(f"10 CLEAR {ramtop}\n20 {FILL.format(ramtop + 1)}")
    assert end_of_code(both) < ramtop
    assert both.agree().gain > 3


@pytest.mark.parametrize("ramtop", [24500, 26000, 33000, 35000, 37000, 50000])
def test_a_hidden_clear_works_wherever_it_falls(ramtop):
    agree(f"10 {hidden(ramtop)}: CLEAR p: DIM t(50): {WORK}")


@pytest.mark.parametrize("address", [30000, 32768, 34000])
def test_the_code_stays_below_pokes_that_have_no_clear(address):
    both = pair(f"10 {FILL.format(address)}: PRINT PEEK {address}")
    assert end_of_code(both) < address
    assert both.agree().gain > 3


def test_the_code_stays_below_a_part(listing, tmp_path):
    (tmp_path / "fx.bin").write_bytes(b"\x01\x2a\x00\xc9" * 2000)
    text = f"#code fx.bin@31000\n10 {hidden(31000)}: PRINT USR p;USR (p+2000)\n20 FOR i=1 TO 500: LET v=i: NEXT i"
    result = pair(text, listing(text)).agree()
    assert result.gain > 3


@pytest.mark.parametrize(
    ("statements", "code"),
    [
        ("DIM t(6000): LET t(6000)=1", "0"),
        ("DIM t(3000): DIM u(3000): DIM a$(3000)", "0"),
        (f"{hidden(8100)}: DIM t(p): LET t(p)=1", "0"),
        (f"{hidden(8400)}: DIM t(p)", "4"),
        (f"{hidden(4000)}: DIM t(p): DIM u(p): LET u(p)=t(p)+1", "0"),
        (f'{hidden(39000)}: DIM b$(p): LET c$=b$( TO 1000)+"x"', "0"),
        ('DIM b$(9000): SAVE "b" DATA b$(): LOAD "b" DATA c$(): LET c$(9)="x"', "0"),
        ('DIM b$(15000): SAVE "b" DATA b$(): LOAD "b" DATA c$(): LET c$(9)="x"', "0"),
    ],
    ids=range(8),
)
def test_arrays_have_the_room_that_they_would_have_had(statements, code):
    agree(f"10 {WORK}\n20 {statements}\n30 {WORK}", code)


@pytest.mark.parametrize(
    "statements", ["DIM t(6500)", f"{hidden(6500)}: DIM t(p)", f"{hidden(33500)}: POKE p,1"]
)
def test_the_code_does_not_move_up_into_room_that_may_be_needed(statements):
    assert agree(f"10 {statements}\n20 FOR i=1 TO 2000: LET v=i: NEXT i").gain > 3


def test_a_long_program_leaves_room_for_an_array_that_it_loads():
    lines = "".join(f"{n} PRINT a*{n}+{n + 1},a/{n}-{n}.5\n" for n in range(20, 420))
    array = b"\1" + (8000).to_bytes(2, "little") + bytes(8000)
    header = b"\0\2b         " + len(array).to_bytes(2, "little") + b"\0\xc3\0\x80"
    blocks = [Block(own + bytes([checksum(own)])) for own in (header, b"\xff" + array)]
    agree(f'10 LOAD "b" DATA c$(): GO TO 999\n{lines}', more_blocks=blocks)


@pytest.mark.parametrize(
    "growth",
    [
        'DIM b$(100): LET a$="": FOR j=1 TO 30: LET a$=a$+b$: NEXT j',
        f"{hidden(1900)}: DIM t(p)",
        "DIM z$(300): LET a$=z$+z$" + "".join(f": LET {own}$=a$" for own in "bcdefghijklm"),
    ],
    ids=["a long string", "an array", "many strings"],
)
def test_variables_that_grow_spare_data_that_has_no_clear_below_it(growth):
    agree(f"10 POKE 34000,77: {WORK}\n20 {growth}\n30 PRINT PEEK 34000")


def test_a_statement_that_runs_out_of_memory_is_not_begun_twice():
    agree("10 DIM z$(15000): PRINT RND;LEN (z$+z$+z$)", "4")


def test_a_program_that_looks_at_its_variables_finds_them_in_the_roms_order():
    agree("""
        10 LET a$="x": LET b=1: LET a$="y"
        # zxtap: allow unknown-address
        20 PRINT PEEK (PEEK 23627+256*PEEK 23628)
    """)


def test_a_hidden_poke_may_point_the_rom_into_the_program():
    """This sets DATADD to the comma."""
    agree(f"10 DATA 1,2: {hidden(23630)}: POKE p+9,215: POKE p+10,92: READ a")


@pytest.mark.parametrize(
    "setting",
    [
        "POKE 23613,PEEK 23730-5",
        "FOR i=0 TO 8: READ b: POKE 23296+i,b: NEXT i: RANDOMIZE USR 23296: DATA 42,61,92,43,43,34,61,92,201",
    ],
    ids=["POKE", "USR"],
)
def test_a_program_may_point_err_sp_so_that_errors_are_passed_over(setting):
    text = f"10 LET z=0: {setting}\n20 PRINT 1/z\n30 PRINT 2: POKE 23613,PEEK 23730-3"
    plain, compiled = pair(text).consoles()
    assert plain.start() == compiled.start() == "6 30:2"
    assert plain.screen == compiled.screen


GROWING = {
    "by a little": 'DIM b$(100): LET a$="": FOR j=1 TO 130: LET a$=a$+b$: NEXT j',
    "by a lot": 'DIM b$(3000): LET a$="": FOR j=1 TO 4: LET a$=a$+b$: NEXT j',
    "by copies": "DIM z$(6500): LET a$=z$: LET b$=a$: LET c$=a$: LET d$=a$: LET e$=a$",
    "with RND": "DIM z$(6500): LET a$=z$: LET b$=a$: LET c$=a$: LET d$=a$: LET e$=a$( TO 6000+RND)",
    "in the workspace": "DIM z$(9000): PRINT LEN (z$+z$)",
}


@pytest.mark.parametrize("name", GROWING)
def test_strings_have_the_room_that_they_would_have_had(name):
    agree(f"10 {GROWING[name]}\n20 {WORK}")


def test_calls_go_as_deep_as_they_would_have_gone():
    text = "10 CLEAR 29999: LET n=0\n20 LET n=n+1: GO SUB 20"
    consoles = pair(text).consoles()
    assert [own.command("RUN") for own in consoles] == ["4 20:1"] * 2
    assert consoles[0].variables == consoles[1].variables


@pytest.mark.parametrize("slow", ["", "#interpret on\n"], ids=["compiled", "interpreted"])
def test_deep_calls_all_return(slow):
    text = f"10 CLEAR 29999: LET n=0: GO SUB 20: STOP\n{slow}20 LET n=n+1: IF n<1900 THEN GO SUB 20\n30 RETURN"
    agree(text, "9")


def crowded(ramtop):
    """Many lines that run once, and then a loop."""
    once = [f"{100 + n} LET a=a*{n + 2}-a*{n + 1}+{n}: LET b=b+a-{n * 3}" for n in range(150)]
    return "\n".join(
        [
            f"10 CLEAR {ramtop}: LET a=1: LET b=0: LET c=0",
            *once,
            "500 FOR i=1 TO 300: LET c=c+i-b*0: NEXT i",
        ]
    )


def compiled_lines(both):
    console = both.consoles()[1]
    console.start()
    marks = landmarks_before(console.core.ram, console.core.word(VARS))
    return {place.line for place in statement_places(console.core.ram, marks).values()}


def share_of(both):
    return int(re.search(r"\((\d+)%\)", both.notes)[1])


def test_the_busiest_lines_are_compiled_when_not_all_fit():
    both = pair(crowded(38500))
    assert "there is no room to compile lines" in both.notes and "RAMTOP is 38500" in both.notes
    assert 0 < share_of(both) < 90
    assert 500 in compiled_lines(both)
    assert both.agree().gain > 1.5


def test_a_profile_says_which_lines_are_busiest(tmp_path):
    text = crowded(38500)
    left_out = sorted(set(range(100, 250)) - compiled_lines(pair(text)))[-5:]
    counts = [{"line": own, "statement": 1, "count": 999} for own in left_out]
    (path := tmp_path / "heat.json").write_text(json.dumps({"statements": counts}))
    both = pair(text, profile=str(path))
    assert left_out and compiled_lines(both) >= set(left_out)
    both.agree()


def squeezed(seed):
    """A generated program with a POKE that never runs, but leaves room for only some of its code."""
    text = program(seed)
    linked = compile_build(pair(text).plain.build).linked
    if not linked:
        return pair(text)
    share = (0.55, 0.7, 0.85, 0.95)[seed % 4]
    ceiling = linked.constants["image_start"] + 2800 + int(linked.size * share)
    first, rest = text.split("\n", 1)
    return pair(f"{first}\nIF PEEK 23728=77 THEN POKE {ceiling},0\n{rest}")


def test_generated_programs_agree_when_only_partly_compiled():
    pairs = {seed: squeezed(seed) for seed in range(500, 520)}
    partial = {seed: own for seed, own in pairs.items() if "no room to compile" in own.notes}
    assert len(partial) > len(pairs) / 3
    for seed, both in partial.items():
        both.agree(None, 60, seed=seed)
