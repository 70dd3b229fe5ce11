import pytest

from zxmines_tap.diagnostics.sources import SourceFile, Span


@pytest.mark.parametrize("row_end", ["\n", "\r\n", "\r", "\r\r\n", "\x85", "\u2028"])
def test_rows_and_columns_with_each_kind_of_row_end(row_end):
    source = SourceFile("a.bas", row_end.join(["one", "", "a two"]))
    assert source.row_and_column(source.text.index("two")) == (3, 3)
    assert source.row_and_column(3) == (1, 4)
    assert [source.row_text(row) for row in (1, 2, 3)] == ["one", "", "a two"]


def test_a_byte_order_mark_takes_no_column():
    source = SourceFile("a.bas", "\ufeffab")
    assert [source.row_and_column(at) for at in range(3)] == [(1, 1), (1, 1), (1, 2)]
    assert source.row_text(1) == "ab"


def test_spans():
    source, twin = SourceFile("a.bas", "ab\ncdef"), SourceFile("a.bas", "ab\ncdef")
    span = Span(source, 4, 6)
    assert (span.text, span.row, span.column, span.first(1).text) == ("de", 2, 2, "d")
    assert Span(source, 1, 2).to(span).text == "b\ncde"
    held = [at for at in range(8) if span.holds_start_of(Span(source, at, 7))]
    assert held == [4, 5] and not span.holds_start_of(Span(twin, 4, 6))
