"""Delivers a key exactly once, however the program reads the keyboard.

No length of key press suits every program, so the typist answers each read of the keys apart.

- A *site* is one INKEY$ or IN. When a site comes round having found nothing, the program is
  polling. `aiming` then picks the read at which the key goes down, and an `Offer` says which
  reads after that see it too.
- The interrupt, which serves INPUT, PAUSE and LAST_K, sees the key only when one of them wants it.
"""

import copy
import weakref

from zxmines_tap.machine import aiming, control, lookahead
from zxmines_tap.machine.aiming import Aim
from zxmines_tap.machine.interpreter import NEW_KEY, Wait
from zxmines_tap.machine.keyboard import Site
from zxmines_tap.machine.keys import BREAK, KEYBOARD, Key, keys_on
from zxmines_tap.machine.machine import Machine
from zxmines_tap.machine.offer import Offer
from zxmines_tap.rom import sysvars

_SHORT_PAUSE_FRAMES = 25  # A shorter PAUSE only sets a game's pace, as in `PAUSE 5`.
# While a site has polled this lately, it has this long to take a key before LAST_K is tried.
_RECENT_POLL_FRAMES, _POLLERS_TURN_FRAMES = 10, 100


class Typist:
    """A Keyboard. Making one connects it to its machine."""

    def __init__(self, machine: Machine) -> None:
        self.held = 0
        self.is_quiet = True
        self.pending: Key | None = None
        self.is_polling = False  # Set whenever a site comes round with nothing found.
        self._is_busy = False  # Whether there is a key to deliver, or on offer.
        self._aim: Aim | None = None
        self._offer: Offer | None = None
        self._for_interrupt = 0
        self._empty: dict[Site, tuple[int, int]] = {}  # Each site's last poll, and what it sees.
        self._polls = self._last_poll_frame = self._not_before = 0
        self._pause_refused_until = 0
        self.last_k = lookahead.LastKeyTrials()
        self._connect(machine)

    def _connect(self, machine: Machine) -> None:
        # Weak, so that a dropped machine frees its memory without waiting for the collector.
        self._machine: Machine = weakref.proxy(machine)
        machine.connect_keyboard(self)

    def copy_to(self, machine: Machine) -> "Typist":
        """For a clone of its machine."""
        other = copy.copy(self)
        other._empty, other.last_k = dict(self._empty), copy.copy(self.last_k)
        other._offer = self._offer and self._offer.copy()
        other._connect(machine)
        return other

    def hold(self, keys: int) -> None:
        self.held = keys
        self._set_busy(self._is_busy)
        self.forget()

    def _set_busy(self, is_busy: bool) -> None:
        self._is_busy, self.is_quiet = is_busy, not (is_busy or self.held)

    def watch_for_polling(self) -> None:
        self.is_polling = False

    def is_delivering(self) -> bool:
        """Whether the program has yet to take a key that was given to the interrupt."""
        machine = self._machine
        is_new_key = machine.ram[sysvars.FLAGS] & NEW_KEY and machine.wait
        return bool(self._for_interrupt or is_new_key) or machine.frames < self._not_before

    def press(self, key: Key | None) -> None:
        self.pending, self._aim = key, None
        self._set_busy(self._is_busy or key is not None)
        self._pause_refused_until = 0
        self.last_k.restart(self._machine.frames)

    def forget(self) -> None:
        self._aim, self._offer, self.is_polling = None, None, False
        self._empty.clear()

    def for_interrupt(self) -> int:
        shown, self._for_interrupt = self._for_interrupt, 0
        return shown | self.held

    def for_break_test(self, port: int) -> int:
        if not self.pending or self.pending.mask != BREAK:
            return self.held
        if keys_on(port) & 1:  # CAPS SHIFT is read second.
            self.pending = None
        return BREAK | self.held

    def for_program(self, site: Site, visible: int) -> int:
        return self._poll(self._machine, site, visible) | self.held

    def _poll(self, machine: Machine, site: Site, visible: int) -> int:
        if offer := self._offer:
            shown = offer.answer(machine, site)
            if not offer.is_over:
                return shown
            self.forget()
        before, key = self._empty.get(site), self.pending
        if key and (key.mask != BREAK or site.is_machine_code):
            loop = {
                other: sees
                for other, (poll, sees) in self._empty.items()
                if before and poll >= before[0]
            }
            if aim := self._take_aim(machine, key, site, visible, loop):
                self.pending, self.is_polling = None, False
                if not site.is_machine_code:
                    control.set_last_key(machine.core, key.mask)
                self._offer = Offer(machine, key, frozenset(loop), aim.passed)
                return self._offer.open_at(machine, site)
        self._polls += 1
        self._empty[site] = self._polls, visible
        if self._is_busy:
            self._last_poll_frame = machine.frames
        if before and not self.held & visible:
            self.is_polling = True
        return 0

    def _take_aim(
        self, machine: Machine, key: Key, site: Site, visible: int, loop: dict[Site, int]
    ) -> Aim | None:
        """The aim, if the key goes down at this read. `loop` has the keys that each site sees."""
        aim = self._aim
        if aim and not aim.reads and aim.site != site and not site.is_machine_code:
            aim = self._aim = None
        if site.is_machine_code or not aim:
            if loop:
                is_ready = site == min(loop)
            else:
                is_ready = bool(visible & key.main) and lookahead.is_last_reader(machine, site)
            if not is_ready:
                return None
            # Machine code has no statements at which to compare two runs, so it is not aimed at.
            if site.is_machine_code or any(other.is_machine_code for other in loop):
                can_see = not loop or any(sees & key.main for sees in loop.values())
                return Aim(0, site) if can_see else None
            aim = aiming.aim(machine, key)
        self._aim = aim._replace(reads=aim.reads - 1) if aim.reads else None
        return aim if not aim.reads and aim.site else None

    def begin_frame(self) -> None:
        machine = self._machine
        wait, frames, key = machine.wait, machine.frames, self.pending
        if self._offer and self._offer.has_lapsed(machine):
            self.forget()
        if (self._offer and not self._offer.is_stale(machine)) or frames < self._not_before:
            return
        if not key:
            self._set_busy(bool(self._for_interrupt))
            return
        if not key.mask & KEYBOARD or _remembers_a_key(machine):
            return
        if wait and wait.pause is None:
            if not machine.ram[sysvars.FLAGS] & NEW_KEY:
                self._give_to_interrupt(key)
        elif key.mask == BREAK:
            # This ends a PAUSE, and the key is still down for the test after the statement.
            self._for_interrupt = BREAK if wait else 0
        elif wait and self._pause_wants_key(machine, wait) and not self._owes_last_key(machine):
            self._give_to_interrupt(key)
            self._offer = Offer(machine, key)
        elif self._peeks_for_key(machine, key) and not self._owes_last_key(machine):
            self._give_to_interrupt(key)
            self._not_before = frames + lookahead.LAST_K_FRAMES

    def _owes_last_key(self, machine: Machine) -> bool:
        return bool(self._offer and self._offer.awaits_late_read(machine))

    def _peeks_for_key(self, machine: Machine, key: Key) -> bool:
        frames = machine.frames
        is_polled = frames - self._last_poll_frame <= _RECENT_POLL_FRAMES
        if is_polled and self.last_k.waited(frames) <= _POLLERS_TURN_FRAMES:
            return False  # A site is likely to take the key, which saves a trial.
        return not (self._aim and self._aim.site) and self.last_k.is_read(machine, key.mask)

    def _give_to_interrupt(self, key: Key) -> None:
        self.forget()
        self.pending, self._for_interrupt = None, key.mask

    def _pause_wants_key(self, machine: Machine, wait: Wait) -> bool:
        if wait.is_for_key:
            return True
        assert wait.pause
        if wait.pause < _SHORT_PAUSE_FRAMES or machine.frames < self._pause_refused_until:
            return False
        self._pause_refused_until = machine.frames + wait.pause
        return not lookahead.has_reader_after_pause(machine, wait.pause)


def _remembers_a_key(machine: Machine) -> bool:
    """The ROM takes a key for a repeat until it has seen it up for five frames."""
    return machine.ram[sysvars.KSTATE] & machine.ram[sysvars.KSTATE + 4] < 0x80
