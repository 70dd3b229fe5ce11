"""What every node of the tree has.

A node's `children` are its tokens and smaller nodes, in order, with nothing left out. Its class
is a typed view of them: each named field is one of those same children.
"""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter
from typing import TYPE_CHECKING

from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.scanning.tokens import Token

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform

    @dataclass_transform(frozen_default=True, eq_default=False)
    class _Frozen: ...

else:

    class _Frozen(tuple):
        """To mypy, a frozen dataclass. Defining seventy real ones would double a build's time.

        The annotations of a subclass are its fields, after those of its base. A node is equal
        only to itself, so it can be the key of a dictionary.
        """

        _fields = ()
        __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__

        def __init_subclass__(cls) -> None:
            for index, name in enumerate(cls.__annotations__, len(cls._fields)):
                setattr(cls, name, property(itemgetter(index)))
            cls._fields += tuple(cls.__annotations__)

        def __new__(cls, *fields: object) -> _Frozen:
            return tuple.__new__(cls, fields)


class Node(_Frozen):
    children: tuple[Node | Token, ...]

    def tokens(self) -> list[Token]:
        # Loops, not recursion: a long sum is a tree as deep as it has terms.
        found, pending = [], list(reversed(self.children))
        while pending:
            child = pending.pop()
            if isinstance(child, Node):
                pending.extend(reversed(child.children))
            else:
                found.append(child)
        return found

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in source order."""
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += [child for child in reversed(node.children) if isinstance(child, Node)]

    @property
    def span(self) -> Span:
        tokens = self.tokens()
        return tokens[0].span.to(tokens[-1].span)

    def __repr__(self) -> str:
        text = "".join(token.prefix + token.text for token in self.tokens())
        return f"<{type(self).__name__} {text.strip()}>"
