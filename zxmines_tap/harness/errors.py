"""The two ways in which a test of a program fails."""

from zxmines_tap.rom.reports import Report
from zxmines_tap.screen.cells import Screen


class BasicError(AssertionError):
    """The program gave an error report, or can't go on: it reset, hung or ran out of tape.

    `report` is the report, or None if there was none. `screen` is the screen at that moment.
    """

    report: Report | None = None
    screen: Screen


class WaitTimeout(AssertionError):
    """What a test waited for didn't happen by its deadline, or before the program stopped.

    `screen` is the screen at that moment.
    """

    screen: Screen
