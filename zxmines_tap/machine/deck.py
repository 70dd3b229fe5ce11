"""The tape deck. The ROM's own LOAD and SAVE take no time; any other loader hears the tape.

The tape moves only while a loader listens to it, so it never runs past a block.
"""

import copy
import re
from collections.abc import Sequence
from contextlib import suppress

from zxmines_tap.diagnostics import InputError
from zxmines_tap.machine import addresses
from zxmines_tap.machine.core import ALT_A, ALT_F, IXH, PC, Core, D, F, H, T
from zxmines_tap.tape.blocks import Block, loads, make_block

_CARRY = 1
_LONGEST_GAP = 100_000  # T-states between two reads of a loader that is still listening.
# The second for which the ROM waits once it hears a signal. A pilot has to outlast it.
_ROM_WAIT = range(3_490_000, 3_520_000)
_READS_TO_START = 12
_BARELY_BEGUN = 16  # Pulses. A loader runs into the next block as it hears the end of its own.
_LONGEST_BLOCK = 7200  # Seconds. A forged block could otherwise keep a loader listening for years.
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
        self._pulses: Sequence[int] = ()
        self._is_edge_owed = False
        self._next_pulse = self._pulse_left = self._level = 0
        self._last_read = self._last_pc = self._reads = 0

    def copy(self) -> "Deck":
        return copy.copy(self)

    def insert(self, blocks: list[Block]) -> None:
        self.blocks, self.position, self.ran_out = tuple(blocks), 0, False
        self._drop_pulses()

    def _drop_pulses(self) -> None:
        self._pulses, self._next_pulse, self._pulse_left, self._is_edge_owed = (), 0, 0, False

    def fast_load(self, core: Core) -> bool:
        """Do the work of LD-BYTES, from its first IN. False if the block has to be heard."""
        if self._next_pulse < len(self._pulses):
            playing = self.blocks[self.position - 1]
            if playing.must_be_heard and not playing.data and self._has_pilot_to_come():
                return False  # Sound that we can't decode may hold many blocks.
            if self._next_pulse <= _BARELY_BEGUN:
                self.position -= 1
        self._drop_pulses()
        while self.position < len(self.blocks):
            if self.blocks[self.position].must_be_heard:
                return False
            if self.blocks[self.position].data:
                break
            self.position += 1
        else:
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
            is_good = is_good and loads(data, length)
            core.set_pair(IXH, address + len(contents))
            core.set_pair(D, length - len(contents))
        registers[H] = 0
        registers[F] = _CARRY if is_good else 0
        registers[PC] = addresses.A_RETURN - 2  # The IN that we are inside adds its own length.
        return True

    def _has_pilot_to_come(self) -> bool:
        from zxmines_tap.tape.decode import Decoder

        return Decoder(self._pulses[self._next_pulse :]).may_interest_rom()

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
        if (elapsed < _LONGEST_GAP or elapsed in _ROM_WAIT) and not self.ran_out:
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
            from zxmines_tap.tape.signal import pulses, seconds

            block, self._pulses, self._next_pulse = self.blocks[self.position], (), 0
            with suppress(InputError):  # It has more pulses than any real block.
                self._pulses = pulses(block) if seconds(block) <= _LONGEST_BLOCK else ()
            self.position += 1
            self._is_edge_owed = True
        elif self._is_edge_owed:
            # An edge to end the tape's last pulse, and time to hear it.
            self._pulse_left += _ROM_WAIT.start
            self._level ^= 0x40
            self._is_edge_owed = False
        else:
            self.ran_out = True
