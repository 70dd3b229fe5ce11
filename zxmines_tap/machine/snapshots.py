"""A machine from a Z80, SZX or SNA snapshot, and back, through skoolkit."""

import os
import tempfile

from skoolkit.snapshot import write_snapshot

from zxmines_tap.diagnostics import InputError
from zxmines_tap.machine import core
from zxmines_tap.machine.machine import Machine
from zxmines_tap.machine.snapshot_files import GREY_PLUS2, SPECTRUM_48K, SPECTRUM_128K, parse
from zxmines_tap.rom.models import MODELS, PLUS2

_MODELS = {SPECTRUM_48K: MODELS["48k"], SPECTRUM_128K: MODELS["128k"], GREY_PLUS2: PLUS2}

_SINGLE = {"a": core.A, "f": core.F, "i": core.I, "r": core.R, "a2": core.ALT_A, "f2": core.ALT_F}
_SINGLE |= {"sp": core.SP, "pc": core.PC, "memptr": core.MEMPTR}
_PAIRS = {"bc": core.B, "de": core.D, "hl": core.H, "ix": core.IXH, "iy": core.IYH}
_PAIRS |= {"bc2": core.ALT_B, "de2": core.ALT_D, "hl2": core.ALT_H}


def read_snapshot(data: bytes, extension: str) -> Machine:
    name, snapshot, ram = parse(data, extension)
    if not (model := _MODELS.get(name)):
        raise InputError(
            f"this is a snapshot of a {name}, and only a 48K, a 128K and a grey +2 can be run; "
            "'zxtap list' can still take its BASIC out"
        )
    paging = snapshot.out7ffd if model.name == "128k" else core.ROM_48K
    registers = [0] * 30
    for name, index in _SINGLE.items():
        registers[index] = getattr(snapshot, name) & 0xFFFF
    for name, index in _PAIRS.items():
        registers[index : index + 2] = divmod(getattr(snapshot, name), 256)
    registers[core.IFF], registers[core.IM] = int(bool(snapshot.iff1)), snapshot.im
    registers[core.T] = snapshot.tstates % model.frame
    if extension == ".sna" and model.name == "48k":
        # This format keeps PC on the stack, and skoolkit reads it without popping it.
        registers[core.SP] = snapshot.sp + 2 & 0xFFFF
    machine = Machine(core.State(model, ram, tuple(registers), paging))
    machine.outputs.restore(snapshot.border, snapshot.outfffd, bytes(snapshot.ay))
    machine.basic.resume()
    return machine


def snapshot_bytes(machine: Machine, extension: str) -> bytes:
    if extension not in (".z80", ".szx"):
        raise InputError("a snapshot is written as .z80 or .szx")
    state, values = machine.core.state(), {}
    for name, index in _SINGLE.items():
        values[name] = state.registers[index]
    for name, index in _PAIRS.items():
        values[name] = machine.core.pair(index)
    if extension == ".z80":
        del values["memptr"]
    registers = [f"{'^' + n[:-1] if n.endswith('2') else n}={value}" for n, value in values.items()]
    hardware = {"border": machine.outputs.border, "tstates": machine.now % state.model.frame}
    hardware |= {"iff": state.registers[core.IFF], "im": state.registers[core.IM]}
    ram: list[int] | list[list[int]] = list(state.ram)
    if machine.core.is_128:
        starts = [core.BANK_ORDER.index(bank) * core.BANK for bank in range(8)]
        ram = [list(state.ram[start : start + core.BANK]) for start in starts]
        hardware |= {"7ffd": state.paging, "fffd": machine.outputs.ay_selected}
        hardware |= {f"ay[{n}]": value for n, value in enumerate(machine.outputs.ay)}
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "snapshot" + extension)
        settings = [f"{name}={value}" for name, value in hardware.items()]
        name = "+2" if state.model.is_plus2 else state.model.name.upper()
        write_snapshot(path, ram, registers, settings, name)
        with open(path, "rb") as file:
            return file.read()
