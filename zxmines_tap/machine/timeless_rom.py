"""The changes that take time out of a scratch copy of the 48K ROM, or of the 128K's ROM 1.

Where the ROM would wait, the copy reads the keyboard's port instead. That read is a trap:
`timeless.py` knows it by its address, and does there what the wait was for.
"""

PAUSE_TRAP = 0x1F3E
BEEPER_TRAP = 0x03B6
KEY_INPUT_TRAP = 0x10B0

_TRAP = "AF DB FE"  # XOR A: IN A,(FEh)
_PATCHES = {
    0x003D: "00",  # The interrupt counts neither the low bytes of FRAMES
    0x0045: "00 00 00",  # nor the high one,
    0x004A: "00 00 00",  # and reads no keys.
    PAUSE_TRAP - 1: f"{_TRAP} 18 0D",  # JR to the end of PAUSE.
    BEEPER_TRAP - 1: f"{_TRAP} C9",
    # In place of the test for a new key. RET Z comes next, so the trap clears Z to give one.
    KEY_INPUT_TRAP - 1: f"{_TRAP} 00 00",
    0x0991: "00",  # SAVE doesn't wait a second after the header.
}


def without_time(rom: bytes) -> bytes:
    copy = bytearray(rom)
    for address, text in _PATCHES.items():
        code = bytes.fromhex(text)
        copy[address : address + len(code)] = code
    return bytes(copy)
