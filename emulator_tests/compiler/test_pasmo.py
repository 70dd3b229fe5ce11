"""Another assembler gives the same bytes for the linked programs."""

import subprocess
from pathlib import Path

from compiler_generator import program
from runtime_checks import CHECKS
from runtime_rig import compile_with

from zxmines_tap.compiler.assembler import as_source
from zxmines_tap.compiler.routines import read_runtime
from zxmines_tap.compiler.stages import compile_build
from zxmines_tap.compiler.worth import FAST_ROUTINES
from zxmines_tap.tests.helpers import built

GAME = Path(__file__).parents[2] / "basic" / "zxmines.bas"
# For the routines that the others leave out.
RARE = """
#model 128k
10 INPUT a,a$: PLAY "c": POKE 23563,a: POKE a,1: OUT a,IN a: LPRINT VAL$ a$: RESTORE a
15 FOR i=1 TO a: IF i=2 OR i<a OR i>9 OR i<3 THEN LET a=a+1
16 NEXT i
20 DIM b$(2,2,2,2): PRINT b$(a,a,a,a): LET b$=STR$ a: LIST
"""


def programs():
    """Each linked, and with the routines that it has in their compact form."""
    lines = [f"{n} {own.statements}" for n, own in enumerate(CHECKS.values(), 10)]
    whole = "\n".join(["1 INPUT x,y,z,u,v,a$,b$", *lines])
    for text in (RARE, GAME.read_text("utf-8"), *map(program, range(6)), whole):
        yield compile_build(built(text)).linked, ()
    yield compile_with(built(whole), FAST_ROUTINES).linked, FAST_ROUTINES


def test_pasmo_confirms_every_routine(tool, tmp_path):
    pasmo, unconfirmed = tool("pasmo", "pasmo"), set(read_runtime().routines)
    source, output = tmp_path / "a.asm", tmp_path / "a.bin"
    for linked, compact in programs():
        source.write_text(as_source(linked.pieces, linked.origin, linked.constants))
        done = subprocess.run([pasmo, "--bin", source, output], capture_output=True, text=True)
        assert not done.returncode, done.stderr
        code = output.read_bytes()
        assert len(code) == linked.constants["image_end"] - linked.origin
        assert linked.image.data[-len(code) :] == code
        unconfirmed -= {"compact_" * (name in compact) + name for name, _ in linked.pieces}
    assert not unconfirmed, f"add statements to RARE that use {sorted(unconfirmed)}"
