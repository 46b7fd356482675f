import numpy as np
import pandas as pd
import pytest

from knn_desktop.study.samples import SAMPLES

SLIPS = {41: "area", 120: "price", 204: "district"}


@pytest.fixture
def ask(knn):
    return lambda *arguments: knn(*arguments, "--json").json


@pytest.fixture
def flats():
    return pd.read_csv(SAMPLES["flats"].file)


def named(found):
    return {row["row"]: row["columns"][0] for row in found["rows"]}


def test_odd_names_the_wrong_cell_and_not_its_partners(ask):
    found = ask("odd", "sample:flats", "--top", 3)
    assert {row["row"]: row["columns"] for row in found["rows"]} == {
        row: [column] for row, column in SLIPS.items()
    }
    cells = {row["row"]: row["cells"][0] for row in found["rows"]}
    assert cells[204]["expected"] == "Northfield"
    assert 38 < float(cells[41]["expected"]) < 50


def test_rare_rows_and_gaps_rank_below_slips(ask, write, flats):
    flats.loc[300] = ["Penthouse", "Old Town", 1.0, 260, 10, 8, 2020, 1_560_000]
    for n, area in enumerate((50, 70, 90)):
        flats.loc[301 + n] = [f"Pier {n}", "Island", 25 + n, area, n + 2, 1, 1990, area * 1800]
    flats.loc[flats["area"].nlargest(6).index[2:], "area"] = np.nan
    assert named(ask("odd", write("f.csv", flats.to_csv(index=False)), "--top", 3)) == SLIPS


def test_a_slip_is_found_among_more_rows_than_are_all_judged(ask, write):
    random = np.random.default_rng(0)
    table = random.normal(size=(9000, 1)) + random.normal(0, 0.1, (9000, 30))
    row = int(table[:, 7].argmin())
    table[row, 7] = 1
    path = write("t.csv", pd.DataFrame(table).add_prefix("c").round(3).to_csv(index=False))
    assert named(ask("odd", path, "--top", 1)) == {row + 1: "c7"}


def test_with_a_label_only_it_is_judged(ask):
    assert set(named(ask("odd", "sample:flats", "--label", "price")).values()) == {"price"}


@pytest.mark.parametrize("options", [[], ["--label", "price"], ["--metric", "manhattan"]])
def test_similar_lists_a_copy_but_not_the_row(ask, write, flats, options):
    flats.loc[300] = ["Twin", *flats.iloc[9, 1:]]
    path = write("f.csv", flats.to_csv(index=False))
    found = ask("similar", path, "--row", 10, "--top", 60, *options)["neighbours"]
    assert (found[0]["row"], found[0]["name"]) == (301, "Twin")
    assert len({row["row"] for row in found} - {10}) == 60
    assert (np.diff([row["distance"] for row in found]) >= 0).all()


def test_a_wild_cell_does_not_silence_its_column(ask, write, flats):
    before = ask("similar", "sample:flats", "--row", 3, "--top", 3)["neighbours"]
    flats.loc[250, "area"] = 10**9
    after = ask("similar", write("f.csv", flats.to_csv(index=False)), "--row", 3, "--top", 3)
    assert [row["row"] for row in after["neighbours"]] == [row["row"] for row in before]


@pytest.mark.parametrize(
    "text",
    [
        "a\n1.5\n2\n3\n4\n90\n7\n",
        "a,b\n" + "1,x\n" * 6,
        "a,b,c\n1.5,,x\n2,,y\n3,4,x\n,,y\n5,,x\n",
        "on,b\n" + "".join(f"2020-01-{n:02},{n * n}\n" for n in range(1, 20)),
    ],
)
def test_small_and_plain_tables(ask, write, text):
    path, rows = write("t.csv", text), text.count("\n") - 1
    assert np.isfinite([row["score"] for row in ask("odd", path)["rows"]]).sum() == rows
    assert len(ask("similar", path, "--row", 1, "--top", 99)["neighbours"]) == rows - 1


def test_a_project_keeps_no_label(ask, knn, tmp_path):
    path = tmp_path / "p.knn"
    assert knn("save", "sample:flats", "--no-label", "-o", path).status == 0
    assert ask("inspect", path)["label"] is None
    assert ask("odd", path) == ask("odd", "sample:flats")
    assert knn("plot", path, "-o", tmp_path / "p.png").status == 0
    for command in ("evaluate", "predict", "tune"):
        run = knn(command, path)
        assert run.status == 2
        assert "Nothing is being predicted" in run.err


def test_similar_reads_the_words_of_a_text(ask):
    table = pd.read_csv(SAMPLES["spending"].file)
    found = ask("similar", "sample:spending", "--row", 1, "--use", "description", "--top", 3)
    rows = [row["row"] - 1 for row in found["neighbours"]]
    assert set(table["category"][rows]) == {table["category"][0]}


def test_a_first_column_with_no_heading_names_the_rows(write, knn):
    rows = [f"Hornet {n} Sport Wagon,{n % 7},{n % 5}" for n in range(32)]
    path = write("cars.csv", "\n".join([",power,gears", *rows]))
    assert knn("similar", path, "--row", 1, "--json").json["name"] == "Hornet 0 Sport Wagon"
