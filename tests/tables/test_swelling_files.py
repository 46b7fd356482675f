"""Small files that would take a great deal of memory."""

import gzip
import io
import struct
import tracemalloc
import zipfile

import pytest

from knn_desktop.messages import InputError

ROWS = "a,b,c\n1,2,x\n3,4,y\n5,6,x\n"


def xls(cells, text="x", declared=(3, 2)):
    """One sheet, in which each of the cells holds the one shared text."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def start(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    parts = [text[at : at + 8000].encode() for at in range(0, len(text), 8000)]
    strings = record(0xFC, struct.pack("<IIHB", 1, 1, len(text), 0) + parts[0])
    strings += b"".join(record(0x3C, b"\0" + part) for part in parts[1:]) + record(0x0A)
    book = (
        start(5) + record(0x85, struct.pack("<IHBBc", 33 + len(strings), 0, 1, 0, b"S")) + strings
    )
    book += start(16) + record(0x200, struct.pack("<IIHHH", 0, declared[0], 0, declared[1], 0))
    book += b"".join(record(0xFD, struct.pack("<HHHI", *cell, 0, 0)) for cell in cells)
    book = (book + record(0x0A)).ljust(126 * 512, b"\0")
    end = 2**32 - 2
    head = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    table = struct.pack("<128I", end - 1, end, *range(3, 128), end)
    none = end + 1
    entries = b"".join(
        struct.pack("<64sHBB", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1)
        + struct.pack("<3I36xIQ", none, none, child, at, size)
        for name, kind, child, at, size in (
            ("Root Entry", 5, 1, end, 0),
            ("Workbook", 2, none, 2, len(book)),
        )
    )
    return head.ljust(512, b"\xff") + table.ljust(512, b"\xff") + entries.ljust(512, b"\0") + book


def test_xls_files_are_measured_before_they_are_loaded(read):
    table = [(row, column) for row in range(3) for column in range(2)]
    assert read(xls(table), header=False).rows == 3
    for corner in (65_535, 255), (65_535, 65_535):
        with pytest.raises(InputError, match="65,536 rows"):
            read(xls([*table, corner]))
    with pytest.raises(InputError, match="spans"):
        read(xls(table, declared=(2**31, 60_000)))
    with pytest.raises(InputError, match="far more"):
        read(xls([(row, 0) for row in range(2_000)], "x" * 32_000 + "y" * 2_000))


def test_one_long_string_in_many_cells(read, xlsx, zipped):
    with zipfile.ZipFile(io.BytesIO(xlsx(Sheet=[["a", "b"]] + [["long", 1]] * 300))) as book:
        parts = {
            n: book.read(n).replace(b">long<", b">%b<" % (b"x" * 900_000)) for n in book.namelist()
        }
    with pytest.raises(InputError, match="far more"):
        read(zipped(parts))


@pytest.mark.parametrize(
    ("repeats", "text"),
    [(300, "x" * 900_000), (1, '<text:s text:c="99000000"/>')],
    ids=["cells", "spaces"],
)
def test_repeated_text_in_an_open_document(read, ods, repeats, text):
    cell = (
        f'<table:table-cell table:number-columns-repeated="{repeats}" office:value-type="string">'
    )
    row = f"<table:table-row>{cell}<text:p>{text}</text:p></table:table-cell></table:table-row>"
    with pytest.raises(InputError, match="far more"):
        read(ods(Sheet=[["a", "b"], row]))


@pytest.mark.parametrize("blank", ["\n", "\r\n", ",,\n", " \n", '"","",""\n'])
def test_blank_lines_take_no_memory_and_keep_their_numbers(read, blank):
    data = gzip.compress((ROWS + blank * 500_000 + "7,8\n").encode())
    tracemalloc.start()
    try:
        table = read(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert table.rows == 4
    assert "line 500005" in str(table.notes[0])
    assert peak < 80 * 2**20


def test_short_rows_are_not_filled_up_without_end(read):
    with pytest.raises(InputError, match="far fewer cells"):
        read(("1," * 4_999 + "1\n") * 30 + "1\n" * 100_000)
