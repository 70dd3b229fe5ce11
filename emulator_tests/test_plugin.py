"""The installed plugin, used from a project of somebody else's."""

import json
import os
import subprocess
import sys

import pytest

GAME = """# a comment
10 INPUT n
20 IF n>5 THEN PRINT "big": GO TO 40
30 IF n<0 THEN PRINT "minus"
35 REM
36 PRINT 1/n
40 STOP
50 CLS
60 CLS: DATA 1
"""


@pytest.fixture
def project(pytester):
    (pytester.path / "game.bas").write_text(GAME)

    def run(tests, *options):
        pytester.makepyfile(test_game=tests)
        return pytester.runpytest_subprocess("-p", "no:hypothesispytest", *options)

    return run


def test_a_failure_ends_in_the_users_test_with_the_screen(project, pytester):
    result = project("""
        def test_error(zx):
            zx.load("game.bas")
            zx.type("0\\n")
            zx.expect("never")

        def test_assertion(zx):
            zx.load("game.bas")
            zx.type("9\\n")
            zx.expect("big")
            assert zx.vars["n"] == 8
    """)
    result.assert_outcomes(failed=2)
    result.stdout.fnmatch_lines(
        [
            "E *game.bas:6: 6 Number too big, 36:1*",
            "test_game.py:4: BasicError",
            "*Spectrum screen*",
            "|big *|",
        ]
    )
    assert "spectrum.py" not in result.stdout.str()
    assert len(list(pytester.path.glob(".pytest_cache/zxtap/*.png"))) == 2
    assert (pytester.path / ".pytest_cache" / ".gitignore").exists()


FAILING = """
    import pytest

    @pytest.fixture(autouse=True)
    def art(zx, tmp_path):
        (tmp_path / "art.bas").write_text('10 CLS: PRINT "\\u259a": PAUSE 0', "utf-8")
        zx.load(tmp_path / "art.bas")
        zx.run_until_idle()

    def test_wait(zx):
        zx.expect("never")

    @pytest.mark.parametrize("key", "+*")
    def test_assertion(zx, key):
        assert key == "other"

    def test_golden(zx):
        zx.expect_screen("blank")
"""


@pytest.fixture
def blank_golden(pytester):
    rows = [f"{row:02} |{'':32}|" for row in range(24)]
    (folder := pytester.path / "screens" / "test_game").mkdir(parents=True)
    (folder / "blank.txt").write_text("\n".join(["zxtap screen 1", *rows]), newline="\r\n")


def test_unwritable_pictures_and_reports_hide_no_failure(project, blank_golden):
    options = "--zx-pictures=game.bas/pictures", "--zx-cov-report=lcov:game.bas/out"
    result = project(FAILING, *options)
    result.assert_outcomes(failed=4)
    result.stdout.fnmatch_lines(
        [
            "E *WaitTimeout*never*",
            "E *Picture: none; can't write *",
            "E *assert '+' == 'other'",
            "E *the screen differs from * in 1 cell",
            "E *Picture: none; can't write *",
            "FAIL can't write *out: *",
        ]
    )
    assert result.stdout.str().count("Spectrum screen") == 2


def test_a_report_that_is_not_written_fails_the_run(project):
    assert project("def test(): pass", "--zx-cov-report=json:game.bas/out").ret == 1


@pytest.mark.parametrize("options", [[], ["-n", "1"]], ids=["one process", "xdist"])
def test_the_screen_is_rows_in_any_code_page_and_each_failure_has_a_picture(
    project, pytester, blank_golden, monkeypatch, options
):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    result = project(FAILING, "--zx-pictures=pictures", *options)
    result.stdout.fnmatch_lines(["E *|▚ *|", "|▚ *|", "|▚ *|", "E *| *|  |▚ *|"])
    assert len(list(pytester.path.glob("pictures/*.png"))) == 4


def test_golden_screens(project, pytester):
    test = """
        def test_screen(zx):
            zx.load("art.bas")
            zx.expect_screen("art")
    """
    art = '10 CLS: POKE USR "a",1: PRINT INK 2;"aⒶ"; INVERSE 1;"b c"; INVERSE 0; FLASH 1;" █": CIRCLE 99,99,{}: PRINT AT 9,0; PAPER {};" ": PAUSE 0'
    (pytester.path / "art.bas").write_text(art.format(9, 1), "utf-8")
    project(test).stdout.fnmatch_lines(["*art.txt is missing*", "*--zx-update-screens*"])
    project(test, "--zx-update-screens").assert_outcomes(passed=1)
    assert "00 |aⒶb c █ " in (pytester.path / "screens/test_game/art.txt").read_text("utf-8")
    project(test).assert_outcomes(passed=1)
    (pytester.path / "art.bas").write_text(art.format(10, 2), "utf-8")
    project(test).stdout.fnmatch_lines(
        [
            "*row 8, column 11: expected pixels *",
            "*row 9, column 0: expected ' ' ink 0 paper 1, got ' ' ink 0 paper 2",
            "*Picture: *diff.png",
        ]
    )


COVERING = """
    def test_big(zx):
        zx.load("game.bas")
        zx.fork().type("9\\n")
        other = zx.fork()
        other.type("9\\n")
        other.expect("STOP")

    def test_small():
        from zxmines_tap import Spectrum
        zx = Spectrum()
        zx.load("game.bas")
        zx.type("2\\n")
        zx.expect("STOP")
"""


@pytest.mark.parametrize("options", [[], ["-n", "2"]], ids=["one process", "xdist"])
def test_coverage(project, pytester, options):
    result = project(
        COVERING, "--zx-cov", "--zx-cov-report=lcov:out.lcov", "--zx-cov-fail-under=72", *options
    )
    result.stdout.re_match_lines(
        [r"game.bas +10 +3 +4 +1 +71% +4, 8-9", "FAIL BASIC coverage is 71.43%"]
    )
    assert result.ret == 1
    assert (pytester.path / "out.lcov").read_text().split() == [
        "TN:",
        "SF:game.bas",
        "DA:2,2",
        "DA:3,3",
        "DA:4,1",
        "DA:6,1",
        "DA:7,2",
        "DA:8,0",
        "DA:9,0",
        "BRDA:3,0,0,1",
        "BRDA:3,0,1,1",
        "BRDA:4,0,0,0",
        "BRDA:4,0,1,1",
        "BRF:4",
        "BRH:3",
        "LF:7",
        "LH:5",
        "end_of_record",
    ]


def test_coverage_of_an_optimised_tape_is_the_sources(project):
    result = project(COVERING, "--zx-optimise", "--zx-cov-fail-under=71")
    result.stdout.re_match_lines([r"game.bas +10 +3 +4 +1 +71% +4, 8-9"])
    assert result.ret == 0


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every name is Unicode")
def test_a_workers_coverage_arrives_whatever_the_files_name(project, pytester):
    name = os.fsdecode(b"caf\xe9.bas")
    (pytester.path / "game.bas").rename(pytester.path / name)
    reports = "--zx-cov-report=lcov:out.lcov", "--zx-cov-report=json:out.json"
    result = project(COVERING.replace('"game.bas"', ascii(name)), "-n", "1", *reports)
    result.assert_outcomes(passed=2)
    result.stdout.re_match_lines([r"caf..bas +10 +3 +4 +1 +71%"])
    assert b"SF:caf\xe9.bas\n" in (pytester.path / "out.lcov").read_bytes()
    assert list(json.loads((pytester.path / "out.json").read_text())) == [name]


def test_the_plugin_loads_no_emulator_until_it_is_used():
    script = "import sys, zxmines_tap.testing.plugin; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "pytest" in modules and not {"skoolkit", "PIL", "click", "zxmines_tap.syntax"} & set(
        modules
    )
