"""Options that a source sets for itself, as `#name value` or in BasinC's header."""

import re

from zxmines_tap.diagnostics import Diagnostic, error, warning
from zxmines_tap.syntax.characters import encode_text
from zxmines_tap.syntax.dialects import NOTATIONS
from zxmines_tap.syntax.options import DIALECTS, MODELS, NO_AUTOSTART, NUMBERS, SPACES, Options
from zxmines_tap.syntax.tree import Directive

_HEX_BYTES = "(?:[0-9A-Fa-f]{2} *)+"

# Each directive's argument, as a pattern and in words.
FORMS = {
    "program": (".*", "a name"),
    "autostart": (r"[0-9]{0,5}|@\S+|none", "a line number, a label or 'none'"),
    "dialect": ("|".join(DIALECTS), ", ".join(DIALECTS)),
    "model": ("|".join(MODELS), " or ".join(MODELS)),
    "numbers": ("|".join(NUMBERS), " or ".join(NUMBERS)),
    "spaces": ("|".join(SPACES) + "|extra", "drop, keep or extra"),
    "interface1": ("", "nothing"),
    "screen": (r".+\.\w+", "a file"),
    "udg": (r".+\.\w+", "a picture"),
    "code": (r".+@(?:0x)?[0-9A-Fa-f]+", "FILE@ADDRESS"),
    "keep-order": ("", "nothing"),
    "hidden-first": ("", "nothing"),
    "unchecked": ("", "nothing"),
    "length": ("[0-9]{1,5}", "a number"),
    "bytes": (_HEX_BYTES, "bytes in hex"),
    "var-bytes": (_HEX_BYTES, "bytes in hex"),
    "header": (
        "(?:(?:length|variables|flag|checksum)=[0-9]{1,5}(?: +|$))+",
        "length=, variables=, flag= or checksum=",
    ),
}

# Comments begin with these words often enough that a wrong form is only worth a warning.
_ALSO_PROSE = ("screen", "udg", "code", "length", "bytes", "header", "unchecked")


def accepted(found: list[Directive], diagnostics: list[Diagnostic]) -> list[Directive]:
    """The directives among the `#word` lines; the rest are comments."""
    directives = []
    for directive in found:
        name, argument, start, end = directive
        is_well_formed = name in FORMS and re.fullmatch(FORMS[name][0], argument)
        if is_well_formed or name in ("Auto", "Check", "Var", "zxtap:"):
            directives.append(directive)
        elif name in FORMS:
            message = f"#{name} takes {FORMS[name][1]}"
            advice = "if this is a comment, put a space after the #"
            report = warning if name in _ALSO_PROSE else error
            diagnostics.append(report("directive", message, start, end, advice))
    return directives


def apply(options: Options, directives: list[Directive]) -> Options:
    """Fill in what the caller's options leave open."""
    given = {directive.name: directive.argument for directive in directives}
    dialect = given.get("dialect") if options.dialect in (None, "auto") else options.dialect
    start = given.get("autostart", given.get("Auto"))
    if options.autostart is None and start:
        options = options._replace(autostart=parse_autostart(start))
    if options.name is None and "program" in given:
        name = given["program"]
        if len(name) > 1 and name[0] == name[-1] == '"':
            name = name[1:-1]
        options = options._replace(name=encode_text(name, NOTATIONS["bas2tap"])[0])
    return options._replace(
        dialect=None if dialect == "auto" else dialect,
        model=options.model or given.get("model"),
        numbers=options.numbers or given.get("numbers", "rom"),
        spaces=options.spaces or given.get("spaces", "drop"),
        interface1=options.interface1 or "interface1" in given,
        keep_order=options.keep_order or "keep-order" in given or "bytes" in given,
        hidden_first=options.hidden_first or "hidden-first" in given,
    )


def parse_autostart(text: str) -> int | str:
    if text == "none":
        return NO_AUTOSTART
    return text if text.startswith("@") else int(text[:9])
