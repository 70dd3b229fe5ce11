"""Keys and answers that are likely to get a program going, guessed from its text."""

import string
from collections.abc import Sequence

from zxmines_tap.machine.key_script import KeyPlan
from zxmines_tap.program.store import Program
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.numbers import from_int, to_value
from zxmines_tap.syntax.expressions import Binary, Number, String

_TYPED = string.ascii_letters + string.digits + " .,+-*/=?"
_KEY_OF_CODE = {ord(char): char for char in _TYPED}
_KEY_OF_CODE |= dict(zip(range(8, 14), ("LEFT", "RIGHT", "DOWN", "UP", "DELETE", "ENTER")))
_USUAL_KEYS = [*"11122334567890yyn", *["ENTER", "SPACE"] * 3]
# For programs that use IN, or look their keys up in a table.
_OTHER_KEYS = [*string.ascii_lowercase, *"qaop", "JOY_LEFT", "JOY_RIGHT", "JOY_FIRE"]
_NUMBERS = [*"1111222333445567890", "10", "12", "20", "50"]
_WORDS = ["y", "y", "Y", "n", "a", "1", "2", "b3", "ann"]
_LONGEST_WORD = 12


def plan_for(program: Program, first: Sequence[str], seed: int) -> KeyPlan:
    keys: dict[str, None] = {}  # Not sets, whose order would change from one run to the next.
    codes: dict[str, None] = {}
    words: dict[str, None] = {}
    for line in program.lines:
        for node in (node for statement in line.statements for node in statement.walk()):
            if not isinstance(node, Binary) or node.operator not in ("=", "<>", "<=", ">="):
                continue
            for side in (node.left, node.right):
                if isinstance(side, Number):
                    if key := _KEY_OF_CODE.get(to_value(side.value)):  # type: ignore[arg-type]
                        codes[key] = None
                elif isinstance(side, String) and 0 < len(side.value) <= _LONGEST_WORD:
                    text = side.value.decode("latin-1")
                    if set(text) <= set(_TYPED):
                        words[text] = None
                        keys |= {text: None} if len(text) == 1 else {}
    return KeyPlan(
        first,
        [*_filled(keys, 150), *_filled(codes, 30), *_USUAL_KEYS * 2, *_OTHER_KEYS],
        _NUMBERS,
        [*_filled(words, 20), *_WORDS],
        seed,
        peeks_last_key=from_int(sysvars.LAST_K) in program.data,
    )


def _filled(choices: dict[str, None], weight: int) -> list[str]:
    """Repeated, so that together they have about this many lots."""
    return list(choices) * max(1, weight // max(1, len(choices)))
