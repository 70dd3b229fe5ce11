import json

from zxmines_tap.measure import coverage_reports
from zxmines_tap.measure.coverage import Outcomes, StatementCount

# Row 1 is `IF a THEN IF b THEN ...` with a false, and row 2 an IF that was never reached.
FILE = {
    0: StatementCount(1, 1, Outcomes(0, 1)),
    9: StatementCount(1, 0, Outcomes(0, 0)),
    20: StatementCount(2, 0, Outcomes(0, 0)),
}


def test_lcov_has_a_number_for_every_branch_of_a_line_that_was_hit():
    records = coverage_reports.lcov({"a.bas": FILE}).split()
    assert [record[5:] for record in records if record.startswith("BRDA:")] == [
        *("1,0,0,0", "1,0,1,1", "1,1,0,0", "1,1,1,0"),
        *("2,0,0,-", "2,0,1,-"),
    ]


def test_lcov_has_a_branch_taken_on_a_line_that_stopped_short_of_its_if():
    file = {0: StatementCount(1, 3, ()), 9: StatementCount(1, 0, Outcomes(0, 0))}
    assert coverage_reports.lcov({"a.bas": file}).split()[2:8] == [
        *("DA:1,3", "BRDA:1,0,0,0", "BRDA:1,0,1,0", "BRDA:1,1,0,3", "BRF:3", "BRH:1")
    ]


def test_names_are_exact_for_programs_and_harmless_for_terminals():
    names = ["caf\udce8.bas", "caf\udce9.bas", "no\xa0break\x1b.bas", "two\nrows.bas"]
    counts = dict.fromkeys(names, FILE)
    assert list(json.loads(coverage_reports.as_json(counts))) == names
    records = coverage_reports.lcov(counts).split("\n")
    assert [record[3:] for record in records if record.startswith("SF:")] == [
        *names[:3],
        "two\ufffdrows.bas",
    ]
    rows = coverage_reports.table(counts).split("\n")
    assert len(rows) == 4 + len(names) and all(row.isprintable() for row in rows)
