"""The things that a test or a command can wait for."""

import re
from collections.abc import Callable

from zxmines_tap.harness.driver import Driver
from zxmines_tap.harness.variables import NoSuchVariable
from zxmines_tap.harness.watchers import IdleWatcher, Region, TextWatcher
from zxmines_tap.machine.core import SP
from zxmines_tap.machine.machine import Ending
from zxmines_tap.rom.places import StoredPlace

__tracebackhide__ = True

Wanted = str | re.Pattern[str]


def for_text(driver: Driver, text: Wanted, within: float, region: Region | None) -> re.Match[str]:
    watcher = TextWatcher(driver.machine, text, region)
    if not watcher.is_shown():
        driver.wait(str(watcher), within, at_frame=watcher.is_shown)
    first = watcher.match
    _settle(driver, str(watcher))
    watcher.is_shown()
    match = watcher.match or first
    assert match
    return match


def for_text_to_go(driver: Driver, text: Wanted, within: float, region: Region | None) -> None:
    watcher = TextWatcher(driver.machine, text, region)
    if watcher.is_shown():
        driver.wait(f"{watcher} to go", within, at_frame=lambda: not watcher.is_shown())
        _settle(driver, f"{watcher} to go")


def _settle(driver: Driver, what: str) -> None:
    """Let a statement that is printing finish."""
    machine = driver.machine
    if machine.at_statement or machine.wait:
        return
    displays = [machine.core.display()]

    def is_still() -> bool:
        displays.append(machine.core.display())
        return bool(machine.wait) or displays[-3:] == displays[-1:] * 3

    driver.advance(what, 2, lambda: True, is_still)


def for_idle(driver: Driver, within: float) -> None:
    if not driver.machine.ending:
        watcher = IdleWatcher(driver.machine, driver.typist)
        driver.wait("it to wait for a key", within, watcher.is_polling, watcher.is_idle)


def at_most_until_idle(driver: Driver, seconds: float, only_if_still: bool) -> None:
    """As `for_idle`, but running out of time is no failure."""
    watcher = IdleWatcher(driver.machine, driver.typist, only_if_still)
    driver.advance("", seconds, watcher.is_polling, watcher.is_idle)


def for_condition(driver: Driver, condition: Callable[[], object], within: float) -> None:
    machine = driver.machine
    checked_at = machine.frames

    def holds() -> object:
        nonlocal checked_at
        checked_at = machine.frames
        try:
            return condition()
        except NoSuchVariable:
            return False  # The program may set it yet.

    def holds_within_a_statement() -> object:
        return (machine.ending or machine.frames > checked_at + 1 or machine.wait) and holds()

    if not holds():
        driver.wait(_describe(condition), within, holds, holds_within_a_statement)


def for_line(driver: Driver, line: int | str, within: float) -> None:
    basic = driver.machine.basic
    if isinstance(line, int) and not driver.has_own_program:
        place = StoredPlace(line, 1)  # It may be in a program that has yet to be loaded.
    else:
        place = _place_of(driver, line)
    if not (basic.place == place and basic.at_statement and driver.seconds == 0):
        driver.wait(f"line {line}", within, lambda: basic.place == place)


def for_subroutine(driver: Driver, line: int | str, within: float) -> None:
    """Call it, and wait for it to return."""
    machine, what = driver.machine, f"the subroutine at {line} to return"
    if machine.ending not in (None, Ending.REPORT):
        driver.give_up(what, within)
    driver.finish_statement(what, within)
    had_ended, stack = machine.ending, machine.call(_place_of(driver, line))
    driver.wait(what, within, lambda: machine.core.registers[SP] >= stack)
    if had_ended:
        machine.end_again()


def _place_of(driver: Driver, line: int | str) -> StoredPlace:
    source = driver.source()
    labels = source.build.listing.labels
    number = line if isinstance(line, int) else labels.get("@" + line.lstrip("@"))
    if number is None or all(own.number != number for own in source.build.written.lines):
        raise ValueError(f"{driver.name or 'the program'} has no line {line}")
    if not (place := source.map.start_of_line(number)):
        raise ValueError(f"line {line} was optimised away; load with optimise=False to reach it")
    return place


def _describe(condition: Callable[[], object]) -> str:
    import inspect

    try:
        source = " ".join(inspect.getsource(condition).split())
    except (OSError, TypeError):
        source = ""
    if found := re.search(r"lambda: (.*?)(?:, within=.*|\)$)", source):
        return found[1]
    name = getattr(condition, "__name__", "<lambda>")
    return "a condition" if name == "<lambda>" else f"{name}()"
