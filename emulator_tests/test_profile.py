import json
from contextlib import suppress

import pytest
import rom_judge

from zxmines_tap import BasicError, WaitTimeout
from zxmines_tap.tests.helpers import zxtap

PROGRAM = """
    10 FOR i=1 TO 20: GO SUB 100: NEXT i
    20 PAUSE 0: STOP
    100 LET a=SQR i: GO SUB 200: RETURN
    200 IF i>15 THEN BEEP .1,0
    210 RETURN
"""


@pytest.mark.parametrize("model", ["48k", "128k"])
def test_counts_and_times_add_up(loaded, model):
    zx = loaded(PROGRAM, model)
    with zx.profile() as profile:
        zx.run_until_idle()
        zx.run(2)
    assert {line: cost.count for line, cost in profile.lines.items()} == {
        10: 1,
        20: 1,
        100: 20,
        200: 20,
        210: 20,
    }
    assert profile.statements[200, 2].count == 5
    assert profile.seconds == zx.seconds
    assert profile.waiting == pytest.approx(2, abs=0.025)
    assert profile.waiting + sum(cost.seconds for cost in profile.lines.values()) == pytest.approx(
        zx.seconds
    )
    outer, inner = profile.subroutines[100], profile.subroutines[200]
    assert (outer.calls, outer.own, outer.total) == (
        20,
        pytest.approx(profile.lines[100].seconds),
        pytest.approx(outer.own + inner.total),
    )


def test_a_statement_is_charged_its_exact_t_states(loaded):
    zx = loaded("10 LET a=SQR 2: STOP")
    bare = rom_judge.bare_simulator(zx.memory[:])
    bare.registers[:] = zx._driver.machine.core.registers
    start = bare.registers[25]
    assert rom_judge.run(bare, None, 0x1B29, 3_500_000, interrupts=True)
    with zx.profile() as profile:
        zx.run(1)
    assert round(profile.statements[10, 1].seconds * 3_500_000) == bare.registers[25] - start


@pytest.mark.parametrize(
    ("body", "share"),
    [
        ('IF INKEY$="" THEN GO TO 10', 1),
        ("LET k$=INKEY$: GO TO 10", 1),
        ("INPUT a", 1),
        ("LET n=RND: LET k$=INKEY$: GO TO 10", 0),
        ("PAUSE 5: GO TO 10", 0),
    ],
)
def test_what_counts_as_waiting(loaded, body, share):
    zx = loaded(f"10 {body}")
    with zx.profile() as profile:
        zx.run(5)
    assert profile.waiting / 5 == pytest.approx(share, abs=0.02)


def test_the_searches_are_what_moving_a_line_or_a_variable_saves(loaded):
    def cost_of_loop(before):
        zx = loaded(f"{before}\n900 LET v=0\n910 LET v=v+1: IF v<300 THEN GO TO 910")
        with zx.profile() as profile:
            zx.run_until_idle()
        return profile.lines[910]

    alone = cost_of_loop("")
    lines = cost_of_loop("\n".join(f"{n} REM" for n in range(1, 100)))
    names = cost_of_loop("1 " + ":".join(f"LET x{n}=0" for n in range(50)))
    assert lines.line_search - alone.line_search == pytest.approx(
        lines.seconds - alone.seconds, rel=0.1
    )
    assert names.variable_search - alone.variable_search == pytest.approx(
        names.seconds - alone.seconds, rel=0.1
    )


def test_a_budget(loaded):
    zx = loaded(PROGRAM)
    with zx.budget(0.3):
        zx.run_to(200)
    with pytest.raises(WaitTimeout, match=r"(?s)over its budget of 1 s.*LET a=SQR i"), zx.budget(1):
        zx.run_until_idle()


def test_the_commands_formats(listing):
    path = listing(PROGRAM)
    table, figures, graph = (
        zxtap("profile", path, "--format", style).stdout for style in ("text", "json", "speedscope")
    )
    assert table.split("\n")[4].split()[:2] == ["100", "20"] and "LET a=SQR i" in table
    figures, graph = json.loads(figures), json.loads(graph)
    assert figures["waiting"] + sum(line["seconds"] for line in figures["lines"]) == pytest.approx(
        figures["seconds"]
    )
    (sampled,) = graph["profiles"]
    stacks = [
        [graph["shared"]["frames"][frame]["name"] for frame in stack]
        for stack in sampled["samples"]
    ]
    assert ["GO SUB 100", "GO SUB 200", "210 RETURN"] in stacks
    assert sum(sampled["weights"]) == pytest.approx(sampled["endValue"])


@pytest.mark.parametrize("last", ["STOP", "REM", "PRINT SQR 2/0"])
@pytest.mark.parametrize(("model", "halt"), [("48k", 0x1303), ("128k", 0x032C)])
def test_a_profile_ends_as_the_rom_reaches_its_report(loaded, last, model, halt):
    zx = loaded(f"10 FOR i=1 TO 30: NEXT i: {last}", model)
    core = zx.fork()._driver.machine.core
    bare = zx._driver.machine.clone()
    bare.core.trace(None, halt, 0, bare.now + 3_500_000, True, None, None, None, None, None)
    with zx.profile() as profile, suppress(BasicError):
        zx.run(1)
    assert round(profile.seconds * core.model.clock) == bare.now - core.registers[25]
    assert sum(cost.seconds for cost in profile.lines.values()) == pytest.approx(profile.seconds)


def test_a_subroutine_that_is_called_after_the_report_is_still_measured(loaded):
    zx = loaded("10 STOP\n100 BEEP .5,0: RETURN")
    with zx.profile() as profile:
        zx.run(1)
        zx.gosub(100)
    assert profile.lines[10].seconds < 0.005
    assert profile.seconds == pytest.approx(profile.lines[100].seconds, abs=0.005)
