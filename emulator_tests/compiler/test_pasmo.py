"""Another assembler gives the same bytes for the linked programs."""

import subprocess
from pathlib import Path

from compiler_generator import program
from runtime_checks import CHECKS

from zxmines_tap.compiler.assembler import as_source
from zxmines_tap.compiler.routines import read_runtime
from zxmines_tap.compiler.stages import compile_build
from zxmines_tap.tests.helpers import built

GAME = Path(__file__).parents[2] / "basic" / "zxmines.bas"
# For the routines that the others leave out.
RARE = """
#model 128k
10 INPUT a,a$: PLAY "c": POKE 23563,a: POKE a,1: OUT a,IN a: LPRINT VAL$ a$: RESTORE a
20 DIM b$(2,2,2,2): PRINT b$(a,a,a,a): LET b$=STR$ a: LIST
"""


def listings():
    yield from (RARE, GAME.read_text("utf-8"), *map(program, range(6)))
    lines = [f"{n} {own.statements}" for n, own in enumerate(CHECKS.values(), 10)]
    yield "\n".join(["1 INPUT x,y,z,u,v,a$,b$", *lines])


def test_pasmo_confirms_every_routine(tool, tmp_path):
    pasmo, unconfirmed = tool("pasmo", "pasmo"), set(read_runtime().routines)
    source, output = tmp_path / "a.asm", tmp_path / "a.bin"
    for text in listings():
        linked = compile_build(built(text)).linked
        source.write_text(as_source(linked.pieces, linked.origin, linked.constants))
        done = subprocess.run([pasmo, "--bin", source, output], capture_output=True, text=True)
        assert not done.returncode, done.stderr
        code = output.read_bytes()
        assert len(code) == linked.constants["image_end"] - linked.origin
        assert linked.image.data[-len(code) :] == code
        unconfirmed -= {piece.name for piece in linked.pieces}
    assert not unconfirmed, f"add statements to RARE that use {sorted(unconfirmed)}"
