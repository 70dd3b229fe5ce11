"""What difference a key would make, found by running copies of the machine with it and without.

Nothing here looks at how the program is written. A copy runs on with no key down: the rehearsal.
To try a key at one of its reads, a second copy starts from that read with the key down. If the
second comes to a state that the rehearsal has too, the program has passed over the key.
"""

import weakref
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from zxmines_tap.machine import control
from zxmines_tap.machine.keyboard import PlainKeyboard, Site
from zxmines_tap.machine.keys import Key
from zxmines_tap.machine.machine import Machine
from zxmines_tap.rom import numbers, sysvars
from zxmines_tap.rom.places import StoredPlace
from zxmines_tap.rom.variables import read_variables

# A key that leaves a trace for this long has been taken. `LET k$=INKEY$` alone doesn't take one,
# since the next round of the loop overwrites k$.
_TRIAL_ROUNDS, _TRIAL_FRAMES = 2, 100
# About the most that the ROM can make. Compiled code makes a hundred, and each keeps a copy of the
# machine, so a rehearsal counts every few of those as one more frame.
_READS_A_FRAME = 4
STATEMENTS_A_FRAME = 8  # Also about the ROM's most.


class Effect(Enum):
    """Of the key "a" on a loop with one of these statements."""

    NONE = auto()  # IF INKEY$="b" THEN LET n=n+1
    PASSING = auto()  # LET k$=INKEY$: IF k$="b" THEN LET n=n+1
    COPIED = auto()  # IF INKEY$<>"" THEN LET k$=INKEY$: IF k$="b" THEN LET n=n+1
    LASTING = auto()  # IF INKEY$="a" THEN LET n=n+1


class Moment(NamedTuple):
    """All that a BASIC program has to show for itself as a statement begins."""

    place: StoredPlace | None
    calls: bytes
    output: int
    variables: bytes

    @staticmethod
    def of(machine: Machine) -> "Moment":
        basic = machine.basic
        return Moment(basic.place, basic.calls(), output_of(machine), basic.variables())

    def is_same_but_for_copies(self, other: "Moment", code: int) -> bool:
        """Whether its only variables that differ hold this character, or its code."""
        if (self.place, self.calls, self.output) != (other.place, other.calls, other.output):
            return False
        own, others = (
            {found.key: found.payload for found, _, _ in read_variables(moment.variables)}
            for moment in (self, other)
        )
        copies = (bytes([code]), numbers.from_int(code))
        return all(value in (others.get(name), *copies) for name, value in own.items())


class KeyRead(NamedTuple):
    site: Site
    visible: int
    frame: int  # As the rehearsal counts them.
    moment: int  # The index of the Moment that comes next.
    machine: Machine  # A copy, taken during the read.


def output_of(machine: Machine) -> int:
    """A number that changes when the program draws, beeps or prints."""
    made = machine.outputs
    return hash((machine.core.display(), made.border, len(made.beeps), len(made.printed)))


class _Recorder(PlainKeyboard):
    def __init__(self, machine: Machine, moments: list[Moment]) -> None:
        super().__init__(machine.keyboard.held)
        self._machine, self._moments = weakref.proxy(machine), moments
        self.reads: list[KeyRead] = []
        self._compiled_reads = 0

    @property
    def extra_frames(self) -> int:
        return self._compiled_reads // _READS_A_FRAME

    def for_program(self, site: Site, visible: int) -> int:
        if not site.is_machine_code:
            machine = self._machine
            frame = machine.frames + self.extra_frames
            self.reads.append(KeyRead(site, visible, frame, len(self._moments), machine.clone()))
            self._compiled_reads += bool(machine.basic.runtime)
        return self.held


class _Finger(PlainKeyboard):
    """Holds a key down until some site comes round, or the program is back at its usual reads."""

    def __init__(self, held: int, key: int) -> None:
        super().__init__(held)
        self._key = key
        self._sites: list[Site] = []
        self.usual_sites: set[Site] = set()
        self.rounds = 0  # How often the first site has come round.

    def for_program(self, site: Site, visible: int) -> int:
        if site in self._sites or site in self.usual_sites:
            self._key = 0
            self.rounds += site == self._sites[0]
        else:
            self._sites.append(site)
        return self.held | self._key


def _next_moment(machine: Machine, last_frame: int, is_timeless: bool = False) -> Moment | None:
    """Run to the next statement. None if the program ends, waits for a key or takes too long."""

    def at_frame() -> object:
        if is_timeless:
            control.hold_back_clock(machine.core)
        return machine.wait and machine.wait.is_for_key

    machine.run_frames(last_frame - machine.frames, lambda: True, at_frame)
    is_there = machine.at_statement and machine.frames < last_frame and not machine.ending
    return Moment.of(machine) if is_there else None


def _with_key_down(machine: Machine, key: Key) -> tuple[Machine, _Finger]:
    copy, finger = machine.clone(), _Finger(machine.keyboard.held, key.mask)
    control.set_last_key(copy.core, key.mask)
    copy.connect_keyboard(finger)
    return copy, finger


def tells_keys_apart(machine: Machine, key: Key) -> bool:
    """Whether the statement that is reading the keys learns which this one is.

    `LET k$=INKEY$` does. `IF INKEY$="" THEN` doesn't: it goes the same way for another key.
    """
    last_frame = machine.frames + _TRIAL_FRAMES
    own, other = (
        _next_moment(_with_key_down(machine, tried)[0], last_frame) for tried in (key, key.other)
    )
    return own != other


class Rehearsal:
    """What the program does if no key comes. It starts at a read, and runs as far as is asked."""

    def __init__(self, machine: Machine, is_timeless: bool = False) -> None:
        """If it `is_timeless`, the clock that a program can PEEK stands still."""
        self._machine, self._is_timeless = machine.clone(), is_timeless
        self.moments: list[Moment] = []
        self._recorder = _Recorder(self._machine, self.moments)
        self._machine.connect_keyboard(self._recorder)
        self._latest: dict[Moment, int] = {}  # The last index at which each was seen.
        self._outputs = {output_of(machine)}
        self.cycle_end: int | None = None  # From this read on, the program only repeats itself.

    @property
    def has_ended(self) -> bool:
        return bool(self._machine.ending)

    @property
    def is_blocked(self) -> bool:
        return bool(self._machine.wait and self._machine.wait.is_for_key)

    def read(self, index: int, last_frame: int) -> KeyRead | None:
        """The program's reads are counted from 0. None if this one doesn't come by that frame."""
        reads = self._recorder.reads
        while len(reads) <= index and self._step(last_frame):
            pass
        return reads[index] if index < len(reads) and reads[index].frame < last_frame else None

    def _step(self, last_frame: int) -> bool:
        last_frame -= self._recorder.extra_frames
        if self._is_timeless and self._machine.basic.runtime:
            # A wait for the clock never ends here, and compiled code would spin in it at length.
            last_frame -= len(self.moments) // STATEMENTS_A_FRAME
        if self._machine.frames >= last_frame or self.is_blocked or self.has_ended:
            return False
        if moment := _next_moment(self._machine, last_frame, self._is_timeless):
            self._note(moment)
        return True

    def _note(self, moment: Moment) -> None:
        reads, before = self._recorder.reads, self._latest.get(moment)
        if before is not None and self.cycle_end is None and reads and reads[-1].moment > before:
            self.cycle_end = len(reads)
        self._latest[moment] = len(self.moments)
        self._outputs.add(moment.output)
        self.moments.append(moment)

    def effect(self, index: int, key: Key) -> Effect:
        """Of the key going down at a read that `read` has given."""
        effect, tried, code = self._try(index, key)
        if effect is not Effect.LASTING:
            return effect
        if not self._is_timeless:
            # Any detour takes time, and `LET t=PEEK 23672` would make that look like an effect.
            return at_first_read(self._recorder.reads[index].machine, True).effect(0, key)
        start = max(0, self._recorder.reads[index].moment - 1)
        usual = self.moments[start : start + 2 * len(tried) + 2]
        is_copied = any(
            last.is_same_but_for_copies(other, code) for last in tried[-1:] for other in usual
        )
        return Effect.COPIED if is_copied and not self.is_recognised(index, key) else effect

    def is_recognised(self, index: int, key: Key) -> bool:
        """Whether other statements run for this key than for some other key."""
        own, other = (self._try(index, tried)[1] for tried in (key, key.other))
        return any(one.place != two.place for one, two in zip(own, other))

    def _try(self, index: int, key: Key) -> tuple[Effect, list[Moment], int]:
        """The effect, short of telling COPIED from LASTING, the moments, and the key's code."""
        read = self._recorder.reads[index]
        last_frame = read.frame + _TRIAL_FRAMES
        while len(self.moments) <= read.moment and self._step(last_frame):
            pass
        copy, finger = _with_key_down(read.machine, key)
        code, trial_end = copy.ram[sysvars.LAST_K], copy.frames + _TRIAL_FRAMES
        moment = _next_moment(copy, trial_end, self._is_timeless)
        tried, times = [moment] if moment else [], Counter[Moment]()
        if tried and self.moments[read.moment : read.moment + 1] == tried:
            return Effect.NONE, tried, code
        finger.usual_sites = self._sites_during_trial(index, last_frame)
        while moment and moment.output in self._outputs and finger.rounds <= _TRIAL_ROUNDS:
            # The statement of the read counts too, since a wait for release goes back to it.
            if self._latest.get(moment, -2) >= read.moment - 1:
                return Effect.PASSING, tried, code
            times[moment] += 1
            if times[moment] > _TRIAL_ROUNDS:
                break  # It has settled in a loop, with the key's effect still on it.
            if moment := _next_moment(copy, trial_end, self._is_timeless):
                tried.append(moment)
        return Effect.LASTING, tried, code

    def _sites_during_trial(self, index: int, last_frame: int) -> set[Site]:
        """This also runs the rehearsal far enough to be compared with the trial."""
        first, rounds, sites = self._recorder.reads[index].site, 0, set()
        while rounds <= _TRIAL_ROUNDS + 1 and (read := self.read(index, last_frame)):
            index, rounds = index + 1, rounds + (read.site == first)
            sites.add(read.site)
            if self.cycle_end is not None and index > 2 * self.cycle_end:
                break
        return sites


def at_first_read(machine: Machine, is_timeless: bool = False) -> Rehearsal:
    """A rehearsal whose read 0, the one that the machine is making, is ready for `effect`."""
    rehearsal = Rehearsal(machine, is_timeless)
    rehearsal.read(0, machine.frames + _TRIAL_FRAMES)
    return rehearsal
