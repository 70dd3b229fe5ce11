"""The one keyword table, for both directions."""

from typing import Literal, get_args

FIRST_CODE = 0xA5

# In the order of their codes.
_Keyword48 = Literal[
    "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE", "VAL",
    "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT", "SQR", "SGN", "ABS",
    "PEEK", "IN", "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=", "<>", "LINE",
    "THEN", "TO", "STEP", "DEF FN", "CAT", "FORMAT", "MOVE", "ERASE", "OPEN #", "CLOSE #",
    "MERGE", "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER",
    "OUT", "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER", "CONTINUE",
    "DIM", "REM", "FOR", "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT",
    "POKE", "PRINT", "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR", "RETURN",
    "COPY",
]  # fmt: skip
Keyword = Literal[_Keyword48, "SPECTRUM", "PLAY", "STICK", "SOUND"]

KEYWORDS: dict[int, Keyword] = dict(enumerate(get_args(_Keyword48), FIRST_CODE))

# The 128K's two extra commands took the codes of UDGs T and U.
KEYWORDS_128: dict[int, Keyword] = {0xA3: "SPECTRUM", 0xA4: "PLAY"}

# The Timex 2068 reads these characters as keywords, outside strings.
TIMEX_CODES: dict[Keyword, int] = {"STICK": 0x7C, "SOUND": 0x7D}
# Its other keywords, which zxtap only names in a message.
TIMEX_ONLY_COMMANDS = {0x0C: "DELETE", 0x7B: "ON ERR", 0x7F: "RESET"}
TIMEX_ONLY_FUNCTIONS = {0x7E: "FREE"}

CODES: dict[str, int] = {name: code for code, name in (KEYWORDS | KEYWORDS_128).items()}

# Every accepted spelling, in capitals and without spaces.
SPELLINGS = {name.replace(" ", ""): name for name in (KEYWORDS | KEYWORDS_128).values()}
SPELLINGS["RANDOMISE"] = "RANDOMIZE"

COMMANDS = frozenset(n for n, c in CODES.items() if c >= CODES["DEF FN"] or c in KEYWORDS_128)
COLOURS: tuple[Keyword, ...] = ("INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER")
CONSTANTS = frozenset({"RND", "INKEY$", "PI"})
FUNCTIONS = frozenset(n for n, c in CODES.items() if CODES["VAL$"] <= c <= CODES["NOT"])
JOINERS = frozenset({"THEN", "TO", "STEP", "AND", "OR"})

# Where LIST prints a space of its own.
SPACED_BEFORE = COMMANDS | JOINERS | {"LINE", "SOUND"}
SPACED_AFTER = frozenset(n for n in CODES if n not in CONSTANTS and n[-1] not in "#=>")
SPACED_AFTER |= set(TIMEX_CODES)
