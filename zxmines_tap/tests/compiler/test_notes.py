"""What the compiler refuses, what it leaves to the ROM, and what it says of each."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from zxmines_tap.compiler.stages import compile_build
from zxmines_tap.tests.helpers import built, codes, zxtap

LEAVES = "so once it is reached the ROM runs the rest"
WAIVER = "if you know that an address is safe"


def compiled(text, **options):
    build = built(text, **options)
    assert not build.failed, build.diagnostics
    return compile_build(build)


def notes(text, **options):
    return "\n".join(compiled(text, **options).notes)


def routines(text):
    return {piece.name for piece in compiled(text).linked.pieces}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("10 REM a\n20 DATA 1", "there is nothing to run"),
        ("#header flag=7\n10 PRINT 1", "#header describes the plain program's block"),
        ("#keep-order\n20 PRINT 1\n10 PRINT 2", "the lines are not as typing would leave them"),
        ("10 PRINT 1\n#bytes 00 01", "the lines are not as typing would leave them"),
        ("0 PRINT 1\n10 PRINT 2", "line 0 has statements to run"),
        ('10 PRINT "{AT 14,3}Hit": PRINT 1', "a control code in line 10 misleads the ROM"),
        ("10 PRINT 1: REM :{NEXT}i", "the ROM can find a NEXT in the REM in line 10"),
        ("10 PRINT 1" + ":" * 126, "the ROM may miscount the statements of line 10"),
        ("10 PRINT 1\n40000 PRINT 2", "the ROM takes line 40000 for the end of the program"),
        ("10 STOP", "the ROM has to run every statement"),
        ("#interpret on\n10 PRINT 1", "the ROM has to run every statement"),
        ("10 CLEAR 24999: PRINT 1", "there is no room for the code. .*; RAMTOP is 24999"),
        ("10 POKE 25000,1", "there is no room .*; a POKE reaches 25000, with no CLEAR below it"),
        ("10 DIM t(8100): PRINT 1", r"there is no room .* variables may need 40,5\d\d$"),
    ],
    ids=range(14),
)
def test_a_refused_program_gets_the_plain_tape_and_a_note(text, reason):
    result = compiled(text, check=False)
    assert not result.build.image
    assert re.match(f"note: nothing is compiled: {reason}", "\n".join(result.notes))


@pytest.mark.parametrize(
    ("statements", "what"),
    [
        ("INPUT a", "INPUT"),
        ("DIM t(2)", "DIM"),
        ("LET a=USR 60000", "USR"),
        ("LET a$=INKEY$#0", "INKEY$#"),
        ('LET a$="a"+SCREEN$ (0,0)', "SCREEN$ after another operand"),
        ("LET a$=INKEY$+STR$ RND", "STR$ or VAL after a read of the keys"),
        ("READ t(1+LEN STR$ RND)", "STR$ or VAL in a READ"),
        ("DEF FN f(x)=FN f(x): PRINT FN f(1)", "an FN that calls itself"),
        ("PRINT FN f(1)", "an FN with no DEF FN to match"),
        ("DEF FN f(x$)=1: PRINT FN f(1)", "an FN with no DEF FN to match"),
        ("DEF FN f(x$)=VAL x$: PRINT FN f(a$)", "a VAL inside an FN"),
        ("DEF FN f()=a: POKE 23564,0: PRINT FN f()", "an FN in a program that POKEs DEFADD"),
        ("DEF FN f()=1: DEF FN g()=" + "+".join(["FN f()"] * 9) + ": PRINT " + "+".join(["FN g()"] * 9), "FNs that call many others"),
        ("PRINT " + "+".join("a" * 200), "a very long expression"),
        ("PRINT a/b+(" + "+".join(["a*b"] * 40) + ")", "a very long expression"),
        ("FOR i=1 TO a", "a FOR with no NEXT after it"),
        ("PRINT PEEK 23621", "a PEEK of the interpreter's state"),
        ("DIM a$(2,2,2): PRINT a$(1,a TO 2)", "a slice of an array whose shape is not known"),
    ],
    ids=lambda own: own[:30],
)  # fmt: skip
def test_a_note_says_what_the_rom_runs(statements, what):
    assert f"note: the ROM runs {what} in line 20\n" in notes(f"10 INPUT a,b: PRINT 1\n20 {statements}").replace("lines 10 and", "line")  # fmt: skip


@pytest.mark.parametrize(
    ("statement", "reason", "can_be_waived"),
    [
        ("LIST", "lists the program", False),
        ("LLIST", "lists the program", False),
        ('MERGE ""', "merges more lines", False),
        ('SAVE "p"', "SAVEs a program", False),
        ('LOAD ""', "LOADs a program", False),
        ("NEW", "has NEW", False),
        ("CLOSE #4", "has CLOSE", False),
        ("OPEN #4,c$", "may make a channel", False),
        ('LOAD *"m";1;"a" CODE 60000', "uses an Interface 1", False),
        ("CAT 1", "has CAT", False),
        ('LOAD "" CODE', "may LOAD CODE anywhere in memory", True),
        ('SAVE "p" CODE 23700,99', "has a SAVE.* that reaches the program's own lines", True),
        ("POKE 23760,0", "has a POKE that reaches the program's own lines", True),
        ("PRINT PEEK 23760", "has a PEEK that reaches the program's own lines", True),
        ("PRINT USR 23760", "has a USR that reaches the program's own lines", True),
        ("PRINT PEEK 23627", "has a PEEK of where the program or its variables lie", True),
        ("PRINT PEEK 23635", "has a PEEK of where the program or its variables lie", True),
        ("POKE 23607,91", "points the ROM at graphics inside the program", True),
    ],
    ids=lambda own: str(own)[:30],
)
def test_a_note_says_where_the_code_leaves(statement, reason, can_be_waived):
    text = f"10 PRINT 1\n{{}}20 {statement}"
    told = notes(text.format(""), interface1=True)
    assert re.search(f"note: line 20 {reason}.*, {LEAVES}", told)
    assert (WAIVER in told) == can_be_waived
    waived = notes(text.format("# zxtap: allow unknown-address\n"), interface1=True)
    assert (LEAVES in waived) != can_be_waived


def test_the_code_leaves_at_a_statement_that_is_not_checked():
    assert f"line 20 is not checked, {LEAVES}" in notes("10 PRINT 1\n#unchecked\n20 PRINT +*")


@pytest.mark.parametrize(
    "statements",
    [
        'OPEN #4,"S"',
        'LOAD "" SCREEN$',
        'LOAD "" DATA t()',
        'CLEAR 59999: LOAD "" CODE',
        'LOAD "" CODE 60000',
        "POKE 23692,255: POKE 23658,8: PRINT PEEK 23560;PEEK 23672",
        "INPUT a: POKE a,PEEK a",
        "GO TO 30: LIST",
    ],
)
def test_the_code_stays_for_these(statements):
    assert LEAVES not in notes(f"10 PRINT 1\n20 {statements}\n30 PRINT 2")


def test_long_lists_of_lines_are_cut_short():
    told = notes("1 PRINT 1\n" + "".join(f"{n} INPUT a: LIST\n" for n in range(10, 23)))
    assert "the ROM runs INPUT in lines 10, 11, 12, 13, 14, 15 and 7 more\n" in told
    assert told.count(LEAVES) == 5
    assert "the same goes for lines 15, 16, 17, 18, 19, 20 and 2 more\n" in told


def test_memory_is_kept_for_an_array_of_unknown_size():
    lines = "".join(f"{n} PRINT a*{n}+{n + 1},a/{n}-{n}.5\n" for n in range(20, 420))
    told = notes(f"1 INPUT a: DIM t(a)\n{lines}")
    assert "more are kept for arrays whose size is not known" in told


def test_the_summary_adds_up():
    text = "10 REM a\n20 INPUT a: PRINT a: PRINT a+1\n30 LET a=2"
    result = compiled(text)
    share, added = re.match(r"compiled (.*): ([\d,]+) bytes added", result.notes[-1]).groups()
    assert share == "3 of 4 statements (75%)"
    assert int(added.replace(",", "")) == len(result.build.image.data) - len(
        built(text).stored.data
    )


@pytest.mark.parametrize(
    ("rows", "slow"),
    [
        ("10 on 20 off 30", "line 20"),
        ("10 on 20 30", "lines 20 and 30"),
        ("on 10 off 20 on 30 off", "lines 10 and 30"),
        ("on 10 on 20 off 30", "lines 10 and 20"),
        ("off 10 on 20 off off 30", "line 20"),
        ("10 on off 20 30 on", None),
        ("10 maybe 20", None),
    ],
)
def test_interpret_covers_the_lines_between_on_and_off(rows, slow):
    text = "\n".join(f"{own} CLS" if own.isdigit() else f"#interpret {own}" for own in rows.split())
    assert re.findall("#interpret keeps the ROM's pace in (.*)", notes(text)) == [slow] * bool(slow)


@pytest.mark.parametrize("row", ["#interpret", "#interpret ON please"])
def test_a_faulty_interpret_is_a_warning(row):
    assert codes(f"{row}\n10 CLS") and not built(f"{row}\n10 CLS").failed


def test_a_note_names_the_delay_loops():
    told = notes(
        "10 FOR i=1 TO 9: NEXT i\n20 FOR i=1 TO 9: CLS : NEXT i\n30 FOR i=1 TO 9\n40 NEXT i"
    )
    assert "a delay loop keeps the ROM's pace in lines 10 and 40" in told


def test_notes_name_the_sources_lines_after_optimising(write):
    write("a.bas", "100 LET a=1\n200 PRINT a\n300 INPUT a\n400 LET a=a+1: GO TO 200")
    assert "the ROM runs INPUT in line 300" in zxtap("build", "-O", "--compile", "a.bas").output


@pytest.mark.parametrize(
    ("statement", "routine"),
    [
        ("LET a=RND", "random"),
        ("LET a=SIN a", "sine"),
        ("LET a=a/3", "divide"),
        ("PRINT a", "print_number"),
        ("CLS", "clear_screen"),
        ("DRAW a,a", "draw"),
        ("BEEP a,a", "beep"),
        ("READ a", "read_number"),
        ("LET a$=a$+b$", "join"),
        ("GO SUB 10", "go_sub"),
    ],
)
def test_a_tape_has_only_the_routines_that_it_uses(statement, routine):
    text = "10 INPUT a: LET b=a\n20 {}"
    assert routine in routines(text.format(statement)) - routines(text.format("REM"))


def test_a_plain_build_imports_nothing_of_the_compiler(write):
    write("a.bas", "#interpret on\n10 PRINT .5")
    script = "import sys\nfrom zxmines_tap.cli import main\nmain(sys.argv[1:], standalone_mode=False)\nprint(*sys.modules)"
    for flags, is_imported in (([], False), (["--compile"], True)):
        command = [sys.executable, "-c", script, "build", "a.bas", *flags]
        modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert ("zxmines_tap.compiler" in modules) == is_imported


def test_a_tape_is_the_same_from_one_run_to_the_next(write, monkeypatch):
    """Python orders a set of strings differently in each process."""
    source, tapes = Path(__file__).parents[3] / "basic" / "hangman.bas", []
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        command = [sys.executable, "-m", "zxmines_tap", "build", "--compile", source, "-o", "a.tap"]
        subprocess.run(command, capture_output=True, check=True)
        tapes.append(Path("a.tap").read_bytes())
    assert tapes[0] == tapes[1]


def test_code_stays_low_beside_machine_code_and_says_how_far_it_reaches():
    result = compiled("10 LET a=1: RANDOMIZE USR 60000")
    top = int(re.search(r"will reach about (\d+); your machine code", "\n".join(result.notes))[1])
    assert 23755 + len(result.build.loaded) <= top < 32768
    assert compiled("10 LET a=1: RANDOMIZE USR 3582").linked.origin == 32768


def test_an_optimised_delay_is_not_said_to_keep_its_pace(tmp_path):
    (path := tmp_path / "a.bas").write_text("10 REM a\n20 LET a=1: FOR i=1 TO 9: NEXT i: PRINT a")
    told = zxtap("build", str(path), "--compile", "-O").stderr
    assert "a delay loop is optimised, but not compiled, in line 20" in told
