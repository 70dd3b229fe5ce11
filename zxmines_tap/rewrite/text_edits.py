from collections.abc import Iterable

# Start, end, and the text to put there.
Edit = tuple[int, int, str]


def apply(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, new in sorted(edits):
        pieces += text[done:start], new
        done = end
    return "".join(pieces) + text[done:]
