import pytest

from knn_desktop.tables.cells.typos import misspellings


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Premuim", "Premium"),
        ("Premum", "Premium"),
        ("Premiium", "Premium"),
        ("Premiun", "Premium"),
        ("Premiums", "Premium"),
        ("Yes!", "Yes"),
        ("full time", "Full-time"),
        ("North Amercia", "North America"),
        ("Мосвка", "Москва"),
    ],
)
def test_a_rare_slip_is_found(typed, meant):
    assert misspellings({meant: 40, typed: 2, "Other": 30}) == {typed: meant}
    assert misspellings({meant: 40, typed: 20, "Other": 30}) == {}


@pytest.mark.parametrize(
    "pair",
    [
        ("Type A", "Type B"),
        ("level 10", "level 11"),
        ("Iran", "Iraq"),
        ("Gambia", "Zambia"),
        ("Austria", "Australia"),
        ("A", "A-"),
        ("C", "C++"),
        ("AA", "Aa"),
        ("UTC 5", "UTC -5"),
        ("1-2", "12"),
        ("第一人民医院", "第二人民医院"),
    ],
)
def test_different_values_stay_apart(pair):
    for common, rare in (pair, pair[::-1]):
        assert misspellings({common: 400, rare: 1}) == {}


def test_a_slip_between_two_values_is_left_alone():
    assert misspellings({"Brown": 50, "Brawn": 50, "Brwn": 1}) == {}


def test_corrections_reach_new_rows_and_the_label(knn, write):
    rows = ["Premium,Yes", "Basic,No"] * 20 + ["Premuim,Yes!"]
    train = write("t.csv", "\n".join(["plan,class", *rows]))
    new = write("new.csv", "plan\npremuim\nPremum\n")
    notes = knn("inspect", train, "--json").json["notes"]
    assert any("“Premuim” → “Premium”" in note for note in notes)
    assert any("“Yes!” → “Yes”" in note for note in notes)
    summary = knn("inspect", train, "--merge-typos", "--json").json
    assert summary["classes"] == {"No": 20, "Yes": 21}
    assert "unseen" in knn("predict", train, new).out
    knn("save", train, "--merge-typos", "-k", 5, "-o", project := train.with_suffix(".knn"))
    _, agreed, other = knn("predict", project, new).out.splitlines()
    assert agreed == "premuim,Yes,1,seen" and "unseen" in other


def test_a_final_full_stop_is_only_a_spelling(knn, write):
    rows = "".join(f"{age},{'>50K' if age > 40 else '<=50K'}\n" for age in range(20, 60, 2))
    train = write("train.csv", "age,class\n" + rows + "61,>50K.\n")
    test = write("test.csv", "age,class\n21,<=50K.\n57,>50K.\n")
    summary = knn("evaluate", train, "--test", test, "--json").json
    assert (summary["classes"], summary["correct"]) == (["<=50K", ">50K"], 2)
