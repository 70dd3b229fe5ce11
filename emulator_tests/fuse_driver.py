"""Real Fuse under Xvfb, steered by its debugger's breakpoints and never by the clock."""

import os
import queue
import shutil
import subprocess
import threading
from contextlib import ExitStack, contextmanager

import skoolkit

PATIENCE = 30  # Wall-clock seconds before Fuse is taken to have hung.
WAITS, KEY_UP = 0x10001, 0x10002
FLAGS, KSTATE = 23611, 23552
# In the 128K's first ROM. Fuse starts to type at the first interrupt, so the menu is too late.
BEFORE_INTERRUPTS, CHOOSE_48_BASIC = 0x01A8, 0x1B47
# Fuse's machine, and how it is to type LOAD "".
MODES = {"48K": ("48", "Auto"), "128 BASIC": ("128", "Menu"), "48 BASIC": ("128", "Keyword")}

# The ROM has taken a key, then been without one for long enough to take the same again, and waits.
_READY = f"([{KSTATE}] & [{KSTATE + 4}]) == 255 && ([{FLAGS}] & 32) == 0"


@contextmanager
def _running(*command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.kill()  # Fuse may ignore SIGTERM.
        process.wait()


def _debugger_script(key_count, mode):
    """Print WAITS once each time that the program is ready for a key, and at last the screen."""
    waiting = f"$armed == 1 && {_READY}"
    # Fuse's auto-load types LOAD "" itself, before any line has run.
    in_program = "([23621] | [23622]) != 0 && [23622] < 64"
    dump = "".join(f"print [{address}]\n" for address in range(16384, 23296))
    breakpoints = [
        (
            f"0x15de if {waiting} && {in_program} && $keys < {key_count}",
            f"set $armed 0\nprint {WAITS}\ncontinue",
        ),
        (
            f"0x1f3e if {waiting} && $keys < {key_count} && z80:bc == 0",
            f"set $armed 0\nprint {WAITS}\ncontinue",
        ),
        ("0x0308 if $armed == 0", f"set $armed 1\nset $keys $keys+1\nprint {KEY_UP}\ncontinue"),
        (f"0x1f3e if {waiting} && $keys == {key_count} && z80:bc == 0", f"{dump}exit 0"),
    ]
    # Xdotool may be slow to let go, so the ROM must be slow to repeat; and RND must not vary.
    breakpoints.append(("0x0310", "set 23554 9\nset 23558 9\ncontinue"))
    breakpoints.append(("0x1e5a", "set z80:bc 1\ncontinue"))
    if mode == "48 BASIC":
        choose = f"set $chosen 1\nset z80:pc {CHOOSE_48_BASIC}\ncontinue"
        breakpoints.append((f"{BEFORE_INTERRUPTS} if $chosen == 0", choose))
    lines = ["set $armed 1", "set $keys 0", "set $chosen 0"]
    for number, (where, commands) in enumerate(breakpoints, 1):
        lines += [f"breakpoint {where}", f"commands {number}", commands, "end"]
    return "\n".join(lines)


def screen_after(tape, keys, folder, mode="48K"):
    """The display file once the program has had these X keys and is in a PAUSE 0."""
    # Fuse auto-loads only with a ROM of this name in its working folder.
    shutil.copy(skoolkit.ROM48, folder / "48.rom")
    for number, path in enumerate(skoolkit.ROM128):
        shutil.copy(path, folder / f"128-{number}.rom")
    machine, typing = MODES[mode]
    with ExitStack() as stack:
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        server = stack.enter_context(
            _running("Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "640x480x24", **quiet)
        )
        env = os.environ | {
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "HOME": str(folder),
            "SDL_VIDEODRIVER": "x11",
        }
        options = [
            "--machine",
            machine,
            "--phantom-typist-mode",
            typing,
            "--no-sound",
            "--speed",
            "400",
            "--auto-load",
            "--tape",
            str(tape),
        ]
        command = [
            "stdbuf",
            "-oL",
            "fuse-sdl",
            *options,
            "--debugger-command",
            _debugger_script(len(keys), mode),
        ]
        fuse = stack.enter_context(_running(*command, cwd=folder, env=env, **quiet))
        printed = queue.Queue()
        threading.Thread(target=lambda: [*map(printed.put, fuse.stdout)], daemon=True).start()

        def next_value():
            while not (line := printed.get(timeout=PATIENCE)).startswith("0x"):
                pass
            return int(line, 16)

        for key in keys:
            assert next_value() == WAITS
            # With no window manager, keys go to the window under the pointer.
            subprocess.run(
                ["xdotool", "mousemove", "100", "100", "keydown", key], env=env, check=True
            )
            assert next_value() == KEY_UP
            subprocess.run(["xdotool", "keyup", key], env=env, check=True)
        return bytes(next_value() for _ in range(6912))
