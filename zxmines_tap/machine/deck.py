"""The tape deck. The ROM's own LOAD and SAVE take no time; any other loader hears the tape.

The tape moves only while a loader listens to it, so it never runs past a block.
"""

import copy
import re

from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import ALT_A, ALT_F, IXH, PC, Core, D, F, H, T
from zxmines_tap.tape.blocks import Block, checksum, make_block

_CARRY = 1
_LONGEST_GAP = 100_000  # T-states between two reads of a loader that is still listening.
_READS_TO_START = 12
# After its IN, a loader picks out the EAR bit: AND 20h or 40h, BIT 6,A, or ADD A,A.
_TESTS_EAR = re.compile(b"\xe6[\x20\x40]|\xcb\x77|^..\x87", re.DOTALL)


class Deck:
    def __init__(self) -> None:
        self.blocks: tuple[Block, ...] = ()
        self.position = 0
        self.saved: tuple[bytes, ...] = ()
        self.last_loaded = b""
        self.ran_out = False
        self.played = 0  # T-states for which the tape has been heard.
        self.loaders: frozenset[int] = frozenset()  # The addresses of their IN instructions.
        self._pulses: list[int] = []
        self._next_pulse = self._pulse_left = self._level = 0
        self._last_read = self._last_pc = self._reads = 0

    def copy(self) -> "Deck":
        return copy.copy(self)

    def insert(self, blocks: list[Block]) -> None:
        self.blocks, self.position, self.ran_out = tuple(blocks), 0, False
        self._pulses, self._next_pulse, self._pulse_left = [], 0, 0

    def fast_load(self, core: Core) -> bool:
        """Do the work of LD-BYTES, from its first IN. False if the block has to be heard."""
        if self._next_pulse < len(self._pulses) and self.blocks[self.position - 1].is_recording:
            return False  # One recording may hold many blocks.
        self._pulses, self._next_pulse, self._pulse_left = [], 0, 0
        while self.position < len(self.blocks) and not self.blocks[self.position].data:
            if self.blocks[self.position].is_recording:
                return False
            self.position += 1
        if self.position == len(self.blocks):
            self.ran_out = True
            return False
        data = self.blocks[self.position].data
        self.position += 1
        registers = core.registers
        address, length = core.pair(IXH), core.pair(D)
        is_good = data[0] == registers[ALT_A]
        if is_good:
            contents = data[1 : 1 + length]
            if registers[ALT_F] & _CARRY:
                core.write(address, contents)
                self.last_loaded = data
            else:
                is_good = core.read(address, len(contents)) == contents
            is_good = is_good and len(data) >= length + 2 and checksum(data[: length + 2]) == 0
            core.set_pair(IXH, address + len(contents))
            core.set_pair(D, length - len(contents))
        registers[H] = 0
        registers[F] = _CARRY if is_good else 0
        registers[PC] = addresses.A_RETURN - 2  # The IN that we are inside adds its own length.
        return True

    def fast_save(self, core: Core) -> None:
        """Do the work of SA-BYTES, from its first OUT. The block is then there to LOAD."""
        contents = core.read(core.pair(IXH) + 1 & 0xFFFF, core.pair(D) - 1 & 0xFFFF)
        block = make_block(core.registers[ALT_A], contents)
        self.saved += (block,)
        self.blocks += (Block(block),)
        core.registers[PC] = addresses.A_RETURN - 2

    def notice_loader(self, core: Core) -> bool:
        """Whether this read of the keyboard's port turns out to be a loader's."""
        pc, now = core.registers[PC], core.registers[T]
        is_tight = pc == self._last_pc and now - self._last_read < 300
        self._reads = self._reads + 1 if is_tight else 0
        self._last_pc, self._last_read = pc, now
        if self._reads == _READS_TO_START and _TESTS_EAR.search(core.read(pc, 10)):
            self.loaders |= {pc}
            return True
        return False

    def listen(self, now: int) -> int:
        """The EAR bit."""
        elapsed, self._last_read = now - self._last_read, now
        if elapsed < _LONGEST_GAP and not self.ran_out:
            self.played += elapsed
            self._pulse_left -= elapsed
            while self._pulse_left <= 0 and not self.ran_out:
                self._start_pulse()
        return self._level

    def _start_pulse(self) -> None:
        if self._next_pulse < len(self._pulses):
            self._pulse_left += self._pulses[self._next_pulse]
            self._next_pulse += 1
            self._level ^= 0x40
        elif self.position < len(self.blocks):
            from zxmines_tap.tape.signal import CLOCK, pulses, seconds

            block = self.blocks[self.position]
            # No real block plays for an hour; a forged one could fill the memory.
            too_long = seconds(block) > 3600 or (
                block.timings and sum(n for n, _ in block.timings.pulses) > 5_000_000
            )
            self._pulses, self._next_pulse = [] if too_long else pulses(block), 0
            self.position += 1
            if self.position == len(self.blocks):
                self._pulses.append(CLOCK)  # An edge to end the last pulse, and time to hear it.
        else:
            self.ran_out = True
