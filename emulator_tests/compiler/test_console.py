"""What a person at the keyboard meets: pace, BREAK, CONTINUE, editing and RUN. All in real time."""

import pytest
from both_builds import pair

SUM = "10 LET s=0\n20 FOR i=1 TO 300: LET s=s+i: NEXT i\n30 PRINT s"


def in_both(consoles, action):
    """Do it to each, and give the report and how many times as fast the compiled one was."""
    plain, compiled = consoles
    report = action(plain)
    assert action(compiled) == report
    assert (compiled.screen, compiled.variables) == (plain.screen, plain.variables)
    return report, plain.seconds / compiled.seconds


def start(console):
    return console.start()


def typing(statements):
    return lambda console: console.command(statements)


@pytest.mark.parametrize(
    "lines",
    [
        "FOR i=1 TO 500: NEXT i",
        "LET a=1: LET b=2: FOR i=500 TO 1 STEP -1: NEXT i: LET a=2",
        "FOR i=0 TO 5 STEP .01: NEXT i",
        "FOR i=1 TO 500\n910 NEXT i",
        "FOR i=1 TO 500\n910 REM wait\n920 NEXT i",
        "FOR i=1 TO 500: : NEXT i",
        "FOR j=1 TO 5: FOR i=1 TO 100: NEXT i: NEXT j",
        "FOR j=1 TO 100: FOR i=1 TO 5: NEXT i: NEXT j",
        "FOR j=1 TO 20\n910 FOR i=1 TO 25\n920 NEXT i\n930 NEXT j",
        "#interpret on\n905 FOR i=1 TO 200: LET a=i*2: IF a>9 THEN LET b=a\n910 NEXT i",
        "LET i=0\n#interpret on\n910 LET i=i+1: PRINT AT 0,0;i: IF i<100 THEN GO TO 910",
    ],
    ids=lambda lines: lines.replace("\n", " "),
)
@pytest.mark.parametrize("lines_before", [0, 80])
def test_a_delay_keeps_its_pace(lines, lines_before):
    before = "".join(f"{10 + n} LET x={n}\n" for n in range(lines_before))
    lines = lines if lines[0] == "#" else f"900 {lines}"
    consoles = pair(f"1 LET x=0: GO TO 900\n{before}{lines}").consoles()
    _, gain = in_both(consoles, start)
    assert 0.93 < gain < 1.07


def test_only_the_lines_between_interpret_on_and_off_are_slow():
    loop = "FOR i=1 TO 300: LET a=i: NEXT i"
    text = f"10 {loop}\n#interpret on\n20 {loop}\n#interpret off\n30 {loop}"
    assert 2.3 < in_both(pair(text).consoles(), start)[1] < 3.2


@pytest.mark.parametrize(
    ("lines", "reports"),
    [
        ("20 GO TO 20+10*(PEEK 23728>0)", ["L 20:1"]),
        ("20 IF NOT PEEK 23728 THEN GO TO 20", ["L 20:1", "L 20:2"]),
        ("20 FOR i=0 TO 1 STEP 0: LET i=2*PEEK 23728: NEXT i", ["L 20:2", "L 20:3"]),
        ("20 FOR i=1 TO 2: LET i=2*PEEK 23728\n25 NEXT i", ["L 20:2", "L 25:1"]),
        ("20 FOR i=1 TO 400: NEXT i", ["L 20:2"]),
        ("20 PAUSE 0", ["L 20:1"]),
        ("20 BEEP .7,0", ["L 20:1"]),
        (
            "15 GO SUB 20: GO TO 30\n20 IF NOT PEEK 23728 THEN GO TO 20\n25 RETURN",
            ["L 20:1", "L 20:2"],
        ),
        ("#interpret on\n20 IF NOT PEEK 23728 THEN GO TO 20\n#interpret off", ["L 20:1", "L 20:2"]),
    ],
    ids=range(9),
)
def test_break_stops_a_loop_and_continue_goes_on(lines, reports):
    consoles = pair(f"10 LET n=1: PRINT n\n{lines}\n30 LET n=n+1: PRINT n").consoles()
    for console in consoles:
        assert console.start(break_after=0.5) in reports
    assert in_both(consoles, typing("POKE 23728,1: CONTINUE"))[0] == "0 30:2"


@pytest.mark.parametrize("loop", ["FOR i=1 TO 3000: LET s=s+i: NEXT i", "LET i=i+1: LET s=s+i: IF i<3000 THEN GO TO 20"])  # fmt: skip
def test_break_and_continue_neither_skip_nor_repeat_a_turn(loop):
    consoles = pair(f"10 LET s=0: LET i=0\n20 {loop}\n30 PRINT s").consoles()
    for console in consoles:
        assert console.start(break_after=0.1)[0] == "L"
    assert in_both(consoles, typing("CONTINUE"))[0] == "0 30:1"


def test_continue_tries_a_failed_statement_again():
    consoles = pair(
        "10 FOR i=1 TO 2: GO SUB 20: NEXT i: STOP\n20 PRINT i;: PRINT u: RETURN"
    ).consoles()
    assert in_both(consoles, start)[0] == "2 20:2"
    assert in_both(consoles, typing("LET u=5: CONTINUE"))[0] == "9 10:4"


@pytest.mark.parametrize("again", ["RUN", "GO TO 0", "CLEAR : RUN", "LET z=1: DIM t(9): GO TO 0"])
def test_a_second_run_is_compiled_too(again):
    consoles = pair(SUM).consoles()
    for action in (start, typing(again), typing(again)):
        report, gain = in_both(consoles, action)
        assert report == "0 30:1" and gain > 4


def test_a_typed_clear_may_leave_no_room_for_the_code_to_move_up():
    assert in_both(pair(SUM).consoles(), typing("CLEAR 31000: RUN"))[0] == "0 30:1"


def test_a_second_run_after_the_code_has_left_is_the_plain_programs():
    consoles = pair(f"{SUM}: LIST").consoles()
    in_both(consoles, start)
    assert 0.98 < in_both(consoles, typing("RUN"))[1] < 1.02


@pytest.mark.parametrize("has_run", [False, True])
@pytest.mark.parametrize(
    "edit",
    [(10, "LET s=7"), (30, "PRINT i"), (10, "LET s=100"), (25, "LET s=-s"), (40, "STOP"), (30, "")],
    ids=str,
)
def test_an_edited_program_runs_as_edited(edit, has_run):
    consoles = pair(SUM).consoles()
    for console in consoles:
        if has_run:
            console.start()
        console.edit(*edit)
    assert in_both(consoles, typing("RUN"))[1] < 1.1


def test_an_edit_that_swaps_two_characters_is_noticed():
    consoles = pair("10 LET a=1: LET b=2\n20 PRINT a-b").consoles()
    for console in consoles:
        console.edit(20, "PRINT b-a")
    in_both(consoles, typing("RUN"))


def test_an_edit_that_grows_by_just_the_gap_is_noticed():
    """Before the first run the code is below its place, so a longer program can put it there."""
    text = f"{SUM}\n40 REM {'x' * 8800}"
    both = pair(text)
    consoles = both.consoles()
    before = consoles[1].core.word(23627)
    consoles[1].start()
    gap = consoles[1].core.word(23627) - before
    consoles = both.consoles()
    for console in consoles:
        console.edit(25, "STOP : REM " + "y" * (gap - 8))
    assert in_both(consoles, typing("RUN"))[0] == "9 25:1"


@pytest.mark.parametrize("command", ["GO TO 20", "RUN 20", "GO SUB 0: PRINT 7", "FOR k=1 TO 2: GO TO 0"])  # fmt: skip
def test_a_typed_command_can_enter_the_program_and_be_returned_to(command):
    text = "10 LET s=0\n20 FOR i=1 TO 9: LET s=i: NEXT i: PRINT s\n30 IF PEEK 23728 THEN RETURN\n40 NEXT k"
    consoles = pair(text).consoles()
    in_both(consoles, typing(f"POKE 23728,{int('SUB' in command)}: {command}"))


def test_with_no_start_line_it_waits_for_run():
    both = pair(f"#autostart none\n{SUM}")
    assert both.compiled.blocks(b"a")[0][14:16] == both.plain.blocks(b"a")[0][14:16]
    assert in_both(both.consoles(), typing("RUN"))[1] > 4


def test_run_starts_at_the_top_and_not_at_the_start_line():
    both = pair("#autostart 30\n10 PRINT a AND 0: STOP\n30 LET a=1: GO TO 10")
    both.agree("9")
    consoles = both.consoles()
    assert in_both(consoles, start)[0] == "9 10:2"
    assert in_both(consoles, typing("RUN"))[0] == "2 10:1"


@pytest.mark.parametrize("line", [0, 15, 20, 9999])
def test_any_start_line_is_kept(line):
    pair(f"#autostart {line}\n10 PRINT 1\n20 PRINT 2").agree()


def test_saved_variables_are_there_until_run():
    # a=5, b$="hi", and a FOR variable i of 1 TO 3 that goes back to 20:1.
    saved = (
        "61 00 00 05 00 00 42 02 00 68 69 E9 00 00 01 00 00 00 00 03 00 00 00 00 01 00 00 14 00 01"
    )
    both = pair(f"#autostart 20\n#var-bytes {saved}\n10 PRINT a AND 0\n20 PRINT a;b$;i: NEXT i")
    assert both.agree().steps >= 5
    consoles = both.consoles()
    assert in_both(consoles, start)[0] == "0 20:2"
    assert in_both(consoles, typing("RUN"))[0] == "2 10:1"


@pytest.mark.parametrize("call", ["RANDOMIZE USR 60000", "LET a=USR 60000", "PRINT USR 60000"])
def test_machine_code_may_move_the_program(call):
    # LD HL,(PROG): DEC HL: LD BC,11: CALL MAKE-ROOM: LD BC,7: RET, as for a new channel.
    program = f"""
        10 CLEAR 59999: FOR i=60000 TO 60013: READ v: POKE i,v: NEXT i
        20 DATA 42,83,92,43,1,11,0,205,85,22,1,7,0,201
        30 GO SUB 50: FOR i=1 TO 3: PRINT i: NEXT i: STOP
        50 {call}: PRINT "moved": RETURN
    """
    assert in_both(pair(program).consoles(), start)[0] == "9 30:5"


def test_cls_leaves_room_for_someone_elses_interrupt_routine():
    # At 65021, a routine that goes 256 calls deep. At 65000: LD A,254: LD I,A: IM 2: RET.
    program = """
        10 CLEAR 64990: FOR i=65024 TO 65280: POKE i,253: NEXT i
        20 FOR i=64995 TO 65023: READ v: POKE i,v: NEXT i: RANDOMIZE USR 65000
        30 DATA 5,196,227,253,201, 62,254,237,71,237,94,201, 245,197,6,0,205,227,253,193,241,195,56,0, 0,0,24,240,0
        40 FOR i=1 TO 99: CLS : PRINT i: NEXT i: STOP
    """
    assert in_both(pair(program).consoles(), start)[0] == "9 40:5"


def test_a_list_after_strings_have_grown_shows_no_cursor():
    # The runtime makes room for a$, and the ROM's CLEAR takes that much from each of its pointers.
    program = f"10 DIM b$(40): LET a$=b$: CLEAR : LIST\n20 REM {'x' * 99}"
    pair(program).agree()
