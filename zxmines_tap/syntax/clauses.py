"""A typed view of the parts of statements that are not expressions."""

from __future__ import annotations

from typing import Literal

from zxmines_tap.rom.keywords import Keyword
from zxmines_tap.scanning.tokens import Token
from zxmines_tap.syntax.expressions import Expression, Target, array_key
from zxmines_tap.syntax.node import Node


class At(Node):
    """`AT row,column`"""

    row: Expression
    column: Expression


class Tab(Node):
    """`TAB column`"""

    column: Expression


class Stream(Node):
    """`#number`"""

    number: Expression


class Colour(Node):
    """`INK 2`, and the like, for one statement only."""

    keyword: Keyword
    value: Expression


class Separator(Node):
    mark: Literal[";", ",", "'"]


PrintItem = Expression | At | Tab | Stream | Colour | Separator


class Prompt(Node):
    """The brackets in `INPUT (n$);a`, which print a variable and don't ask for it."""

    items: tuple[PrintItem, ...]


class Answer(Node):
    """A variable that INPUT asks for."""

    target: Target
    is_line: bool  # `INPUT LINE a$` takes the text as it is. Without LINE, it is an expression.


InputItem = PrintItem | Prompt | Answer


class ProgramFile(Node):
    """Nothing after a file's name, or SAVE's `LINE start`."""

    start: Expression | None


class CodeFile(Node):
    """`CODE address,length`"""

    address: Expression | None
    length: Expression | None


class ScreenFile(Node):
    """`SCREEN$`"""


class ArrayFile(Node):
    """`DATA t()`"""

    name_token: Token

    @property
    def key(self) -> str:
        return array_key(self.name_token.name)


FileContents = ProgramFile | CodeFile | ScreenFile | ArrayFile


class Channel(Node):
    """An Interface 1 channel: `"b"`, `"n";2` or `"m";1;"name"`."""

    device: Expression
    number: Expression | None
    name: Expression | None
