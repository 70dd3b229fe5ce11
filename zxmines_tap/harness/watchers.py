"""Conditions that a wait checks once a frame."""

import re

from zxmines_tap.machine.lookahead import LastKeyTrials
from zxmines_tap.machine.machine import Machine
from zxmines_tap.machine.typist import Typist
from zxmines_tap.screen.cells import Screen
from zxmines_tap.screen.text import Reader

_STILL_FRAMES = 75

Region = tuple[int, int, int, int]


class TextWatcher:
    """Reads the screen again only when its pixels have changed."""

    def __init__(
        self, machine: Machine, wanted: str | re.Pattern[str], region: Region | None
    ) -> None:
        if not isinstance(wanted, str | re.Pattern) or wanted == "":
            raise ValueError(f"give some text or a compiled regular expression, not {wanted!r}")
        self._machine, self._wanted, self._region = machine, wanted, region
        self._display = b""
        self._rows: list[str] = []
        self._reader = machine.core.reader()
        self.match: re.Match[str] | None = None
        if isinstance(wanted, str):
            plain = wanted.replace("↑", "^").replace("`", "£")
            # Text that is too long for its row goes on in the next.
            self._pattern = re.compile("\n?".join(map(re.escape, plain)))
        else:
            self._pattern = wanted

    def __str__(self) -> str:
        wanted = self._wanted
        return f'"{wanted}"' if isinstance(wanted, str) else f"/{wanted.pattern}/"

    def is_shown(self) -> bool:
        if not (self._display and self._machine.core.shows(self._display)):
            display = self._machine.core.display()
            reader = self._machine.core.reader()
            if self._region:
                text = Screen(display, 0, reader).region(*self._region)
            else:
                self._read_rows(
                    reader, display, b"" if reader is not self._reader else self._display
                )
                text = "\n".join(self._rows)
            self._display, self._reader = display, reader
            self.match = self._pattern.search(text)
        return self.match is not None

    def _read_rows(self, reader: Reader, display: bytes, before: bytes) -> None:
        """Only the rows whose pixels differ from `before`, which is empty the first time."""
        if not before:
            self._rows = [row for third in range(3) for row in reader.read_third(display, third)]
            return
        for start in range(0, 6144, 2048):
            if display[start : start + 2048] != before[start : start + 2048]:
                self._rows[start >> 8 : (start >> 8) + 8] = reader.read_third(display, start >> 11)


class IdleWatcher:
    """Whether the program has dealt with the last key, and is waiting for another."""

    def __init__(self, machine: Machine, typist: Typist, only_if_still: bool = False) -> None:
        """With `only_if_still`, a loop that changes variables or the screen is not waiting."""
        self._machine, self._typist, self._only_if_still = machine, typist, only_if_still
        self._trials = LastKeyTrials()
        self._trials.restart(machine.frames + 20)
        self._state, self._changed_at = b"", 0
        typist.watch_for_polling()

    def is_polling(self) -> bool:
        """The check for each statement."""
        return (not self._only_if_still or self._is_still()) and self._typist.is_polling

    def is_idle(self) -> bool:
        machine = self._machine
        if self._typist.is_delivering() and not machine.ending:
            return False
        if machine.ending or (machine.wait and machine.wait.is_for_key):
            return True
        if self._only_if_still and not self._is_still():
            return False
        return self._typist.is_polling or self._trials.is_read(machine)

    def _is_still(self) -> bool:
        machine = self._machine
        if machine.at_statement and (state := machine.basic.fingerprint()) != self._state:
            self._state, self._changed_at = state, machine.frames
            self._typist.watch_for_polling()
        return machine.frames - self._changed_at > _STILL_FRAMES
