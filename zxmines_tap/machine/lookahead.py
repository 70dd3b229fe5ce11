"""Questions about what a program is going to do, answered by running a copy of the machine."""

import weakref
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from zxmines_tap.machine import control
from zxmines_tap.machine.core import PC, SP, T
from zxmines_tap.machine.interpreter import NEW_KEY
from zxmines_tap.machine.keyboard import PlainKeyboard, Site
from zxmines_tap.machine.machine import Machine
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.places import StoredPlace

LAST_K_FRAMES = 12  # A program that watches LAST_K is taken to look at least this often.
SHORT_LOOP_FRAMES = 100  # Time enough to search a table of every key.
_HORIZON_FRAMES = 150
_FAR_HORIZON_FRAMES = 1000
_MOST_READS = 300  # A program that reads this often has settled in a loop.
_LONGEST_TABLE = 12  # Keys, for a table that is searched once only.
_FIRST_TRIAL_FRAMES, _LONGEST_TRIAL_GAP = 6, 101
_STACK_LITTER = 200  # Bytes below SP in which the ROM's routines leave what they had pushed.


class Outlook(Enum):
    """Where the program goes from a read that finds no key."""

    COMES_ROUND = auto()  # To the same read.
    GOES_BACK = auto()  # To the statement that first saw the last key.
    MOVES_ON = auto()


class ShortLoop(NamedTuple):
    reads: int  # By any site, until the loop is over.
    is_silent: bool  # It leaves the screen alone.


class _Listener(PlainKeyboard):
    """Runs a copy of a machine with no key down, and notes its reads."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine.keyboard.held)
        self._machine = weakref.proxy(machine)
        self.sites: list[Site] = []
        self.displays: dict[Site, bytes] = {}  # At each site's last read.
        self.spinner: Site | None = None  # A site that came round with nothing changed.
        self.has_looped = False
        self._states: dict[Site, bytes] = {}

    def for_program(self, site: Site, visible: int) -> int:
        if len(self.sites) < _MOST_READS:
            self.sites.append(site)
            state, before = self._machine.basic.fingerprint(), self._states.get(site)
            self.has_looped = self.has_looped or before is not None
            self.spinner = self.spinner or (site if state == before else None)
            self._states[site], self.displays[site] = state, state[: sysvars.SCREEN_SIZE]
        return self.held

    @property
    def has_settled(self) -> bool:
        return bool(self.spinner) or len(self.sites) == _MOST_READS


def _look(
    machine: Machine,
    frames: int,
    enough: Callable[[_Listener], object],
    goal: StoredPlace | None = None,
) -> tuple[Machine, _Listener]:
    """Run a copy until it blocks, ends, has read enough, or begins the statement `goal`."""
    copy = machine.clone()
    listener = _Listener(copy)
    copy.connect_keyboard(listener)
    copy.basic.forget_trail()
    copy.run_frames(
        frames,
        lambda: enough(listener) or copy.basic.place == goal,
        lambda: enough(listener) or _is_blocked(copy),
    )
    return copy, listener


def _is_blocked(machine: Machine) -> bool:
    return bool(machine.wait and machine.wait.is_for_key)


def outlook(
    machine: Machine, site: Site, first_reader: StoredPlace | None, is_far: bool
) -> Outlook:
    """Of the read that the machine is making."""

    def enough(heard: _Listener) -> bool:
        return heard.has_settled or site in heard.sites[1:]

    # Running this statement again is coming round, even if it is the first reader too.
    goal = first_reader if first_reader != machine.basic.place else None
    copy, heard = _look(machine, _FAR_HORIZON_FRAMES if is_far else _HORIZON_FRAMES, enough, goal)
    if goal and copy.basic.place == goal:
        return Outlook.GOES_BACK
    return Outlook.COMES_ROUND if site in heard.sites[1:] else Outlook.MOVES_ON


def short_loop(machine: Machine, site: Site, first_reader: StoredPlace | None) -> ShortLoop | None:
    """The loop around the read that the machine is making, if it soon ends without a key."""
    goal = first_reader if first_reader != machine.basic.place else None
    copy, heard = _look(machine, SHORT_LOOP_FRAMES, lambda heard: heard.has_settled, goal)
    if heard.spinner:
        is_over = heard.sites[-1] != site and heard.sites[-1] in heard.sites[:-1]
        is_over = is_over and site not in _last_round(heard.sites)
    elif copy.ending or _is_blocked(copy) or (goal and copy.basic.place == goal):
        is_over = True
    else:
        is_over = site not in heard.sites[len(heard.sites) // 2 :]
    if not is_over:
        return None
    return ShortLoop(len(heard.sites), heard.displays[site] == machine.core.display())


def _last_round(sites: list[Site]) -> list[Site]:
    """The reads since the last site was read before."""
    return sites[-2 - sites[-2::-1].index(sites[-1]) :]


class _Catcher(PlainKeyboard):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine.keyboard.held)
        self._machine = weakref.proxy(machine)
        self.caught: tuple[Machine, Site] | None = None

    def for_program(self, site: Site, visible: int) -> int:
        self.caught = self.caught or (self._machine.clone(), site)
        return self.held


def at_next_read(machine: Machine) -> tuple[Machine, Site] | None:
    """A copy in the middle of the program's next read, unless it blocks or ends first."""
    copy = machine.clone()
    catcher = _Catcher(copy)
    copy.connect_keyboard(catcher)
    copy.run_frames(
        _FAR_HORIZON_FRAMES, lambda: catcher.caught, lambda: catcher.caught or _is_blocked(copy)
    )
    return catcher.caught


def is_last_reader(machine: Machine, site: Site) -> bool:
    """Whether the program soon ends, and no loop further on could read the key instead."""

    def has_a_loop(heard: _Listener) -> bool:
        # The search of a table, at this site, is over sooner.
        is_own = site in heard.sites[1:] and len(heard.sites) <= _LONGEST_TABLE
        return heard.has_settled or (heard.has_looped and not is_own)

    copy, heard = _look(machine, _HORIZON_FRAMES, has_a_loop)
    return bool(copy.ending) and not has_a_loop(heard)


def has_reader_after_pause(machine: Machine, pause: int) -> bool:
    """Whether a PAUSE is only a delay, after which something else asks for a key."""
    copy, heard = _look(machine, pause + _HORIZON_FRAMES, lambda heard: heard.sites)
    if not heard.sites:
        return _is_blocked(copy)
    # `PAUSE 100: LET k$=INKEY$` is one question. A new prompt prints something first, or polls.
    if copy.core.display() != machine.core.display() and copy.frames > machine.frames + pause:
        return True
    here = machine.basic.place
    if copy.basic.place == here:
        return False
    return _look(copy, _HORIZON_FRAMES, lambda heard: heard.has_looped, here)[1].has_looped


class LastKeyTrials:
    """Finds programs that PEEK what the interrupt leaves in LAST_K, KSTATE or FLAGS.

    No port read gives them away. Two copies are run, one with a key planted in those variables;
    if they come to differ, the program has read it. Trials grow rarer while the answer is no.
    """

    def __init__(self) -> None:
        self._began = self._next = 0

    def restart(self, frame: int) -> None:
        self._began, self._next = frame, frame + _FIRST_TRIAL_FRAMES

    def waited(self, frame: int) -> int:
        return frame - self._began

    def is_read(self, machine: Machine, mask: int = 0) -> bool:
        """`mask` is the key that is waiting to go down, if there is one."""
        frame = machine.frames
        if frame < self._next:
            return False
        self._next = frame + min(1 + self.waited(frame), _LONGEST_TRIAL_GAP)
        without, with_key = machine.clone(), machine.clone()
        # Both have a key in KSTATE, so that their interrupts take the same time.
        without.core.write(sysvars.KSTATE + 4, b"J\x05")
        with_key.core.write(sysvars.KSTATE + 4, b"Q\x05")
        with_key.ram[sysvars.LAST_K] = ord("r" if machine.ram[sysvars.LAST_K] == ord("q") else "q")
        waits = []
        without.run_frames(LAST_K_FRAMES, at_frame=lambda: waits.append(without.wait))
        trials = [with_key]
        # The flag would cut a PAUSE short, and so make a difference though nothing read it.
        if not any(waits) and not machine.wait:
            with_key.ram[sysvars.FLAGS] |= NEW_KEY
        elif mask:
            # A PAUSE also hides the time that `IF PEEK 23560=112` takes to pass over another key.
            trials.append(with_key.clone())
            control.set_last_key(trials[-1].core, mask)
        for trial in trials:
            trial.run_frames(LAST_K_FRAMES)
        return any(_traces(without) != _traces(trial) for trial in trials)


def will_peek_last_key(machine: Machine, frames: int) -> bool:
    """Whether the key that is in LAST_K now makes a difference within this time."""
    same, other = machine.clone(), machine.clone()
    other.ram[sysvars.LAST_K] ^= 1
    same.run_frames(frames)
    other.run_frames(frames)
    return _traces(same) != _traces(other)


def _traces(machine: Machine) -> tuple[object, ...]:
    """The state, less the planted key and the stack, where the ROM leaves copies of FLAGS."""
    registers, ram = machine.core.registers, machine.ram
    stack, top = registers[SP], max(registers[SP], machine.basic.statement_stack)
    pc = machine.core.word(stack)
    is_machine_code = pc >= 0x4000 and not machine.basic.is_runtime(pc)
    return (
        registers[T],
        registers[PC],
        stack,
        registers[:8] if is_machine_code else None,
        ram[sysvars.SCREEN : sysvars.PRINTER_BUFFER],
        ram[sysvars.FLAGS + 1 : max(0, stack - _STACK_LITTER)],
        ram[top + 2 :],
    )
