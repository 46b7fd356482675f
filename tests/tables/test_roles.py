import pytest

from knn_desktop.messages import InputError
from knn_desktop.tables.roles import as_classes, find_column, guess_label, guess_roles, guess_task


def lines(header, row, count=40):
    return header + "".join(row(n) + "\n" for n in range(count))


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("1,1.1,A\n1,1,A\n0,0,B\n0,0.1,B\n", "feature feature label"),
        ("x,y,c\n1,5,A\n2,6,A\n3,7,B\n4,8,B\n", "feature feature label"),
        ("a,b,c\n1,2,A\n1,3,A\n2,3,A\n2,2,A\n", "feature feature label"),
        ("a,b,c\n1,2,7\n1,3,7\n2,3,7\n2,2,7\n", "feature feature label"),
        ("a,b,c\n1,2,A\n1,3,\n2,3,B\n2,2,\n", "feature feature label"),
        (",size,c\n0,2.5,A\n1,3.5,B\n2,1.5,A\n", "id feature label"),
        ("PassengerId,Survived,fare,port\n4,0,2.5,S\n9,1,3.5,C\n", "id label feature feature"),
        (lines("", lambda n: f"{n + 1},{n % 7}.5,{n // 20}"), "id feature label"),
        (lines("", lambda n: f"{n % 3},{n % 7}.5,{n * n}"), "label feature feature"),
        (lines("", lambda n: f"{n % 10}" + ",0" * 40), "label" + " feature" * 40),
        (
            lines("who,says,gap,x,c\n", lambda n: f"Ann {n},it was a fine day {n},,{n}.5,{n % 2}"),
            "id feature ignored feature label",
        ),
    ],
    ids=range(11),
)
def test_roles_are_guessed(read, text, roles):
    table = read(text)
    assert guess_roles(table, guess_label(table)) == tuple(roles.split())


def test_the_task_follows_the_label(read):
    table = read(lines("", lambda n: f"{n % 3},{n % 26},{n}.5,{int(n**0.6)},w{n % 2}", 260))
    tasks = [guess_task(column) == "classification" for column in table.columns]
    assert tasks == [True, True, False, False, True]


def test_classes_are_in_sort_order_and_named_as_typed(read):
    table = read("a,b,c\n10.0,007,02\n2,010,01\n,007,10\n")
    numbers, codes, months = map(as_classes, table.columns)
    assert (numbers.levels, numbers.values.tolist()) == (("2", "10"), [1, 0, -1])
    assert codes.levels == ("007", "010")
    assert months.levels == ("01", "02", "10")


def test_too_many_classes_are_refused(read):
    for column in read(lines("a,b\n", lambda n: f"{n},w{n}", 1_001)).columns:
        with pytest.raises(InputError, match="1,000"):
            as_classes(column)


def test_columns_are_found_by_name_or_number(read):
    table = read("Petal length,width\n1,2\n")
    assert [find_column(table, name) for name in ("petal_length", "2", "width")] == [0, 1, 1]
    with pytest.raises(InputError, match="Did you mean “width”"):
        find_column(table, "widht")
    with pytest.raises(InputError, match="from 1 to 2"):
        find_column(table, "3")


def test_a_constant_remark_is_not_the_label(read):
    assert guess_label(read("size,pet,remark\n" + "1.5,cat,seen\n2.5,dog,seen\n" * 3)) == 1
