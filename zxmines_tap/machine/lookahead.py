"""Questions about what a program is going to do, answered by running a copy of the machine."""

from collections.abc import Callable, Sequence

from zxmines_tap.machine.core import PC, SP, T
from zxmines_tap.machine.keyboard import PlainKeyboard, Site
from zxmines_tap.machine.machine import Machine
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.places import StoredPlace

LAST_K_FRAMES = 12
_HORIZON_FRAMES = 150
_TABLE_FRAMES = 25


class _Listener(PlainKeyboard):
    def __init__(self, held: int) -> None:
        super().__init__(held)
        self.log: list[Site] = []

    def for_program(self, site: Site, visible: int) -> int:
        self.log.append(site)
        return self.held


def _look(
    machine: Machine, frames: int, enough: Callable[[list[Site]], bool]
) -> tuple[Machine, list[Site]]:
    """Run a copy with no key down, until it blocks, ends, or has polled enough."""
    copy, listener = machine.clone(), _Listener(machine.keyboard.held)
    copy.connect_keyboard(listener)
    copy.basic.forget_trail()
    log = listener.log
    copy.run_frames(
        frames, lambda: enough(log), lambda: enough(log) or (copy.wait and copy.wait.is_for_key)
    )
    return copy, log


def _has_looped(log: Sequence[object]) -> bool:
    return len(set(log)) < len(log)


def is_new_prompt(machine: Machine, site: Site, first_reader: StoredPlace | None) -> bool:
    """Whether this site, shown nothing, loops without going back to the key's first reader."""
    copy, log = _look(machine, _HORIZON_FRAMES, _has_looped)
    repeated = next((other for index, other in enumerate(log) if other in log[:index]), None)
    # A subroutine that waits for a key is a new prompt each time that it is called.
    is_same_statement = machine.basic.place == first_reader
    return repeated == site and (is_same_statement or first_reader not in copy.basic.trail)


def comes_to_wait_elsewhere(machine: Machine, site: Site) -> bool:
    """Whether the program soon blocks, or spins on one other site."""

    def spins(log: list[Site]) -> bool:
        return len(log) > 1 and log[-1] == log[-2] != site

    copy, log = _look(machine, _TABLE_FRAMES, spins)
    return spins(log) or bool(copy.wait and copy.wait.is_for_key)


def is_last_reader(machine: Machine) -> bool:
    """Whether the program ends soon after this poll, with no other chance to read a key."""
    copy, log = _look(machine, _HORIZON_FRAMES, _has_looped)
    return bool(copy.ending) and not _has_looped(log)


def has_reader_after_pause(machine: Machine, pause: int) -> bool:
    """Whether a PAUSE is only a delay, after which something else asks for a key."""
    copy, log = _look(machine, pause + _HORIZON_FRAMES, bool)
    if log:
        return (
            copy.core.display() != machine.core.display() and copy.frames > machine.frames + pause
        )
    return bool(copy.wait and copy.wait.is_for_key)


class LastKeyTrials:
    """Finds programs that PEEK what the interrupt leaves in LAST_K, KSTATE or FLAGS.

    No port read gives them away. Two copies are run, one with a key planted in those variables;
    if they come to differ, the program has read it. Trials grow rarer while the answer is no.
    """

    def __init__(self) -> None:
        self._began = self._next = 0

    def restart(self, frame: int) -> None:
        self._began, self._next = frame, frame + 6

    def waited(self, frame: int) -> int:
        return frame - self._began

    def is_read(self, machine: Machine) -> bool:
        frame = machine.frames
        if frame < self._next:
            return False
        self._next = frame + min(1 + self.waited(frame), 101)
        without, with_key = machine.clone(), machine.clone()
        # Both have a key in KSTATE, so that their interrupts take the same time.
        without.core.write(sysvars.KSTATE + 4, b"\x4a\x05")
        with_key.core.write(sysvars.KSTATE + 4, b"\x51\x05")
        with_key.ram[sysvars.LAST_K] = 0x71 if machine.ram[sysvars.LAST_K] != 0x71 else 0x72
        waits = []
        without.run_frames(LAST_K_FRAMES, at_frame=lambda: waits.append(without.wait))
        if not any(waits) and not machine.wait:
            with_key.ram[sysvars.FLAGS] |= 0x20  # This would cut a PAUSE short.
        with_key.run_frames(LAST_K_FRAMES)
        return _traces(without) != _traces(with_key)


def _traces(machine: Machine) -> tuple[object, ...]:
    """The state, less the planted key and the stack, where the ROM leaves copies of FLAGS."""
    registers, ram = machine.core.registers, machine.ram
    stack, top = registers[SP], max(registers[SP], machine.basic.statement_stack)
    is_machine_code = machine.core.word(stack) >= 0x4000
    return (
        registers[T],
        registers[PC],
        stack,
        registers[:8] if is_machine_code else None,
        ram[sysvars.SCREEN : sysvars.PRINTER_BUFFER],
        ram[sysvars.FLAGS + 1 : max(0, stack - 200)],
        ram[top + 2 :],
    )
