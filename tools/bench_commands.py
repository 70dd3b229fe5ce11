"""Whole-process times and memory of the commands."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from bench_common import best_times, listing_of

import zxmines_tap
from zxmines_tap.build import build_program
from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.reading.options import Options

SCRIPTS = Path(sys.executable).parent
ZXTAP = str(SCRIPTS / "zxtap")
BASELINE = 'python -c "import click"'
# A small parent, because a child's peak memory is never reported as less than its parent's.
PEAK = "import os,sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2][2])"


def report() -> None:
    # As pip does when it installs; the peers have had the same.
    compileall.compile_dir(Path(zxmines_tap.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for size in (14, 42, 70, 140):
            Path(f"{size}.bas").write_text(listing_of(1000 * size))
        _compare()
        _growth()
        os.chdir(SCRIPTS)


def _run(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def _compare() -> None:
    stored = _run(ZXTAP, "build", "42.bas").strip()
    commands = {
        BASELINE: (sys.executable, "-c", "import click"),
        "zxtap build": (ZXTAP, "build", "14.bas"),
        "zxtap check": (ZXTAP, "check", "14.bas"),
        "zxtap build -O": (ZXTAP, "build", "-O", "14.bas"),
        "zxtap build, large": (ZXTAP, "build", "42.bas", "-o", "large.tap"),
        "zxtap list, large": (ZXTAP, "list", "42.tap"),
    }
    peers = {"zmakebas": ("14.bas",), "speccy-basic": ("--tap", "peer.tap", "14.bas")}
    for peer, arguments in peers.items():
        if path := shutil.which(peer, path=f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"):
            commands[peer] = (path, *arguments)
        else:
            print(f"({peer} is not installed)")
    print(f"a listing of {Path('14.bas').stat().st_size:,} bytes; the large one is {stored}")
    times = best_times({name: partial(_run, *command) for name, command in commands.items()}, 21)
    peer_of = {"zxtap check": "zxtap build", "zxtap build -O": "zxtap build"}
    peer_of["zxtap list, large"] = "zxtap build, large"
    for name, seconds in times.items():
        peer = peer_of.get(name, BASELINE)
        peak = int(_run(sys.executable, "-S", "-c", PEAK, *commands[name]).split()[-1]) / 1024
        print(
            f"{name:26}{1000 * seconds:6.0f} ms{peak:5.0f} MB {seconds / times[peer]:6.2f} x {peer}"
        )


def _growth() -> None:
    """In process, since a listing ten times the size is too big for any tape."""
    sources = [SourceFile("", Path(f"{size}.bas").read_text()) for size in (14, 70, 140)]
    jobs = {
        str(len(source.text)): partial(build_program, [source], Options()) for source in sources
    }
    for size, seconds in best_times(jobs, 7).items():
        print(f"parsing {int(size):7,} bytes: {1e6 * seconds / int(size):.2f} ms per KB")
