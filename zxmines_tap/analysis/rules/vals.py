"""Strings that VAL will not be able to read."""

import re
from collections.abc import Iterator

from zxmines_tap.analysis.facts import Facts
from zxmines_tap.analysis.values.domain import Texts
from zxmines_tap.diagnostics import Diagnostic, warning
from zxmines_tap.parsing.val_strings import expression_of
from zxmines_tap.program.spelling import quoted_text
from zxmines_tap.rom.keywords import COMMANDS, SPELLINGS
from zxmines_tap.syntax import expressions as ex

# Not inside a string that is inside the string.
_WORDS = re.compile(rb'"[^"]*"|([A-Za-z]+\$?|<[=>]|>=)')


def check(facts: Facts) -> Iterator[Diagnostic]:
    if not facts.symbols.open_vals or facts.has_machine_code:
        return
    is_open = {use.node for use in facts.symbols.open_vals}
    for _, function, value in facts.values.operands("VAL", "VAL$"):
        texts = sorted(value.choices or ()) if isinstance(value, Texts) else []
        for text in texts if function in is_open else ():
            shown = f'{function.operator} is given "{quoted_text(text)}"'
            if keyword := _keyword_in_letters(facts, text, function):
                message = f"{shown}, where {keyword} is letters and not the keyword"
                advice = (
                    f"write {{{keyword}}}, or put the string straight after {function.operator}"
                )
                yield warning("val-string", message, function.span, advice)
            elif len(texts) == 1 and not expression_of(text, function.span):
                yield warning("val-string", f"{shown}, which gives report C", function.span)
            else:
                continue
            is_open.remove(function)
            break


def _keyword_in_letters(facts: Facts, text: bytes, function: ex.Unary) -> str | None:
    """`SQR 9` in letters is the variable sqr9. That is a slip, unless there is such a variable."""
    parsed = expression_of(text, function.span)
    names = [node.key for node in parsed.walk() if isinstance(node, ex.Variable)] if parsed else []
    if parsed and all(name in facts.symbols.writes or name in facts.saved for name in names):
        return None
    keywords = (SPELLINGS.get(word.decode().upper()) for word in _WORDS.findall(text))
    return next((keyword for keyword in keywords if keyword and keyword not in COMMANDS), None)
