"""Delivers a key exactly once, however the program reads the keyboard.

No length of key press suits every program, so each reader is shown the key on its own terms:

- A *site* is one INKEY$ or IN. When a site comes round having found nothing, the program is
  waiting in a loop. The key is then *offered*: each site of the loop sees it once, from the top.
- Sites outside the loop see it too for half a second, which serves "test, then read", unless a
  look ahead shows that the site is a new prompt that would wait for a key of its own.
- The offer ends when a site comes round again, unless it is still looking the key up in a table.
- The interrupt, which serves INPUT, PAUSE and LAST_K, sees the key only when one of them wants it.
"""

import copy
import re
import weakref
from collections.abc import Iterable
from typing import NamedTuple

from zxmines_tap.machine import lookahead
from zxmines_tap.machine.interpreter import Wait
from zxmines_tap.machine.keyboard import Site
from zxmines_tap.machine.keys import BREAK, KEYBOARD, Key, keys_on
from zxmines_tap.machine.machine import Machine
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.places import StoredPlace

_NEW_SITE_FRAMES = 25
_LONGEST_OFFER_FRAMES = 250
_SHORT_PAUSE_FRAMES = 25


class _Offer(NamedTuple):
    key: Key
    frame: int
    loop: frozenset[Site]
    seen: tuple[Site, ...]
    first_reader: StoredPlace | None
    last_reader: StoredPlace | None
    is_unread: bool = True  # Whether the key has only been tested for.
    state: bytes = b""  # Of the variables and the display when it was last shown.


def _new_offer(machine: Machine, key: Key, loop: Iterable[Site] = ()) -> _Offer:
    here = _statement(machine)
    return _Offer(key, machine.frames, frozenset(loop), (), here, here)


class Typist:
    """A Keyboard. Making one connects it to its machine."""

    def __init__(self, machine: Machine) -> None:
        self.held = 0
        self.is_quiet = True
        self.pending: Key | None = None
        self.is_polling = False  # Set whenever a site comes round with nothing found.
        self._is_busy = False  # Whether there is a key to deliver, or on offer.
        self._offer: _Offer | None = None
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
        is_new_key = machine.ram[sysvars.FLAGS] & 0x20 and machine.wait
        return bool(self._for_interrupt or is_new_key) or machine.frames < self._not_before

    def press(self, key: Key | None) -> None:
        self.pending = key
        self._set_busy(self._is_busy or key is not None)
        self._pause_refused_until = 0
        self.last_k.restart(self._machine.frames)

    def forget(self) -> None:
        self._offer, self.is_polling = None, False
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
        if self._offer:
            shown = self._continue_offer(machine, self._offer, site)
            if shown or self._offer:
                return shown
        before = self._empty.get(site)
        key = self.pending
        if key and (key.mask != BREAK or site.is_machine_code):
            loop = {
                s: sees for s, (poll, sees) in self._empty.items() if before and poll >= before[0]
            }
            if loop:
                is_ready = site == min(loop) and any(sees & key.main for sees in loop.values())
                # A search of a table comes round too, even if the program waits somewhere else.
                if is_ready and _looks_in_a_table(machine, site):
                    is_ready = not lookahead.comes_to_wait_elsewhere(machine, site)
            else:
                is_ready = bool(visible & key.main) and lookahead.is_last_reader(machine)
            if is_ready:
                self.pending = None
                return self._show(machine, _new_offer(machine, key, loop), site)
        self._polls += 1
        self._empty[site] = self._polls, visible
        if self._is_busy:
            self._last_poll_frame = machine.frames
        if before and not self.held & visible:
            self.is_polling = True
        return 0

    def _show(self, machine: Machine, offer: _Offer, site: Site) -> int:
        self._offer = offer._replace(
            seen=(*offer.seen, site),
            last_reader=_statement(machine),
            is_unread=offer.is_unread and _only_tests(machine, site),
            state=machine.basic.fingerprint() if len(offer.loop) > 1 else b"",
        )
        self.is_polling = False
        return offer.key.mask

    def _continue_offer(self, machine: Machine, offer: _Offer, site: Site) -> int:
        is_fresh = machine.frames - offer.frame <= _NEW_SITE_FRAMES
        if site in offer.seen:
            is_again = site == offer.seen[-1]
            is_searching = is_again and is_fresh and _looks_in_a_table(machine, site)
            if is_searching and _was_false_last_time(machine):
                return offer.key.mask
            # A wait for release spins on the spot, and the rest of its loop still wants the key.
            spun = is_again and not offer.loop.issubset(offer.seen)
            if spun and offer.state == machine.basic.fingerprint() and _only_tests(machine, site):
                self._offer = offer._replace(state=b"")
                return 0
        elif site in offer.loop:
            return self._show(machine, offer, site)
        elif is_fresh:
            follows_test = offer.is_unread and _statement(machine, -2) == offer.last_reader
            is_the_read = follows_test and not _only_tests(machine, site)
            is_the_read = is_the_read or (offer.is_unread and _looks_in_a_table(machine, site))
            if is_the_read or not lookahead.is_new_prompt(machine, site, offer.first_reader):
                return self._show(machine, offer, site)
        self.forget()
        return 0

    def begin_frame(self) -> None:
        machine = self._machine
        wait, offer, frames = machine.wait, self._offer, machine.frames
        if offer:
            most = _NEW_SITE_FRAMES if offer.loop.issubset(offer.seen) else _LONGEST_OFFER_FRAMES
            if (wait and wait.is_for_key) or frames - offer.frame > most:
                self.forget()
        key = self.pending
        if self._offer or frames < self._not_before:
            return
        if not key:
            self._set_busy(bool(self._for_interrupt))
            return
        # The ROM takes a key for a repeat until it has seen it up for five frames.
        if (
            not key.mask & KEYBOARD
            or machine.ram[sysvars.KSTATE] & machine.ram[sysvars.KSTATE + 4] < 0x80
        ):
            return
        if wait and wait.pause is None:
            if not machine.ram[sysvars.FLAGS] & 0x20:
                self._give_to_interrupt(key)
        elif key.mask == BREAK:
            # This ends a PAUSE, and the key is still down for the test after the statement.
            self._for_interrupt = BREAK if wait else 0
        elif wait and self._pause_wants_key(machine, wait):
            self._give_to_interrupt(key)
            self._offer = _new_offer(machine, key)
        elif not self._has_other_readers(frames) and self.last_k.is_read(machine):
            self._give_to_interrupt(key)
            self._not_before = frames + lookahead.LAST_K_FRAMES

    def _has_other_readers(self, frames: int) -> bool:
        """Whether a site that polled lately is likely to take the key, which saves a trial."""
        return frames - self._last_poll_frame <= 10 and self.last_k.waited(frames) <= 100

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


def _only_tests(machine: Machine, site: Site) -> bool:
    """Whether the site is `INKEY$=""` or `INKEY$<>""`, which doesn't learn which key it is."""
    after = machine.core.read(machine.core.word(sysvars.CH_ADD), 8).replace(b" ", b"")
    return (
        not site.is_machine_code and after[:3] in (b'=""', b'\xc9""', b'>""') and after[3:4] != b'"'
    )


def _looks_in_a_table(machine: Machine, site: Site) -> bool:
    """Whether the site is like `IF INKEY$=k$(i) THEN`."""
    text = machine.core.read(machine.core.word(sysvars.CH_ADD), 40).replace(b" ", b"")
    pattern = rb'(?s)=(?:[A-Za-z]\$|"[^"]*")\(.*\xcb'
    return not site.is_machine_code and bool(re.match(pattern, text))


def _was_false_last_time(machine: Machine) -> bool:
    """Whether the IF that is running didn't reach its THEN when it last ran."""
    *before, here = machine.basic.trail
    return here in before and here.following not in before[-before[::-1].index(here) - 1 :]


def _statement(machine: Machine, index: int = -1) -> StoredPlace | None:
    return machine.basic.trail[index] if len(machine.basic.trail) >= -index else None
