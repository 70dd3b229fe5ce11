"""Reads the runtime's .asm files. names.asm says how they are written."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from zxmines_tap.compiler.assembler import CodePiece, evaluate

_ROW = re.compile(r"(?:([.\w]+)(:|\s+EQU)\s*)?\s*((?:'.'|[^;])*)")
_ENDS = re.compile(r"RET$|J[PR] [^,]+$|DEF[BWSM] ")


class Runtime(NamedTuple):
    routines: dict[str, CodePiece]  # In the files' order, which keeps relative jumps within reach.
    runs_into: dict[str, str]
    constants: dict[str, int]


@cache
def read_runtime() -> Runtime:
    runtime = Runtime({}, {}, {})
    for path in sorted((Path(__file__).parent / "runtime").glob("*.asm")):
        name, rows = "", list[str]()
        for text in path.read_text("ascii").splitlines():
            found = _ROW.match(text)
            assert found
            label, mark, row = found[1], found[2], found[3].strip()
            if label and mark != ":":
                runtime.constants[label] = evaluate(row, runtime.constants)
                continue
            if label and label[0] == ".":
                rows.append(label + ":")
            elif label:
                if name and not (rows and _ENDS.match(rows[-1])):
                    runtime.runs_into[name] = label
                name, rows = label, []
                runtime.routines[name] = CodePiece(name, rows)
            if row:
                rows.append(row)
    return runtime
