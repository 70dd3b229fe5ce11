"""A file to what goes in the tape deck, with its source if that is known."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from zxmines_tap import project
from zxmines_tap.build import Build, block_name, check_size, compile_source, tape_blocks
from zxmines_tap.diagnostics import InputError, SourceFile
from zxmines_tap.diagnostics.render import as_text
from zxmines_tap.harness import settings
from zxmines_tap.program.sourcemap import SourceMap
from zxmines_tap.syntax.encoding import MAX_SOURCE_BYTES
from zxmines_tap.syntax.options import Options
from zxmines_tap.tape.blocks import PROGRAM, Block, files_in, read_header
from zxmines_tap.tape.read import MAX_TAPE_BYTES, is_tape, read_tape


class Source(NamedTuple):
    build: Build
    map: SourceMap
    path: str = ""  # Empty for a listing that was made from memory.


class Loadable(NamedTuple):
    blocks: list[Block]
    source: Source | None
    is_source: bool


def find(path: str | os.PathLike[str]) -> str:
    """A relative path is tried from the working folder, the test's folder and pytest's root."""
    now = settings.current
    folders = (Path(), now.test_file and now.test_file.parent, now.root)
    return str(next((f / path for f in folders if f and (f / path).exists()), Path(path)))


def prepare(path: str, optimise: bool) -> Loadable:
    data = project.read_file(path, MAX_TAPE_BYTES)
    if is_tape(data) or project.extension(path) in project.TAPES:
        blocks = read_blocks(path, data)
        return Loadable(blocks, _source_beside(path, blocks), False)
    source = _build(path, os.path.abspath(path), data, optimise)
    build = source.build
    if build.failed:
        faults = [found for found in build.diagnostics if found.severity == "error"]
        raise InputError("\n".join(as_text(build.source, found) for found in faults))
    parts = [project.read_part(*request) for request in project.requested_parts(build, [])]
    return Loadable([Block(b) for b in tape_blocks(build, block_name(path), parts)], source, True)


def read_blocks(path: str, data: bytes) -> list[Block]:
    try:
        tape = read_tape(data)
    except InputError as fault:
        raise InputError(f"{path}: {fault}") from None
    if tape.damage:
        raise InputError(f"{path}: {tape.damage}")
    return tape.playing


def started_by_itself(blocks: list[Block], wanted: bytes | None) -> list[Block]:
    """Give the first program, or the `wanted` one, a start line where it has none that exists.

    This does what a person would do with GO TO 0, and unlike RUN it keeps saved variables.
    """
    for index, (block, body) in enumerate(zip(blocks, blocks[1:])):
        header = read_header(block.data)
        if header and header.kind == PROGRAM and wanted in (None, body.data):
            if header.start > _last_line(body.data[1 : 1 + header.variables]):
                return [
                    *blocks[:index],
                    Block(header._replace(start=0).block()),
                    *blocks[index + 1 :],
                ]
            break
    return blocks


def _last_line(program: bytes) -> int:
    at, last = 0, 0
    while at + 4 <= len(program) and program[at] < 0x40:
        last = max(last, program[at] << 8 | program[at + 1])
        at += 4 + int.from_bytes(program[at + 2 : at + 4], "little")
    return last


@lru_cache(maxsize=32)
def _build(name: str, path: str, data: bytes, optimise: bool) -> Source:
    shown = os.path.relpath(name) if name.startswith(os.getcwd() + os.sep) else name
    build = compile_source(project.source_from(shown, data)[0], Options())
    if optimise and not build.failed:
        from zxmines_tap.rewrite.optimise import optimise as optimised

        build = optimised(build).build
    build = check_size(build)
    return Source(build, build.source_map(), path)


def _source_beside(path: str, blocks: list[Block]) -> Source | None:
    """game.bas is the source of game.tap if it builds, plain or optimised, to a program on it."""
    name = os.path.splitext(path)[0] + ".bas"
    if name == path or not os.path.isfile(name):
        return None
    programs = [file.contents for file in files_in([block.data for block in blocks])]
    with suppress(InputError):
        data = project.read_file(name, MAX_SOURCE_BYTES)
        for optimise in (False, True):
            source = _build(name, os.path.abspath(name), data, optimise)
            stored = source.build.stored
            if stored.data + stored.variables in programs:
                return source
    return None


@lru_cache(maxsize=8)
def listed(name: str, program: bytes) -> Source:
    """A stand-in source for a program that came without one."""
    from zxmines_tap.program.lister import list_lines

    build = compile_source(SourceFile(name, list_lines(program)), Options())
    return Source(build, build.source_map())
