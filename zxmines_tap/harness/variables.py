"""A running program's variables as Python values."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from math import prod
from typing import TYPE_CHECKING, Any

from zxmines_tap.machine.core import SP
from zxmines_tap.machine.machine import Machine
from zxmines_tap.rom import numbers, sysvars, variables
from zxmines_tap.rom.charset import FROM_UNICODE, TO_UNICODE
from zxmines_tap.rom.variables import Variable, read_variables

if TYPE_CHECKING:
    from zxmines_tap.harness.runner import Runner

_SUFFIXES = {variables.STRING: "$", variables.NUMBER_ARRAY: "()", variables.STRING_ARRAY: "$()"}
# Other codes are the character of their own number; that of POINT would be taken for ©.
_TO_TEXT = TO_UNICODE | {0xA9: "\ue0a9"}
_FROM_TEXT = {ord(char): code for char, code in FROM_UNICODE.items()} | {0xE0A9: 0xA9}
_SPARE_BYTES = 100
_STATEMENT_FRAMES = 100


class NoSuchVariable(KeyError):
    pass


class Variables(MutableMapping[str, Any]):
    """`"x"` is a number, `"a$"` a string, and `"t()"` or `"n$()"` an array as nested lists."""

    def __init__(self, runner: "Runner") -> None:
        self._runner = runner
        self._ahead: Machine | None = None

    def __getitem__(self, name: str) -> Any:
        key = self._stored_key(name)
        found = _find(self._steady(), key)
        if not found:
            raise NoSuchVariable(
                f"there is no variable {name}; there are: {', '.join(self) or 'none'}"
            )
        return _value(found[0])

    def __setitem__(self, name: str, value: Any) -> None:
        key, machine = self._stored_key(name), self._at_boundary()
        old = _find(machine, key)
        new = _variable(key, value, old[0] if old else None)
        end_marker = machine.core.word(sysvars.E_LINE) - 1
        _replace(machine, *(old[1:] if old else (end_marker, end_marker)), new.encode())

    def __delitem__(self, name: str) -> None:
        machine = self._at_boundary()
        found = _find(machine, self._stored_key(name))
        if not found:
            raise KeyError(name)
        _replace(machine, found[1], found[2], b"")

    def __iter__(self) -> Iterator[str]:
        return iter(values_in(self._steady(), self._stored_names()))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(values_in(self._steady(), self._stored_names()))

    def _stored_names(self) -> Mapping[str, str]:
        source = self._runner.known_source
        names = source.map.stored_names if source else {}
        return names if names and self._runner.has_own_program else {}

    def _stored_key(self, name: str) -> str:
        key = name.replace(" ", "").lower()
        if not re.fullmatch(r"[a-z][a-z0-9]*|[a-z]\$?(\(\))?", key):
            raise KeyError(f"{name!r} can't be a variable; names are like 'score', 'a$' and 't()'")
        names = self._stored_names()
        # A short name that the optimiser gave out is not the source's variable of that name.
        return names.get(key, key + "unused" if key in names.values() else key)

    def _steady(self) -> Machine:
        """In mid-statement the ROM may be moving variables, so read a copy run to its end."""
        machine = self._runner.machine
        if machine.at_statement or machine.wait or machine.ending:
            return machine
        if not self._ahead or self._ahead.now <= machine.now:
            ahead = self._ahead = machine.clone()
            ahead.run_frames(_STATEMENT_FRAMES, lambda: True, lambda: ahead.wait)
        return self._ahead

    def _at_boundary(self) -> Machine:
        machine, self._ahead = self._runner.machine, None
        if not (machine.at_statement or machine.wait):
            self._runner.advance("the end of a statement", 2, lambda: True, lambda: machine.wait)
        return machine


def values_in(machine: Machine, stored_names: Mapping[str, str]) -> dict[str, Any]:
    written = {stored: name for name, stored in stored_names.items()}
    values = {_key(variable): _value(variable) for variable, _, _ in _read(machine)}
    return {written.get(key, key): value for key, value in values.items()}


def _read(machine: Machine) -> Iterator[tuple[Variable, int, int]]:
    base, end = machine.core.word(sysvars.VARS), machine.core.word(sysvars.E_LINE)
    for variable, start, stop in read_variables(bytes(machine.ram[base:end])):
        yield variable, base + start, base + stop


def _key(variable: Variable) -> str:
    return variable.name + _SUFFIXES.get(variable.kind, "")


def _find(machine: Machine, key: str) -> tuple[Variable, int, int] | None:
    # A string and a string array share one name on the Spectrum.
    keys = (key[:2], key[:2] + "()") if "$" in key else (key,)
    return next((found for found in _read(machine) if _key(found[0]) in keys), None)


def _value(variable: Variable) -> Any:
    payload, sizes = variable.payload, list(variable.dimensions)
    items: list[Any]
    if variable.kind in (variables.STRING, variables.STRING_ARRAY):
        text = payload.decode("latin-1").translate(_TO_TEXT)
        if len(sizes) < 2:
            return text
        width = sizes.pop()
        items = [text[at : at + width] for at in range(0, len(text), width)]
    else:
        values = (numbers.to_value(payload[at : at + 5]) for at in range(0, 5 * prod(sizes), 5))
        items = [int(value) if value == int(value) else value for value in values]
    for size in reversed(sizes):
        items = [items[at : at + size] for at in range(0, len(items), size)]
    return items[0]


def _variable(key: str, value: Any, old: Variable | None) -> Variable:
    name, items, sizes = key.rstrip("$()"), [value], []
    while key != name and items and isinstance(items[0], list | tuple):
        sizes.append(len(items[0]))
        if any(not isinstance(row, list | tuple) or len(row) != sizes[-1] for row in items):
            raise ValueError(f"the rows of {key} must all have the same length")
        items = [item for row in items for item in row]
    if not items:
        raise ValueError(f"{key} can't be empty")
    if "$" in key:
        return _string_variable(key, [_string_bytes(key, item) for item in items], sizes, old)
    if "(" in key and not sizes:
        raise TypeError(f"{key} takes a list, not {value!r}")
    payload = b"".join(_number_bytes(key, item) for item in items)
    if old and old.kind == variables.LOOP:
        return old._replace(payload=payload + old.payload[5:])
    if len(payload) > 0xC000:
        raise ValueError(f"there is no room in the Spectrum for {len(items)} numbers")
    return Variable(
        variables.NUMBER_ARRAY if sizes else variables.NUMBER, name, payload, tuple(sizes)
    )


def _string_variable(
    key: str, strings: list[bytes], sizes: list[int], old: Variable | None
) -> Variable:
    old_sizes = old.dimensions if old else ()
    if not (sizes or "(" in key or old_sizes):
        return Variable(variables.STRING, key[0], strings[0])
    # As with LET, strings are padded to the width that DIM gave them.
    width = max(1, *map(len, strings), old_sizes[-1] if len(old_sizes) == len(sizes) + 1 else 0)
    payload = b"".join(string.ljust(width) for string in strings)
    return Variable(variables.STRING_ARRAY, key[0], payload, (*sizes, width))


def _string_bytes(key: str, value: object) -> bytes:
    if not isinstance(value, str | bytes):
        raise TypeError(f"{key} holds text, not {value!r}")
    if len(value) > 0xFFFF:
        raise ValueError(f"there is no room in the Spectrum for {len(value)} characters")
    try:
        return value if isinstance(value, bytes) else value.translate(_FROM_TEXT).encode("latin-1")
    except UnicodeEncodeError as fault:
        raise ValueError(f"the Spectrum has no character {value[fault.start]!r}") from None


def _number_bytes(key: str, value: object) -> bytes:
    if not isinstance(value, int | float):
        raise TypeError(f"{key} holds numbers, not {value!r}")
    try:
        return numbers.nearest(value)
    except numbers.NumberTooBig:
        raise ValueError(f"the Spectrum can't hold the number {value}") from None


def _replace(machine: Machine, start: int, end: int, data: bytes) -> None:
    """Put `data` in the place of `start:end`, moving what lies above as MAKE-ROOM does."""
    core, growth = machine.core, len(data) - (end - start)
    top = core.word(sysvars.STKEND)
    ceiling = machine.registers[SP] if not machine.ending else machine.statement_stack
    if growth > 0 and top + growth + _SPARE_BYTES > ceiling:
        raise ValueError(f"there is no room in the Spectrum for {growth} more bytes")
    if growth and machine.ram[sysvars.FLAGX] & 0x20 and core.word(sysvars.DEST) == start + 3:
        core.set_word(
            sysvars.STRLEN, len(data) - 3
        )  # An INPUT is about to replace this very string.
    core.write(start, data + core.read(end, top - end + 1) * bool(growth))
    for pointer in sysvars.POINTERS:
        if core.word(pointer) >= max(end, start + 1) and (pointer, core.word(pointer)) != (
            sysvars.DEST,
            start + 3,
        ):
            core.set_word(pointer, core.word(pointer) + growth & 0xFFFF)
