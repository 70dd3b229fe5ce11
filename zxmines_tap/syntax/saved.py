"""Saved variables, written as BasinC's `Var` lines."""

import re
from math import prod

from zxmines_tap.diagnostics import Diagnostic, InputError, error
from zxmines_tap.rom import variables
from zxmines_tap.rom.variables import Variable
from zxmines_tap.syntax.characters import encode_text
from zxmines_tap.syntax.dialects import Dialect
from zxmines_tap.syntax.literals import exact_number
from zxmines_tap.syntax.tree import Directive

_VAR = (
    r"(?is)([a-z][a-z0-9 ]*)(\$?) *: *(Num|NumFOR|Str|NumArray|StrArray)"
    r" *(?:\(([0-9, ]+)\))? *= *(.*)"
)


def read_saved(
    directives: list[Directive], dialect: Dialect, diagnostics: list[Diagnostic]
) -> list[Variable | bytes]:
    saved: list[Variable | bytes] = []
    for directive in directives:
        if directive.name == "var-bytes":
            saved.append(bytes.fromhex(directive.argument))
        elif directive.name == "Var":
            try:
                saved.append(_variable(directive.argument, dialect))
            except InputError as fault:
                diagnostics.append(
                    error("saved-variable", str(fault), directive.start, directive.end)
                )
    return saved


def _variable(text: str, dialect: Dialect) -> Variable:
    match = re.fullmatch(_VAR, text)
    if not match:
        raise InputError("a saved variable is written like this: Var score: Num = 10")
    name, kind, value = match[1].replace(" ", "").lower(), match[3].lower(), match[5]
    sizes = tuple(int(size[:9]) for size in re.findall("[0-9]+", match[4] or ""))
    if len(name) > 1 and kind != "num":
        raise InputError("only a plain number can have a name of more than one letter")
    if kind.endswith("array") != bool(sizes) or 0 in sizes or len(sizes) > 255:
        raise InputError("an array, and only an array, has its dimensions in brackets")
    if prod(sizes) * (5 if kind == "numarray" else 1) + 2 * len(sizes) > 0xFFFE:
        raise InputError("this array is too big for the Spectrum's memory")
    if kind == "str":
        return Variable(variables.STRING, name, _string(value, dialect, 0xFFFF))
    if kind == "strarray":
        payload = _string(value, dialect, prod(sizes)).ljust(prod(sizes))
        return Variable(variables.STRING_ARRAY, name, payload, sizes)
    values = value.split(",")
    wanted = 5 if kind == "numfor" else prod(sizes)
    if len(values) != wanted:
        raise InputError(f"this variable has {len(values)} values, and needs {wanted}")
    if kind == "numfor":
        place = re.fullmatch(" *([0-9]{1,5}) *, *([0-9]{1,3}) *", ",".join(values[3:]))
        if not place or int(place[1]) > 0xFFFF or int(place[2]) > 0xFF:
            raise InputError("a FOR variable ends with the line and statement to go back to")
        back = int(place[1]).to_bytes(2, "little") + bytes([int(place[2])])
        return Variable(variables.LOOP, name, b"".join(map(exact_number, values[:3])) + back)
    payload = b"".join(map(exact_number, values))
    return Variable(variables.NUMBER_ARRAY if sizes else variables.NUMBER, name, payload, sizes)


def _string(value: str, dialect: Dialect, most: int) -> bytes:
    if len(value) < 2 or value[0] != '"' or value[-1] != '"':
        raise InputError("a string's value goes in quotes")
    inside = value[1:-1].replace('""', '"')
    data, doubtful = encode_text(inside, dialect)
    for offset in doubtful:
        if inside[offset] != dialect.opener:
            raise InputError(f"the Spectrum has no character '{inside[offset]}'")
    if len(data) > most:
        raise InputError(f"this string has {len(data)} characters, and room for {most}")
    return data
