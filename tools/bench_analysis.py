"""How the analyses grow, on the shapes of program that are hardest for them."""

import gc
import tracemalloc
from collections.abc import Callable
from functools import partial

from bench_common import best_times

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.lint import lint
from zxmines_tap.build import Build, build_program
from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.reading.options import Options
from zxmines_tap.rewrite.optimise import optimise


def _computed_calls(size: int) -> str:
    """Two to a line, since ten times as many as these would not fit in 9,999 lines."""
    pairs = (f"{n} LET a={n}: GO SUB a: LET a={n + 1}: GO SUB a" for n in range(1, size // 2 + 1))
    return "\n".join(pairs)


def _chain_of_calls(size: int) -> str:
    """Three to a line, for the same reason."""
    lines = (f"{n} {f'GO SUB {n + 1}: ' * 3}RETURN" for n in range(1, size // 3 + 1))
    return "\n".join(lines) + "\n9999 RETURN"


SHAPES = {
    "LET a=n: GO SUB a": (_computed_calls, 1200),
    "a chain of GO SUBs": (_chain_of_calls, 2300),
}


def _build(text: str) -> Build:
    return build_program([SourceFile("", text)], Options())


def _peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _lint(build: Build) -> object:
    return lint(Facts(build.listing, build.written, build.autostart), False)


def report() -> None:
    """In process, since at ten times the size these are too big for any tape."""
    gc.set_threshold(200_000)  # As the commands do.
    for name, (shape, size) in SHAPES.items():
        texts = {times: shape(size * times) for times in (1, 10)}
        jobs = {}
        for times, text in texts.items():
            build = _build(text)
            jobs[f"parse {times}"] = partial(_build, text)
            jobs[f"lint {times}"] = partial(_lint, build)
            jobs[f"-O {times}"] = partial(optimise, build)
        seconds = best_times(jobs, 3)
        print(f"{name}, {size:,} and {10 * size:,} times:")
        for job in ("lint", "-O"):
            small, large = (f"{job} {times}" for times in texts)
            memory = [_peak_megabytes(jobs[key]) for key in (small, large)]
            print(
                f"  {job:5}{seconds[small]:6.2f} s, {seconds[small] / seconds['parse 1']:4.1f} x "
                f"parsing it, {memory[0]:5.1f} MB; at ten times the size "
                f"{seconds[large] / seconds[small]:4.1f} x the time "
                f"and {memory[1] / memory[0]:4.1f} x the memory"
            )
