"""Decode recordings of real tapes, made by other programs, beside Fuse's audio2tape.

    python tools/recordings.py [--fuse] TAPE...

Fuse's tape2wav makes each recording, and sox wears it. Both are in Debian: fuse-emulator-utils
and sox. The table counts the tapes' blocks that come back byte for byte. "Wrong" counts blocks
that zxtap called sound and that are not on the tape.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape.faults import verdict, with_headers
from zxmines_tap.tape.read import read_stream

CASSETTE = "highpass -1 200 lowpass 4000"
# The format, the effects, and the volume of the hiss, where the signal's is about 0.3.
WEAR = {
    "clean": ("-r 44100 -b 8", "", 0),
    "cassette": ("-r 44100 -b 16", CASSETTE, 0.05),
    "5% fast, inverted, offset": (
        "-r 48000 -b 16",
        f"speed 1.05 {CASSETTE} vol -1 dcshift .3",
        0.05,
    ),
    "5% slow, 22 kHz, 8 bits": ("-r 22050 -b 8", f"speed 0.95 {CASSETTE}", 0.05),
    "dull and fading": ("-r 44100 -b 24", "highpass -1 200 lowpass 1800 tremolo 3 60", 0.02),
    "loud hiss": ("-r 44100 -b 16", CASSETTE, 0.25),
}


def call(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def blocks_in(path):
    """All of its blocks, and those that are called sound."""
    try:
        with open(path, "rb") as file:
            blocks = read_stream(file).blocks
    except InputError:
        blocks = []
    sound = (block.data for block, header in with_headers(blocks) if verdict(block, header) == "ok")
    return Counter(block.data for block in blocks if block.data), Counter(sound)


def record(tape, clean):
    """With silence before and a click after, without which audio2tape loses a block."""
    square, padded, click = (clean.with_name(f"{name}.wav") for name in ("1", "2", "3"))
    call("tape2wav", tape, square)
    call("sox", "-R", square, "-b", 16, padded, "vol", 0.3, "highpass", -1, 20, "pad", 1, 1)
    call("sox", "-R", padded, click, "trim", 2, 0.01, "pad", 0, 0.5)
    call("sox", "-R", padded, click, clean)


def wear(clean, worn, form, effects, hiss):
    signal, noise = worn.with_name("signal.wav"), worn.with_name("noise.wav")
    call("sox", "-R", clean, signal, *effects.split())
    call("sox", "-R", signal, noise, "synth", "whitenoise", "vol", hiss)
    call("sox", "-R", "-m", "-v", 1, signal, "-v", 1, noise, *form.split(), worn)


def main(arguments):
    totals = {name: Counter() for name in WEAR}
    with tempfile.TemporaryDirectory() as folder:
        clean, worn, theirs = (Path(folder, name) for name in ("a.wav", "b.wav", "b.tzx"))
        for tape in (argument for argument in arguments if argument != "--fuse"):
            wanted = blocks_in(tape)[0]
            record(tape, clean)
            for name, how in WEAR.items():
                wear(clean, worn, *how)
                found, sound = blocks_in(worn)
                counts = Counter(blocks=wanted.total(), zxtap=(found & wanted).total())
                counts["wrong"] = (sound - wanted).total()
                if found != wanted:
                    print(f"{tape}, {name}: {dict(counts)}", file=sys.stderr)
                if "--fuse" in arguments:
                    call("audio2tape", worn, theirs)
                    counts["audio2tape"] = (blocks_in(theirs)[0] & wanted).total()
                totals[name].update(counts)
    columns = ("blocks", "zxtap", "wrong", "audio2tape")[: 3 + ("--fuse" in arguments)]
    for name, counts in {"": dict(zip(columns, columns)), **totals}.items():
        print(f"{name:28}" + "".join(f"{counts[column]:>12}" for column in columns))


if __name__ == "__main__":
    main(sys.argv[1:])
