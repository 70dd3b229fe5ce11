"""Switching on, and typing LOAD ""."""

from functools import cache

from zxmines_tap.machine.core import power_on
from zxmines_tap.machine.keys import strokes
from zxmines_tap.machine.machine import Machine
from zxmines_tap.machine.typist import Typist
from zxmines_tap.rom.models import MODELS


def switched_on(model: str) -> Machine:
    """At the copyright message, or the 128K's menu."""
    return _switched_on(model).clone()


def about_to_load(model: str) -> tuple[Machine, Typist]:
    """With ENTER just pressed on LOAD "", or on the 128K's Tape Loader."""
    machine, typist = _about_to_load(model)
    copy = machine.clone()
    return copy, typist.copy_to(copy)


@cache
def _switched_on(model: str) -> Machine:
    machine = Machine(power_on(MODELS[model]))
    machine.boot()
    return machine


@cache
def _about_to_load(model: str) -> tuple[Machine, Typist]:
    machine = switched_on(model)
    typist = Typist(machine)
    for char in "\n" if model == "128k" else 'j""\n':
        typist.press(strokes(char)[0])
        machine.run_frames(50, at_frame=lambda: not typist.pending)
    return machine, typist
