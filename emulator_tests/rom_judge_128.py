"""The 128K's own ROM, asked directly. Its syntax checker is not the 48K's."""

from functools import cache
from types import SimpleNamespace

import skoolkit
from rom_judge import E_LINE, ERR_NR, STKBOT, STKEND, WORKSP, run
from skoolkit.pagingtracer import Memory
from skoolkit.simutils import PC, A

SHOW_MENU, ENTER_LINE, CALCULATE = 0x259F, 0x026B, 0x21F8
CHECK_SYNTAX, AFTER_SYNTAX_CHECK = 0x02A4, 0x02BA
PRINT_REPORT, AFTER_COMMA = 0x034A, 0x03A9
PRINT_CHARACTER = 0x15F2  # In the 48K ROM, which does all the printing.
LAST_PAGING = 0x5B5C
KEYWORDS = {"SPECTRUM": 0xA3, "PLAY": 0xA4}


@cache
def _booted():
    simulator = skoolkit.CCMIOSimulator(Memory(), None, None, {"frame_duration": 70908})
    ports = SimpleNamespace(border=0, read_port=lambda *_: 191, write_port=lambda *_: None)
    simulator.set_tracer(ports)
    assert run(simulator, 0, SHOW_MENU, 50_000_000)
    return simulator, [bytes(bank) for bank in simulator.memory.banks], simulator.registers[:]


def _fresh():
    simulator, banks, registers = _booted()
    # Only the ROM can page, so each question has to end with the paging that it began with.
    assert simulator.memory[LAST_PAGING] == 0
    for bank, contents in zip(simulator.memory.banks, banks):
        bank[:] = contents
    simulator.registers[:] = registers
    return simulator, simulator.memory


def _word(memory, address):
    return memory[address] + 256 * memory[address + 1]


def enter_line(keystrokes):
    """What the ROM stores for these codes after a line number; None if it refuses them."""
    simulator, memory = _fresh()
    start, line = _word(memory, E_LINE), b"1 " + keystrokes + b"\r\x80"
    for address, byte in enumerate(line, start):
        memory[address] = byte
    for pointer in (WORKSP, STKBOT, STKEND):
        memory[pointer + 1], memory[pointer] = divmod(start + len(line), 256)
    at = ENTER_LINE
    while at not in (CHECK_SYNTAX, CALCULATE):
        run(simulator, at, 0, 1)
        at = simulator.registers[PC]
    if at == CALCULATE:
        return None  # To this editor, `1 +2` is a sum to work out, and not line 1.
    assert run(simulator, at, AFTER_SYNTAX_CHECK, 2_000_000_000), keystrokes
    if memory[ERR_NR] != 0xFF:
        return None
    return bytes(memory[address] for address in range(start + 2, _word(memory, WORKSP) - 2))


def report(err_nr):
    """The code and the words that the ROM prints for a value of ERR_NR."""
    simulator, memory = _fresh()
    memory[ERR_NR] = err_nr
    printed, at = "", PRINT_REPORT
    while not printed.endswith(", "):
        assert run(simulator, at, PRINT_CHARACTER, 5_000_000)
        printed, at = printed + chr(simulator.registers[A]), PRINT_CHARACTER
    assert run(simulator, at, AFTER_COMMA, 5_000_000)
    return printed.removesuffix(", ")
