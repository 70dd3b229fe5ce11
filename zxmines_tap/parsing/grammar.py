"""The form of each statement of the 48K ROM.

A form is called after its keyword has been taken. It reads the operands, and `parser.finish()`
then gives the two fields that every statement begins with.
"""

from collections.abc import Callable

from zxmines_tap.parsing.clause_parser import ENDS, ClauseParser
from zxmines_tap.rom.keywords import COLOURS, Keyword
from zxmines_tap.scanning.tokens import Token, TokenKind
from zxmines_tap.syntax import statements as st
from zxmines_tap.syntax.expressions import Element, Expression, stored_into
from zxmines_tap.syntax.node import Node
from zxmines_tap.syntax.statements import Origin, Statement


class FormParser(ClauseParser):
    def origin(self) -> Origin | None:
        """Of the statement that ends here."""
        raise NotImplementedError

    def finish(self) -> tuple[tuple[Node | Token, ...], Origin | None]:
        if self.kind not in ENDS and self.keyword != "IF":
            self.missing("':' or the end of the line")
        return tuple(self.children), self.origin()


Form = Callable[[FormParser], Statement]


def _let(parser: FormParser) -> st.Let:
    target = parser.target()
    parser.needs("=")
    value = parser.add(parser.expression())
    if value.is_string != target.is_string:
        parser.typed(value, target.is_string, f"the variable {stored_into(target).name}")
    return st.Let(*parser.finish(), target, value)


def _if(parser: FormParser) -> st.If:
    condition = parser.number()
    parser.needs("THEN")
    return st.If(*parser.finish(), condition)


def _for(parser: FormParser) -> st.For:
    counter = parser.counter()
    parser.needs("=")
    first = parser.number()
    parser.needs("TO")
    limit, step = parser.number(), parser.number_after("STEP")
    return st.For(*parser.finish(), counter, first, limit, step)


def _next(parser: FormParser) -> st.Next:
    counter = parser.counter()
    return st.Next(*parser.finish(), counter)


def _dim(parser: FormParser) -> st.Dim:
    mark = len(parser.children)
    name, opening = parser.add(parser.letter("an array")), parser.add(parser.expect("("))
    sizes = parser.separated(parser.number)
    parser.add(parser.close(opening))
    is_string = name.name.endswith("$")
    array = parser.add(Element(parser.since(mark), is_string, name, sizes, False, None, None))
    return st.Dim(*parser.finish(), array)


def _def_fn(parser: FormParser) -> st.DefFn:
    name, opening = parser.add(parser.letter("a function")).name, parser.add(parser.expect("("))
    parameters: tuple[Token, ...] = ()
    if not parser.at(")"):
        parameters = parser.separated(lambda: parser.add(parser.letter("a parameter")))
    parser.add(parser.close(opening))
    parser.needs("=")
    body = parser.add(parser.typed(parser.expression(), name.endswith("$"), f"FN {name}"))
    return st.DefFn(*parser.finish(), name, tuple(token.name for token in parameters), body)


def _read(parser: FormParser) -> st.Read:
    variables = parser.separated(parser.target)
    return st.Read(*parser.finish(), variables)


def _data(parser: FormParser) -> st.Data:
    items: tuple[Expression, ...] = parser.separated(lambda: parser.add(parser.expression()))
    return st.Data(*parser.finish(), items)


def _input(parser: FormParser) -> st.Input:
    items = parser.items(parser.input_item)
    return st.Input(*parser.finish(), items)


def _print(parser: FormParser) -> st.Print:
    items = parser.print_items()
    return st.Print(*parser.finish(), items, parser.keyword == "LPRINT")


def _rem(parser: FormParser) -> st.Rem:
    text = parser.add(parser.take()).data if parser.at("remark") else b""
    return st.Rem(*parser.finish(), text)


def _plot(parser: FormParser) -> st.Plot:
    colours, (x, y) = parser.colours(), parser.pair()
    return st.Plot(*parser.finish(), colours, x, y)


def _draw(parser: FormParser) -> st.Draw:
    colours, (x, y), angle = parser.colours(), parser.pair(), parser.number_after(",")
    return st.Draw(*parser.finish(), colours, x, y, angle)


def _circle(parser: FormParser) -> st.Circle:
    colours, (x, y) = parser.colours(), parser.pair()
    parser.needs(",")
    radius = parser.number()
    return st.Circle(*parser.finish(), colours, x, y, radius)


def _list(parser: FormParser) -> st.List:
    stream = parser.number_after("#")
    if stream:
        line = parser.number() if parser.takes(";", ",") else None
    else:
        line = parser.optional_number()
    return st.List(*parser.finish(), line, stream)


def _open(parser: FormParser) -> st.OpenStream:
    stream = parser.number()
    parser.needs(",")
    channel = parser.text()
    return st.OpenStream(*parser.finish(), stream, channel)


def _move(parser: FormParser) -> st.Move:
    source = parser.text()
    parser.needs(",")
    destination = parser.text()
    return st.Move(*parser.finish(), source, destination)


def _set_colour(attribute: Keyword) -> Form:
    def form(parser: FormParser) -> Statement:
        value = parser.number()
        return st.SetColour(*parser.finish(), attribute, value)

    return form


FILE_STATEMENTS: dict[TokenKind, type[st.Save | st.Load | st.Verify | st.Merge]] = {
    "SAVE": st.Save,
    "LOAD": st.Load,
    "VERIFY": st.Verify,
    "MERGE": st.Merge,
}


def _on_tape(parser: FormParser) -> Statement:
    file, contents = parser.text(), parser.file_contents()
    return FILE_STATEMENTS[parser.keyword](*parser.finish(), file, False, contents)


def one(
    make: Callable[[tuple[Node | Token, ...], Origin | None, Expression], Statement],
    read: Callable[[FormParser], Expression] = FormParser.number,
) -> Form:
    """The form of a statement with one operand."""

    def form(parser: FormParser) -> Statement:
        operand = read(parser)
        return make(*parser.finish(), operand)

    return form


def _optional(view: type[st.Run | st.Restore | st.Clear | st.Randomize]) -> Form:
    def form(parser: FormParser) -> Statement:
        operand = parser.optional_number()
        return view(*parser.finish(), operand)

    return form


def _two(view: type[st.Poke | st.Out | st.Tone]) -> Form:
    def form(parser: FormParser) -> Statement:
        first, second = parser.pair()
        return view(*parser.finish(), first, second)

    return form


FORMS: dict[TokenKind, Form] = {
    "LET": _let,
    "IF": _if,
    "FOR": _for,
    "NEXT": _next,
    "DIM": _dim,
    "DEF FN": _def_fn,
    "READ": _read,
    "DATA": _data,
    "INPUT": _input,
    "PRINT": _print,
    "LPRINT": _print,
    "REM": _rem,
    "PLOT": _plot,
    "DRAW": _draw,
    "CIRCLE": _circle,
    "LIST": _list,
    "LLIST": _list,
    "OPEN #": _open,
    "MOVE": _move,
    "GO TO": one(st.GoTo),
    "GO SUB": one(st.GoSub),
    "PAUSE": one(st.Pause),
    "BORDER": one(st.Border),
    "CLOSE #": one(st.CloseStream),
    "FORMAT": one(st.Format, FormParser.text),
    "ERASE": one(st.Erase, FormParser.text),
    "RUN": _optional(st.Run),
    "RESTORE": _optional(st.Restore),
    "CLEAR": _optional(st.Clear),
    "RANDOMIZE": _optional(st.Randomize),
    "POKE": _two(st.Poke),
    "OUT": _two(st.Out),
    "BEEP": _two(st.Tone),
    "STOP": lambda parser: st.Stop(*parser.finish()),
    "RETURN": lambda parser: st.Return(*parser.finish()),
    "NEW": lambda parser: st.New(*parser.finish()),
    "CONTINUE": lambda parser: st.Continue(*parser.finish()),
    "CLS": lambda parser: st.Cls(*parser.finish()),
    "COPY": lambda parser: st.Copy(*parser.finish(), None, None),
    "CAT": lambda parser: st.Cat(*parser.finish(), None, None),
    **dict.fromkeys(FILE_STATEMENTS, _on_tape),
    **{attribute: _set_colour(attribute) for attribute in COLOURS},
}

# The 128K's editor refuses the 48K's forms of these, and takes only its own.
REPLACED_ON_128K: dict[TokenKind, str] = {
    "CAT": "CAT !",
    "ERASE": 'ERASE !"name"',
    "FORMAT": 'FORMAT "p";9600',
}
