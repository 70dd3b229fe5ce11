import sys

import click

from zxmines_tap.cli import common
from zxmines_tap.diagnostics import InputError, printable
from zxmines_tap.program.spelling import quoted_text
from zxmines_tap.tape import signal
from zxmines_tap.tape.blocks import (
    CODE,
    PROGRAM,
    STRING_ARRAY,
    Block,
    Header,
    checksum,
    read_header,
)
from zxmines_tap.tape.read import MAX_TAPE_BYTES, read_tape

_KINDS = ("Program", "Number array", "Character array", "Bytes")
_TITLES = ("#", "Offset", "Kind", "Name", "Length", "Start", "Checksum", "Time")
_RIGHT_ALIGNED = (0, 1, 4, 7)


@click.command("info")
@click.argument("tape")
def command(tape: str) -> None:
    """Show the blocks of a TAP, TZX, PZX or +3DOS file."""
    data = common.read_input(tape, MAX_TAPE_BYTES)
    try:
        read = read_tape(data)
    except InputError as fault:
        raise InputError(f"{tape}: {fault}") from None
    times = {block.offset: signal.seconds(block) for block in read.blocks}
    rows, faults = [_TITLES], []
    header: Header | None = None
    for number, block in enumerate(read.blocks, 1):
        where = f"block {number} at offset {block.offset}"
        verdict = _verdict(block)
        if verdict == "BAD":
            faults.append(f"{where} has a wrong checksum")
        elif header and block.data and header.length != len(block.data) - 2:
            common.say(
                f"{tape}: warning: {where} is not the {header.length} bytes that its header says"
            )
        time = f"{times[block.offset]:.1f} s" if times[block.offset] else ""
        rows.append((str(number), str(block.offset), *_describe(block, header), verdict, time))
        header = read_header(block.data) if block.data else header
    widths = [max(len(row[column]) for row in rows) for column in range(len(_TITLES))]
    for row in rows:
        cells = (
            c.rjust(w) if n in _RIGHT_ALIGNED else c.ljust(w)
            for n, (c, w) in enumerate(zip(row, widths))
        )
        click.echo("  ".join(cells).rstrip())
    minutes, seconds = divmod(round(sum(times[block.offset] for block in read.playing)), 60)
    count = common.counted(len(read.blocks), "block")
    click.echo(f"{read.format}, {count}, {minutes}:{seconds:02} to load")
    faults += [read.damage] if read.damage else []
    for message in faults:
        common.say(f"{tape}: {message}")
    sys.exit(1 if faults else 0)


def _verdict(block: Block) -> str:
    if len(block.data) < 2:
        return ""
    if checksum(block.data) == 0:
        return "ok"
    # A custom loader is free to check its blocks in another way.
    return "BAD" if block.kind in ("standard", "data") and block.data[0] in (0, 255) else "custom"


def _describe(block: Block, before: Header | None) -> tuple[str, str, str, str]:
    """Kind, name, length and start."""
    manner = "" if block.kind in ("standard", "data") else f" ({block.kind})"
    if header := read_header(block.data):
        if header.kind == PROGRAM:
            start = f"LINE {header.start}" if header.start < 0x4000 else ""
        elif header.kind == CODE:
            start = f"CODE {header.start}"
        else:
            letter = printable(chr(header.start >> 8 & 0x1F | 0x60))
            start = f"DATA {letter}{'$' * (header.kind == STRING_ARRAY)}()"
        name = f'"{quoted_text(header.name).rstrip()}"'
        return _KINDS[header.kind] + manner, name, str(header.length), start
    if not block.data:
        return (
            block.kind.replace("standard", "empty"),
            printable(" ".join(block.note.split()))[:40],
            "",
            "",
        )
    kind = "  data" if before else f"Headerless, flag {block.data[0]}"
    return kind + manner, "", str(max(0, len(block.data) - 2)), ""
