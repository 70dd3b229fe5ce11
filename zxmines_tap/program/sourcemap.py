"""From a statement that the machine runs back to the text that it came from."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from zxmines_tap.diagnostics import SourceFile
from zxmines_tap.program.store import Program
from zxmines_tap.syntax.tree import INERT, Statement

# A line number, and a statement of that line counted from 1.
Place = tuple[int, int]


class Origin(NamedTuple):
    """A statement of the source."""

    line: int
    ordinal: int  # Which statement of the line, from 1.
    statement: Statement
    start: int
    end: int


class SourceMap:
    """`stored` differs from `written` only after optimising, when its tokens keep their offsets."""

    def __init__(
        self, source: SourceFile, written: Program, stored: Program, names: Mapping[str, str]
    ) -> None:
        self.source, self.written, self.stored = source, written, stored
        self.stored_names = names  # Of the variables that were renamed.
        self.origins: list[Origin] = []
        for line in written.lines:
            for index, statement in enumerate(line.statements, 1):
                tokens = statement.tokens or line.tokens[-1:]
                self.origins.append(
                    Origin(line.number, index, statement, tokens[0].start, tokens[-1].end)
                )
        self._by_place: dict[Place, Origin] = {}
        if stored is written:
            self._by_place = {origin[:2]: origin for origin in reversed(self.origins)}
        else:
            self._match_by_offset()

    def _match_by_offset(self) -> None:
        origins = sorted((o for o in self.origins if o.statement.tokens), key=lambda o: o.start)
        starts = [origin.start for origin in origins]
        for line in self.stored.lines:
            for index, statement in enumerate(line.statements, 1):
                if statement.tokens and statement.tokens[0].start >= 0:
                    at = bisect_right(starts, statement.tokens[0].start) - 1
                    self._by_place[line.number, index] = origins[at]

    def origin(self, place: Place) -> Origin | None:
        return self._by_place.get(place)

    @cached_property
    def _stored_places(self) -> dict[Place, Place]:
        return {origin[:2]: place for place, origin in reversed(self._by_place.items())}

    def place_of_line(self, number: int) -> Place | None:
        """Where the stored program does what a GO TO to this line of the source would."""
        places = self._stored_places
        for origin in self.origins:
            if origin.line >= number and (
                origin[:2] in places or origin.statement.keyword not in INERT
            ):
                return places.get(origin[:2])
        return None
