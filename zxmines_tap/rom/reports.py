"""The reports that end a program."""

from typing import NamedTuple

_MESSAGES = (
    "OK,NEXT without FOR,Variable not found,Subscript wrong,Out of memory,Out of screen,"
    "Number too big,RETURN without GOSUB,End of file,STOP statement,Invalid argument,"
    "Integer out of range,Nonsense in BASIC,BREAK - CONT repeats,Out of DATA,Invalid file name,"
    "No room for line,STOP in INPUT,FOR without NEXT,Invalid I/O device,Invalid colour,"
    "BREAK into program,RAMTOP no good,Statement lost,Invalid stream,FN without DEF,"
    "Parameter error,Tape loading error"
)
# Reports g and h have the same words.
_MESSAGES_128 = (
    "MERGE error,Wrong file type,CODE error,Too many brackets,File already exists,Invalid name,"
    "File does not exist,File does not exist,Invalid device,Invalid baud rate,Invalid note name,"
    "Number too big,Note out of range,Out of range,Too many tied notes"
)
_CODES = "0123456789ABCDEFGHIJKLMNOPQRabcdefghijklmno"
_FIRST_128 = 29  # The number of report a. No report has the number 28.

MESSAGES = dict(zip(_CODES, f"{_MESSAGES},{_MESSAGES_128}".split(","), strict=True))


class Report(NamedTuple):
    """A report as the Spectrum prints it: `E Out of DATA, 810:2`."""

    code: str
    line: int
    statement: int

    @property
    def message(self) -> str:
        """Its words, such as "Out of DATA"."""
        return MESSAGES.get(self.code, "Unknown report")

    @property
    def is_error(self) -> bool:
        """False for OK and STOP."""
        return self.code not in ("0", "9")

    def __str__(self) -> str:
        return f"{self.code} {self.message}, {self.line}:{self.statement}"


def report_code(err_nr: int) -> str:
    """The code that stands for a value of ERR_NR, which is one less than the report's number."""
    number = (err_nr + 1) & 0xFF
    if number < 28:
        return _CODES[number]
    letter = number - _FIRST_128
    return chr(ord("a") + letter) if 0 <= letter < 26 else "?"
