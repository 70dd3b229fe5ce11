"""Saved variables as `Var` lines."""

from zxmines_tap.program.spelling import number_text, quoted_text
from zxmines_tap.rom import variables
from zxmines_tap.rom.variables import StoredVariable, read_variables


def hex_lines(directive: str, data: bytes) -> list[str]:
    return [f"{directive} {data[at : at + 24].hex(' ').upper()}" for at in range(0, len(data), 24)]


def list_variables(area: bytes) -> list[str]:
    lines, done = [], 0
    for variable, start, done in read_variables(area):
        if variable.encode() == area[start:done]:
            lines.append(f"Var {_variable_text(variable)}")
        else:
            lines += hex_lines("#var-bytes", area[start:done])
    return lines + hex_lines("#var-bytes", area[done:])


def _variable_text(variable: StoredVariable) -> str:
    kind, name, payload, dimensions = variable
    sizes = f"Array({', '.join(map(str, dimensions))})" if dimensions else ""
    if kind in (variables.STRING, variables.STRING_ARRAY):
        text = quoted_text(payload).replace('"', '""')
        return f'{name}$: Str{sizes} = "{text}"'
    values = [number_text(payload[at : at + 5]) for at in range(0, len(payload) - 4, 5)]
    if kind == variables.LOOP:
        sizes = "FOR"
        values += str(int.from_bytes(payload[15:17], "little")), str(payload[17])
    return f"{name}: Num{sizes} = {', '.join(values)}"
