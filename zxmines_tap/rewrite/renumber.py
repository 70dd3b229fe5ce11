"""`zxtap renumber`: new line numbers, or labels, with every reference following."""

from bisect import bisect_left
from typing import NamedTuple

from zxmines_tap.analysis.constants import operator_of, whole_value
from zxmines_tap.analysis.flow import line_reference
from zxmines_tap.build import Build, compile_source
from zxmines_tap.diagnostics import LINE_END, Diagnostic, InputError, SourceFile, warning
from zxmines_tap.program.store import token_bytes
from zxmines_tap.rewrite import text_edits
from zxmines_tap.rewrite.text_edits import Edit
from zxmines_tap.rom import sysvars
from zxmines_tap.syntax.options import Options
from zxmines_tap.syntax.tree import Line, Node, Statement, Token

_HOLD_LINE_NUMBERS = (sysvars.NEWPPC, sysvars.NEWPPC + 1, sysvars.PPC, sysvars.PPC + 1)


class Renumbered(NamedTuple):
    text: str
    warnings: list[Diagnostic]


def renumber(build: Build, options: Options, start: int, step: int, to_labels: bool) -> Renumbered:
    lines, name = build.written.lines, build.source.name
    numbers = [line.number for line in lines]
    if (
        numbers != sorted(set(numbers))
        or [n.number for n in build.listing.lines if len(n.tokens) > 1] != numbers
    ):
        raise InputError(f"{name}: its lines are repeated or out of order; put that right first")
    if not to_labels and start + step * (len(lines) - 1) > sysvars.MAX_LINE_NUMBER:
        raise InputError(f"{name}: {len(lines)} lines in steps of {step} go past line 9999")
    job = _Renumbering(build, start, step, to_labels)
    if to_labels and job.warnings:
        line = build.source.position(job.warnings[0].start)[0]
        raise InputError(f"{name}:{line}: this needs line numbers, so they can't all become labels")
    text = text_edits.apply(build.source.text, job.edits)
    again = compile_source(SourceFile(name, text), options)
    if again.failed or _meaning(again) != _meaning(build):
        raise InputError(f"{name}: renumbering would change the program, so it is left as it is")
    return Renumbered(text, job.warnings)


class _Renumbering:
    def __init__(self, build: Build, start: int, step: int, to_labels: bool) -> None:
        self.lines, self.text = build.written.lines, build.source.text
        self.start, self.step, self.to_labels = start, step, to_labels
        self.numbers = [line.number for line in self.lines]
        self.existing_labels = build.listing.labels()
        self.labelled: dict[int, str] = {}
        self.edits: list[Edit] = []
        self.warnings: list[Diagnostic] = []
        for line in self.lines:
            for statement in line.statements:
                if node := line_reference(statement):
                    self._follow(node)
                for node in statement.operands if statement.keyword == "POKE" else ():
                    if whole_value(node) in _HOLD_LINE_NUMBERS:
                        self._warn("this POKEs a line number, which is not renumbered", node)
        for directive in build.listing.directives:
            *fields, _ = parts = directive.argument.rsplit(",", 2)
            if directive.name in ("autostart", "Auto") and directive.argument.isdigit():
                if int(directive.argument) <= sysvars.MAX_LINE_NUMBER:
                    new = self._reference(int(directive.argument))
                    self.edits.append((directive.end - len(directive.argument), directive.end, new))
            elif (
                directive.name == "Var"
                and "numfor" in directive.argument[:20].lower()
                and not to_labels
            ):
                end = directive.end - len(parts[2]) - 1
                self.edits.append(
                    (end - len(fields[1]), end, f" {self._reference(int(fields[1]))}")
                )
        self._number_lines(build.listing.lines)

    def _warn(self, message: str, node: Node) -> None:
        self.warnings.append(warning("computed-line", message, node.start, node.end))

    def _follow(self, node: Node) -> None:
        tokens, number = node.tokens(), _followable(node)
        if number is None:
            self._warn("this line number is worked out, and can't be followed; check it", node)
        elif not _is_label(tokens[0]) and 0 <= number < sysvars.JUMP_LIMIT:
            new = self._reference(number)
            if operator_of(node) == "VAL" and not self.to_labels:
                new = f'{tokens[0].text} "{new}"'
            touches = self.text[node.start - 1].isalpha() and not new.isdigit()
            self.edits.append((node.start, node.end, " " * touches + new))

    def _reference(self, number: int) -> str:
        position = bisect_left(self.numbers, number)
        if not self.to_labels:
            new = self.start + self.step * position
            if position == len(self.lines) and new - self.step >= sysvars.MAX_LINE_NUMBER:
                return str(sysvars.MAX_LINE_NUMBER + 1)
            return str(min(new, sysvars.MAX_LINE_NUMBER))
        label = f"@line{self.numbers[position]}" if position < len(self.lines) else "@end"
        while label in self.existing_labels:
            label += "_"
        self.labelled[position] = label
        return label

    def _number_lines(self, written: tuple[Line, ...]) -> None:
        found = LINE_END.search(self.text)
        newline = found[0] if found else "\n"
        positions = {id(line): position for position, line in enumerate(self.lines)}
        for line in written:
            position = positions.get(id(line))
            digits = line.digits
            start, end = (digits.start, digits.end) if digits else (line.start, line.start)
            pad = len(digits.prefix) - len(digits.prefix.rstrip(" ")) if digits else 0
            if position is None:
                new = ""  # A number alone stores nothing, and might delete a line afterwards.
            elif self.to_labels:
                label = self.labelled.get(position)
                new = f"{label}:{newline}" if label else ""
                new += " " * 4 if digits else ""
            else:
                new = f"{self.start + self.step * position:{4 if pad else 1}}" + " " * (not digits)
            self.edits.append((start - pad, end, new))
        if len(self.lines) in self.labelled:
            self.edits.append(
                (
                    len(self.text),
                    len(self.text),
                    f"{newline}{self.labelled[len(self.lines)]}:{newline}",
                )
            )


def _meaning(build: Build) -> list[list[tuple[bytes, int | None]]]:
    """Each statement's bytes without its line reference, and the position of the line it names."""
    numbers = [line.number for line in build.written.lines]

    def of(statement: Statement) -> tuple[bytes, int | None]:
        tokens, position = statement.tokens, None
        node = line_reference(statement)
        if node and (number := _followable(node)) is not None:
            tokens, position = tokens[: -len(node.tokens())], bisect_left(numbers, number)
        return token_bytes(token for token in tokens if not _is_label(token)), position

    return [[*map(of, line.statements)] for line in build.written.lines]


def _followable(node: Node) -> int | None:
    """The line that a reference names, unless it is worked out from a variable or a label."""
    tokens = node.tokens()
    return None if len(tokens) > 1 and any(map(_is_label, tokens)) else whole_value(node)


def _is_label(token: Token) -> bool:
    return token.text.startswith("@")
