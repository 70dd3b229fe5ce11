"""Reasons why a program has to be stored just as it is written.

A comment that begins "Guard:" stands above each test that keeps the optimiser from changing what
a program does. `tools/guards.py` takes each out in turn, to show that some test then fails.
"""

from typing import NamedTuple


class Hazard(NamedTuple):
    reason: str
    waiver: str = ""  # The code by which `# zxtap: allow` can say that there is no danger.
    detail: str = ""
