"""The ROM is the specification: it judges the lexer, the parser and the arithmetic."""

import random
from pathlib import Path

import pytest
import rom_judge
import rom_judge_128
import statement_generator as generator

from zxmines_tap.diagnostics.sources import SourceFile
from zxmines_tap.files import read_source
from zxmines_tap.parsing.listing_parser import parse
from zxmines_tap.reading.options import Options
from zxmines_tap.rom import keywords, numbers
from zxmines_tap.rom.reports import MESSAGES, Report, report_code
from zxmines_tap.rom.sysvars import MAX_PROGRAM_SIZE
from zxmines_tap.scanning.tokens import token_bytes
from zxmines_tap.tape.blocks import PROGRAM, Header, make_block
from zxmines_tap.tape.write import tap

PROGRAMS = sorted((Path(__file__).parent.parent / "basic").glob("*.bas"))


def test_the_keyword_table_is_the_roms():
    assert {name: code for code, name in keywords.KEYWORDS.items()} == rom_judge.keywords()


def test_the_reports_are_the_roms():
    table = bytes(byte & 0x7F for byte in rom_judge.bare_simulator().memory[0x1392:0x1537])
    assert table.decode().startswith("".join(list(MESSAGES.values())[:28]))


def test_every_report_is_as_the_128k_prints_it():
    # ERR_NR 27 has no report, and 43 is the copyright message.
    printed = {err_nr: rom_judge_128.report(err_nr) for err_nr in (255, *range(27), *range(28, 43))}
    for err_nr, words in printed.items():
        assert str(Report(report_code(err_nr), 10, 2)) == f"{words}, 10:2"
    assert len(printed) == len(MESSAGES)


def test_verdict_and_bytes_of_generated_128k_lines():
    accepted, differing = generator.disagreements(0, 2000, "128k")
    assert differing == []
    assert 700 < accepted < 1300


@pytest.mark.parametrize(
    ("items", "on_48k", "on_128k"),
    [
        ("CAT", True, False),
        ('ERASE "a"', True, False),
        ('FORMAT "a"', True, False),
        ('MOVE "a" , "b"', True, True),
        ("CAT !", False, True),
        ('ERASE ! "a"', False, True),
        ('FORMAT "p" ; 9600', False, True),
        ("FORMAT a$ ; b", False, True),
        ('FORMAT "p" , 9600', False, False),
    ],
)
def test_where_the_two_editors_differ(items, on_48k, on_128k):
    for model, is_accepted in (("48k", on_48k), ("128k", on_128k)):
        text, keys = generator.spell(items.split(), generator.keywords(model))
        roms = generator.JUDGES[model].enter_line(keys)
        assert (roms is not None) == is_accepted
        assert generator.our_bytes(text, model) == roms


@pytest.mark.parametrize("seed", range(4))
def test_verdict_and_bytes_of_generated_lines(seed):
    accepted, differing = generator.disagreements(seed, 1500)
    assert differing == []
    assert 500 < accepted < 1000  # Both verdicts are being put to the test.


def test_generated_numbers():
    rng = random.Random(1)
    for _ in range(4000):
        digits = generator.number(rng)
        roms = rom_judge.enter_line(b"\xf5" + digits.encode())
        assert generator.our_bytes(f"PRINT {digits}") == roms, digits


@pytest.mark.parametrize(
    ("sign", "operation"),
    [("+", numbers.add), ("-", numbers.subtract), ("*", numbers.multiply), ("/", numbers.divide)],
)
def test_arithmetic(sign, operation):
    rng = random.Random(2)

    def operand():
        if rng.random() < 0.3:
            return numbers.from_int(rng.randint(-300, 300) * rng.choice((1, 200)))
        exponent = rng.choice((rng.randint(1, 255), rng.randint(120, 140), rng.choice((1, 2, 255))))
        return bytes([exponent, *(rng.choice((0, 255, 128, rng.randrange(256))) for _ in range(4))])

    for _ in range(3000):
        left, right = operand(), operand()
        try:
            ours = operation(left, right)
        except numbers.NumberTooBig:
            ours = None
        assert ours == rom_judge.calculate(sign, left, right), (left.hex(), right.hex())


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.name)
def test_every_line_of_our_programs(path):
    for line in parse([read_source(str(path))], Options()).lines:
        has_hidden = ("number", "name")
        typed = b"".join(
            t.data.split(b"\x0e")[0] if t.kind in has_hidden else t.data for t in line.tokens
        )
        assert generator.agree(token_bytes(line.tokens), rom_judge.enter_line(typed)), line.number


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("PRINT 1.2 3", b"\xf51.2 3"),
        ("PRINT 1 2", b"\xf51 2"),
        ("PRINT 1.5 e 3 ;2", b"\xf51.5 e 3 ;2"),
        ("PRINT 1 e3", b"\xf51 e3"),
        ("LET my var 2= 7", b"\xf1my var 2= 7"),
        ("LET a $=b $", b"\xf1a $=b $"),
        ("PRINT BIN 1 0 ", b"\xf5\xc41 0 "),
        ("PRINT 1{INK 2}+{AT 1,2}3", b"\xf51\x10\x02+\x16\x01\x023"),
        ('PRINT "{AT 13,2}"', b'\xf5"\x16\x0d\x02"'),
        ('PRINT ab("x"', b'\xf5ab("x"'),
        (":" * 126, b":" * 126),
        (":" * 127, b":" * 127),
    ],
)
def test_spaces_codes_and_oddities(text, keys):
    listing = parse(
        [SourceFile("", f"1 {text}".replace("1 :", "1:"))],
        Options(dialect="bas2tap", spaces="keep"),
    )
    refused = any(found.severity == "error" for found in listing.diagnostics)
    assert (None if refused else token_bytes(listing.lines[0].tokens)) == rom_judge.enter_line(keys)


@pytest.mark.parametrize(
    ("size", "loads"), [(MAX_PROGRAM_SIZE, True), (MAX_PROGRAM_SIZE + 1, False)]
)
def test_the_size_limit_is_the_largest_program_that_loads(zx, tmp_path, size, loads):
    program = b"\0\1" + (size - 4).to_bytes(2, "little") + b"\xea" + bytes(size - 6) + b"\r"
    blocks = [Header(PROGRAM, b"big", size, 1, size).block(), make_block(0xFF, program)]
    (tmp_path / "big.tap").write_bytes(tap(blocks))
    if loads:
        zx.load(tmp_path / "big.tap")
        zx.expect("0 OK")
    else:
        with pytest.raises(AssertionError, match="Out of memory"):
            zx.load(tmp_path / "big.tap")
