"""Turns "the ROM would stop here" into the likely cause and its fix."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from zxmines_tap.diagnostics import Diagnostic, error
from zxmines_tap.diagnostics.sources import Span
from zxmines_tap.parsing.expression_parser import Refusal
from zxmines_tap.rom.keywords import CODES, COMMANDS, FUNCTIONS, JOINERS
from zxmines_tap.scanning.tokens import Token

_LOOP_ADVICE = "make the loop with IF and GO TO"
_OTHER_BASICS = {
    "ELSE": "put the other case on the next line, with the opposite IF",
    "END": "use STOP",
    "ENDIF": "an IF ends with its line",
    "ON": "use a computed jump, such as GO TO 100+10*n",
    "LOCATE": "use PRINT AT row,column;",
    "MOD": "write a-b*INT (a/b)",
    "XOR": "write (NOT a)<>(NOT b)",
    "LEFT$": "slice the string: a$( TO n)",
    "RIGHT$": "slice the string: a$(LEN a$-n+1 TO )",
    "MID$": "slice the string: a$(first TO last)",
    "ASC": "use CODE",
    "LOG": "use LN",
    "SQRT": "use SQR",
    "CONT": "write CONTINUE",
    "RAND": "write RANDOMIZE",
    **dict.fromkeys(("WHILE", "WEND", "REPEAT", "UNTIL", "DO", "LOOP"), _LOOP_ADVICE),
}
_PAIRS = {"==": "=", "!=": "<>", "=<": "<=", "=>": ">=", "><": "<>", "**": "^"}
_PAIRS |= {"<>": "<>", "<=": "<=", ">=": ">="}
_MARK_ADVICE = {
    "?": "write PRINT",
    "&": "join strings with +, and conditions with AND",
    "%": "numbers have no % form; for a remainder, write a-b*INT (a/b)",
    "_": "a name has only letters and digits",
    "[": "use round brackets",
    ".": "a name has only letters and digits, and a point needs a digit",
}


def explain(fault: Refusal, tokens: Sequence[Token], first: int, last: int) -> Diagnostic:
    """`first` is the index of the statement's first token, `last` of the one that ends it."""
    index = fault.token_index
    found = None
    if index == first:
        found = _no_command(tokens, first, last)
    elif fault.code in ("expected", "long-name"):
        found = _foreign_word(tokens[max(first + 1, index - 1) : index + 1])
    if not found and fault.code == "expected":
        found = _near(tokens, first, index, fault.message)
    return found or error(fault.code, fault.message, fault.span, fault.help)


def _on(token: Token, code: str, message: str, help: str = "") -> Diagnostic:
    return error(code, message, token.span, help)


def _no_command(tokens: Sequence[Token], first: int, last: int) -> Diagnostic | None:
    token = tokens[first]
    if token.kind == "number" and first and tokens[first - 1].kind == "THEN":
        message = "THEN needs a command after it, not a line number"
        return _on(token, "missing-go-to", message, f"write THEN GO TO {token.text}")
    if token.kind == "'":
        return _on(token, "other-basic", "an apostrophe doesn't begin a comment", "use REM")
    if token.kind != "name":
        return None
    word = token.text.split()[0]
    assigns = any(part.kind == "=" for part in tokens[first:last])
    if word == token.text and assigns and tokens[first + 1].kind in ("=", "("):
        return _missing_let(token)
    if found := _foreign_word([token]):
        return found
    words = token.text.upper()[:30].split()
    close = _closest(" ".join(words[:2]), COMMANDS) or _closest(words[0], COMMANDS)
    if assigns and not close:
        return _missing_let(token)
    advice = f"did you mean {close}?" if close else "a statement begins with a keyword"
    message = f"'{word[:30]}' is not a command"
    return error("unknown-command", message, token.span.first(len(word)), advice)


def _missing_let(token: Token) -> Diagnostic:
    return _on(token, "missing-let", "an assignment needs LET", f"write LET {token.text[:30]}...")


def _foreign_word(tokens: Sequence[Token]) -> Diagnostic | None:
    for token in tokens:
        for word in re.finditer(r"\S+", token.text if token.kind == "name" else ""):
            upper = word[0].upper()
            if upper in _OTHER_BASICS:
                span = Span(token.source, token.start + word.start(), token.start + word.end())
                code = "no-else" if upper == "ELSE" else "other-basic"
                return error(code, f"Sinclair BASIC has no {upper}", span, _OTHER_BASICS[upper])
    return None


def _near(tokens: Sequence[Token], first: int, index: int, message: str) -> Diagnostic | None:
    token, keyword = tokens[index], tokens[first].kind
    before = tokens[max(first, index - 1)]
    if index == first + 1 and token.kind == "=":
        return _missing_let(before)
    after = tokens[min(index + 1, len(tokens) - 1)]
    for left, right in ((before, token), (token, after)):
        if left is not right and (pair := left.text + right.text) in _PAIRS:
            message = f"'{left.text}{right.prefix}{right.text}' is not an operator"
            return error("operator", message, left.span.to(right.span), f"write {_PAIRS[pair]}")
    if token.kind == "bad":
        message = f"'{token.text}' can only stand in a string or a REM"
        return _on(token, "stray-character", message, _MARK_ADVICE.get(token.text, ""))
    for suspect in (token, before):
        words = suspect.text.split() if suspect.kind == "name" else []
        for word in words:
            close = len(word) > 2 and _closest(
                word.upper()[:20], JOINERS | FUNCTIONS | {"AT", "TAB", "INKEY$"}
            )
            if close and (len(words) > 1 or suspect is token or token.kind in ("number", "string")):
                return _on(token, "expected", message, f"is '{word}' meant to be {close}?")
    return _on(token, "expected", message, _advice(keyword, before, token))


def _advice(keyword: str, before: Token, token: Token) -> str:
    is_value = token.kind in ("name", "string", "number")
    if keyword == "IF" and token.kind in COMMANDS:
        return f"write THEN {token.kind}"
    if token.kind in COMMANDS and before.kind in ("name", "string", "number", ")"):
        return "put ';' or ':' before it" if keyword in ("PRINT", "INPUT") else "put ':' before it"
    if before.kind == "RND" and token.kind == "(":
        return "RND takes no argument; write INT (RND*n) for a whole number below n"
    if keyword in ("PRINT", "LPRINT", "INPUT") and is_value:
        return "put ';' between the items"
    if keyword in ("DIM", "NEXT") and token.kind == ",":
        return f"each variable needs a {keyword} of its own"
    if keyword == "NEXT":
        return "NEXT needs its variable, as in NEXT i"
    if token.kind == ")":
        return "is there an opening bracket for it?"
    if token.kind in CODES and token.text.islower():
        return f"{token.kind} is a keyword; it is a variable only if the program gives it a value"
    return ""


@lru_cache(maxsize=1024)
def _closest(word: str, keywords: frozenset[str]) -> str:
    return "".join(get_close_matches(word, sorted(keywords), 1, 0.7))
