"""The machine's memory as a sequence."""

from collections.abc import Iterable
from typing import overload

from zxmines_tap.harness.driver import Driver

_SIZE = 0x10000


class Memory:
    """The 64K that PEEK and POKE see. An index gives a number, and a slice gives bytes."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def __len__(self) -> int:
        return _SIZE

    @overload
    def __getitem__(self, where: int) -> int: ...
    @overload
    def __getitem__(self, where: slice) -> bytes: ...

    def __getitem__(self, where: int | slice) -> int | bytes:
        core = self._driver.machine.core
        if isinstance(where, slice):
            return core.read(0, _SIZE)[where]
        return core.read(_address(where), 1)[0]

    def __setitem__(self, where: int | slice, value: int | Iterable[int]) -> None:
        addresses = (
            range(_SIZE)[where] if isinstance(where, slice) else range(_address(where), _SIZE)[:1]
        )
        data = bytes([value] if isinstance(value, int) else value)
        if len(data) != len(addresses):
            raise ValueError(f"{len(addresses)} bytes are needed, not {len(data)}")
        if addresses and min(addresses[0], addresses[-1]) < 0x4000:
            raise ValueError("addresses below 16384 are ROM, and can't be written")
        for address, byte in zip(addresses, data):
            self._driver.machine.core.write(address, bytes([byte]))
        self._driver.machine.note_write()


def _address(address: int) -> int:
    if not 0 <= address < _SIZE:
        raise IndexError(f"addresses go from 0 to 65535, not {address}")
    return address
