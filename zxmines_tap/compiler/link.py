"""Puts the chosen lines together with just the routines and data that they need."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from zxmines_tap.build import Image
from zxmines_tap.compiler import tables
from zxmines_tap.compiler.assembler import CodePiece, assemble, size_of
from zxmines_tap.compiler.emit import END_OF_LINE
from zxmines_tap.compiler.library import ROOTS, Library, references
from zxmines_tap.compiler.ops import ARRAY, NUMBER, PLACE, STRING, Op, label_of
from zxmines_tap.compiler.routines import read_runtime
from zxmines_tap.compiler.survey import Survey
from zxmines_tap.compiler.text_layout import ENTRY_SIZE
from zxmines_tap.rom import compiled, sysvars
from zxmines_tap.rom.places import StoredPlace

_END_OF_LINES = b"\xff"  # Any byte from $40 up ends the program, for the ROM's searches.
_REACH = 127  # Of a relative jump.


class TooLarge(Exception):
    def __init__(self, excess: int) -> None:
        self.excess = excess


class Linked(NamedTuple):
    image: Image
    gap: int  # Made below the code as it starts.
    size: int  # Of all that is added, without the gap.
    runtime_size: int  # Of the routines, and whatever else every tape has.
    pieces: Sequence[CodePiece]
    origin: int
    constants: Mapping[str, int]


class Linker:
    def __init__(
        self, survey: Survey, lines: Mapping[int, Sequence[Op]], library: Library, ring_size: int
    ) -> None:
        """`lines` has the code of every line that could be compiled, by number."""
        self._survey, self.library, self._ring_size = survey, library, ring_size
        self.lines = {number: _line_rows(ops) for number, ops in lines.items()}

    def link(self, chosen: Collection[int], compact: Collection[str]) -> Linked:
        survey, library, runtime = self._survey, self.library, read_runtime()
        code = [*self._code(chosen)]
        wanted = (name for own in code for name in references(own.rows))
        names = library.needs([*ROOTS, *wanted], compact)
        defined = {row[:-1] for own in code for row in own.rows if row[-1] == ":"}
        stubs = [self._stub(own) for own in sorted(names - defined) if own.startswith(PLACE)]
        variables = [
            sorted(name[len(kind) :] for name in names if name.startswith(kind))
            for kind in (NUMBER, ARRAY, STRING)
        ]
        records, counts = tables.records(variables[0], library.counters, *variables[1:])
        table, probes = tables.line_table([own for own in self.lines if own in chosen])
        extras = [
            *library.extras(names),
            tables.slow_lines([*survey.text.lines], survey.slow_lines),
        ]
        routines = library.routines(names, compact)
        ring = CodePiece("ring", [f"DEFS {self._ring_size}"] * ("ring" in names))
        # What is used most goes last, where it is likeliest to be clear of contended memory.
        busiest = [*routines, *records, ring]
        marks = ",".join(
            own if own in names or own not in runtime.routines else "0"
            for own in compiled.Landmarks._fields
        )
        end = CodePiece("landmarks", [f"DEFW {marks}", f'DEFM "{compiled.SIGNATURE.decode()}"'])
        constants = {**runtime.constants, **counts, **probes, "ring_size": self._ring_size}
        size = size_of(_rows_in(table, *code, *stubs, *extras, *busiest, end))
        if (excess := ENTRY_SIZE + len(_END_OF_LINES) + size - survey.budget.for_code) > 0:
            raise TooLarge(excess)
        statements = sum(row == "CALL begin" for own in code for row in own.rows)
        # The runtime counts statements by the bytes of CALL begin, so no others may look like them.
        for padding in range(256):
            pieces = [table, *code, CodePiece("code_end", [f"DEFS {padding}"]), *stubs, *extras]
            linked, symbols = self._place([*pieces, *busiest, end], busiest, constants)
            call = bytes([compiled.CALL]) + symbols["begin"].to_bytes(2, "little")
            shift = sysvars.PROGRAM_START + linked.gap
            area = symbols["line_table"] + size_of(table.rows) - shift, symbols["code_end"] - shift
            if linked.image.data.count(call, *area) == statements:
                return linked._replace(
                    runtime_size=ENTRY_SIZE + size_of(_rows_in(*routines, ring, end))
                )
        raise AssertionError(f"no address will do for {survey.facts.listing.sources[0].name}")

    def _place(
        self, pieces: list[CodePiece], busiest: list[CodePiece], constants: Mapping[str, int]
    ) -> tuple[Linked, dict[str, int]]:
        survey, text = self._survey, self._survey.text
        size, busy = size_of(_rows_in(*pieces)), size_of(_rows_in(*busiest))
        gap = survey.budget.gap(text.end + len(_END_OF_LINES), size, busy)
        origin = text.end + len(_END_OF_LINES) + gap
        start = survey.facts.autostart
        has_start = start <= max(text.lines)
        data_lines = survey.data_lines
        constants = {
            **constants,
            "entry_line": text.entry,
            "entry_size": ENTRY_SIZE,
            "image_start": text.end,
            "image_end": origin + size,
            "gap_size": gap,
            "ceiling": survey.budget.ceiling,
            "start_number": start * has_start,
            "has_start_line": int(has_start),
            "summed_size": len(text.checked_text),
            "text_sum": text.checksum,
            "first_data": text.lines[data_lines[0]] if data_lines else text.end,
            "moved_pages": min(0xFF, (origin + size >> 8) - (text.entry >> 8) + 1),
        }
        code, symbols = assemble(pieces, origin, constants)
        data = text.with_entry(origin + size - symbols["entry"]) + _END_OF_LINES + code
        added = len(data) - len(survey.facts.program.data)
        image = Image(data, 0 if has_start else start)
        return Linked(image, gap, added, 0, pieces, origin, constants), symbols

    def _code(self, chosen: Collection[int]) -> Iterator[CodePiece]:
        numbers = [line.number for line in self._survey.steps.lines]
        for number, following in zip(numbers, [*numbers[1:], None]):
            if number in chosen:
                rows = self.lines[number]
                if following not in chosen and _runs_on(rows):
                    onward = label_of(StoredPlace(following, 1)) if following else "program_end"
                    rows = [*rows, f"JP {onward}"]
                yield CodePiece(f"line__{number}", rows)

    def _stub(self, label: str) -> CodePiece:
        """The way to a statement that has no code."""
        line, statement = map(int, label[len(PLACE) :].split("_"))
        if statement == 1:
            return CodePiece(label, [f"LD HL,{self._survey.text.lines[line]}", "JP cold_line"])
        return CodePiece(label, [f"LD DE,{line}", f"LD A,{statement}", "JP jump"])


def _runs_on(rows: Sequence[str]) -> bool:
    """Whether control can pass the end of a line. It comes back after a GO SUB's data and JP."""
    ends_in_jump = rows[-1].startswith("JP ") and "," not in rows[-1]
    return not ends_in_jump or rows[-2].startswith("DEFB")


def _rows_in(*pieces: CodePiece) -> list[str]:
    return [row for piece in pieces for row in piece.rows]


def _line_rows(ops: Sequence[Op]) -> list[str]:
    """With the jumps that stay inside the line made relative, where they reach."""
    rows = [row for op in ops for row in op.rows]
    if any(row.endswith("," + END_OF_LINE) for row in rows):
        rows.append(END_OF_LINE + ":")
    offsets, offset = [], 0
    for row in rows:
        offsets.append(offset := offset + size_of([row]))
    labels = {row[:-1]: at for row, at in zip(rows, offsets) if row[0] == "."}
    return [
        "JR" + row[2:]
        if row.startswith("JP ") and 0 <= labels.get(row.rpartition(",")[2], -1) - at <= _REACH
        else row
        for row, at in zip(rows, offsets)
    ]
