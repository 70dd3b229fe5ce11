"""What `with zx.profile()` gives."""

from collections.abc import Mapping

from zxmines_tap.measure.figures import Cost, Subroutine
from zxmines_tap.measure.recording import Recording


class Profile:
    """Filled in when its `with` block ends. Lines are the source's, and times emulated seconds."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording

    @property
    def seconds(self) -> float:
        """How long the program ran for in the block, with any waiting, up to its report."""
        return self._recording.figures.seconds

    @property
    def waiting(self) -> float:
        """How much of that the program spent waiting for a key."""
        return self._recording.figures.waiting

    @property
    def lines(self) -> Mapping[int, Cost]:
        """The cost of each line that ran, by its number."""
        return self._recording.figures.lines

    @property
    def statements(self) -> Mapping[tuple[int, int], Cost]:
        """The cost of each statement that ran, by its line and its place in that, from 1."""
        return self._recording.figures.statements  # type: ignore[return-value]

    @property
    def subroutines(self) -> Mapping[int, Subroutine]:
        """Each subroutine that was called, by its first line."""
        return self._recording.figures.subroutines

    def table(self, rows: int = 20) -> str:
        """The hottest lines beside their source, then the subroutines."""
        from zxmines_tap.measure.profile_reports import table

        return table(self._recording.figures, rows)

    def __str__(self) -> str:
        return self.table()
