import gzip
import io
import zipfile
from datetime import date, datetime, time

import pytest

from knn_desktop.messages import InputError

PETS = [["size", "age", "pet"], [1.5, 3, "cat"], [2.25, 4, "dog"], [1.125, 5, "cat"]]
SHOWN = [["1.5", "2.25", "1.125"], ["3", "4", "5"], ["cat", "dog", "cat"]]


@pytest.fixture(params=["xlsx", "ods"])
def book(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def edited(zipped):
    def edited(data, old, new):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        assert any(old in part for part in parts.values())
        return zipped({name: part.replace(old, new) for name, part in parts.items()})

    return edited


def test_covers_are_passed_over(book, read, shown, every_way):
    table = read(book(Empty=[], Cover=[["Our pets"]], Pets=PETS))
    assert (table.sheets, table.options.sheet) == (("Empty", "Cover", "Pets"), "Pets")
    assert shown(table) == SHOWN
    assert "“Cover”" in str(table.notes[0])
    assert every_way(table)[0] == ["1.5", "3", "cat"]


def test_hidden_sheets_come_last(xlsx, read):
    assert read(xlsx(hidden=["Old"], Old=PETS, New=PETS)).options.sheet == "New"


@pytest.mark.parametrize(("wanted", "found"), [("B", "B"), (" b", "B"), ("2", "B"), ("1", "1")])
def test_sheets_by_name_and_number(book, read, wanted, found):
    assert read(book(A=PETS, B=PETS, **{"1": PETS}), sheet=wanted).options.sheet == found


@pytest.mark.parametrize(("sheet", "reason"), [("3", "1 “A”, 2 “B”"), ("B", "is empty")])
def test_absent_and_empty_sheets(book, read, sheet, reason):
    with pytest.raises(InputError, match=reason):
        read(book(A=PETS, B=[]), sheet=sheet)


@pytest.mark.parametrize(("top", "left"), [(0, 0), (3, 2)])
def test_titles_and_offset_tables(book, read, shown, every_way, top, left):
    table = read(book(top, left, A=[["Our pets"], [None], *PETS]))
    assert [column.name for column in table.columns] == PETS[0]
    assert shown(table) == SHOWN
    assert f"line {top + 1} " in str(table.notes[0])
    every_way(table)


def test_kinds_of_cell(book, read, shown, every_way):
    rows = [
        ["day", "ok", "ratio", "code", "remark"],
        [date(2024, 2, 1), True, 0.5, "007", 'a "b"'],
        [datetime(2024, 3, 4, 5, 6, 7), False, "#DIV/0!", "012", "c\td"],
        [date(2024, 1, 2), True, 1e-7, "007", "e\nf"],
    ]
    table = read(book(A=rows))
    assert [c.kind for c in table.columns] == ["date", "category", "number", "category", "category"]
    assert shown(table) == [
        ["2024-02-01", "2024-03-04 05:06:07", "2024-01-02"],
        ["TRUE", "FALSE", "TRUE"],
        ["0.5", "", "1e-07"],
        ["007", "012", "007"],
        ['a "b"', "c\td", "e\nf"],
    ]
    every_way(table)


def test_numbers_typed_as_text_beside_true_ones(book, read, shown, every_way):
    table = read(book(A=[["a", "b"], ["1,5", 1.125], [2.125, 2.375], ["3,25", 3.625]]))
    assert shown(table) == [["1.5", "2.125", "3.25"], ["1.125", "2.375", "3.625"]]
    every_way(table)


def test_formula_results_are_typed_as_the_sheet_shows_them(ods, read, every_way):
    table = read(ods(A=[["a", "b"], [0.1 + 0.2, 1], [0.3, 2], [2.0**53 - 1, 3]]))
    assert [row[0] for row in every_way(table)] == ["0.3", "0.3", "9007199254740991"]


def test_times_of_day(xlsx, read, every_way):
    table = read(xlsx(A=[["at", "n"], [time(8, 30), 1], [time(9), 2]]))
    assert every_way(table) == [["08:30:00", "1"], ["09:00:00", "2"]]


def test_packed_workbooks(book, zipped, read, shown, every_way):
    data = book(A=[["Cover"]], B=PETS)
    archive = zipped({"README": "pets", "pets.book": data})
    for table in (
        read(gzip.compress(data)),
        read(archive),
        read(archive, sheet="B"),
        read(archive, sheet="pets.book"),
    ):
        assert shown(table) == SHOWN
        every_way(table)
    assert any("pets.book" in str(note) for note in read(archive).notes)


def test_damaged_books(book, read, edited):
    data = book(A=PETS)
    for damaged in (data[: len(data) // 2], edited(data, b"</", b"<"), b"\xd0\xcf\x11\xe0" * 200):
        with pytest.raises(InputError, match="damaged"):
            read(damaged)


def test_a_declared_size_is_not_believed(xlsx, read, shown, edited):
    assert shown(read(edited(xlsx(A=PETS), b'ref="A1:C4"', b'ref="A1:XFD1048576"'))) == SHOWN


@pytest.mark.parametrize("place", [b'r="XFD1048576"', b"r = 'XFD1048576'", b'r="A99999999"'])
def test_a_cell_in_a_far_corner(xlsx, read, edited, place):
    with pytest.raises(InputError, match="spans"):
        read(edited(xlsx(A=PETS), b'r="C4"', place))


def repeated(rows, columns, value='office:value-type="float" office:value="1"'):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" {value}/></table:table-row>'
    )


def test_empty_repeats_to_the_edge_of_the_sheet(ods, read, shown):
    assert shown(read(ods(A=[*PETS, repeated(1_048_000, 16_384, "")]))) == SHOWN


@pytest.mark.parametrize(
    "rows",
    [[repeated(5_000, 16_000)], [repeated(1_000_000, 1, ""), repeated(1, 16_000)]],
    ids=["filled", "far"],
)
def test_absurd_repeats(ods, read, rows):
    with pytest.raises(InputError, match="spans"):
        read(ods(A=[*PETS, *rows]))


def test_text_copied_from_a_spreadsheet(read, shown, every_way):
    table = read('price\tshare\tnote\r\n$1,200.50\t5%\t"two\nlines"\r\n$3.00\t\t5" nail\r\n')
    assert shown(table) == [["1200.5", "3"], ["0.05", ""], ["two\nlines", '5" nail']]
    every_way(table)
