"""The data that the runtime works from. Its .asm files describe each table."""

from collections.abc import Collection, Sequence
from itertools import groupby

from zxmines_tap.compiler.assembler import CodePiece
from zxmines_tap.compiler.ops import ARRAY, NUMBER, STRING

LINE_ENTRY_SIZE = 4
_NUMBER_SIZE, _COUNTER_SIZE, _OTHER_SIZE = 7, 14, 4


def line_table(numbers: Sequence[int]) -> tuple[CodePiece, dict[str, int]]:
    """And the steps with which `search` begins to halve it."""
    entries = ["0,0", *(f"line__{own},{own}" for own in numbers), "code_end,65535"]
    half = 1 << (len(entries) - 1).bit_length() - 1
    probes = {
        "first_probe": LINE_ENTRY_SIZE * (len(entries) - half),
        "second_probe": LINE_ENTRY_SIZE * max(1, half // 2),
    }
    return CodePiece("line_table", [f"DEFW {entry}" for entry in entries]), probes


def slow_lines(numbers: Sequence[int], slow: Collection[int]) -> CodePiece:
    runs = ([*run] for is_slow, run in groupby(numbers, slow.__contains__) if is_slow)
    return CodePiece("slow_lines", [*(f"DEFW {run[0]},{run[-1]}" for run in runs), "DEFW 65535"])


def record_size(label: str, counters: Collection[str]) -> int:
    """With its name. It is 0 if the label is not a variable's."""
    kind, mark, name = label.partition("__")
    if kind + mark == NUMBER:
        return (_COUNTER_SIZE if name in counters else _NUMBER_SIZE) + len(name) + 1
    return _OTHER_SIZE + 3 if kind + mark in (ARRAY, STRING) else 0


def records(
    numbers: Sequence[str], counters: Collection[str], arrays: Sequence[str], strings: Sequence[str]
) -> tuple[list[CodePiece], dict[str, int]]:
    """The record and the name of each variable, and how many there are."""
    plain, looping, names = [], [], []
    for name in numbers:
        label = NUMBER + name
        rows = [label + ":", "DEFB STALE", f"DEFW {label},0,{label}_name"]
        names += [label + "_name:", f'DEFM "{name}"', "DEFB 13"]
        if name in counters:
            # No line and statement are the bytes before address 3, so this body matches none.
            looping += ["DEFB 1,0,0", *rows, "DEFW 0,3"]
        else:
            plain += rows
    others: dict[str, list[str]] = {ARRAY: [], STRING: []}
    for kind, letters, ending in ((ARRAY, arrays, "'('"), (STRING, strings, "'$',13")):
        for name in letters:
            others[kind] += [f"{kind}{name}:", f"DEFW 0,{kind}{name}_name"]
            names += [f"{kind}{name}_name:", f"DEFB '{name}',{ending}"]
    pieces = [
        CodePiece("names", names),
        CodePiece("number_records", [*plain, "DEFB NO_MORE"]),
        CodePiece("counter_records", [*looping, "DEFB 0,0,0,NO_MORE"]),
        CodePiece("array_records", others[ARRAY]),
        CodePiece("string_records", others[STRING]),
    ]
    counts = {
        "counter_count": sum(name in counters for name in numbers),
        "array_and_string_count": len(arrays) + len(strings),
        "string_count": len(strings),
    }
    return pieces, counts
