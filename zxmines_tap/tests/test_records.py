import copy
from typing import NamedTuple

import pytest

from zxmines_tap.records import Record


def defined_on(base):
    class Point(base):
        row: int
        column: int = 2
        label: str = ""

        @property
        def cell(self):
            return self.row * 32 + self.column

    return Point


USES = [
    lambda Point: Point(1),
    lambda Point: Point(1, 5, "a").cell,
    lambda Point: Point(label="a", row=3),
    lambda Point: Point(1, label="a")._replace(row=4),
    lambda Point: copy.deepcopy(Point(1, 7)),
    lambda Point: repr(Point(1)),
    lambda Point: hash(Point(1)),
    lambda Point: Point(1)._asdict(),
]
MISUSES = [
    lambda Point: Point(),
    lambda Point: Point(1, 2, "a", 4),
    lambda Point: Point(1, row=1),
    lambda Point: Point(1, colour=1),
    lambda Point: Point(1)._replace(colour=1),
    lambda Point: setattr(Point(1), "row", 2),
]


@pytest.mark.parametrize("use", USES)
def test_a_record_gives_what_a_named_tuple_does(use):
    assert use(defined_on(Record)) == use(defined_on(NamedTuple))


@pytest.mark.parametrize("misuse", MISUSES)
@pytest.mark.parametrize("base", [Record, NamedTuple])
def test_a_record_refuses_what_a_named_tuple_does(base, misuse):
    with pytest.raises((TypeError, ValueError, AttributeError)):
        misuse(defined_on(base))
