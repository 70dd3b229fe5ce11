"""What a program was doing when a wait ran out of time, in words for the failure."""

from zxmines_tap.machine import addresses
from zxmines_tap.machine.keyboard import PlainKeyboard, Site
from zxmines_tap.machine.machine import Machine
from zxmines_tap.rom.keywords import CODES

_POLL_FRAMES = 20  # A loop that polls reads the keys at least this often.
_STILL_FRAMES = 100  # A screen that stays the same this long is still.
_ONLY_128 = {b"\xa3": "SPECTRUM", b"\xa4": "PLAY"}
_RAM_DISK_COMMANDS = {
    bytes([CODES[word]]) + b"!": f"{word} !"
    for word in ("LOAD", "SAVE", "MERGE", "VERIFY", "CAT", "ERASE")
}


class _Counter(PlainKeyboard):
    reads = 0

    def for_program(self, site: Site, visible: int) -> int:
        self.reads += 1
        return self.held


def describe(machine: Machine) -> str:
    """It watches a copy for a while, since one instant can't tell a game from a prompt."""
    copy, counter = machine.clone(), _Counter(machine.keyboard.held)
    copy.connect_keyboard(counter)
    display, clock = machine.core.display(), machine.core.word(addresses.CLOCK)
    copy.run_frames(_POLL_FRAMES, at_frame=lambda: counter.reads)
    if machine.wait and machine.wait.is_for_key:
        if copy.core.word(addresses.CLOCK) == clock:
            return "with the Spectrum hung: it needs a key, but its interrupts are disabled"
        if machine.basic.is_in_editor:
            return "with the Spectrum in its editor, and no program running"
        return "with the program waiting for a key"
    has_drawn = counter.reads and copy.run_frames(
        _STILL_FRAMES, at_frame=lambda: not copy.core.shows(display)
    )
    is_polling = bool(has_drawn or counter.reads > 1) and not copy.ending
    if pc := machine.basic.machine_code_address:
        doing = f"in machine code at {pc}"
    elif machine.basic.is_in_machine_code:
        doing = "in machine code"
    elif is_polling and not has_drawn:
        return "with the program waiting for a key"
    else:
        doing = "still running"
    return f"with the program {doing}" + ", and reading the keys as it goes" * is_polling


def word_of_128k(statement: bytes) -> str | None:
    """The keyword that a stored statement begins with, if only 128 BASIC knows it."""
    start = statement.replace(b" ", b"")
    return _ONLY_128.get(start[:1]) or _RAM_DISK_COMMANDS.get(start[:2])
