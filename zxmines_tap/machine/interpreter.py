"""What the ROM's BASIC interpreter is doing, as far as it shows in registers and memory."""

from collections import deque
from typing import NamedTuple

from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import IFF, IM, PAGING_LOCKED, PC, ROM_48K, SP, B, Core, I
from zxmines_tap.machine.keyboard import Site
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.places import StoredPlace

_TRAIL_LENGTH = 400
_LONG_PAUSE_FRAMES = 250
_IN_128_BASIC = 0x10  # A bit of FLAGS.


class Wait(NamedTuple):
    """Blocked in a PAUSE with so many frames to go, or (None) in INPUT or "scroll?"."""

    pause: int | None

    @property
    def is_for_key(self) -> bool:
        return not self.pause or self.pause >= _LONG_PAUSE_FRAMES


class _Places(dict[int, StoredPlace]):
    """From the three bytes of PPC and SUBPPC. Looking one up is quicker than making it."""

    def __missing__(self, raw: int) -> StoredPlace:
        # As a statement starts, SUBPPC still counts the one before.
        return self.setdefault(raw, StoredPlace(raw & 0xFFFF, (raw >> 16) + 1))


_PLACES = _Places()


class Interpreter:
    def __init__(self, core: Core, like: "Interpreter | None" = None) -> None:
        self._core = core
        self._counters = memoryview(core.ram)[sysvars.PPC : sysvars.PPC + 4].cast("I")
        # The statements that began last, oldest first.
        self.trail: deque[StoredPlace] = like.trail.copy() if like else deque(maxlen=_TRAIL_LENGTH)
        self.statement_stack: int = like.statement_stack if like else 0  # SP as the last began.
        self._reads: int = like._reads if like else 0  # Of the keyboard, in this statement.
        self.choose_rom(is_booting=False)

    def choose_rom(self, is_booting: bool) -> None:
        """128 BASIC runs statements in ROM 0, and 48 BASIC in the other."""
        core = self._core
        can_page = core.is_128 and not core.paging & PAGING_LOCKED
        self.is_128_basic = can_page and bool(is_booting or core.ram[sysvars.FLAGS] & _IN_128_BASIC)
        self.statement_address = (
            addresses.STATEMENT_128 if self.is_128_basic else addresses.STATEMENT
        )

    @property
    def is_paged_in(self) -> bool:
        return bool(self._core.paging & ROM_48K) != self.is_128_basic

    @property
    def at_statement(self) -> bool:
        return self._core.registers[PC] == self.statement_address and self.is_paged_in

    @property
    def place(self) -> StoredPlace | None:
        """The statement that began last."""
        return self.trail[-1] if self.trail else None

    def begin_statement(self) -> StoredPlace:
        self.trail.append(place := _PLACES[self._counters[0] & 0xFFFFFF])
        self.statement_stack, self._reads = self._core.registers[SP], 0
        return place

    def has_left_statement(self) -> bool:
        """Whether PPC and SUBPPC have moved on, though no new statement was seen to begin."""
        counted = _PLACES[self._counters[0] & 0xFFFFFF]
        return not self.place or counted not in (self.place, self.place.following)

    def forget_trail(self) -> None:
        self.trail.clear()

    def resume(self) -> None:
        """Work out from the system variables where a snapshot was taken."""
        core = self._core
        self.statement_stack = core.word(sysvars.ERR_SP)
        line, statement = core.word(sysvars.PPC), core.ram[sysvars.SUBPPC]
        if 0 < line < sysvars.NO_START_LINE and statement and core.ram[sysvars.ERR_NR] == 0xFF:
            self.trail.append(StoredPlace(line, statement))

    def site_of_read(self) -> Site:
        """Of the INKEY$ or IN that is being worked out."""
        counters, word = self._counters[0], self._core.word
        # Above the error handler's address is the line and statement that RETURN would go to.
        caller = word(self.statement_stack + 2) << 8 | word(self.statement_stack + 3) >> 8
        return Site(counters & 0xFFFF, counters >> 16 & 0xFF, self._reads, caller)

    def count_read(self) -> None:
        self._reads += 1

    def interrupted(self) -> tuple[int, int]:
        """The program's PC and SP, looking past an interrupt that has just been accepted."""
        registers, word = self._core.registers, self._core.word
        pc, stack = registers[PC], registers[SP]
        entry = addresses.INTERRUPT if registers[IM] < 2 else word(registers[I] << 8 | 0xFF)
        return (word(stack), stack + 2) if pc == entry and not registers[IFF] else (pc, stack)

    def wait_at(self, pc: int, stack: int) -> Wait | None:
        """What the program is blocked in, if it is at this address."""
        core = self._core
        if not core.paging & ROM_48K:
            return Wait(None) if pc in addresses.MENU_WAIT_128 else None
        if pc in (addresses.PAUSE_HALT, addresses.AFTER_PAUSE_HALT):
            return Wait(core.pair(B))
        if pc in addresses.WAIT_KEY_CALLEES:
            callers = core.word(stack), core.word(stack + 2), core.word(stack + 4)
            return Wait(None) if addresses.WAIT_KEY_RETURN in callers else None
        return Wait(None) if pc in addresses.WAIT_KEY else None

    def program(self) -> bytes:
        core = self._core
        return bytes(core.ram[core.word(sysvars.PROG) : core.word(sysvars.VARS)])

    def program_size(self) -> int:
        return self._core.word(sysvars.VARS) - self._core.word(sysvars.PROG)

    def fingerprint(self) -> bytes:
        """The variables and the display: what a loop leaves alone if it is only waiting."""
        core = self._core
        return core.display() + core.ram[core.word(sysvars.VARS) : core.word(sysvars.E_LINE)]
