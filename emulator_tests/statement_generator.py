"""Random lines over the whole grammar, half of them damaged, as text and as keystrokes."""

import random

import rom_judge
import rom_judge_128

from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.parsing.listing_parser import parse
from zxmines_tap.reading.options import Options
from zxmines_tap.scanning.tokens import token_bytes

# Alternatives are split at |, symbols at spaces. _ stands for the space in a keyword.
GRAMMAR = {
    "line": "stmt | stmt | stmt | stmt : line | IF num THEN line | : line | stmt : | REM remark",
    "remark": "| hello | a : b | 1.5",
    "stmt": "LET nvar = num | LET svar = str | PRINT items | LPRINT items | INPUT inputs"
    "| FOR letter = num TO num | FOR letter = num TO num STEP num | NEXT letter"
    "| DIM letter ( nums ) | DIM a$ ( nums ) | READ vars | DATA values"
    "| DEF_FN letter ( params ) = num | DEF_FN b$ ( params ) = str"
    "| one num | two num , num | optional | optional num | bare"
    "| PLOT colours num , num | DRAW colours num , num | DRAW colours num , num , num"
    "| CIRCLE colours num , num , num | list | list num | list # num | list # num sep num"
    "| OPEN_# num , str | FORMAT str | ERASE str | MOVE str , str | tape str file",
    "one": "GO_TO | GO_SUB | PAUSE | BORDER | CLOSE_# | colour",
    "two": "POKE | OUT | BEEP",
    "optional": "RUN | RANDOMIZE | CLEAR | RESTORE",
    "bare": "STOP | RETURN | NEW | CONTINUE | CLS | COPY | CAT",
    "list": "LIST | LLIST",
    "tape": "SAVE | LOAD | VERIFY | MERGE",
    "file": "| CODE | CODE num | CODE num , num | SCREEN$ | LINE num | DATA a ( ) | DATA a$ ( )",
    "colour": "INK | PAPER | FLASH | BRIGHT | INVERSE | OVER",
    "colours": "| | colour num ; colours | colour num , colours",
    "sep": "; | , | '",
    "items": "| item | item | item sep items | sep items",
    "item": "num | str | AT num , num | TAB num | colour num | # num",
    "inputs": "input | input sep inputs | sep inputs | input sep",
    "input": "nvar | svar | LINE svar | text | ( items ) | AT num , num | colour num | # num | RND",
    "params": "| letter | a$ | letter , b$ | a$ , letter , q",
    "vars": "nvar | svar | nvar , vars",
    "values": "num | str | num , values | str , values",
    "nums": "num | num | num , nums",
    "letter": "a | b | q | Z",
    "nvar": "letter | letter | speed | k2 | letter ( nums )",
    "svar": "a$ | B$ | a$ ( range ) | b$ ( nums , range ) | a$ ( num ) ( range )",
    "range": "| num | num TO num | TO num | num TO | TO",
    "num": "number | number | number | number | nvar | nvar | nvar | num op num | num op num | ( num )"
    "| - num | + num | function num | str compare str | CODE str | LEN str | VAL str | USR str"
    "| PI | RND | ATTR ( num , num ) | POINT ( num , num ) | FN letter ( ) | FN q ( values )"
    "| BIN bits",
    "bits": "| 1 | 1010 | 1111111111111111 | 10000000000000000",
    "op": "+ | - | * | / | ^ | AND | OR | compare",
    "compare": "= | < | > | <= | >= | <>",
    "function": "SIN | COS | TAN | ASN | ACS | ATN | LN | EXP | INT | SQR | SGN | ABS | PEEK | IN"
    "| USR | NOT",
    "str": "text | text | text | text | svar | svar | str + str | str AND num | ( str ) | + str"
    "| STR$ num | CHR$ num | VAL$ str | INKEY$ | INKEY$ # num | SCREEN$ ( num , num )"
    "| FN b$ ( values ) | text ( range ) | ( str ) ( range )",
    "text": '"" | "hi" | "a""b" | "1:2"',
}
# The 48K's statements stay in, as the 128K's ROM has its own code for many of them.
GRAMMAR_128 = GRAMMAR | {
    "stmt": "old | old | new",
    "old": GRAMMAR["stmt"],
    "new": "PLAY voices | SPECTRUM | CAT ! | ERASE ! str | FORMAT str ; num | tape ! str file"
    "| tape ! str file | PLAY text , text , text , text , text , text , voices"
    "| CAT | CAT num | ERASE str | FORMAT str | FORMAT str sep num | MOVE str , str",
    "voices": "str | str , str | str , voices | text , text , voices",
}
RULES = {
    model: {name: [own.split() for own in rule.split("|")] for name, rule in grammar.items()}
    for model, grammar in (("48k", GRAMMAR), ("128k", GRAMMAR_128))
}
JUDGES = {"48k": rom_judge, "128k": rom_judge_128}
JUNK = [*"()(),,;:'\"#$=<>+-*/^.!?e", "a", "a$", "speed", "1", "2.5", '"z"']


def number(rng):
    whole = str(rng.randrange(10 ** rng.choice((1, 1, 2, 5, 12))))
    fraction = "." + "".join(rng.choices("0123456789", k=rng.choice((0, 1, 2, 4, 14))))
    exponent = (
        rng.choice("eE") + rng.choice(("", "+", "-")) + str(rng.randrange(rng.choice((9, 45, 140))))
    )
    forms = (
        whole,
        whole,
        whole + fraction,
        fraction,
        whole + exponent,
        whole + fraction + exponent,
    )
    return rng.choice(forms)


def keywords(model):
    return rom_judge.keywords() | (rom_judge_128.KEYWORDS if model == "128k" else {})


def expand(symbol, rules, rng, depth=0):
    if symbol == "number":
        return [number(rng) if rng.random() < 0.2 else str(rng.randrange(300))]
    if symbol not in rules:
        return [symbol.replace("_", " ")]
    # The first choices of every rule are the ones that end soonest.
    choice = rng.choice(rules[symbol] if depth < 6 else rules[symbol][:2])
    return [item for part in choice for item in expand(part, rules, rng, depth + 1)]


def damage(items, codes, rng):
    at, stray = (
        rng.randrange(len(items)),
        rng.choice(rng.choice((JUNK, JUNK, [*codes]))),
    )
    edits = ([], [stray], [stray, items[at]], [items[at]] * 2)
    if rng.random() < 0.15:
        return items[:at] + items[at : at + 2][::-1] + items[at + 2 :]
    return items[:at] + rng.choice(edits) + items[at + 1 :]


def spell(items, codes):
    """The text and the keystrokes. A keyword is an escape where text would make it letters."""
    text, keys = "", b""
    command, in_remark = "", False
    for before, item in zip([":", *items], items):
        is_literal = in_remark or keys.count(b'"') % 2
        command = item if before in (":", "THEN") else command
        if before[-1] in "<>" and item[0] in "=>" and item not in codes and before not in codes:
            text, keys = text + " ", keys + b" "  # Two keys, and not the one key for <= or <>.
        if item not in codes:
            text, keys = text + item, keys + item.encode()
            continue
        is_target = command in ("LET", "READ", "INPUT") and before in (command, ",", ";", "'")
        is_graphic = item in rom_judge_128.KEYWORDS and before not in (":", "THEN")
        text += f"{{{codes[item]:02X}}}" if is_literal or is_target or is_graphic else f" {item} "
        keys += bytes([codes[item]])
        in_remark = in_remark or (item == "REM" and not is_literal)
    return text, keys


def lines(seed, count, model="48k"):
    rng, codes = random.Random(seed), keywords(model)
    for index in range(count):
        items = expand("line", RULES[model], rng)
        for _ in range(index % 2 * rng.choice((1, 1, 1, 2))):
            items = damage(items, codes, rng) or [":"]
        yield spell(items, codes)


def our_bytes(text, model="48k"):
    listing = parse([SourceFile("", f"1 {text}")], Options(dialect="bas2tap", model=model))
    if any(found.severity == "error" for found in listing.diagnostics):
        return None
    return token_bytes(listing.lines[0].tokens)


def agree(ours, roms):
    """The ROM leaves stale bytes in the room after each parameter of a DEF FN."""
    if ours is None or roms is None or len(ours) != len(roms):
        return ours == roms
    masked = bytearray(roms)
    for at in range(1, len(ours)):
        is_after_name = ours[at - 1 : at].isalpha() or ours[at - 1] == ord("$")
        if is_after_name and ours[at : at + 6] == b"\x0e\0\0\0\0\0" and 0xCE in ours[:at]:
            masked[at + 1 : at + 6] = bytes(5)
    return ours == masked


def disagreements(seed, count, model="48k"):
    """How many lines the ROM accepted, and each line on which we differ from it."""
    accepted, differing = 0, []
    for text, keys in lines(seed, count, model):
        ours, roms = our_bytes(text, model), JUDGES[model].enter_line(keys)
        accepted += roms is not None
        if not agree(ours, roms):
            differing.append((text, ours, roms))
    return accepted, differing
