import pytest

from zxmines_tap import pipeline
from zxmines_tap.diagnostics import InputError
from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.reading.directives import PartRequest
from zxmines_tap.tests.helpers import built, zxtap


def places(outcome):
    return [
        (d.code, d.span.source.name, d.span.row, d.span.column) for d in outcome.build.diagnostics
    ]


def test_several_files_are_one_program_and_each_span_knows_its_own():
    main = SourceFile(
        "main.bas", "# zxtap: allow-file unset-variable\nGO SUB @draw: PRINT x\nSTOP\n"
    )
    more = SourceFile("more.bas", '\n@draw:\n  PRINT VAL "2*y"\n  RETURN\n')
    outcome = pipeline.run([main, more], pipeline.Recipe(lint="usual"))
    assert outcome.build.stored.data == built(main.text + more.text).stored.data
    assert places(outcome) == [("unset-variable", "more.bas", 3, 16)]
    assert [outcome.build.listing.text(own) for own in (main, more)] == [main.text, more.text]


@pytest.mark.parametrize(
    ("words", "advice"),
    [("unknown-adress", ["did you mean unknown-address?"]), ("title, as it is on the inlay", [])],
)
def test_an_allowance_that_is_misspelt_gets_a_warning(words, advice):
    assert [found.help for found in built(f"# zxtap: allow {words}\n10 STOP").diagnostics] == advice


def test_origins_keep_their_file_through_the_optimiser():
    sources = SourceFile("a.bas", "10 REM\n20 LET total=1"), SourceFile("b.bas", "30 PRINT total")
    (line,) = pipeline.run(sources, pipeline.Recipe(optimise_for="speed")).build.stored.lines
    assert [(s.origin.span.source.name, s.origin.span.row) for s in line.statements] == [
        ("a.bas", 2),
        ("b.bas", 1),
    ]


@pytest.mark.parametrize(
    "directive", ["#screen none.scr", "#code a.bin@23700", "#code a.bin@$FFFF", "#udg a.bin"]
)
def test_check_build_and_run_refuse_the_same_parts_at_the_directive(write, directive):
    write("a.bin", b"\0\xc9")
    write("a.bas", f"10 STOP\n{directive}\n")
    for command in ("check", "build", "run"):
        result = zxtap(command, "a.bas")
        assert result.exit_code == 1 and "a.bas:2:1: error[part]" in result.output


def test_a_fault_in_a_flags_part_has_no_place_in_the_source(write):
    recipe = pipeline.Recipe(parts=(PartRequest("screen", "none.scr"),))
    with pytest.raises(InputError, match="can't read none.scr"):
        pipeline.run([SourceFile("a.bas", "10 STOP")], recipe)


def test_an_outcome_knows_when_a_part_has_changed(write):
    write("a.bin", b"\xc9")
    outcome = pipeline.run([SourceFile("a.bas", "#code a.bin@60000\n10 STOP")], pipeline.Recipe())
    assert outcome.is_current()
    write("a.bin", b"\0\xc9")
    assert not outcome.is_current()


def test_the_optimiser_is_told_where_the_loader_leaves_ramtop(write):
    write("a.bin", b"\xc9")
    text = "10 PRINT SGN PI+SGN PI\n20 PRINT NOT PI;NOT PI;NOT PI\n"
    for address, is_short in ((60000, False), (24600, True)):
        source = SourceFile("a.bas", f"#code a.bin@{address}\n{text}")
        notes = pipeline.run([source], pipeline.Recipe(optimise_for="speed")).notes
        assert ("memory may be short" in notes[0]) == is_short
