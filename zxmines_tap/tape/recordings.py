"""Sound to a tape's blocks. Every pulse is kept in some block, for other loaders to hear."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from zxmines_tap.diagnostics import InputError
from zxmines_tap.tape import edges, signal
from zxmines_tap.tape.blocks import Block, Flaw, Header, checksum, loads, read_header
from zxmines_tap.tape.decode import Decoded, Decoder
from zxmines_tap.tape.faults import GAP, OTHER_SOUND, RECORDED
from zxmines_tap.tape.signal import CLOCK, Train
from zxmines_tap.tape.wav import Wav


def from_wav(wav: Wav, progress: edges.Progress | None) -> list[Block]:
    """From the loudest channel that has a signal. What is damaged is then tried in other ways."""
    channels = edges.channels_by_loudness(wav)
    ways = [(channel, chosen) for chosen in (edges.USUAL, *edges.OTHERS) for channel in channels]
    for way in ways[: 2 * len(channels)]:
        blocks = from_pulses(edges.pulses_in(wav, *way, 0, wav.length, progress))
        if any(block.kind != GAP for block in blocks):
            ways.remove(way)
            return _mended(blocks, wav, ways, progress)
    return []


def from_pulses(pulses: "array[int]", seconds_in: float = 0.0) -> list[Block]:
    """A cassette's sound. What we can decode loads, even where the ROM would have stumbled."""
    return [
        block._replace(must_be_heard=False) if block.data else block
        for _, block in _cut(pulses, seconds_in)
    ]


def _cut(pulses: "array[int]", seconds: float) -> Iterator[tuple[int, Block]]:
    """Each block, after the index of its first pulse."""
    view, decoder = memoryview(pulses), Decoder(memoryview(pulses))
    at, is_broken = 0, False
    for found in (*decoder.blocks(), None):
        start = found.start if found else len(pulses)
        if at < start:
            # What is left of a broken block is not another loader's sound.
            has_signal = not is_broken and decoder.has_signal(at, start)
            between = Block(b"", kind=OTHER_SOUND if has_signal else GAP, sound=view[at:start])
            may_load = not is_broken and decoder.may_interest_rom(at, start)
            yield at, between._replace(must_be_heard=may_load, seconds_in=seconds)
            seconds += signal.seconds(between)
        if found:
            block = Block(found.data, kind=RECORDED, sound=view[start : found.end])
            flaw = _flaw(found, view, seconds)
            is_unsure = not found.suits_rom
            yield start, block._replace(must_be_heard=is_unsure, seconds_in=seconds, flaw=flaw)
            seconds += signal.seconds(block)
            at, is_broken = found.end, found.breaks_off


def _flaw(found: Decoded, pulses: Sequence[int], seconds: float) -> Flaw | None:
    bit = 8 * len(found.data)
    if not found.breaks_off:
        if found.joined_bit is not None:
            bit = found.joined_bit
        elif not checksum(found.data):
            return None
        elif found.doubtful_bit is not None:
            bit = found.doubtful_bit
    at, end = (
        seconds + sum(pulses[found.start : pulse]) / CLOCK
        for pulse in (found.first_bit + 2 * bit, found.end)
    )
    return Flaw(bit // 8, at, found.breaks_off, end if found.may_break_off else None)


def _mended(
    blocks: list[Block],
    wav: Wav,
    ways: list[tuple[int, edges.Filter]],
    progress: edges.Progress | None,
) -> list[Block]:
    """Read each doubtful stretch in each of these ways, and keep the best reading."""
    mended: list[Block] = []
    header: Header | None = None
    for stretch in _stretches(blocks):
        began = stretch[0].seconds_in or 0.0
        ended = began + sum(map(signal.seconds, stretch))
        start, end = (min(wav.length, round(time * wav.rate)) for time in (began, ended))
        for way in ways:
            if _is_whole(stretch, header):
                break
            again = from_pulses(edges.pulses_in(wav, *way, start, end), start / wav.rate)
            # A filter that gives the same bytes has only smoothed away the sign of damage.
            is_new = all(block.data != stretch[0].data for block in again if block.data)
            if is_new and _whole_bytes(again, header):
                stretch = again
            if progress:
                progress(end / wav.length)
        mended += stretch
        for block in stretch:
            header = read_header(block.data) if block.data else header
    return mended


def _stretches(blocks: list[Block]) -> Iterator[list[Block]]:
    """Each block with the gap after it, which has the rest of the block if that broke off."""
    stretch: list[Block] = []
    for block in blocks:
        if stretch and block.kind != GAP:
            yield stretch
            stretch = []
        stretch.append(block)
    yield stretch


def _is_whole(stretch: list[Block], header: Header | None) -> bool:
    return stretch[0].kind == GAP or _whole_bytes(stretch, header) > 0


def _whole_bytes(blocks: list[Block], header: Header | None) -> int:
    """A checksum has only 8 bits, so a block must also be as long as its header says."""
    total = 0
    for block in blocks:
        if block.data:
            own = read_header(block.data)
            is_expected = own or not header or loads(block.data, header.length)
            total += len(block.data) if is_expected and not block.flaw and block.data[1:] else 0
            header = own
    return total


def decode_pieces(blocks: list[Block], playing: list[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks of a TZX or PZX, to show and to play, with all but standard ones decoded.

    A block for the ROM may be spread over many of the file's, or be one of many in a recording.
    """
    shown = {block.number: [block] for block in blocks}
    played: list[Block] = []
    seconds, room = 0.0, signal.MAX_PULSES
    for is_standard, group in groupby(playing, lambda block: block.kind == "standard"):
        pieces = list(group)
        if is_standard:
            played += pieces
            seconds += sum(map(signal.seconds, pieces))
            continue
        train, starts = Train(room), []
        try:
            for piece in pieces:
                starts.append(len(train.pulses))
                train.add_block(piece)
        except InputError:
            # The rest of so long a tape is left to be heard, a block at a time.
            played += [piece._replace(must_be_heard=True) for piece in pieces]
            room = 0
            continue
        room -= len(train.pulses)
        for start, block in _cut(train.pulses, seconds):
            last = start + len(block.sound or ()) - 1
            sources = pieces[bisect_right(starts, start) - 1 : bisect_right(starts, last)]
            block = block._replace(number=sources[-1].number, offset=sources[-1].offset)
            played.append(block)
            # Where one of the file's blocks has all the bytes, that one is shown.
            if all(len(piece.data) < len(block.data) for piece in sources):
                _show(block, sources, shown)
        seconds += sum(train.pulses) / CLOCK
    return [block for own in shown.values() for block in own], played


def _show(found: Block, sources: list[Block], shown: dict[int, list[Block]]) -> None:
    for piece in sources:
        if piece.data:
            # Its bytes are only a part of a block, and must not pass for a whole one.
            part = piece._replace(data=b"", timings=None, sound=signal.pulses(piece))
            shown[piece.number][0] = part._replace(note=f"{len(piece.data)} bytes of a block")
    shown[found.number].append(found)
