import sys

import click

from zxmines_tap import files
from zxmines_tap.build import block_name
from zxmines_tap.cli import common
from zxmines_tap.diagnostics import InputError
from zxmines_tap.program.lister import list_file
from zxmines_tap.program.spelling import quoted_text
from zxmines_tap.reading.options import NO_AUTOSTART
from zxmines_tap.rom import sysvars
from zxmines_tap.tape.blocks import (
    DATA_FLAG,
    PROGRAM,
    Header,
    TapeFile,
    checksum,
    files_in,
    make_block,
)
from zxmines_tap.tape.read import MAX_TAPE_BYTES, read_tape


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
    """Turn a program on a tape or in a snapshot into a listing that builds to the same bytes."""
    data = common.read_input(tape, MAX_TAPE_BYTES)
    try:
        if files.extension(tape) in files.SNAPSHOTS:
            programs, damage = [_from_snapshot(tape, data)], ""
        else:
            read = read_tape(data)
            on_tape, damage = files_in([block.data for block in read.blocks]), read.damage
            programs = [
                file for file in on_tape if file.header.kind == PROGRAM and len(file.block) > 1
            ]
        if (number or 1) > len(programs):
            raise InputError(damage or f"it has {common.counted(len(programs), 'BASIC program')}")
        program = programs[(number or 1) - 1]
        if len(program.block) > 0xFFFF:
            raise InputError("this program's block is longer than the Spectrum's memory")
    except InputError as fault:
        raise InputError(f"{tape}: {fault}") from None
    common.write_output(output, list_file(program).encode(), [tape])
    if len(programs) > 1 and not number:
        names = ", ".join(
            f'{n} "{quoted_text(p.header.name).rstrip()}"' for n, p in enumerate(programs, 1)
        )
        common.say(
            f"{tape}: this is the first of its programs ({names}); --program chooses another"
        )
    if checksum(program.block):
        common.say(f"{tape}: warning: this program's checksum is wrong, so some of it may be too")
    if damage:
        common.say(f"{tape}: {damage}")
        sys.exit(1)


def _from_snapshot(path: str, data: bytes) -> TapeFile:
    from zxmines_tap.machine.snapshots import read_snapshot

    core = read_snapshot(data, files.extension(path)).core
    start, split, end = (core.word(name) for name in (sysvars.PROG, sysvars.VARS, sysvars.E_LINE))
    if not sysvars.PROGRAM_START <= start < split < end:
        raise InputError("there is no BASIC program in this snapshot")
    contents = bytes(core.ram[start : end - 1])
    header = Header(PROGRAM, block_name(path), len(contents), NO_AUTOSTART, split - start)
    return TapeFile(header, make_block(DATA_FLAG, contents))
