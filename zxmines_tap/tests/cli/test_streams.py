"""The command as a process of its own, with the streams that a shell would give it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from zxmines_tap.tests.cli.test_build import TAPE
from zxmines_tap.tests.helpers import zxtap

COMMAND = [sys.executable, "-m", "zxmines_tap"]
# One of each way to print: bytes, text, a summary, and click's own.
PRINTING = ["list game.tap", "info game.tap", "fmt --diff game.bas game.bas", "--help"]

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell and /dev")


@pytest.fixture(autouse=True)
def game(write):
    write("game.bas", "10 STOP")
    write("game.tap", TAPE)


def shell(line):
    script = f'zxtap() {{ "$0" -m zxmines_tap "$@"; }}; {line}'
    return subprocess.run(["sh", "-c", script, sys.executable], capture_output=True)


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "link", "/dev/fd/3 3>&1"])
def test_a_tape_on_standard_output_has_no_summary(name):
    os.symlink("/dev/stdout", "link")
    result = shell(f"zxtap build game.bas -o {name}")
    assert (result.returncode, result.stdout, result.stderr) == (0, TAPE, b"")


@posix_only
@pytest.mark.parametrize(
    "output", ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/7 7>> log", "log >> log"]
)
def test_a_log_is_added_to(write, output):
    log = write("log", "before\n")
    assert shell(f"zxtap list game.tap -o {output}").returncode == 0
    assert log.read_text() == "before\n" + zxtap("list", "game.tap").stdout


@posix_only
def test_a_listing_from_a_stream_goes_to_standard_output():
    assert shell("zxtap build /dev/fd/0 -s game < game.bas").stdout == TAPE
    assert shell("cat game.bas | zxtap fmt /dev/stdin").stdout == b"  10 STOP\n"


@posix_only
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("command", [*PRINTING, "build game.bas"])
def test_a_full_disk(command):
    result = shell(f"zxtap {command} > /dev/full")
    assert result.stderr == b"zxtap: can't write to standard output: No space left on device\n"
    assert result.returncode == 1


@pytest.mark.parametrize("command", PRINTING[:2])
def test_a_broken_pipe(command):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, *command.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.returncode == 1
    assert result.stderr.decode().splitlines() == [
        "zxtap: can't write to standard output: the program that was reading it has stopped"
    ]


@posix_only
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("list game.tap >&-", 1, "zxtap: can't write to standard output: it is closed\n"),
        ("info game.tap >&-", 1, "zxtap: can't write to standard output: it is closed\n"),
        ("build - <&-", 1, "zxtap: can't read standard input: it is closed\n"),
        ("build - 0> log", 1, "zxtap: can't read standard input: Bad file descriptor\n"),
        ("list game.tap -o /dev/fd/9 9>&-", 1, "zxtap: can't write /dev/fd/9: Bad file descriptor\n"),
        ("build game.bas >&- 2>&-", 0, ""),
        ("check game.bas 2>&-", 0, ""),
    ],
)  # fmt: skip
def test_a_closed_stream(line, status, message):
    result = shell(f"zxtap {line}")
    assert (result.returncode, result.stderr.decode()) == (status, message)


def test_redirected_text_is_utf8_whatever_the_code_page(write):
    write("a.bas", '10 x="▚Ⓐ"')
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    for command, stream in (("check", "stdout"), ("build", "stderr")):
        result = subprocess.run([*COMMAND, command, "a.bas"], capture_output=True, env=env)
        assert '10 x="▚Ⓐ"' in getattr(result, stream).decode()


NAME = "a\nb\x1b[2J\x07"


@pytest.mark.parametrize(
    "line",
    [
        *(f"{command} {{}}" for command in ["build", "check", "fmt", "renumber", "list", "info", "udg", "bas2tap"]),
        "check --format github {}",
        "build game.bas -o {}/a.tap",
        "build game.bas --code {}",
        "build game.bas --udg {}",
        "build game.bas {}",
        "build --{}",
        "--{}",
        "{}",
    ],
)  # fmt: skip
@pytest.mark.parametrize("contents", [None, "10 x=1", "10 stop"])
def test_a_files_name_reaches_the_terminal_as_text(write, line, contents):
    if contents and os.name == "nt":
        pytest.skip("no file can have such a name")
    if contents:
        write(NAME, contents)
    printed = zxtap(*(word.format(NAME) for word in line.split())).output
    assert "\x1b" not in printed and "\x07" not in printed and "a\nb" not in printed
    assert "[2J" in printed or contents == "10 stop"
    assert Path("game.tap").read_bytes() == TAPE
