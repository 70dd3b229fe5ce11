"""A key that has gone down, and which further reads see it before it goes up.

- Each site in one pass of the polling loop sees it: `IF INKEY$="q" ...: IF INKEY$="p" ...`.
- So does a read that the program makes in passing: `PAUSE 0: LET k$=INKEY$`. If the key has only
  been tested for, that read may come long after.
- A site in a short inner loop, such as the search of a table, sees it until it has an effect there.
- It goes up when the pass is over, when the program waits for it to go up, and at a new prompt.
"""

import copy

from zxmines_tap.machine import lookahead, program_text
from zxmines_tap.machine.keyboard import Site
from zxmines_tap.machine.keys import Key
from zxmines_tap.machine.lookahead import Outlook
from zxmines_tap.machine.machine import Machine
from zxmines_tap.machine.rehearsal import (
    STATEMENTS_A_FRAME,
    Effect,
    Rehearsal,
    at_first_read,
    output_of,
    tells_keys_apart,
)

_TAP_FRAMES = 25  # How long a finger stays on a key.
_LONGEST_PASS_FRAMES = 250


class Offer:
    def __init__(
        self,
        machine: Machine,
        key: Key,
        loop: frozenset[Site] = frozenset(),
        passed: frozenset[Site] = frozenset(),
    ) -> None:
        """`loop` is the sites that are known to poll, and `passed` those whose turn is over."""
        self.key, self.is_over = key, False
        self._frame, self._output = machine.frames, output_of(machine)
        self._statements = machine.basic.compiled_statements
        self._first_reader = self._last_reader = machine.basic.place
        self._fingerprint = machine.basic.fingerprint()
        self._peeked_by: int | None = None  # The frame by which it will have read LAST_K.
        self._loop, self._passed = loop, passed
        self._is_unread = True  # The program knows that a key is down, but not which.
        self._shown: dict[Site, Machine | None] = {}  # As it last saw the key, until it takes it.
        self._searches: dict[Site, int] = {}  # The frame at which each inner loop came round.

    def copy(self) -> "Offer":
        other = copy.copy(self)
        other._shown, other._searches = dict(self._shown), dict(self._searches)
        return other

    def open_at(self, machine: Machine, site: Site) -> int:
        """Show the key to the read that it was aimed at. The pass ends when that comes round."""
        self._passed |= {site}
        return self._show(machine, site)

    def answer(self, machine: Machine, site: Site) -> int:
        """The keys that this read sees. It may find that the offer `is_over`."""
        if site in self._passed:
            self.is_over = True
        elif site in self._shown:
            self.is_over = not self._is_searching(machine, site)
            if self.is_over or self._has_taken_key(machine, site):
                return 0
        elif site not in self._loop:
            self.is_over = not self._is_same_question(machine, site)
        return 0 if self.is_over else self._show(machine, site)

    def is_stale(self, machine: Machine) -> bool:
        """Whether a finger would have left the key by now."""
        is_in_pass = self._searches or not self._loop.issubset(self._passed.union(self._shown))
        return machine.frames - self._frame > (_LONGEST_PASS_FRAMES if is_in_pass else _TAP_FRAMES)

    def has_lapsed(self, machine: Machine) -> bool:
        """Whether the program has done with the key, though no read has said so."""
        if wait := machine.wait:
            is_paused_again = self._shown and machine.basic.place == self._first_reader
            if wait.is_for_key or is_paused_again:
                return True
        return not self._is_unread and self.is_stale(machine)

    def awaits_late_read(self, machine: Machine) -> bool:
        """Whether a read that is still to come is owed this key."""
        if not self._is_unread:
            return False
        if self._awaits_late_peek(machine):
            return True
        if not program_text.may_poll(machine.core):
            return False
        coming = lookahead.at_next_read(machine)
        return bool(coming and self.copy().answer(*coming))

    def _awaits_late_peek(self, machine: Machine) -> bool:
        """Such as `PAUSE 0: BEEP 1,0: LET k=PEEK 23560`. The next key would overwrite this one."""
        if self._peeked_by is None:
            pause = machine.wait and machine.wait.pause or 0
            # Once the program has answered, a PAUSE before a PEEK is a new question.
            if pause and machine.basic.fingerprint() != self._fingerprint:
                return False
            frames = pause + lookahead.LAST_K_FRAMES
            if not lookahead.will_peek_last_key(machine, frames):
                return False
            self._peeked_by = machine.frames + frames
        return machine.frames < self._peeked_by

    def _show(self, machine: Machine, site: Site) -> int:
        self._shown[site] = None if site.is_machine_code else machine.clone()
        self._last_reader = machine.basic.place
        if self._is_unread:
            self._is_unread = not site.is_machine_code and not tells_keys_apart(machine, self.key)
        return self.key.mask

    def _is_searching(self, machine: Machine, site: Site) -> bool:
        """Whether a site that has come round is in a short inner loop of the same pass."""
        if site.is_machine_code or self._first_reader in machine.basic.since_this_statement():
            return False
        before = self._shown[site]
        if before and before.basic.fingerprint() == machine.basic.fingerprint():
            return False  # It is waiting for the key to go up: `20 IF INKEY$<>"" THEN GO TO 20`.
        if site not in self._searches:
            self._searches[site] = machine.frames
            return lookahead.short_loop(machine, site, self._first_reader) is not None
        return machine.frames - self._searches[site] <= lookahead.SHORT_LOOP_FRAMES

    def _has_taken_key(self, machine: Machine, site: Site) -> bool:
        before = self._shown[site]
        effect = at_first_read(before).effect(0, self.key) if before else Effect.LASTING
        if effect is Effect.COPIED:
            # A second copy does no harm, but `LET r$=r$+INKEY$` only looks like one the first time.
            now = at_first_read(machine)
            is_added = now.effect(0, self.key) is Effect.LASTING
            effect = Effect.LASTING if is_added and not now.is_recognised(0, self.key) else effect
        if effect is Effect.LASTING:
            self._shown[site] = None
        return effect is Effect.LASTING

    def _is_same_question(self, machine: Machine, site: Site) -> bool:
        """Whether a site outside the loop is after this key, and not a key of its own."""
        is_late = machine.frames - self._frame > _TAP_FRAMES
        if is_late and (site.is_machine_code or not self._is_unread):
            return False
        work = machine.basic.compiled_statements - self._statements
        if work > _TAP_FRAMES * STATEMENTS_A_FRAME and not self._is_unread:
            return False  # It would be late on the ROM, and both builds should get the same keys.
        is_unanswered = self._is_unread and output_of(machine) == self._output
        if self._is_read_after_test(machine, site):
            return True
        outlook = lookahead.outlook(machine, site, self._first_reader, is_late)
        if outlook is not Outlook.COMES_ROUND:
            return not is_late or is_unanswered or outlook is Outlook.GOES_BACK
        if site.is_machine_code or machine.basic.place == self._first_reader:
            return False  # A subroutine that waits for a key is a new prompt at every call.
        loop = lookahead.short_loop(machine, site, self._first_reader)
        if loop is None:
            return False
        return (is_unanswered and loop.is_silent) or self._picks_out_key(machine, site, loop.reads)

    def _is_read_after_test(self, machine: Machine, site: Site) -> bool:
        """Such as line 20 of `10 PAUSE 0` and `20 LET k$=INKEY$: IF k$="" THEN GO TO 20`."""
        if not self._is_unread or machine.basic.previous_place != self._last_reader:
            return False
        return site.is_machine_code or tells_keys_apart(machine, self.key)

    def _picks_out_key(self, machine: Machine, site: Site, reads: int) -> bool:
        """A search of a table takes the key in one round. A timed prompt would take it in any."""
        rehearsal, last_frame = Rehearsal(machine), machine.frames + lookahead.SHORT_LOOP_FRAMES
        takes: list[bool] = []
        for index in range(reads):
            if (read := rehearsal.read(index, last_frame)) and read.site == site:
                takes.append(rehearsal.effect(index, self.key) is Effect.LASTING)
                if len(takes) > 1 and any(takes):
                    return not all(takes)
        return False
