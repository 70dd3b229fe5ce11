"""Port reads and writes, each sent to the device that the reader or writer is after."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from zxmines_tap.machine import addresses, keyboard
from zxmines_tap.machine.core import (
    PC,
    ROM_48K,
    SP,
    Ports,
    T,
)
from zxmines_tap.machine.typist import MACHINE_CODE, Site

if TYPE_CHECKING:
    from zxmines_tap.machine.machine import Machine


def connect(reference: Callable[[], Any]) -> Ports:
    """The callbacks, with a short cut for the reads that come every statement and every frame."""
    break_test, key_scan, no_keys = addresses.BREAK_KEY_IN, addresses.KEY_SCAN_IN, keyboard.NO_KEYS
    from_interrupt = addresses.KEY_SCAN_RETURN_INTERRUPT

    def read_port(registers: Any, port: int) -> int:
        machine = reference()
        pc = registers[PC]
        if pc == break_test:
            if not (machine.held or machine.typist.pending):
                return no_keys
        elif pc == key_scan and not machine.scans:
            if port != 0xFEFE:
                return no_keys
            is_interrupt = machine.core.word(registers[SP]) == from_interrupt
            if is_interrupt and not (machine.held or machine.typist.is_busy):
                return no_keys
        return _read(machine, port)

    def write_port(registers: Any, port: int, value: int, delay: int) -> None:
        _write(reference(), port, value)

    return Ports(read_port, write_port)


def _read(machine: "Machine", port: int) -> int:
    """Any read but the two that `connect` answers itself."""
    core, pc = machine.core, machine.registers[PC]
    in_rom = pc < 0x4000 and core.paging & ROM_48K
    if in_rom and pc == addresses.KEY_SCAN_IN:
        return keyboard.port_value(port, _scan(machine, port))
    if pc in machine.deck.loaders or (in_rom and pc == addresses.LOAD_EDGE_IN):
        return keyboard.port_value(port & 0xFFFE, machine.held) | machine.deck.listen(
            machine.registers[T]
        )
    if in_rom and pc == addresses.LOAD_FIRST_IN and machine.deck.fast_load(core):
        return 0
    visible = keyboard.keys_on(port)
    if not visible:
        return keyboard.NO_KEYS if not port & 1 else _other_port(machine, port)
    if pc >= 0x4000:
        if machine.deck.notice_loader(core):
            return keyboard.NO_KEYS
        shown = _poll(machine, (MACHINE_CODE, pc, -port, 0), visible)
    elif in_rom and pc == addresses.BASIC_IN:
        shown = _poll(machine, _basic_site(machine), visible)
    else:
        shown = machine.typist.break_test(port)
    return keyboard.port_value(port, shown | machine.held)


def _other_port(machine: "Machine", port: int) -> int:
    selected = machine.outputs.ay_selected
    if not (machine.core.is_128 and port & 0xC002 == 0xC000 and selected < 16):
        return 0xFF
    # Register 14 is the serial port: the printer is ready, and there is no keypad.
    return 0xBF if selected == 14 else machine.outputs.ay[selected]


def _scan(machine: "Machine", port: int) -> int:
    """KEY-SCAN reads eight ports, and the interrupt may call it in the middle of INKEY$'s."""
    caller = machine.core.word(machine.registers[SP])
    keys = (
        _begin_scan(machine, caller) | machine.held
        if port == 0xFEFE
        else machine.scans.get(caller, 0)
    )
    if keys and port != 0x7FFE:
        machine.scans[caller] = keys
    else:
        machine.scans.pop(caller, None)
    return keys


def _begin_scan(machine: "Machine", caller: int) -> int:
    if caller == addresses.KEY_SCAN_RETURN_INTERRUPT:
        return machine.typist.interrupt()
    is_basic = caller in addresses.KEY_SCAN_RETURNS_INKEY
    return _poll(
        machine,
        _basic_site(machine) if is_basic else (MACHINE_CODE, caller, 0, 0),
        keyboard.KEYBOARD,
    )


def _basic_site(machine: "Machine") -> Site:
    place = machine.position[0]
    # Above the error handler's address is the line and statement that RETURN would go to.
    stack, word = machine.statement_stack, machine.core.word
    caller = word(stack + 2) << 8 | word(stack + 3) >> 8
    return place & 0xFFFF, place >> 16 & 0xFF, machine.reads, caller


def _poll(machine: "Machine", site: Site, visible: int) -> int:
    shown = machine.typist.poll(machine, site, visible)
    machine.reads += 1
    if machine.sampler and not (shown | machine.held) & visible:
        machine.sampler.poll(site)
    return shown


def _write(machine: "Machine", port: int, value: int) -> None:
    core, pc = machine.core, machine.registers[PC]
    in_rom = core.paging & ROM_48K
    if not port & 1:
        machine.border = value & 7
        if in_rom and pc == addresses.BEEPER_OUT:
            machine.outputs.beeper(core, value)
        elif in_rom and pc == addresses.SAVE_FIRST_OUT:
            machine.deck.fast_save(core)
    elif in_rom and pc == addresses.PRINTER_FIRST_OUT:
        machine.outputs.zx_printer(core, machine.reader())
    elif core.is_128 and port & 0x8002 == 0x8000:
        machine.outputs.sound_chip(port, value)
    core.note_paging(port, value)
