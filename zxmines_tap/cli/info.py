import click

from zxmines_tap.cli import common, tapes
from zxmines_tap.diagnostics import printable
from zxmines_tap.program.spelling import quoted_text
from zxmines_tap.rom import sysvars
from zxmines_tap.rom.compiled import basic_lines
from zxmines_tap.tape import signal
from zxmines_tap.tape.blocks import (
    CODE,
    PROGRAM,
    STRING_ARRAY,
    Block,
    Header,
    files_in,
    read_header,
)
from zxmines_tap.tape.faults import ROM_KINDS, as_time, verdict, with_headers

_KINDS = ("Program", "Number array", "Character array", "Bytes")
_TITLES = ("#", "Offset", "Kind", "Name", "Length", "Start", "Checksum", "Time")
_RIGHT_ALIGNED = (0, 1, 4, 7)


@click.command("info")
@click.argument("tape")
def command(tape: str) -> None:
    """Show the blocks of a TAP, TZX, PZX or +3DOS file, or of a WAV or CSW recording."""
    read = tapes.read(tape)
    is_recording = read.format in ("WAV", "CSW")
    rows = [(_TITLES[0], "At", *_TITLES[2:]) if is_recording else _TITLES]
    for block, header in with_headers(read.blocks):
        # A block that was found in a TZX's sound goes under that sound, and has no number.
        number = str(block.number) if is_recording or block.seconds_in is None else ""
        place = str(block.offset) if block.seconds_in is None else as_time(block.seconds_in)
        time = f"{length:.1f} s" if (length := signal.seconds(block)) else ""
        rows.append((number, place, *_describe(block, header), verdict(block, header), time))
    widths = [max(len(row[column]) for row in rows) for column in range(len(_TITLES))]
    for row in rows:
        cells = (
            c.rjust(w) if n in _RIGHT_ALIGNED else c.ljust(w)
            for n, (c, w) in enumerate(zip(row, widths))
        )
        click.echo("  ".join(cells).rstrip())
    minutes, seconds = divmod(round(_total_seconds(read.playing)), 60)
    count = common.counted(sum(bool(row[0]) for row in rows[1:]), "block")
    click.echo(f"{read.format}, {count}, {minutes}:{seconds:02} to load")
    for file in files_in([block.data for block in read.blocks]):
        stored = file.contents[: file.header.variables] if file.header.kind == PROGRAM else b""
        if (size := len(basic_lines(stored, sysvars.PROGRAM_START))) < len(stored):
            click.echo(
                f'"{quoted_text(file.header.name).rstrip()}" is compiled: {size:,} bytes of BASIC, '
                f"and {len(stored) - size:,} that compiling added"
            )
    tapes.exit_with(tape, read.faults())


def _total_seconds(playing: list[Block]) -> float:
    """A loop plays the same block many times, and it is measured once."""
    distinct = {id(block): block for block in playing}
    times = {key: signal.seconds(block) for key, block in distinct.items()}
    return sum(times[id(block)] for block in playing)


def _describe(block: Block, before: Header | None) -> tuple[str, str, str, str]:
    """Kind, name, length and start."""
    manner = "" if block.kind in ROM_KINDS else f" ({block.kind})"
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
