import pytest


@pytest.fixture
def column(read):
    """The column made of these cells, and the table's notes."""

    def column(*cells, beside="1", **options):
        rows = "".join(f"{beside}\t{cell}\n" for cell in cells)
        table = read("other\tvalue\n" + rows, **options)
        return table.columns[1], " ".join(table.notes)

    return column


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0,435", "2,87", "1,250"], [0.435, 2.87, 1.25]),
        (["1,234.5", "12,345,678"], [1234.5, 12345678]),
        (["1.234,5", "1 234,5", "1\u202f234"], [1234.5, 1234.5, 1234]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        ([" $3.00 ", " $-   ", "$(4,533.75)", "-€2", "5 EUR"], [3, 0, -4533.75, -2, 5]),
        (["7%", "0.7 %", "−3", "4-", "１２"], [0.07, 0.007, -3, -4, 12]),
        ([".28", "3504.", "1E-3", "+2"], [0.28, 3504, 0.001, 2]),
    ],
)
def test_number_spellings(column, cells, values):
    assert column(*cells)[0].values.tolist() == values


def test_other_columns_settle_a_doubtful_mark(column):
    assert column("40.920", "1.500", beside="8,33")[0].values.tolist() == [40920, 1500]
    assert column("40.920", "1.500", decimal=",")[0].values.tolist() == [40920, 1500]
    values, notes = column("40.920", "1.500")
    assert values.values.tolist() == [40.92, 1.5]
    assert "“40.920” is read as 40.92" in notes


def test_a_stray_word_is_missing_and_reported_by_row(column):
    values, notes = column("1.5", "?", "oops", "2.5", "NA", "-", "#N/A", "")
    assert (values.kind, values.missing) == ("number", 6)
    assert "“oops” in row 3" in notes


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["None", "Apnea", "None", "?"], ("Apnea", "None")),
        (["NA", "None", "null"], ("NA", "None", "null")),
        (["male", "NA", "female"], ("female", "male")),
        (["EU", "NA", "AS"], ("AS", "EU", "NA")),
        (["+", "-", "0"], ("+", "-", "0")),
        (["007", "010", "7"], ("007", "7", "010")),
        (["0", "1", "2", "3+"] * 2 + ["0"] * 30, ("0", "1", "2", "3+")),
        (["Cat", "cat ", "Cat", "NO", "no", "no"], ("Cat", "no")),
        (["a", "A", "Aa", "aa", "AaBb", "aabb"], ("A", "Aa", "AaBb", "a", "aa", "aabb")),
        (["True", "False"], ("False", "True")),
    ],
)
def test_levels(column, cells, levels):
    assert column(*cells)[0].levels == levels


def test_merging_spellings_is_noted_and_can_be_undone(column):
    assert "“Cat” = “cat”" in column("Cat", "cat", "dog")[1]
    assert column("Cat", "cat", "dog", merge_spellings=False)[0].levels == ("Cat", "cat", "dog")


def test_a_chosen_kind_keeps_the_text(column):
    assert column("1.50", "2", kinds=((1, "category"),))[0].levels == ("1.50", "2")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("2024-03-25", "2024-03-25"),
        ("2024-03-25T10:30:00+01:00", "2024-03-25 09:30:00"),
        ("25/03/2024", "2024-03-25"),
        ("3/25/24 1:05 PM", "2024-03-25 13:05:00"),
        ("25.03.2024", "2024-03-25"),
        ("25-Mar-24", "2024-03-25"),
        ("March 25, 2024", "2024-03-25"),
        ("2024年3月25日", "2024-03-25"),
    ],
)
def test_date_spellings(column, cell, expected):
    dates, notes = column(cell, "")
    assert (dates.kind, dates.format(dates.values[0]), notes) == ("date", expected, "")


def test_a_doubtful_date_order_is_noted_and_can_be_chosen(column):
    dates, notes = column("01/02/2024")
    assert dates.format(dates.values[0]) == "2024-02-01"
    assert "day first" in notes
    dates, notes = column("01/02/2024", day_first=False)
    assert (dates.format(dates.values[0]), notes) == ("2024-01-02", "")


def test_full_width_letters_are_a_spelling(read):
    table = read("size,pet\n1,cat\n2,cat\n3,ｃａｔ\n4,dog\n")
    assert table.columns[1].levels == ("cat", "dog")
    assert table.notes


def test_a_doubled_quote_after_a_space(read):
    assert read('n, word\n1, "a ""b"""\n2, c\n').columns[1].levels == ('a "b"', "c")
