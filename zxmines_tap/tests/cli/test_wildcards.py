import os
import subprocess
import sys

import pytest

from zxmines_tap.cli import build, check, run
from zxmines_tap.cli.wildcards import expanded


@pytest.fixture(autouse=True)
def listings(write, monkeypatch):
    for name in ("b.bas", "a.bas", "[a].bas"):
        write(name, "10 STOP")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, "home")


@pytest.mark.parametrize(
    ("module", "given", "expected"),
    [
        (check, "*.bas --strict ?.bas", "[a].bas a.bas b.bas --strict a.bas b.bas"),
        (check, "[a].bas [a]* *.none - $$ %HOME%", "[a].bas [a].bas *.none - $$ %HOME%"),
        (check, "-- a*", "-- a.bas"),
        (run, "a* --keys * --keys ~/ --until $$ --keys=*", "a.bas --keys * --keys ~/ --until $$ --keys=*"),
        (run, "--keys -- --keys * a*", "--keys -- --keys * a.bas"),
        (run, "~/a.bas --png ~/*.png", "home/a.bas --png home/*.png"),
        (build, "-Os * a*", "-Os * a.bas"),
        (build, "-sgames a* -o", "-sgames a.bas -o"),
    ],
)  # fmt: skip
def test_only_the_names_of_files_are_expanded(module, given, expected):
    assert expanded(module.command, given.split()) == expected.split()


def test_the_command_gets_its_arguments_as_typed_and_its_files_from_a_pattern():
    def in_the_systems_shell(line):
        command = f'"{sys.executable}" -m zxmines_tap {line}'
        return subprocess.run(command, shell=True, capture_output=True, check=True)

    assert b"in 3 files" in in_the_systems_shell("check *.bas").stderr
    for name in ("*", "~", "$$"):
        quoted = name if os.name == "nt" else f"'{name}'"
        tape = in_the_systems_shell(f"build a.bas -s {quoted} -o -").stdout
        assert tape[4:14] == name.encode().ljust(10)
