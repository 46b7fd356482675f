import random
import subprocess
import sys

import numpy as np
import pytest

from knn_desktop.messages import InputError
from knn_desktop.progress import SILENT
from knn_desktop.study.loading import TableLoader
from knn_desktop.study.settings import Settings
from knn_desktop.tables.cells.numbers import parse_number, parse_numbers
from knn_desktop.tables.editing import apply_edits
from knn_desktop.tables.edits import Edits
from knn_desktop.tables.reading import typed_rows

KINDS = tuple(enumerate(["number", "number", "date", "category", "text"]))
SMALL = "a,b\n1,x\n2,y\n3,x\n"


def random_row(rng, mark, day_first, is_edit):
    day, month = rng.randint(1 if is_edit else 13, 28), rng.randint(1, 12)
    row = [
        str(rng.randint(-300, 300) if is_edit else rng.randint(0, 9)),
        f"{rng.uniform(-9, 9):.2f}".replace(".", mark),
        f"{day}/{month}/2024" if day_first else f"{month}/{day}/2024",
        rng.choice(["red", "green", "blue", *["amber", " RED", "Green."] * is_edit]),
        f"name {rng.randrange(300)}",
    ]
    if rng.random() < 0.3:
        row[rng.randrange(5)] = rng.choice(["", "?", "$5"] if is_edit else ["", "?"])
    return row


@pytest.mark.parametrize("seed", range(40))
def test_editing_then_reading_equals_reading_the_edited_file(read, shown, small_blocks, seed):
    rng = random.Random(seed)
    mark, day_first = rng.choice(".,"), rng.random() < 0.5

    def read_rows(rows):
        return read("".join(";".join(r) + "\n" for r in ["abcde", *rows]), header=True, kinds=KINDS)

    rows = [random_row(rng, mark, day_first, False) for _ in range(200)]
    table, edits = read_rows(rows), Edits()
    before = shown(table)
    for _ in range(rng.randint(1, 30)):
        typed, column = random_row(rng, mark, day_first, True), rng.randrange(5)
        row = rng.choice([rng.randrange(len(rows)), 0, len(rows) - 1])
        if (choice := rng.random()) < 0.5:
            edits = edits.with_cells(table.rows, {(row, column): typed[column]})
            rows[row][column] = typed[column]
        elif choice < 0.8:
            edits = edits.with_rows([typed])
            rows.append(typed)
        else:
            edits = edits.without_rows(table.rows, [row])
            del rows[row]
    edited, expected = apply_edits(table, edits), read_rows(rows)
    assert edited.rows == expected.rows and shown(edited) == shown(expected)
    for ours, theirs in zip(edited.columns, expected.columns, strict=True):
        assert (ours.missing, sorted(ours.levels)) == (theirs.missing, sorted(theirs.levels))
        if ours.kind != "text":
            np.testing.assert_array_equal(ours.values, theirs.values, strict=True)
    assert [row for block in typed_rows(edited) for row in block] == rows
    assert shown(table) == before


def test_what_is_not_edited_is_not_copied(read):
    table = read(SMALL)
    assert apply_edits(table, Edits()) is table
    assert apply_edits(table, Edits(((0, 0, "7"),))).columns[1] is table.columns[1]


def test_a_class_goes_with_its_last_row_and_no_block_is_empty(read):
    assert apply_edits(read(SMALL), Edits(removed=(1,))).columns[1].levels == ("x",)
    table = apply_edits(read(SMALL), Edits(added=(("4", "z"),), removed=(0, 1, 2)))
    assert list(typed_rows(table)) == [[["4", "z"]]]


def test_each_column_keeps_its_own_date_order(read, shown):
    table = read("a,b\n25/12/2024,12/25/2024\n26/12/2024,12/26/2024\n")
    edited = apply_edits(table, Edits(added=(("1/2/2024", "1/2/2024"),)))
    assert [column[-1] for column in shown(edited)] == ["2024-02-01", "2024-01-02"]


def test_an_agreed_correction_applies_to_edits(read, shown):
    table = read("a,b\n" + "1,versicolor\n2,setosa\n" * 40 + "3,versicolour\n", merge_typos=True)
    assert shown(apply_edits(table, Edits(((1, 1, "versicolour"),))))[1][1] == "versicolor"


def test_the_order_of_editing_does_not_show():
    one = Edits().with_cells(3, {(2, 0): "9"}).with_cells(3, {(0, 0): "8"}).without_rows(3, [0])
    other = Edits().without_rows(3, [0]).with_rows([["1", "x"]]).with_cells(3, {(1, 0): "9"})
    assert one == other.without_rows(3, [2]) == Edits(((2, 0, "9"),), (), (0,))


@pytest.mark.parametrize(
    "edits",
    [
        *(Edits(((row, column, "1"),)) for row, column in [(3, 0), (-1, 0), (0, 2), (0, -1)]),
        *(Edits(removed=rows) for rows in [(3,), (-1,), (2**70,), (0, 1, 2)]),
        *(Edits(added=(row,)) for row in [("1",), ("1", "x", "y")]),
    ],
)
def test_edits_that_do_not_fit_or_leave_nothing_are_refused(read, edits):
    with pytest.raises(InputError):
        TableLoader().edited(Settings(read(SMALL).source, edits=edits), SILENT)


def test_the_loader_keeps_both_tables(read):
    loader, source = TableLoader(), read(SMALL).source
    table = loader.edited(Settings(source, edits=Edits(removed=(0,))), SILENT)
    assert loader.edited(Settings(source, edits=Edits(removed=(0,))), SILENT) is table
    assert (table.rows, loader.read(Settings(source), SILENT).rows) == (2, 3)


@pytest.mark.parametrize("mark", ".,")
def test_numbers_read_together_are_those_read_singly(mark):
    for text in ["007", "-.5", "5.", "1,234", "1.234", "5-", "-", "", "1.2.3", "9" * 400, "1_0"]:
        np.testing.assert_equal(parse_numbers([text, "1"], mark), [parse_number(text, mark), 1])


def test_editing_does_not_load_pandas():
    code = "import sys, knn_desktop.tables.editing; sys.exit('pandas' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
