"""Runs a build with time taken out of its keys, so that two builds of a program can be compared."""

from itertools import cycle
from typing import NamedTuple

from zxmines_tap import pipeline
from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.harness.driver import Driver
from zxmines_tap.harness.loading import Loadable, MappedBuild
from zxmines_tap.machine.keyboard import PlainKeyboard
from zxmines_tap.machine.keys import mask_of
from zxmines_tap.machine.machine import Ending
from zxmines_tap.machine.variable_area import variables_of
from zxmines_tap.rom import sysvars, variables
from zxmines_tap.tape.blocks import PROGRAM, Block, files_in

TYPED = "3\rspeed\r12\r"
ZERO = variables.NUMBER, bytes(5), ()


class CountingKeyboard(PlainKeyboard):
    """The third of every four reads finds q, however soon it comes."""

    def __init__(self):
        super().__init__()
        self._keys = cycle([0, 0, mask_of("q"), 0])

    def for_program(self, site, visible):
        return next(self._keys)


def build(text, goal=None):
    outcome = pipeline.run([SourceFile("test.bas", text)], pipeline.Recipe(optimise_for=goal))
    assert not outcome.build.failed, outcome.build.diagnostics
    return outcome


def started(outcome, more_blocks=()):
    source = MappedBuild(outcome.build, outcome.build.source_map(), {})
    driver = Driver("48k")
    driver.load(Loadable("test", [*map(Block, outcome.blocks(b"test"))], source, True), 1, 60)
    driver.machine.deck.insert([*map(Block, more_blocks)])
    return driver


def finish(driver, seconds, typed=TYPED, at_statement=None):
    """Answer each INPUT from `typed`, and any other wait with x, until the program ends."""
    machine, keys = driver.machine, cycle(typed.encode())
    machine.connect_keyboard(CountingKeyboard())

    def answer():
        if machine.wait and not machine.wait.pause and not machine.ram[sysvars.FLAGS] & 0x20:
            is_input = machine.ram[sysvars.FLAGX] & 0x20
            machine.ram[sysvars.LAST_K] = next(keys) if is_input else ord("x")
            machine.ram[sysvars.FLAGS] |= 0x20

    machine.run_frames(50 * seconds, at_statement, answer)
    return driver


class Result(NamedTuple):
    ending: object
    variables: dict
    screen: bytes
    border: int
    seed: int
    memory: bytes
    printed: list
    pitches: list
    saved: list


def result(driver):
    machine, report = driver.machine, driver.report()
    written = {stored: name for name, stored in driver.stored_names().items()}
    # A FOR variable ends with the line to go back to, which -O may change.
    found = {
        written.get(v.key, v.key): (v.kind, v.payload[:15] if v.kind == variables.LOOP else v.payload, v.dimensions)
        for v, _, _ in variables_of(machine)
    }  # fmt: skip
    # OK names the last line that ran, which may have been a REM.
    ending = (report.code if report.code == "0" else report) if report else machine.ending
    if machine.ending is Ending.RESET:
        return Result(ending, {}, *[None] * 7)
    # A long program fills the memory where a short one keeps its data.
    is_short = driver.source().build.written.size < 12_000
    buffer = machine.ram[40000:40400] if is_short else bytearray()
    return Result(
        ending,
        found,
        machine.core.display(),
        machine.outputs.border,
        machine.core.word(sysvars.SEED),
        bytes(buffer + machine.ram[sysvars.DEFAULT_UDG : 0x10000]),
        machine.outputs.printed,
        [beep.pitch for beep in machine.outputs.beeps],
        [
            file.contents
            for file in files_in(list(machine.deck.saved))
            if file.header.kind != PROGRAM
        ],
    )


def differences(plain, optimised):
    """The names of the fields that differ. Hot variables may exist early, as 0."""
    early = {name: ZERO for name in optimised.variables if name not in plain.variables}
    plain = plain._replace(variables=plain.variables | early)
    return [name for name, a, b in zip(Result._fields, plain, optimised) if a != b]


def compare(text, seconds=25, more_blocks=()):
    """The plain result, None if it has not ended; and what each goal of -O changes or notes."""
    plain = result(finish(started(build(text), more_blocks), seconds))
    changes, notes = {}, {}
    for goal in ("speed", "size") if plain.ending else ():
        outcome = build(text, goal)
        notes[goal] = " ".join(outcome.notes)
        if outcome.build.stored is not outcome.build.written:
            optimised = result(finish(started(outcome, more_blocks), 10 * seconds))
            changes |= {goal: found} if (found := differences(plain, optimised)) else {}
    return plain if plain.ending else None, changes, notes
