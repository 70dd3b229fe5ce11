"""Choosing the read at which a key goes down, in a loop of BASIC that polls the keyboard.

It is the first read, from the top of the loop, at which that key has a lasting effect. In
`FOR i=97 TO 99: IF INKEY$=CHR$ i THEN ...`, that is the second for "b". If there is none, the
loop ignores the key, and reads it at the first chance.
"""

from typing import NamedTuple

from zxmines_tap.machine.keyboard import Site
from zxmines_tap.machine.keys import Key
from zxmines_tap.machine.machine import Machine
from zxmines_tap.machine.rehearsal import Effect, KeyRead, Rehearsal

# How far to look for a loop around this one, or for the end of this one.
_NEARBY_FRAMES = 50
# How long a loop has to ignore a key before we believe it: both so many frames and so many
# rounds. `LET n=n+1: IF n=3 THEN LET n=0: IF INKEY$="c" ...` ignores "c" for two rounds.
_PATIENCE_FRAMES, _PATIENCE_ROUNDS = 250, 12
# A slow loop gets its rounds only within these limits. Each read keeps a copy of the machine.
_LONGEST_PATIENCE_FRAMES, _MOST_SLOW_READS = 1500, 300


class Aim(NamedTuple):
    """Let `reads` go by. The next is at `site` and gets the key; with no site, aim again there."""

    reads: int
    site: Site | None = None
    passed: frozenset[Site] = (
        frozenset()
    )  # The sites above it in its loop, which have no use for it.


def aim(machine: Machine, key: Key) -> Aim:
    """The machine is in the middle of a read."""
    rehearsal, began = Rehearsal(machine), machine.frames
    index, rounds = _top_of_loop(rehearsal, began + _NEARBY_FRAMES), 0
    sites: list[Site] = []
    seen: set[Site] = set()
    passing: set[Site] = set()
    fallbacks: dict[Effect, Aim] = {}
    while read := rehearsal.read(index, began + _patience(rounds, len(sites))):
        sites.append(read.site)
        rounds += read.site == sites[0]
        if read.visible & key.main:
            effect = rehearsal.effect(index, key)
            here = Aim(index, read.site, frozenset(site for site in seen if site < read.site))
            if effect is not Effect.NONE and _is_elsewhere(rehearsal, index, read, seen):
                if read.frame - began < _NEARBY_FRAMES:
                    return Aim(index)
                break
            if effect is Effect.LASTING:
                return here
            # A copy that outlasts its trial, as a game ends, is no better than those before it.
            if read.site not in passing:
                fallbacks.setdefault(effect, here)
            if effect is Effect.PASSING:
                passing.add(read.site)
        seen.add(read.site)
        index += 1
        if _has_tried_a_whole_cycle(rehearsal, len(sites)):
            break
    is_all_but_over = (
        rehearsal.is_blocked
        and rehearsal.read(index - 1, began + _NEARBY_FRAMES)
        and not rehearsal.read(index, began + _LONGEST_PATIENCE_FRAMES)
    )
    if is_all_but_over and Effect.COPIED not in fallbacks:
        return Aim(index)  # The PAUSE or INPUT that follows wants the key.
    best_first = (Effect.COPIED, Effect.PASSING, Effect.NONE)
    return next((fallbacks[effect] for effect in best_first if effect in fallbacks), Aim(index))


def _patience(rounds: int, reads: int) -> int:
    is_slow = rounds < _PATIENCE_ROUNDS and reads < _MOST_SLOW_READS
    return _LONGEST_PATIENCE_FRAMES if is_slow else _PATIENCE_FRAMES


def _has_tried_a_whole_cycle(rehearsal: Rehearsal, tried: int) -> bool:
    # Twice over, since a program that watches the clock may not be in a cycle after all.
    return rehearsal.cycle_end is not None and tried >= 2 * rehearsal.cycle_end


def _top_of_loop(rehearsal: Rehearsal, last_frame: int) -> int:
    """The index of the read on the earliest line, among those that lead back to the first."""
    sites: list[Site] = []
    top = highest = 0
    while not _has_tried_a_whole_cycle(rehearsal, len(sites)):
        if not (read := rehearsal.read(len(sites), last_frame)):
            break
        sites.append(read.site)
        if read.site < sites[highest]:
            highest = len(sites) - 1
        if read.site == sites[0]:
            top = highest
    return top


def _is_elsewhere(rehearsal: Rehearsal, index: int, read: KeyRead, loop: set[Site]) -> bool:
    """Whether the program has left the loop for good, as when a game ends and asks "Again?"."""
    if not loop or read.site in loop:
        return False
    start = index
    while later := rehearsal.read(index, read.frame + _PATIENCE_FRAMES):
        if later.site in loop:
            return False
        index += 1
        if _has_tried_a_whole_cycle(rehearsal, index - start):
            break
    return True
