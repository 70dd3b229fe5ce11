from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.parsing.listing_parser import parse
from zxmines_tap.reading.options import Options
from zxmines_tap.scanning.tokens import Token
from zxmines_tap.syntax.node import Node


def parsed(*texts, **options):
    sources = [SourceFile(f"{index}.bas", text) for index, text in enumerate(texts)]
    return parse(sources, Options(**options))


def statement(text):
    return parsed(f"10 {text}").lines[0].statements[0]


def expression(text):
    return statement(f"PRINT {text}").items[0]


def as_text(value):
    """A field with each node and token in it replaced by its source."""
    if isinstance(value, Node | Token):
        return "".join(own.prefix + own.text for own in _tokens(value)).strip()
    return [as_text(item) for item in value] if isinstance(value, tuple) else value


def _tokens(value):
    return value.tokens() if isinstance(value, Node) else [value]


def fields(node):
    """All that a node's class names, apart from what every statement or expression has."""
    names = [name for view in type(node).__mro__ for name in vars(view).get("__annotations__", ())]
    return {
        name: as_text(getattr(node, name))
        for name in names
        if name not in ("children", "origin", "is_string")
    }
