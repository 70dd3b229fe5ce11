"""The intermediate form: what a statement does, with no syntax left in it and no Z80 yet.

There are three types of value: `Numeric`, `Textual` and `Test`. A statement is a tuple of
`Action`s. Operands are worked out from left to right, as the ROM works them out, because that
decides which of two faults is reported. Each literal name is that of a routine in runtime/.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from zxmines_tap.rom.places import StoredPlace

Source = Literal["random", "next_seed", "read_number"]
NumberFunction = Literal[
    "negate", "absolute", "sign", "floor", "peek", "port_in", "sine", "cosine", "tangent",
    "arc_sine", "arc_cosine", "arc_tangent", "logarithm", "exponential", "square_root",
]  # fmt: skip
PairFunction = Literal[
    "add_numbers", "subtract", "multiply", "divide", "power", "and_numbers", "or_numbers",
    "divide_down", "random_below", "attribute", "point",
]  # fmt: skip
Measure = Literal["length", "code", "value_of", "udg_address"]
Relation = Literal["equal", "greater", "less"]
Procedure = Literal[
    "clear_workspace", "need_room", "poll", "return", "clear_screen", "open_screen",
    "open_printer", "open_colours", "open_drawing", "MAKE_PERMANENT", "new_line", "print_comma",
    "print_at", "print_tab", "select_stream", "border", "plot", "draw", "poke", "port_out",
    "pause", "beep", "restore",
    "clear_workspace_once", "curve_first", "curve_second", "circle", "arc",
]  # fmt: skip


@dataclass(frozen=True)
class Constant:
    value: bytes  # As the ROM's five bytes.

    @property
    def integer(self) -> int | None:
        """If it is in the integer form."""
        exponent, sign, low, high, _ = self.value
        number = (low | high << 8) - (0x10000 if sign else 0)
        return number if not exponent and sign in (0, 0xFF) and number != -0x10000 else None


@dataclass(frozen=True)
class Scalar:
    """A numeric variable. `exists` means that it is sure to have been set."""

    name: str
    exists: bool


@dataclass(frozen=True)
class Argument:
    """A numeric parameter of an FN. As in the ROM, each has one place for all calls."""

    function: str
    position: int


@dataclass(frozen=True)
class Indexed:
    name: str
    exists: bool
    subscripts: tuple[Numeric, ...]


@dataclass(frozen=True)
class Fetched:
    source: Source


@dataclass(frozen=True)
class Applied:
    function: NumberFunction
    operand: Numeric


@dataclass(frozen=True)
class Combined:
    function: PairFunction
    left: Numeric
    right: Numeric


@dataclass(frozen=True)
class Measured:
    function: Measure
    operand: Textual


@dataclass(frozen=True)
class PeekedAt:
    """A PEEK of an address that compiling doesn't move."""

    address: int


@dataclass(frozen=True)
class Truth:
    """1 or 0."""

    test: Test


@dataclass(frozen=True)
class NumberIf:
    """`value AND test`, where the value need not be worked out if the test fails."""

    value: Numeric
    test: Test


@dataclass(frozen=True)
class NumberCall:
    call: Invocation


@dataclass(frozen=True)
class StrayChecked:
    """See `redo_if_stray` in runtime/interpreter.asm."""

    value: Numeric


Numeric = (
    Constant | Scalar | Argument | Indexed | Fetched | Applied | Combined | Measured | PeekedAt
    | Truth | NumberIf | NumberCall | StrayChecked
)  # fmt: skip


@dataclass(frozen=True)
class Quoted:
    value: bytes
    address: int | None  # Where the program's own text has those bytes.


@dataclass(frozen=True)
class StringVariable:
    name: str
    exists: bool
    may_have_rows: bool  # If it is an array of two dimensions, naming all of it is a fault.


@dataclass(frozen=True)
class StringArgument:
    function: str
    position: int


@dataclass(frozen=True)
class Picked:
    """`a$(1)` or `a$(1,2)`: a character or a row. With `is_row`, a range is to follow."""

    variable: StringVariable
    subscripts: tuple[Numeric, ...]
    is_row: bool


@dataclass(frozen=True)
class Sliced:
    string: Textual
    low: Numeric | None
    high: Numeric | None


@dataclass(frozen=True)
class CharacterOf:
    string: Textual
    position: Numeric


@dataclass(frozen=True)
class Joined:
    left: Textual
    right: Textual


@dataclass(frozen=True)
class StringIf:
    value: Textual
    test: Test


@dataclass(frozen=True)
class Made:
    """A string made from up to two numbers."""

    function: Literal["key_string", "read_string", "character", "string_of", "screen_character"]
    operands: tuple[Numeric, ...]


@dataclass(frozen=True)
class Evaluated:
    """VAL$"""

    operand: Textual


@dataclass(frozen=True)
class StringCall:
    call: Invocation


@dataclass(frozen=True)
class StringStrayChecked:
    value: Textual


Textual = (
    Quoted | StringVariable | StringArgument | Picked | Sliced | CharacterOf | Joined | StringIf
    | Made | Evaluated | StringCall | StringStrayChecked
)  # fmt: skip


@dataclass(frozen=True)
class Invocation:
    function: str
    arguments: tuple[Numeric | Textual, ...]
    body: Numeric | Textual


@dataclass(frozen=True)
class Compared:
    relation: Relation
    left: Numeric
    right: Numeric


@dataclass(frozen=True)
class StringsCompared:
    relation: Relation
    left: Textual
    right: Textual


@dataclass(frozen=True)
class NonZero:
    value: Numeric


@dataclass(frozen=True)
class Negated:
    test: Test


@dataclass(frozen=True)
class Both:
    """The ROM always works out both sides. `a OR b` is `NOT (NOT a AND NOT b)`."""

    left: Test
    right: Test


Test = Compared | StringsCompared | NonZero | Negated | Both


@dataclass(frozen=True)
class Do:
    procedure: Procedure
    operands: tuple[Numeric, ...] = ()


@dataclass(frozen=True)
class SetNumber:
    target: Scalar | Indexed
    value: Numeric


@dataclass(frozen=True)
class SetString:
    target: Textual  # A whole variable, or a part of one.
    value: Textual


@dataclass(frozen=True)
class Show:
    value: Numeric | Textual


@dataclass(frozen=True)
class Colouring:
    control_code: int
    value: Numeric


@dataclass(frozen=True)
class PokeAt:
    """A POKE to an address that means nothing to the runtime."""

    address: int
    value: Numeric


@dataclass(frozen=True)
class PointAtData:
    address: int


@dataclass(frozen=True)
class MarkForRedo:
    """The address of a PRINT item's text, or 0 for the whole statement."""

    address: int


@dataclass(frozen=True)
class SkipLineUnless:
    test: Test


@dataclass(frozen=True)
class BeginLoop:
    counter: str
    first: Numeric
    limit: Numeric
    step: Numeric
    body: StoredPlace
    skip_to: StoredPlace | None  # None if the body is sure to run.


@dataclass(frozen=True)
class EndLoop:
    counter: str
    counts_by_one: bool  # No FOR of this counter has a STEP.


@dataclass(frozen=True)
class JumpTo:
    place: StoredPlace | None  # None is the end of the program.
    back: StoredPlace | None = None  # For a GO SUB.


@dataclass(frozen=True)
class JumpBy:
    line: Numeric
    back: StoredPlace | None = None


@dataclass(frozen=True)
class ByRom:
    """The ROM runs this one statement."""

    line_address: int
    address: int
    statement: int


@dataclass(frozen=True)
class HandOver:
    """To the 128K's other ROM for one statement, or to the ROM for the rest of the run."""

    routine: Literal["on_other_rom", "leave_here"]


Action = (
    Do | SetNumber | SetString | Show | Colouring | PokeAt | PointAtData | MarkForRedo
    | SkipLineUnless | BeginLoop | EndLoop | JumpTo | JumpBy | ByRom | HandOver
)  # fmt: skip
