"""The lossless tree. Joining every token's prefix and text gives the source back exactly."""

from collections.abc import Iterator
from typing import NamedTuple, Union

from zxmines_tap.diagnostics import Diagnostic
from zxmines_tap.rom.variables import Variable
from zxmines_tap.syntax.options import Options

# Statements that do nothing when they are run.
INERT = ("", "REM", "DATA", "DEF FN")


class Token(NamedTuple):
    """`kind` is a keyword, a punctuation mark, or one of the lower-case words below.

    name, number, string  what they say; a reference to a label is a number
    remark                the text after REM
    label, line number    at the head of a line
    bad                   something that BASIC has no use for
    end                   the end of the line
    """

    kind: str
    text: str
    prefix: str
    start: int
    data: bytes  # What is stored, with any hidden number.
    lead: bytes = b""  # What is stored for the prefix: kept spaces and colour codes.

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Node(NamedTuple):
    """An expression. The kinds, and their parts:

    number, string, variable, constant  one token (BIN has two)
    element    a name, then brackets with subscripts, which for a string may end in a range
    slice      a string expression, then brackets with a range
    group      brackets round an expression
    unary      a function or sign, then its operand
    binary     two operands with the operator between them
    call       ATTR, POINT or SCREEN$ with its brackets
    fn         FN, a name, then brackets with arguments
    """

    kind: str
    parts: tuple[Union["Node", Token], ...]
    is_string: bool

    @property
    def operands(self) -> list["Node"]:
        return [part for part in self.parts if isinstance(part, Node)]

    def tokens(self) -> list[Token]:
        found, pending = [], list(reversed(self.parts))
        while pending:
            part = pending.pop()
            if isinstance(part, Node):
                pending.extend(reversed(part.parts))
            else:
                found.append(part)
        return found

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in source order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.operands))

    @property
    def start(self) -> int:
        return self.tokens()[0].start

    @property
    def end(self) -> int:
        return self.tokens()[-1].end


class Statement(NamedTuple):
    """A statement as the ROM counts them: `IF ... THEN` is one, and what follows is the next.

    `keyword` is "" for an empty statement and "?" for one that could not be parsed.
    `tokens` leaves out the colon.
    """

    keyword: str
    tokens: tuple[Token, ...]
    parts: tuple[Node | Token, ...]
    targets: tuple[Node, ...] = ()  # The parts that it gives a value to.

    @property
    def operands(self) -> list[Node]:
        return [part for part in self.parts if isinstance(part, Node)]

    def walk(self) -> Iterator[Node]:
        for operand in self.operands:
            yield from operand.walk()


class Line(NamedTuple):
    number: int
    head: tuple[Token, ...]  # Labels, and the line number if it is written.
    tokens: tuple[Token, ...]  # Always ends in an "end" token.
    statements: tuple[Statement, ...]
    length: int | None = None  # A false length to store, from `#length`.

    @property
    def digits(self) -> Token | None:
        """The line's number, if it is written."""
        return next((token for token in self.head if token.kind == "line number"), None)

    @property
    def start(self) -> int:
        return (self.digits or self.tokens[0]).start


class RawBytes(NamedTuple):
    """Bytes among the lines that are not a line, from `#bytes`."""

    data: bytes
    start: int


class Directive(NamedTuple):
    name: str
    argument: str
    start: int
    end: int  # The argument ends here.


class Listing(NamedTuple):
    lines: tuple[Line, ...]  # In the file's order.
    tail: str
    options: Options  # The caller's, completed by the directives and the detected dialect.
    diagnostics: tuple[Diagnostic, ...] = ()
    directives: tuple[Directive, ...] = ()
    raw: tuple[RawBytes, ...] = ()
    variables: tuple[Variable | bytes, ...] = ()

    def text(self) -> str:
        tokens = (token for line in self.lines for token in line.head + line.tokens)
        return "".join(token.prefix + token.text for token in tokens) + self.tail

    def labels(self) -> dict[str, int]:
        return {
            token.text[:-1]: line.number
            for line in self.lines
            for token in line.head
            if token.kind == "label"
        }


_NOT_IN_NAMES = bytes(code for code in range(256) if not (bytes([code]).isalnum() or code == 0x24))


def name_of(part: Node | Token) -> str:
    """A variable's name as the ROM matches it: in lower case, with `$` and without spaces."""
    while isinstance(part, Node):
        part = part.parts[1 if part.kind == "fn" else 0]
    return part.data.partition(b"\x0e")[0].translate(None, _NOT_IN_NAMES).decode().lower()


def string_of(token: Token) -> bytes:
    """The value of a string literal."""
    return token.data[1:-1].replace(b'""', b'"')
