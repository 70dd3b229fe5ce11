"""Is one word a slip of the fingers for another?"""

import re

_LONG_WORD = 8  # From this length on, two slips still leave a word recognisable.


def is_slip_for(typed: str, word: str) -> bool:
    """`scren`, `sceren`, `Screen:` and `keep_order` are; `score` is not one for `screen`."""
    typed, word = (re.sub("[-_:=]", "", own.lower()) for own in (typed, word))
    return _is_within(typed, word, 2 if len(word) >= _LONG_WORD else 1)


def _is_within(typed: str, word: str, slips: int) -> bool:
    """A slip adds, drops or changes a letter, or swaps two."""
    if typed == word or not slips or abs(len(typed) - len(word)) > slips:
        return typed == word
    while typed[:1] == word[:1]:
        typed, word = typed[1:], word[1:]
    rests = [(typed[1:], word), (typed, word[1:]), (typed[1:], word[1:])]
    if typed[:2] == word[1::-1]:
        rests.append((typed[2:], word[2:]))
    return any(_is_within(*rest, slips - 1) for rest in rests)
