"""One line of BASIC on two bare simulators, plain and compiled, run again and again.

Each case writes the variables and system variables, and enters the line as the harness enters
compiled code. So nothing here depends on which registers a routine takes its operands in.
"""

import random
from functools import cache
from operator import itemgetter
from typing import NamedTuple
from unittest import mock

from zxmines_tap.compiler import stages
from zxmines_tap.machine import boot
from zxmines_tap.machine.core import IFF, PC, SP, B, Core, D, F, H, T
from zxmines_tap.machine.timeless_rom import BEEPER_TRAP, KEY_INPUT_TRAP, PAUSE_TRAP
from zxmines_tap.rom import numbers
from zxmines_tap.rom.compiled import landmarks_before
from zxmines_tap.rom.reports import report_code
from zxmines_tap.tests.helpers import built

STATEMENT_RETURN, REPORT = 0x1B76, 0x1303
SCREEN, SCREEN_END, PROGRAM, STACK = 16384, 23296, 23755, 65364
LAST_K, ERR_NR, FLAGS, ERR_SP, NEWPPC, PPC, VARS = 23560, 23610, 23611, 23613, 23618, 23621, 23627
E_LINE, WORKSP = 23641, 23649
# A case may set these, and all have to agree afterwards: the address and the size.
SYSTEM = {
    "CHARS": (23606, 2), "BORDCR": (23624, 1), "DF_SZ": (23659, 1), "SEED": (23670, 2),
    "UDG": (23675, 2), "COORDS": (23677, 2), "DF_CC": (23684, 2), "DFCCL": (23686, 2),
    "S_POSN": (23688, 2), "SPOSNL": (23690, 2), "SCR_CT": (23692, 1), "ATTR_P": (23693, 1),
    "MASK_P": (23694, 1), "ATTR_T": (23695, 1), "MASK_T": (23696, 1), "P_FLAG": (23697, 1),
    "CURCHL": (23633, 2),
}  # fmt: skip
_system_bytes = itemgetter(*(at + n for at, size in SYSTEM.values() for n in range(size)))
_LINE = 30
# The INPUT never runs, but keeps the compiler from knowing any value.
_LISTING = """
10 CLS : IF NOT PEEK 23728 THEN STOP
20 INPUT x,y,z,u,v,a$,b$
30 {}
40 IF NOT PEEK 23728 THEN STOP
"""
_LOOP = "50 GO TO 20"  # This makes the line hot, and so gives it other code.
_PATIENCE = 100_000_000  # T-states.
_ZERO_FLAG = 0x40


class Result(NamedTuple):
    report: str
    variables: bytes
    system: tuple[int, ...]
    screen: bytes
    waits: list[object]  # Each BEEP's period and cycles, each PAUSE, and each "scroll?".
    has_printed_space: int


@cache
def _switched_on():
    state = boot.switched_on("48k").core.state()
    return state._replace(model=state.model._replace(is_timeless=True))


class Side:
    def __init__(self, program, noise):
        self.core = core = Core(_switched_on())
        self.time, self._waits = 0, []
        core.connect(self._read_port, lambda *_: None)
        core.write(PROGRAM, program)
        core.set_word(VARS, PROGRAM + len(program))
        core.set_word(ERR_SP, STACK)
        core.set_word(STACK, REPORT)
        core.ram[FLAGS] |= 0x80  # Running, and not checking syntax.
        self._set_variables(b"")
        assert self._run(0, STATEMENT_RETURN).startswith("9 at 10:")
        self._marks = landmarks_before(core.ram, core.word(VARS))
        if noise:
            core.write(SCREEN, random.Random(1).randbytes(SCREEN_END - SCREEN))
        self._start, self.time = bytes(core.ram[SCREEN:PROGRAM]), 0

    def _read_port(self, registers, port):
        if registers[PC] == BEEPER_TRAP:
            self._waits.append((self.core.pair(H), self.core.pair(D)))
        elif registers[PC] == PAUSE_TRAP:
            self._waits.append(self.core.pair(B))
        elif registers[PC] == KEY_INPUT_TRAP:
            self._waits.append("key")
            self.core.ram[LAST_K] = ord("y")
            registers[F] &= ~_ZERO_FLAG
        return 0xBF

    def _set_variables(self, data):
        core = self.core
        start = core.word(VARS)
        end = start + len(data) + 3
        core.ram[start:end] = data + b"\x80\r\x80"
        core.set_word(E_LINE, end - 2)
        core.ram[WORKSP : WORKSP + 6] = end.to_bytes(2, "little") * 3

    def _run(self, line, start, then=None):
        core, registers, ram = self.core, self.core.registers, self.core.ram
        ram[NEWPPC : NEWPPC + 3], ram[ERR_NR] = bytes((line, 0, 0)), 0xFF
        registers[SP], registers[IFF], began = STACK, 1, registers[T]
        if then:
            registers[SP] -= 2
            core.set_word(STACK - 2, then)
        core.trace(start, REPORT, 0, began + _PATIENCE, True, None, None, None, None, None)
        self.time += registers[T] - began
        if registers[PC] != REPORT:
            return "none"
        return f"{report_code(ram[ERR_NR])} at {core.word(PPC)}:{ram[PPC + 2]}"

    def run(self, variables, pokes):
        core, ram, marks = self.core, self.core.ram, self._marks
        ram[SCREEN:PROGRAM], self._waits = self._start, []
        for at, data in pokes:
            ram[at : at + len(data)] = data
        self._set_variables(variables)
        if marks:
            report = self._run(_LINE, marks.forget_all, then=marks.restart)
            assert core.word(VARS) == marks.image_end, "the compiled code has left"
        else:
            report = self._run(_LINE, STATEMENT_RETURN)
        area, screen = ram[core.word(VARS) : core.word(E_LINE)], ram[SCREEN:SCREEN_END]
        # The flag that spares a keyword its leading space is of no use after an error.
        system, space = _system_bytes(ram), report[0] == "9" and ram[FLAGS] & 1
        return Result(report, bytes(area), system, bytes(screen), self._waits, space)


def compile_with(build, compact):
    """With every line compiled, but these routines in the form that a lack of room would give."""

    def link_all(generate, numbers, hot, *_):
        return generate(numbers, hot)[0].link(numbers, compact), numbers

    with mock.patch.object(stages, "link_what_fits", link_all):
        return stages.compile_build(build)


class Rig:
    """`noise` starts each case with random pixels and colours, in place of a clear screen.

    With `compact`, the routines to be made small, the line is compiled for size too.
    """

    def __init__(self, statements, noise=False, compact=()):
        build = built(_LISTING.format(statements) + _LOOP * (not compact))
        assert not build.failed, build.diagnostics
        compiled = compile_with(build, compact)
        self.rom = Side(build.stored.data, noise)
        self.ours = Side(compiled.build.image.data, noise)

    def results(self, case):
        """A case maps names to values. A number is an int, or the ROM's five bytes."""
        variables, pokes = b"", []
        for name, value in case.items():
            if name in SYSTEM:
                at, size = SYSTEM[name]
                pokes.append((at, value.to_bytes(size, "little")))
            elif name.endswith("$"):
                variables += name[0].upper().encode() + len(value).to_bytes(2, "little") + value
            else:
                stored = numbers.from_int(value) if isinstance(value, int) else value
                variables += name.encode() + stored
        return self.rom.run(variables, pokes), self.ours.run(variables, pokes)


def in_words(case, theirs, ours):
    """How two results differ."""

    def shown(value):
        return value.hex(" ") if isinstance(value, bytes) else value

    given = ", ".join(f"{name}={shown(value)}" for name, value in case.items())
    field, a, b = next(own for own in zip(Result._fields, theirs, ours) if own[1] != own[2])
    if field in ("screen", "system"):
        at = next(n for n, (x, y) in enumerate(zip(a, b)) if x != y)
        names = [name for name, (_, size) in SYSTEM.items() for _ in range(size)]
        field, a, b = names[at] if field == "system" else f"PEEK {SCREEN + at}", a[at], b[at]
    return f"with {given}: {field} is {shown(a)} on the ROM, but {shown(b)} compiled"
