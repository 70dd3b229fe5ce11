"""The machines that zxtap builds for and emulates."""

from zxmines_tap.records import Record


class Model(Record):
    name: str
    clock: int  # T-states in a second.
    frame: int  # T-states from one interrupt to the next.
    interrupt_length: int
    is_plus2: bool = False  # The grey +2: a 128K with ROMs of its own, met only in snapshots.
    is_timeless: bool = False  # With a scratch copy of the ROM that never waits, to compare builds.


MODELS = {"48k": Model("48k", 3_500_000, 69_888, 32), "128k": Model("128k", 3_546_900, 70_908, 36)}
PLUS2 = MODELS["128k"]._replace(is_plus2=True)
