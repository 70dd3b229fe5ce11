"""A named tuple that is quick to define.

Each `typing.NamedTuple` compiles code as it is defined, and the two dozen that a build needs took
a fifth of its start-up. A Record is slower to make and to read, so what there are thousands of,
such as tokens, stays a NamedTuple. So does whatever a plain build doesn't import.
"""

from operator import itemgetter
from typing import TYPE_CHECKING

__all__ = ["Record"]

if TYPE_CHECKING:
    from typing import NamedTuple as Record
else:

    class Record(tuple):
        def __init_subclass__(cls) -> None:
            cls._fields = tuple(cls.__annotations__)
            cls._field_defaults = {own: vars(cls)[own] for own in cls._fields if own in vars(cls)}
            for index, name in enumerate(cls._fields):
                setattr(cls, name, property(itemgetter(index)))

        def __new__(cls, *given: object, **named: object) -> "Record":
            rest, known = cls._fields[len(given) :], cls._field_defaults | named
            values = (*given, *[known[name] for name in rest if name in known])
            if len(values) != len(cls._fields) or named.keys() - rest:
                raise TypeError(f"{cls.__name__} takes {', '.join(cls._fields)}")
            return tuple.__new__(cls, values)

        def __getnewargs__(self) -> tuple[object, ...]:
            return tuple(self)

        def _asdict(self) -> dict[str, object]:
            return dict(zip(self._fields, self))

        def _replace(self, **changes: object) -> "Record":
            return type(self)(**self._asdict() | changes)

        def __repr__(self) -> str:
            fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
            return f"{type(self).__name__}({fields})"
