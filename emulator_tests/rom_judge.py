"""The real ROM, asked directly. None of zxtap's own code stands between it and the tests."""

from functools import cache
from types import SimpleNamespace

import skoolkit
from skoolkit.simutils import PC, T

ERR_NR, PROG, E_LINE, WORKSP, STKBOT, STKEND = 23610, 23635, 23641, 23649, 23651, 23653
CALL_EDITOR, CALL_SYNTAX_CHECK, AFTER_SYNTAX_CHECK = 0x12B1, 0x12B4, 0x12B7
SCRATCH = 40000


def bare_simulator(memory=None):
    rom = skoolkit.read_bin_file(skoolkit.ROM48)
    simulator = skoolkit.CCMIOSimulator(memory or rom + bytes(49152))
    simulator.set_tracer(SimpleNamespace(border=0, read_port=lambda registers, port: 191))
    return simulator


def run(simulator, start, stop, tstates, interrupts=False):
    deadline = simulator.registers[T] + tstates
    simulator.trace(start, stop, 0, deadline, interrupts, None, None, None, None, None)
    return simulator.registers[PC] == stop


@cache
def _booted():
    simulator = bare_simulator()
    assert run(simulator, 0, CALL_EDITOR, 10_000_000)
    return simulator, bytes(simulator.memory), simulator.registers[:]


def _fresh():
    simulator, memory, registers = _booted()
    simulator.memory[:], simulator.registers[:] = memory, registers
    return simulator, simulator.memory


def _word(memory, address):
    return memory[address] + 256 * memory[address + 1]


def _set_word(memory, address, value):
    memory[address : address + 2] = value.to_bytes(2, "little")


def enter_line(keystrokes):
    """What the ROM stores when these codes are typed after a line number; None if it refuses."""
    simulator, memory = _fresh()
    start, line = _word(memory, E_LINE), b"1 " + keystrokes + b"\r\x80"
    memory[start : start + len(line)] = line
    for pointer in (WORKSP, STKBOT, STKEND):
        _set_word(memory, pointer, start + len(line))
    assert run(simulator, CALL_SYNTAX_CHECK, AFTER_SYNTAX_CHECK, 2_000_000_000)
    if memory[ERR_NR] != 0xFF:
        return None
    return bytes(memory[start + 2 : _word(memory, WORKSP) - 2])


def calculate(operation, left, right):
    """One operation of the ROM's calculator on five-byte numbers; None for "Number too big"."""
    simulator, memory = _fresh()
    bottom = _word(memory, STKBOT)
    memory[bottom : bottom + 10] = left + right
    _set_word(memory, STKEND, bottom + 10)
    code = {"+": 0x0F, "-": 0x03, "*": 0x04, "/": 0x05}[operation]
    memory[SCRATCH : SCRATCH + 5] = bytes([0xEF, code, 0x38, 0xF3, 0x76])  # RST 28, end, DI, HALT
    memory[ERR_NR] = 0xFF
    run(simulator, SCRATCH, SCRATCH + 3, 30_000)
    return bytes(memory[bottom : bottom + 5]) if memory[ERR_NR] == 0xFF else None


@cache
def keywords():
    """Each keyword's code, from the ROM's own table."""
    rom, found, word = _booted()[1], {}, ""
    for byte in rom[0x96:0x205]:
        word += chr(byte & 0x7F)
        if byte & 0x80:
            found[word], word = 0xA5 + len(found), ""
    return found
