"""Holds the compiled build of a generated program to the plain one."""

from random import Random

from compiler_generator import program

from zxmines_tap import pipeline
from zxmines_tap.compiler.stages import compile_build
from zxmines_tap.diagnostics.render import as_text
from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.harness.comparing import compare
from zxmines_tap.rom.sysvars import PROGRAM_START

SECONDS = 60  # Far more than all but a few of them need.


def model_for(seed):
    return "48k" if seed % 5 else "128k"


def goal_for(seed):
    return None if seed % 7 else "speed"


def is_cramped(seed):
    """Whether it is given so little room that some lines and routines are left to the ROM."""
    return seed % 4 == 3


def judge(seed):
    """The comparison, and the compiled build."""
    sources = [SourceFile(f"seed{seed}.bas", program(seed))]
    plain = pipeline.run(sources, pipeline.Recipe())
    compiled = pipeline.run(sources, pipeline.Recipe(optimise_for=goal_for(seed), compile=True))
    if is_cramped(seed):
        whole = compiled.build._replace(image=None)
        ramtop = PROGRAM_START + whole.stored.size + Random(seed).randrange(5000, 10000)
        compiled = compiled._replace(build=compile_build(whole, ramtop=ramtop).build)
    for build in (plain.build, compiled.build):
        assert not build.failed, "\n".join(map(as_text, build.diagnostics))
    return compare(plain, compiled, SECONDS, seed=seed, model=model_for(seed)), compiled.build
