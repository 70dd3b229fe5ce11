"""A typed view of each kind of statement.

Statements are counted as the ROM counts them: `IF ... THEN` is one, and what follows is the next.
"""

from typing import NamedTuple

from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.rom.keywords import Keyword
from zxmines_tap.scanning.tokens import Token
from zxmines_tap.syntax.clauses import (
    Answer,
    Channel,
    Colour,
    FileContents,
    InputItem,
    PrintItem,
    ProgramFile,
    Stream,
)
from zxmines_tap.syntax.expressions import Element, Expression, Target, Variable
from zxmines_tap.syntax.node import Node


class SourcePlace(NamedTuple):
    """A statement of the program as it is written, whatever -O has made of it since."""

    line: int
    statement: int  # Counted from 1.


class Origin(NamedTuple):
    """A statement's identity. Every edit hands it on to whatever replaces the statement."""

    place: SourcePlace
    span: Span


class StatementNode(Node):
    """The children leave out the colon."""

    origin: Origin | None  # None for a statement that the optimiser has added.

    @property
    def keyword(self) -> str:
        """Its first word, for messages. To tell statements apart, use their classes."""
        first = self.children[0] if self.children else None
        return first.kind if isinstance(first, Token) else ""

    @property
    def targets(self) -> tuple[Target, ...]:
        """What LET, READ, INPUT or FOR gives a value to."""
        return ()

    @property
    def line_reference(self) -> Expression | None:
        """The operand that is a line number, if there is one."""
        return None


class Inert(StatementNode):
    """A statement that does nothing when control comes to it."""


class Empty(Inert):
    """What lies between two colons, or after a THEN that ends its line."""


class Rem(Inert):
    text: bytes


class Data(Inert):
    items: tuple[Expression, ...]


class DefFn(Inert):
    """`DEF FN name(parameters)=body`"""

    name: str
    parameters: tuple[str, ...]
    body: Expression


class Let(StatementNode):
    target: Target
    value: Expression

    @property
    def targets(self) -> tuple[Target, ...]:
        return (self.target,)


class Dim(StatementNode):
    array: Element  # Its subscripts are the sizes.


class Read(StatementNode):
    variables: tuple[Target, ...]

    @property
    def targets(self) -> tuple[Target, ...]:
        return self.variables


class Input(StatementNode):
    items: tuple[InputItem, ...]

    @property
    def targets(self) -> tuple[Target, ...]:
        return tuple(item.target for item in self.items if isinstance(item, Answer))


class If(StatementNode):
    """`IF condition THEN`. If the condition is false, the rest of the line is skipped."""

    condition: Expression


class For(StatementNode):
    """`FOR counter=first TO limit STEP step`"""

    counter: Variable
    first: Expression
    limit: Expression
    step: Expression | None

    @property
    def targets(self) -> tuple[Target, ...]:
        return (self.counter,)


class Next(StatementNode):
    counter: Variable


class NamesLine(StatementNode):
    line: Expression | None  # Only RUN, RESTORE and LIST may leave it out.

    @property
    def line_reference(self) -> Expression | None:
        return self.line


class GoTo(NamesLine): ...


class GoSub(NamesLine): ...


class Run(NamesLine): ...


class Restore(NamesLine): ...


class List(NamesLine):
    """LIST or LLIST."""

    stream: Expression | None


class Return(StatementNode): ...


class Stop(StatementNode): ...


class Continue(StatementNode): ...


class New(StatementNode): ...


class Cls(StatementNode): ...


class Clear(StatementNode):
    ramtop: Expression | None


class Randomize(StatementNode):
    seed: Expression | None


class Pause(StatementNode):
    frames: Expression


class Poke(StatementNode):
    address: Expression
    value: Expression


class Out(StatementNode):
    port: Expression
    value: Expression


class Tone(StatementNode):
    """`BEEP seconds,pitch`"""

    seconds: Expression
    pitch: Expression


class Print(StatementNode):
    items: tuple[PrintItem, ...]
    is_to_printer: bool  # LPRINT


class Border(StatementNode):
    colour: Expression


class SetColour(StatementNode):
    """`INK 2`, and the like, as a statement of its own."""

    attribute: Keyword
    value: Expression


class Drawing(StatementNode):
    colours: tuple[Colour, ...]
    x: Expression
    y: Expression


class Plot(Drawing): ...


class Draw(Drawing):
    angle: Expression | None


class Circle(Drawing):
    radius: Expression


class FileStatement(StatementNode):
    file: Expression | Channel
    is_on_ram_disk: bool  # The 128K's `SAVE !`.
    contents: FileContents


class Save(FileStatement):
    @property
    def line_reference(self) -> Expression | None:
        return self.contents.start if isinstance(self.contents, ProgramFile) else None


class Load(FileStatement): ...


class Verify(FileStatement): ...


class Merge(FileStatement): ...


class OpenStream(StatementNode):
    stream: Expression
    channel: Expression | Channel


class CloseStream(StatementNode):
    stream: Expression


class Copy(StatementNode):
    """COPY alone prints the screen. The +3 has `COPY source TO destination`."""

    source: Expression | None
    destination: Expression | None


class Cat(StatementNode):
    stream: Expression | None
    drive: Expression | None


class Erase(StatementNode):
    file: Expression | Channel


class Format(StatementNode):
    device: Expression | Channel


class Move(StatementNode):
    source: Expression | Channel | Stream
    destination: Expression | Channel | Stream


class ResetInterface(StatementNode):
    """The Interface 1's `CLS #` and `CLEAR #`."""


class Play(StatementNode):
    voices: tuple[Expression, ...]


class Become48K(StatementNode):
    """The 128K's SPECTRUM."""


class Sound(StatementNode):
    """The Timex's `SOUND register,value;register,value`."""

    settings: tuple[tuple[Expression, Expression], ...]


class Broken(StatementNode):
    """A statement that the ROM would refuse. Its children are its bare tokens.

    `LET score=score+` has a Let for `partial`, with a Missing to the right of the sign.
    """

    partial: "Statement | None"  # None if it doesn't even begin with a command.
    expected: str  # What had to come next, such as "a value"; "" if the fault is another.


Statement = (
    Empty | Rem | Data | DefFn | Let | Dim | Read | Input | If | For | Next | GoTo | GoSub | Run
    | Restore | List | Return | Stop | Continue | New | Cls | Clear | Randomize | Pause | Poke
    | Out | Tone | Print | Border | SetColour | Plot | Draw | Circle | Save | Load | Verify | Merge
    | OpenStream | CloseStream | Copy | Cat | Erase | Format | Move | ResetInterface | Play
    | Become48K | Sound | Broken
)  # fmt: skip
