"""Second opinions, from programs that share no code with ours."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import fuse_driver
import pytest
from skoolkit import tap2sna
from skoolkit.snapshot import get_snapshot

from zxmines_tap.tape.read import read_tape
from zxmines_tap.tape.write import tap
from zxmines_tap.tests.helpers import zxtap

ROOT = Path(__file__).parent.parent
UTILS = "fuse-emulator-utils"


def output_of(*command, **options):
    return subprocess.run([*map(str, command)], capture_output=True, check=True, **options).stdout


@pytest.fixture
def fuse(tool, tmp_path):
    for name, package in (
        ("fuse-sdl", "fuse-emulator-sdl"),
        ("Xvfb", "xvfb"),
        ("xdotool", "xdotool"),
    ):
        tool(name, package)
    return lambda tape, keys, mode="48K": fuse_driver.screen_after(tape, keys, tmp_path, mode)


def test_fuse_plays_zxmines_to_the_same_screen(zx, fuse, tmp_path):
    zxtap("build", ROOT / "basic" / "zxmines.bas", "-o", tape := tmp_path / "zxmines.tap")
    zx.load(tape, seed=1)
    zx.type("e\n2ppa ")
    zx.run_until_idle()
    assert 0 < zx.screen.text.count("Ⓔ") < 100
    assert fuse(tape, ["e", "Return", "2", "p", "p", "a", "space"]) == zx.screen.data


@pytest.mark.parametrize("keys", [[], ["x"]])
def test_fuse_loads_a_release_to_the_same_screen(zx, fuse, release, keys):
    zxtap("build", release, "-o", tape := release.with_suffix(".tzx"))
    zx.load(tape)
    zx.press(*keys)
    zx.run_until_idle()
    assert fuse(tape, keys) == zx.screen.data


# The ROM takes 200 frames over line 30, so the word shows only if the compiled code has run.
TIMED = """
    #screen title.scr
    #code fx.bin@60000
    #udg sprites.png
    10 PRINT AT 0,0;USR 60000;" Ⓐ";CHR$ 163;SQR 2: PLOT 9,9: DRAW 99,50
    20 LET s=0: POKE 23672,0: POKE 23673,0
    30 FOR i=1 TO 500: LET s=s+i: NEXT i: LET t=PEEK 23672+256*PEEK 23673
    40 {}
    50 IF {} THEN PRINT "quick";s
    60 PAUSE 0
"""


@pytest.mark.parametrize("mode", fuse_driver.MODES)
def test_fuse_runs_a_compiled_release(zx, fuse, release, listing, mode):
    is_128_basic = mode == "128 BASIC"
    play = 'PLAY "T240 1c": PRINT "played"' if is_128_basic else "REM"
    heading = "    #model 128k" * is_128_basic
    zx.load(listing(heading + TIMED.format(play, 1)), optimise=False, compile=False)
    zx.expect("quick")
    # Only the 48K's own ROM has 255 at this address.
    is_right = f"t<50 AND (PEEK 14446=255)={int(mode == '48K')}"
    source = listing(heading + TIMED.format(play, is_right))
    zxtap("build", "--compile", source, "-o", tape := source.with_suffix(".tap"))
    assert fuse(tape, [], mode) == zx.screen.data


@pytest.mark.parametrize("kind", ["tap", "tzx"])
def test_tzxlist_and_skoolkit_read_a_release(tool, release, kind, tmp_path):
    zxtap("build", release, "-o", tape := release.with_suffix(f".{kind}"))
    listed = output_of(tool("tzxlist", UTILS), tape).decode()
    assert (listed.count("(PASS)"), listed.count("FAIL")) == (10, 0)
    tap2sna.main(["--start", str(0x1F3D), str(tape), str(tmp_path / "loaded.z80")])
    memory = bytes(get_snapshot(str(tmp_path / "loaded.z80")))
    assert memory[16384:23296] == release.with_name("title.scr").read_bytes()
    assert memory[60000:60004] == release.with_name("fx.bin").read_bytes()


def test_listbasics_output_builds_to_the_same_tape(tool, tmp_path):
    zxtap("build", ROOT / "basic" / "tictactoe.bas", "-o", tape := tmp_path / "a.tap")
    listed = output_of(tool("listbasic", UTILS), tape)
    assert zxtap("build", "-", "-s", "tictactoe", input=listed).stdout_bytes == tape.read_bytes()


def test_a_wav_decodes_to_the_same_blocks(tool, release, tmp_path):
    for kind in ("wav", "tap"):
        zxtap("build", release, "-o", tmp_path / f"a.{kind}")
    output_of(tool("audio2tape", UTILS), tmp_path / "a.wav", tmp_path / "heard.tzx")
    output_of(tool("tapeconv", UTILS), tmp_path / "heard.tzx", tmp_path / "heard.tap")
    assert (tmp_path / "heard.tap").read_bytes() == (tmp_path / "a.tap").read_bytes()


@pytest.mark.parametrize("command", [["tape2wav"], ["tape2wav", "-r", "22050"], ["tapeconv"]])
def test_fuses_recordings_decode_to_the_same_blocks(tool, release, tmp_path, command):
    zxtap("build", release, "-o", tape := tmp_path / "a.tap")
    recording = tmp_path / ("a.csw" if command == ["tapeconv"] else "a.wav")
    output_of(tool(command[0], UTILS), *command[1:], tape, recording)
    heard = read_tape(recording.read_bytes())
    assert tap([block.data for block in heard.blocks]) == tape.read_bytes() and not heard.faults()


# Debian's zmakebas 1.2 makes no room in a DEF FN, so these have none.
NUMBERED = '# note\n10 print "\\a\\*\\:.\\{65}`";.1;1e-3;65536;bin 0x1F:rem  two\n20 let a$="a \t b":\\\n\tif a<=.5 then goto 10\n30\n'
LABELLED = '@top:\n\tgosub @sub:goto @top\n@sub: print val "2*3";@top\nreturn\n'


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (NUMBERED, ""),
        (NUMBERED, "-r"),
        (NUMBERED, "-a 20 -n a-very-long-name"),
        (LABELLED, "-l"),
        (LABELLED, "-l -i5 -s 100 -a @sub"),
    ]
    + [((ROOT / "tools" / "programs" / "maze.bas").read_text(), "-n maze")],
    ids=lambda value: value[:20],
)
def test_zmakebas_gives_the_same_bytes(tool, listing, text, flags):
    arguments = [*flags.split(), "-o", "-", listing(text)]
    theirs = output_of(tool("zmakebas", "zmakebas"), *arguments)
    assert zxtap("zmakebas", *arguments).stdout_bytes == theirs


def test_the_wheel_does_the_whole_job_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(ROOT / "zxmines_tap", source / "zxmines_tap")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    output_of(
        sys.executable,
        "-c",
        "from setuptools.build_meta import build_wheel; build_wheel('..')",
        cwd=source,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "/tests/" in name or name.endswith(".rom")]
        runtime = (ROOT / "zxmines_tap" / "compiler" / "runtime").iterdir()
        assert {own.relative_to(ROOT).as_posix() for own in runtime} <= set(wheel.namelist())
        wheel.extractall(tmp_path / "site")
    (tmp_path / "a.bas").write_text("10 PRINT 6*7")
    script = "import zxmines_tap.cli as cli; print(cli.__file__); cli.main(['run', '-O', '--compile', 'a.bas'])"
    printed = output_of(
        sys.executable,
        "-c",
        script,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
    )
    assert printed.startswith(bytes(tmp_path / "site")) and b"\n42 " in printed
