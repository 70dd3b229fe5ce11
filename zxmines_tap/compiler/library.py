"""The routines and data that a program's lines can call on, and what each needs in its turn.

`compact` names the routines whose stand-ins, in runtime/compact.asm, are to be used.
"""

from collections.abc import Collection, Iterable

from zxmines_tap.compiler import tables
from zxmines_tap.compiler.assembler import CodePiece, names_in, size_of
from zxmines_tap.compiler.ops import Extras
from zxmines_tap.compiler.routines import read_runtime
from zxmines_tap.compiler.survey import Survey
from zxmines_tap.syntax import statements as st

ROOTS = ("entry", "restart", "jump")  # What every tape has.
_COMPACT = "compact_"


class Library:
    def __init__(self, survey: Survey, extras: Extras) -> None:
        self._runtime, self._extras = read_runtime(), extras
        self._aliases = {
            name: CodePiece(name, [f"JP {own}"]) for name, own in _aliases(survey).items()
        }
        self.counters = {*survey.steps.loops, *survey.steps.nexts}

    def piece(self, name: str, compact: Collection[str]) -> CodePiece | None:
        routines = self._runtime.routines
        if name in compact:
            return CodePiece(name, routines[_COMPACT + name].rows)
        return routines.get(name) or self._extras.pieces.get(name) or self._aliases.get(name)

    def size(self, name: str, compact: Collection[str]) -> int:
        piece = self.piece(name, compact)
        return size_of(piece.rows) if piece else tables.record_size(name, self.counters)

    def needs(
        self, names: Iterable[str], compact: Collection[str], known: Collection[str] = ()
    ) -> set[str]:
        """These names and all that they lead to, but for `known` ones and the lines."""
        found: set[str] = set()
        pending = list(names)
        while pending:
            name = pending.pop()
            if name not in found and name not in known:
                found.add(name)
                if piece := self.piece(name, compact):
                    pending += references(piece.rows)
                if name in self._runtime.runs_into and name not in compact:
                    pending.append(self._runtime.runs_into[name])
        return found

    def routines(self, names: Collection[str], compact: Collection[str]) -> list[CodePiece]:
        order = (name for name in (*self._runtime.routines, *self._aliases) if name in names)
        return [piece for name in order if (piece := self.piece(name, compact))]

    def extras(self, names: Collection[str]) -> list[CodePiece]:
        return [piece for name, piece in self._extras.pieces.items() if name in names]


def references(rows: Iterable[str]) -> list[str]:
    return [name for row in rows for name in names_in(row)]


def _aliases(survey: Survey) -> dict[str, str]:
    """Checks that a program has no need of are left off its tape."""
    steps = survey.steps

    def guarded(view: type[st.StatementNode], routine: str) -> str:
        return routine if steps.all(view) else "rom_statement"

    def forgetting(is_expected: bool) -> str:
        return "poke_and_forget" if is_expected else "poke_and_leave"

    return {
        "cold_poke": guarded(st.Poke, "guarded_poke"),
        "cold_clear": guarded(st.Clear, "guarded_clear"),
        "cold_dim": guarded(st.Dim, "guarded_dim"),
        "cold_other": "guarded_usr" if survey.calls_machine_code else "rom_statement",
        "poke_variable": forgetting(survey.keeps_order_of_variables),
        "poke_defadd": forgetting(survey.pokes_defadd),
    }
