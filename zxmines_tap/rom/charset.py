"""The Spectrum's characters, and their Unicode look-alikes."""

NEWLINE = 0x0D
QUOTE = 0x22
FIRST_BLOCK = 0x80
FIRST_UDG = 0x90
UDG_LETTERS = "ABCDEFGHIJKLMNOPQRSTU"

# Bit 0 of the code is the top right quarter, then top left, bottom right, bottom left.
BLOCKS = " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█"

# Control code: its name and how many operand bytes follow it.
CONTROLS = {
    0x10: ("INK", 1),
    0x11: ("PAPER", 1),
    0x12: ("FLASH", 1),
    0x13: ("BRIGHT", 1),
    0x14: ("INVERSE", 1),
    0x15: ("OVER", 1),
    0x16: ("AT", 2),
    0x17: ("TAB", 2),
}

# Code 80, the empty block, is left out: it has no character apart from a space.
TO_UNICODE = (
    {code: chr(code) for code in range(0x20, 0x7F)}
    | {0x60: "£", 0x7F: "©"}
    | {FIRST_BLOCK + index: BLOCKS[index] for index in range(1, 16)}
    | {FIRST_UDG + index: chr(ord("Ⓐ") + index) for index in range(len(UDG_LETTERS))}
)

FROM_UNICODE = (
    {char: code for code, char in TO_UNICODE.items()}
    | {"`": 0x60, "↑": 0x5E}
    | {
        chr(ord(first) + index): FIRST_UDG + index
        for first in "ⓐ🄰"
        for index in range(len(UDG_LETTERS))
    }
)
