"""Text in, program and tape blocks out. No I/O."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from zxmines_tap.diagnostics import Diagnostic, SourceFile, error, has_errors, warning
from zxmines_tap.program.store import Program, store
from zxmines_tap.rom.sysvars import MAX_PROGRAM_SIZE
from zxmines_tap.syntax.characters import encode_text
from zxmines_tap.syntax.dialects import NOTATIONS
from zxmines_tap.syntax.options import NO_AUTOSTART, Options
from zxmines_tap.syntax.parser import parse
from zxmines_tap.syntax.tree import Listing
from zxmines_tap.tape.blocks import CODE, DATA_FLAG, NAME_LENGTH, PROGRAM, Header, make_block

if TYPE_CHECKING:
    from zxmines_tap.program.loader import Part
    from zxmines_tap.program.sourcemap import SourceMap


class Build(NamedTuple):
    source: SourceFile
    listing: Listing
    written: Program
    stored: Program  # The same as `written`, unless it has been optimised.
    autostart: int
    diagnostics: tuple[Diagnostic, ...]
    stored_names: Mapping[str, str] = {}

    @property
    def failed(self) -> bool:
        return has_errors(self.diagnostics)

    def source_map(self) -> "SourceMap":
        from zxmines_tap.program.sourcemap import SourceMap

        return SourceMap(self.source, self.written, self.stored, self.stored_names)

    def with_diagnostics(self, more: list[Diagnostic]) -> "Build":
        merged = sorted((*self.diagnostics, *more), key=lambda found: found.start)
        return self._replace(diagnostics=tuple(merged))

    def without_silenced(self) -> "Build":
        """Drop the warnings that a `# zxtap: allow` comment names."""
        if not any(directive.name == "zxtap:" for directive in self.listing.directives):
            return self
        from zxmines_tap.syntax.silence import unsilenced

        return self._replace(diagnostics=unsilenced(self.listing, self.diagnostics))


def compile_source(source: SourceFile, options: Options) -> Build:
    """Everything but the check on size, which has to wait for the optimiser."""
    listing = parse(source.text, options)
    program, diagnostics = store(listing)
    autostart = _autostart(listing, program, diagnostics)
    build = Build(source, listing, program, program, autostart, listing.diagnostics)
    return build.with_diagnostics(diagnostics).without_silenced()


def check_size(build: Build) -> Build:
    size = build.stored.size
    # A listed tape is rebuilt as it was, even if only a custom loader could load it.
    is_copy = any(directive.name == "header" for directive in build.listing.directives)
    limit = MAX_PROGRAM_SIZE if build.listing.options.check and not is_copy else 0xFFFD
    if size <= limit:
        return build
    message = f"the program is {size - limit:,} bytes too big: it has {size:,}, and {limit:,} fit"
    last = build.written.lines[-1].start if build.written.lines else 0
    advice = "zxtap build -O --for size makes a program smaller"
    return build.with_diagnostics([error("too-big", message, last, last + 1, advice)])


def _autostart(listing: Listing, program: Program, diagnostics: list[Diagnostic]) -> int:
    start = listing.options.autostart
    if start is None:
        return program.lines[0].number if program.lines else NO_AUTOSTART
    given = [d for d in listing.directives if d.name in ("autostart", "Auto")]
    span = (given[-1].start, given[-1].end) if given else (0, 0)
    if isinstance(start, str):
        if start not in listing.labels():
            diagnostics.append(
                error("unknown-label", f"there is no label {start} to start at", *span)
            )
        return listing.labels().get(start, 0)
    if start > 0xFFFF:
        diagnostics.append(error("directive", f"{start} is too big for a start line", *span))
    elif start < 0x4000 and program.lines and all(line.number < start for line in program.lines):
        message = (
            f"the start line, {start}, is past the last line, so loading won't run the program"
        )
        diagnostics.append(warning("start-line", message, *span, "choose another with -a LINE"))
    return start


def tape_blocks(build: Build, default_name: bytes, parts: "list[Part]") -> list[bytes]:
    """The program's two blocks, after a loader and the parts if there are any."""
    name = build.listing.options.name
    name = (default_name if name is None else name)[:NAME_LENGTH]
    blocks = _program_blocks(build, name)
    if not parts:
        return blocks
    from zxmines_tap.program.loader import check_layout, loader_source

    check_layout(parts, build.stored.size, build.listing.options.model)
    loader = compile_source(SourceFile("loader", loader_source(parts)), Options(dialect="bas2tap"))
    before = _program_blocks(loader, name)
    for part in parts:
        header = Header(CODE, block_name(part.name), len(part.data), part.address)
        before += header.block(), make_block(DATA_FLAG, part.data)
    return before + blocks


def block_name(path: str) -> bytes:
    """A file's name, without its folder and extension, in characters that the Spectrum has."""
    stem = path.replace("\\", "/").rpartition("/")[2]
    stem = stem.rpartition(".")[0] or stem
    return encode_text(stem, NOTATIONS["plain"])[0][:NAME_LENGTH]


def _program_blocks(build: Build, name: bytes) -> list[bytes]:
    program = build.stored
    fields = {"length": program.size, "variables": len(program.data), "flag": DATA_FLAG}
    for directive in build.listing.directives:
        if directive.name == "header":
            pairs = (pair.split("=") for pair in directive.argument.split())
            fields |= {key: int(value) & 0xFFFF for key, value in pairs}
    header = Header(PROGRAM, name, fields["length"], build.autostart, fields["variables"])
    block = make_block(fields["flag"] & 0xFF, program.data + program.variables)
    if "checksum" in fields:
        block = block[:-1] + bytes([fields["checksum"] & 0xFF])
    return [header.block(), block]
