"""A listing built plain and compiled, and two ways to run the pair."""

import re
import textwrap
from functools import cache
from typing import NamedTuple

from zxmines_tap import pipeline
from zxmines_tap.diagnostics.render import as_text
from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.harness.comparing import compare
from zxmines_tap.machine import boot
from zxmines_tap.machine.core import IFF, PC, SP, Core, T
from zxmines_tap.rom.reports import report_code
from zxmines_tap.rom.sysvars import NO_START_LINE
from zxmines_tap.tests.helpers import stored

MAIN_LOOP, CALL_EDITOR, CALL_SYNTAX_CHECK, REPORT = 0x12A9, 0x12B1, 0x12B4, 0x1303
PROGRAM, ERR_NR, ERR_SP, PPC, VARS, E_LINE, WORKSP = 23755, 23610, 23613, 23621, 23627, 23641, 23649
CLOCK = 3_500_000


class Pair(NamedTuple):
    plain: pipeline.Outcome
    compiled: pipeline.Outcome

    @property
    def notes(self):
        return "\n".join(self.compiled.notes)

    def agree(self, code="0", seconds=300, **options):
        """Run the two in lock step. The ROM has to end with the report `code`, unless that is None."""
        assert self.compiled.build.image, self.notes
        result = compare(*self, seconds, **options)
        assert not result.difference, f"{result.difference}\n{self.notes}"
        assert code is None or (result.report and result.report.code == code), result
        return result

    def consoles(self):
        assert self.compiled.build.image, self.notes
        return Console(self.plain.build), Console(self.compiled.build)


def pair(text, name="test.bas", **recipe):
    """`recipe` is for the compiled build."""
    sources = [SourceFile(str(name), textwrap.dedent(text).lstrip("\n"))]
    recipes = pipeline.Recipe(), pipeline.Recipe(compile=True, **recipe)
    outcomes = [pipeline.run(sources, own) for own in recipes]
    for build, *_ in outcomes:
        assert not build.failed, "\n".join(map(as_text, build.diagnostics))
    return Pair(*outcomes)


def agree(text, code="0", **options):
    return pair(text).agree(code, **options)


@cache
def _at_the_editor():
    core = Core(boot.switched_on("48k").core.state())
    core.connect(lambda *_: 0xBF, lambda *_: None)
    core.registers[SP], core.registers[IFF] = 65366, 1  # As the main loop has them.
    core.set_word(ERR_SP, 65364)
    core.trace(MAIN_LOOP, CALL_EDITOR, 0, core.registers[T] + CLOCK, True, *[None] * 5)
    return core.state()


class Console:
    """A bare 48K, in real time, with a program in it as LOAD leaves it. It takes typed lines."""

    def __init__(self, build):
        self.core = core = Core(_at_the_editor())
        self.is_break_down = False
        self.seconds = 0  # That the last command has taken.
        core.connect(self._read_port, lambda *_: None)
        program, self._start = build.image or (build.stored.data, build.autostart)
        core.write(PROGRAM, program + build.stored.variables + b"\x80")
        core.set_word(VARS, PROGRAM + len(program))
        core.set_word(E_LINE, PROGRAM + len(program) + len(build.stored.variables) + 1)

    def _read_port(self, registers, port):
        asks_for_break = not port & 0x8000 or not port & 0x0100
        return 0xBE if self.is_break_down and asks_for_break else 0xBF

    def _run(self, start, stop, seconds):
        registers = self.core.registers
        self.core.trace(start, stop, 0, registers[T] + round(seconds * CLOCK), True, *[None] * 5)
        return registers[PC] == stop

    def _enter(self, digits, statements):
        core, tokens = self.core, stored(f"1 {statements}")[0][1] if statements else b""
        typed = re.sub(rb"(?s)\x0e.{5}", b"", tokens)  # The ROM adds the hidden numbers itself.
        line, start = digits + typed + b"\r\x80", core.word(E_LINE)
        core.write(start, line)
        core.write(WORKSP, (start + len(line)).to_bytes(2, "little") * 3)

    def edit(self, number, statements=""):
        self._enter(b"%d" % number, statements)
        assert self._run(CALL_SYNTAX_CHECK, CALL_EDITOR, 60)

    def start(self, **options):
        assert self._start < NO_START_LINE
        return self.command(f"GO TO {self._start}", **options)

    def command(self, statements, break_after=None):
        """Give the report, as in "9 10:1"."""
        core, began = self.core, self.core.registers[T]
        self._enter(b"", statements)
        if not self._run(CALL_SYNTAX_CHECK, REPORT, break_after or 120):
            self.is_break_down = bool(break_after)
            assert self._run(None, REPORT, 0.5), "it has not stopped"
        self.is_break_down, self.seconds = False, (core.registers[T] - began) / CLOCK
        report = f"{report_code(core.ram[ERR_NR])} {core.word(PPC)}:{core.ram[PPC + 2]}"
        assert self._run(None, CALL_EDITOR, 1)
        return report

    @property
    def screen(self):
        return self.core.display()

    @property
    def variables(self):
        return bytes(self.core.ram[self.core.word(VARS) : self.core.word(E_LINE)])
