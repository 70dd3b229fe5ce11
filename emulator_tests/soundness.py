"""Holds the analyses to what the ROM does: each run must stay within what they say is possible."""

import timeless

from zxmines_tap.analysis.assigned import Assigned
from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.flow import Way, reach
from zxmines_tap.analysis.values.queries import Values
from zxmines_tap.machine.variable_area import variables_of
from zxmines_tap.rom import numbers, variables
from zxmines_tap.syntax import statements as st

# The analysis of values allows for this being made, but not for all that the ROM then does with it.
MINUS_65536 = bytes.fromhex("00 ff 00 00 00")


def holds(value, variable):
    if variable.key.endswith("$"):
        return value and (value.choices is None or variable.payload in value.choices)
    size = 5 if variable.kind == variables.LOOP else len(variable.payload)
    return value and all(
        value.low <= number <= value.high
        and (number == int(number) or not value.is_whole)
        and (value.choices is None or number in value.choices)
        for number in {numbers.to_value(variable.payload[at : at + 5]) for at in range(0, size, 5)}
    )


def surprises(text, seconds=10, most_statements=600):
    """How many values were checked, and the first thing that the analyses said can't happen."""
    outcome = timeless.build(text)
    facts = Facts(outcome.build.listing, outcome.build.written, outcome.build.autostart)
    steps, flow, saved = facts.steps, facts.flow, facts.saved.values()
    analyses = Values(steps, facts.symbols, facts.autostart, saved), facts.values
    assigned = Assigned(flow, facts.symbols.writes)
    index_of = {tuple(step.statement.origin.place): i for i, step in enumerate(steps.items)}
    driver = timeless.started(outcome)
    trail, found, checked = [], [], 0

    def onward(node):
        return [edge.target for edge in flow.edges[node] if edge.way is not Way.OVER_CALL]

    def check():
        nonlocal checked
        # After a line's last statement, a NEXT or RETURN may come back to its very end.
        if (index := index_of.get(tuple(driver.machine.basic.place))) is None:
            return False
        where = steps[index].statement.origin.place
        if trail and isinstance(steps.statement(trail[-1]), st.Load | st.Continue):
            if index != trail[-1] + 1:
                return True  # Another program, or a jump that the keyboard decides.
        elif trail and index not in reach(
            onward(trail[-1]), lambda n: onward(n) if n > steps.end else []
        ):
            found.append(f"no edge from {steps[trail[-1]].statement.origin.place} to {where}")
        present = {v.key: v for v, _, _ in variables_of(driver.machine)}
        for key, variable in present.items():
            for values in analyses:
                checked += 1
                if not holds(value := values.of_variable(key, index), variable):
                    found.append(f"at {where}, {variable} is not in {value}")
        absent = (key for key in facts.symbols.writes if key not in present)
        found.extend(
            f"at {where}, {key} doesn't exist" for key in absent if assigned.exists(key, index)
        )
        trail.append(index)
        is_malformed = any(MINUS_65536 in variable.payload for variable in present.values())
        return found or is_malformed or len(trail) == most_statements

    if not check():
        timeless.finish(driver, seconds, at_statement=check)
    return checked, found[:1]
