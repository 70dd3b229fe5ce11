import os

import click

from zxmines_tap import files
from zxmines_tap.build import block_name
from zxmines_tap.cli import common, tapes
from zxmines_tap.diagnostics import InputError
from zxmines_tap.program.lister import list_file
from zxmines_tap.program.spelling import quoted_text
from zxmines_tap.reading.options import NO_AUTOSTART
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.compiled import basic_lines, landmarks_before
from zxmines_tap.tape.blocks import (
    DATA_FLAG,
    PROGRAM,
    Block,
    Header,
    TapeFile,
    checksum,
    files_in,
    loads,
    make_block,
)
from zxmines_tap.tape.faults import Fault


@click.command("list")
@click.argument("tape")
@click.option(
    "--program",
    "number",
    metavar="N",
    type=click.IntRange(1),
    help="Which program, from 1. [default: 1]",
)
@click.option("-o", "--output", metavar="OUT", default="-", help="Write the listing to this file.")
def command(tape: str, number: int | None, output: str) -> None:
    """Turn a program on a tape, in a recording or in a snapshot into a listing.

    The listing builds to the same bytes. Of a compiled program it has only the BASIC, and builds
    to the plain program.
    """
    faults: list[Fault] = []
    if files.extension(tape) in files.SNAPSHOTS:
        programs = [_from_snapshot(tape)]
    else:
        read = tapes.read(tape)
        on_tape, faults = files_in([*map(_with_checksum, read.blocks)]), read.faults()
        programs = [file for file in on_tape if file.header.kind == PROGRAM and len(file.block) > 1]
    if (number or 1) > len(programs):
        for fault in faults:
            common.say(f"{tape}: {fault}")
        raise InputError(f"{tape}: it has {common.counted(len(programs), 'BASIC program')}")
    program = programs[(number or 1) - 1]
    if len(program.block) > 0xFFFF:
        raise InputError(f"{tape}: this program's block is longer than the Spectrum's memory")
    is_wrong = checksum(program.block) and not loads(program.block, program.header.length)
    if is_wrong and all(fault.is_warning for fault in faults):
        # Even a custom loader's block, for which `faults` makes allowance.
        faults.append(Fault("this program's checksum is wrong, so some of it may be too"))
    if plain := _without_compiled_code(program):
        left_out = len(program.contents) - len(plain.contents)
        common.say(
            f"{tape}: it is compiled, and the {left_out:,} bytes that compiling added are left "
            "out; the listing builds to the plain program, or compiles again with --compile"
        )
        program = plain
    if not all(fault.is_warning for fault in faults) and _would_replace(output):
        advice = "to get what can be listed, give -o a new name"
        faults.append(Fault(f"it is damaged, so {output} is left as it was; {advice}"))
    else:
        common.write_output(output, list_file(program).encode(), [tape])
    if len(programs) > 1 and not number:
        names = ", ".join(
            f'{n} "{quoted_text(p.header.name).rstrip()}"' for n, p in enumerate(programs, 1)
        )
        common.say(
            f"{tape}: this is the first of its programs ({names}); --program chooses another"
        )
    tapes.exit_with(tape, faults)


def _without_compiled_code(program: TapeFile) -> TapeFile | None:
    header = program.header
    stored, saved = program.contents[: header.variables], program.contents[header.variables :]
    marks, lines = landmarks_before(stored, len(stored)), basic_lines(stored, sysvars.PROGRAM_START)
    if not marks or lines == stored:
        return None
    # A compiled tape starts at its entry line, which knows the real start.
    start = header.start or marks.start_number
    header = header._replace(length=len(lines + saved), start=start, variables=len(lines))
    return TapeFile(header, make_block(DATA_FLAG, lines + saved))


def _with_checksum(block: Block) -> bytes:
    """A block that is cut short has none, and its last byte is the program's."""
    data = block.data
    return make_block(data[0], data[1:]) if data and block.is_cut_short else data


def _would_replace(output: str) -> bool:
    is_stream = common.is_stream(output) or common.is_standard_output(output)
    return not is_stream and os.path.isfile(output)


def _from_snapshot(path: str) -> TapeFile:
    from zxmines_tap.machine.snapshot_files import MAX_SNAPSHOT_BYTES, memory_in

    data = common.read_input(path, MAX_SNAPSHOT_BYTES)
    try:
        memory = memory_in(data, files.extension(path))
    except InputError as fault:
        raise InputError(f"{path}: {fault}") from None
    start, split, end = (
        int.from_bytes(memory[at : at + 2], "little")
        for at in (sysvars.PROG, sysvars.VARS, sysvars.E_LINE)
    )
    if not sysvars.PROGRAM_START <= start < split < end:
        raise InputError(f"{path}: there is no BASIC program in this snapshot")
    contents = memory[start : end - 1]
    header = Header(PROGRAM, block_name(path), len(contents), NO_AUTOSTART, split - start)
    return TapeFile(header, make_block(DATA_FLAG, contents))
