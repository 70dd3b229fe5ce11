"""When the ROM reached a report.

It then halts until the next frame, and only there does the run loop learn of it. So the frame's
start is kept, and the end of the program is run again with a stop at the halt.
"""

from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import PC, ROM_48K, State, T
from zxmines_tap.machine.machine import Machine


def time_of_report(earlier: State, machine: Machine) -> int:
    """`machine` has just ended with a report, and `earlier` is its state shortly before."""
    in_48k_rom = machine.core.paging & ROM_48K
    halt = addresses.REPORT_HALT if in_48k_rom else addresses.REPORT_HALT_128
    core = (again := Machine(earlier)).core
    while again.now < machine.now:
        if core.registers[PC] == halt and core.paging & ROM_48K == in_48k_rom:
            break
        core.trace(None, halt, 0, machine.now, True, None, None, None, None, None)
    return min(core.registers[T], machine.now)
