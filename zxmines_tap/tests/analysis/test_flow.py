import pytest

from zxmines_tap.analysis.flow import Flow
from zxmines_tap.tests.analysis.helpers import facts_of, index_of, name_of


def edges_from(facts, name, flow=None):
    """Each way out of a statement, followed through any junction."""
    flow, found = flow or facts.flow, set()
    for way, target in flow.edges[index_of(facts, name)]:
        targets = (
            [edge.target for edge in flow.edges[target]] if target > facts.steps.end else [target]
        )
        found |= {f"{way.name} {name_of(facts, own)}" for own in targets}
    return found


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("10 CLS", "10:1", {"ONWARD end"}),
        ("10 IF a THEN CLS\n20 CLS", "10:1", {"IF_TRUE 10:2", "IF_FALSE 20:1"}),
        ("10 IF 1 THEN CLS\n20 CLS", "10:1", {"IF_TRUE 10:2"}),
        ("10 GO TO 15\n20 CLS", "10:1", {"JUMP 20:1"}),
        ("10 CLS: RUN", "10:2", {"RUN 10:1"}),
        ("10 STOP: CLS", "10:1", {"AFTER_STOP 10:2"}),
        ("10 NEW: CLS", "10:1", set()),
        ("10 GO SUB 20: CLS\n20 RETURN", "10:1", {"CALL 20:1", "OVER_CALL 10:2"}),
        ("10 FOR i=1 TO 2: NEXT i", "10:1", {"LOOP_ENTER 10:2"}),
        ("10 FOR i=1 TO n: NEXT i: CLS", "10:1", {"LOOP_ENTER 10:2", "LOOP_SKIP 10:3"}),
        ("10 FOR i=1 TO 2: CLS: NEXT i", "10:3", {"LOOP_BACK 10:2", "LOOP_EXIT end"}),
        # A NEXT goes back to the FORs that can have run last, wherever they are.
        ("10 FOR i=1 TO 2: NEXT i\n20 FOR i=1 TO 2: NEXT i", "20:2", {"LOOP_BACK 20:2", "LOOP_EXIT end"}),
        ("10 GO TO 30\n20 NEXT i: STOP\n30 FOR i=1 TO 2: GO TO 20", "20:1", {"LOOP_BACK 30:2", "LOOP_EXIT 20:2"}),
        # A RETURN goes to the callers of its own routine, and of one that runs on into it.
        ("10 GO SUB 50: GO SUB 60: GO SUB 50: STOP\n50 RETURN\n60 RETURN", "50:1", {"RETURN 10:2", "RETURN 10:4"}),
        ("10 GO SUB 50: GO SUB 60: STOP\n50 CLS\n60 RETURN", "60:1", {"RETURN 10:2", "RETURN 10:3"}),
        ("10 RETURN", "10:1", set()),
        # A computed jump goes where its values let it.
        ("10 FOR i=2 TO 3: GO TO 10*i\n20 CLS\n25 CLS\n30 CLS", "10:2", {"JUMP 20:1", "JUMP 30:1"}),
        ("10 LET a=30: GO TO a\n20 CLS\n30 LET a=20: GO TO a", "30:2", {"JUMP 20:1"}),
        ("10 INPUT a: GO TO a\n20 CLS", "10:2", {"JUMP 10:1", "JUMP 20:1"}),
    ],
)  # fmt: skip
def test_edges(text, name, expected):
    assert edges_from(facts_of(text), name) == expected


def test_with_no_routes_a_graph_allows_for_everything():
    facts = facts_of("10 FOR i=1 TO 2: NEXT i\n20 FOR i=1 TO 2: LET a=20: NEXT i: GO TO a")
    plain = Flow(facts.steps, 10)
    assert {"LOOP_BACK 10:2", "LOOP_BACK 20:2"} < edges_from(facts, "20:3", plain)
    assert plain.computed == [index_of(facts, "20:4")] and facts.flow.computed == []


def test_a_saved_copy_has_an_entry_of_its_own():
    facts = facts_of('10 STOP\n20 CLS\n30 SAVE "x" LINE 20')
    assert {name_of(facts, entry) for entry in facts.flow.entries} == {"10:1", "20:1"}


def test_code_after_a_call_that_never_runs_is_not_reachable():
    facts = facts_of("10 GO SUB 50: STOP\n20 GO SUB 50: CLS\n50 RETURN")
    assert index_of(facts, "20:2") not in facts.reachable


@pytest.mark.parametrize(
    "shape",
    [
        "{n} INPUT a: GO SUB a: RETURN",
        "{n} GO SUB 1: IF a THEN RETURN",
        "{n} FOR i=1 TO 2: IF a THEN NEXT i",
    ],
)
def test_edges_grow_in_step_with_the_program(shape):
    def edges(size):
        facts = facts_of("\n".join(shape.format(n=n) for n in range(1, size + 1)))
        return sum(map(len, facts.flow.edges))

    assert edges(400) < 4.2 * edges(100)
