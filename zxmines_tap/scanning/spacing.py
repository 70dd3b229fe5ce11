"""Which of the spaces between two tokens are stored."""

from zxmines_tap.rom.keywords import CODES, SPACED_AFTER, SPACED_BEFORE


def stored_spaces(mode: str, count: int, before: str, after: str) -> int:
    """How many of `count` spaces to store between tokens of the kinds `before` and `after`.

    `before` is "" at the start of the line. Either may be "escape".
    """
    if mode == "bas2tap":
        return 0 if before in CODES or before in ("", ":", "string", "escape") else min(count, 1)
    if before in SPACED_AFTER:
        return max(0, count - 1)
    if mode == "extra" and not before:
        return max(0, count - 1 - (after in SPACED_BEFORE))
    if after in SPACED_BEFORE:
        # LIST adds no space after a stored one, so under "keep" only a lone space is its own.
        return max(0, count - 1) if mode == "extra" or count == 1 else count
    return count
