"""Switching on, and typing LOAD ""."""

from functools import cache

from zxmines_tap.machine.core import MODELS, power_on
from zxmines_tap.machine.keyboard import strokes
from zxmines_tap.machine.machine import Machine


def switched_on(model: str) -> Machine:
    """At the copyright message, or the 128K's menu."""
    return _switched_on(model).clone()


def about_to_load(model: str) -> Machine:
    """With ENTER just pressed on LOAD "", or on the 128K's Tape Loader."""
    return _about_to_load(model).clone()


@cache
def _switched_on(model: str) -> Machine:
    machine = Machine(power_on(MODELS[model]))
    machine.is_booting = True
    if not machine.run_frames(500, at_frame=lambda: machine.wait):
        raise RuntimeError("the ROM did not start")
    machine.is_booting = False
    return machine


@cache
def _about_to_load(model: str) -> Machine:
    machine = switched_on(model)
    for char in "\n" if model == "128k" else 'j""\n':
        machine.typist.press(machine, strokes(char)[0])
        machine.run_frames(50, at_frame=lambda: not machine.typist.pending)
    return machine
