"""The harness beside skoolkit's bare contended simulator."""

import resource
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from bench_common import ROOT, best_times, listing_of

from zxmines_tap import Spectrum, WaitTimeout
from zxmines_tap.harness import settings
from zxmines_tap.measure.coverage import Coverage

sys.path.insert(0, str(ROOT / "emulator_tests"))

import rom_judge

SECONDS = 30
BUSY = ("life", "bricks")


def report() -> None:
    for name in BUSY:
        _speed(ROOT / "tools" / "programs" / f"{name}.bas")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.bas")
        path.write_text(listing_of(14_000))
        _set_up(path)


def _speed(path: Path) -> None:
    start = Spectrum()
    start.load(path, seed=1)
    settings.current.coverage = Coverage()
    covered = Spectrum()
    covered.load(path, seed=1)
    coverage, settings.current.coverage = settings.current.coverage, None

    def bare() -> None:
        simulator = rom_judge.bare_simulator(start.memory[:])
        simulator.registers[:] = start._driver.machine.core.registers
        rom_judge.run(simulator, None, None, SECONDS * 3_500_000, interrupts=True)

    def wait(zx: Spectrum) -> None:
        with suppress(WaitTimeout):
            zx.expect("never shown", within=SECONDS)
        assert zx.seconds >= SECONDS

    def with_coverage() -> None:
        settings.current.coverage = coverage
        wait(covered.fork())
        settings.current.coverage = None

    def with_profiler() -> None:
        zx = start.fork()
        with zx.profile():
            wait(zx)

    jobs = {"bare": bare, "expect": lambda: wait(start.fork())}
    times = best_times(jobs | {"coverage": with_coverage, "profiler": with_profiler}, 7)
    ratios = ", ".join(f"{name} {times['bare'] / times[name]:.2f}" for name in list(times)[1:])
    print(
        f"{path.name}: bare is {SECONDS / times['bare']:.0f} x real time; of that speed: {ratios}"
    )


def _set_up(path: Path) -> None:
    def boot() -> None:
        rom_judge.run(rom_judge.bare_simulator(), 0, rom_judge.CALL_EDITOR, 10_000_000)

    def fixture() -> Spectrum:
        zx = Spectrum()
        zx.load(path)
        return zx

    times = best_times({"boot": boot, "fixture and load": fixture, "fork": fixture().fork}, 40)
    for name, seconds in times.items():
        print(f"{name:17}{1000 * seconds:6.2f} ms {seconds / times['boot']:6.3f} x a cold boot")
    peaks = []
    for count in range(1, 10_001):
        fixture().fork().run(0.02)
        if count in (1000, 10_000):
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    print("peak memory after 1,000 tests: {:.0f} MB; after 10,000: {:.0f} MB".format(*peaks))
