"""A score is what the next rows will get. Labels that cannot be predicted never seem to be."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import TimeSeriesSplit
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

SEEDS = range(4)
TESTS = [[], ["--holdout", 0.5], ["--leave-one-out"], ["--learn-weights"]]


def measurements(rng, count):
    return pd.DataFrame(rng.normal(size=(count, 4)).round(3), columns=list("abcd"))


def tosses(rng, count):
    return rng.choice(["heads", "tails"], count)


def per_subject(rng, name="patient"):
    subjects = measurements(rng, 150).assign(**{name: range(150)}, label=tosses(rng, 150))
    rows = subjects.loc[rng.permutation(subjects.index.repeat(5))]
    return rows.assign(**{c: rows[c] + rng.normal(0, 0.02, len(rows)).round(3) for c in "abcd"})


def per_copy(rng):
    rows = measurements(rng, 150).assign(label=tosses(rng, 150))
    return rows.loc[rng.permutation(rows.index.repeat(4))]


def over_time(rng):
    rows = measurements(rng, 750).cumsum().round(3)
    days = pd.date_range("2020-01-01", periods=750)
    return rows.assign(date=days, label=tosses(rng, 75).repeat(10))


@pytest.fixture
def evaluate(knn, write):
    def evaluate(table, *options):
        path = write("t.csv", table.to_csv(index=False))
        return knn("evaluate", path, "--json", "-k", 1, *options).json

    return evaluate


@pytest.mark.parametrize(("seed", "options"), list(zip(SEEDS, TESTS, strict=True)))
@pytest.mark.parametrize(
    ("make", "split"), [(per_subject, "groups"), (per_copy, "groups"), (over_time, "time")]
)
def test_random_labels_are_never_predicted(evaluate, make, split, seed, options):
    table = make(np.random.default_rng(seed))
    result = evaluate(table, *options)
    if split == "time" and "--leave-one-out" in options:  # tomorrow is mostly like today
        options = []
        result = evaluate(table)
    assert result["split"] == split and result["accuracy"] < 0.67
    assert evaluate(table, *options, "--split", "random")["accuracy"] > 0.7


@pytest.mark.parametrize("name", ["患者", "Ewe"])
def test_a_subject_is_named_and_is_no_feature(evaluate, knn, tmp_path, name):
    result = evaluate(per_subject(np.random.default_rng(0), name))
    assert f"subjects (“{name}”) it has not seen" in result["method"]
    assert knn("inspect", tmp_path / "t.csv", "--json").json["columns"][4]["role"] == "id"


def test_the_guess_can_be_overridden(evaluate):
    rng = np.random.default_rng(0)
    table = measurements(rng, 120).assign(shop=rng.choice(list("pqr"), 120), label=tosses(rng, 120))
    assert evaluate(table)["split"] == "random"
    assert evaluate(table, "--group", "shop")["method"].endswith("not seen (3 folds)")
    later = evaluate(table, "--time", "a")
    assert (later["split"], later["tested"]) == ("time", 100)
    assert evaluate(table, "--split", "time", "--holdout", 0.25)["tested"] == 30


def test_unseen_patients_get_their_true_score(knn, real_data):
    path = real_data / "tables" / "migraines.csv"
    scores = [
        knn("evaluate", path, "--label", "hatype", "-k", 5, "--json", *options).json["accuracy"]
        for options in ([], ["--split", "random"])
    ]
    assert scores[0] < 0.52 and round(scores[1], 3) == 0.911


def test_a_series_is_scored_as_scikit_learns_forward_splits_score_it(knn, real_data):
    path = real_data / "tables" / "economy.csv"
    table = pd.read_csv(path).assign(date=lambda t: pd.to_datetime(t.date).astype("int64"))
    truth, rows = table.pop("unemploy").to_numpy(), table.to_numpy()
    model = make_pipeline(MinMaxScaler(), KNeighborsRegressor())
    errors = [
        model.fit(rows[train], truth[train]).predict(rows[test]) - truth[test]
        for train, test in TimeSeriesSplit().split(rows)
    ]
    result = knn("evaluate", path, "--label", "unemploy", "-k", 5, "--json").json
    assert result["rmse"] == pytest.approx(np.sqrt(np.mean(np.square(errors))))


def test_rows_that_the_model_holds_are_flagged_and_not_scored(knn, write):
    run = knn("predict", "sample:wine", "sample:wine", "-k", 1)
    assert run.out.count("seen\n") == 178 and "right" not in run.err and "178" in run.err
    rng = np.random.default_rng(0)
    table = measurements(rng, 300).assign(label=tosses(rng, 300))
    train, test = (
        write(n, t.to_csv(index=False)) for n, t in (("a", table[:200]), ("b", table[100:]))
    )
    result = knn("evaluate", train, "--test", test, "-k", 1, "--json").json
    assert (result["tested"], result["known"]) == (100, 100)
    assert f"{result['correct']} of 100 right" in knn("predict", train, test, "-k", 1).err


def test_rows_that_agree_by_chance_are_scored(knn, write):
    cells = pd.DataFrame(np.random.default_rng(0).integers(0, 3, (300, 4)), columns=list("abcd"))
    train, test = (
        write(n, t.to_csv(index=False)) for n, t in (("a", cells[:200]), ("b", cells[200:]))
    )
    assert knn("evaluate", train, "--test", test, "-k", 1, "--json").json["tested"] == 100


def test_a_workbook_is_tested_on_its_other_sheet_and_never_on_the_same(knn, tmp_path):
    rng, book = np.random.default_rng(0), tmp_path / "book.xlsx"
    with pd.ExcelWriter(book) as writer:
        for sheet, count in (("train", 80), ("test", 30)):
            table = measurements(rng, count).assign(label=tosses(rng, count))
            table.to_excel(writer, sheet_name=sheet, index=False)
    same = knn("evaluate", book, "--sheet", "train", "--test", book, "-k", 1)
    assert same.status == 2 and "--test-sheet" in same.err
    for options in (["--test", book], []):
        assert (
            knn("evaluate", book, *options, "--test-sheet", "test", "--json").json["tested"] == 30
        )
    assert len(knn("predict", book, book, "--new-sheet", "test").out.splitlines()) == 31


def test_leaving_out_contradictions_cannot_beat_the_ceiling(evaluate, knn, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(0, 20, (1000, 2)), columns=["a", "b"])
    table["label"] = np.where((table.a > 9) ^ (rng.random(1000) < 0.2), "yes", "no")
    result = evaluate(table, "-k", 5, "--leave-out", "contradictions")
    assert result["tested"] == 1000 and result["accuracy"] < 0.82
    notes = knn("inspect", tmp_path / "t.csv", "-k", 5, "--json").json["notes"]
    assert any("Contradictory" in note and f"{result['accuracy']:.0%}" in note for note in notes)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rare_class_is_not_accused_for_being_rare(evaluate, seed):
    rng = np.random.default_rng(seed)
    table = measurements(rng, 1000).assign(label=["rare"] * 40 + ["usual"] * 960)
    table.loc[:39, "a"] += 0.7
    assert len(evaluate(table, "-k", 5)["suspects"]) <= 4
    table.loc[:39, "a"] += 12
    table.loc[500, "label"] = "rare"
    assert [suspect["row"] for suspect in evaluate(table, "-k", 5)["suspects"]] == [501]


@pytest.mark.parametrize(
    "options", ["--condense", "--select-features", "--leave-one-out", "--pca 3 --limit 100"]
)
def test_a_point_of_the_curve_is_that_ks_evaluation(knn, options):
    curve = knn("tune", "sample:wine", "--max-k", 15, "--json", *options.split()).json["curve"]
    for k in (1, 12, 15):
        result = knn("evaluate", "sample:wine", "-k", k, "--json", *options.split()).json
        assert curve[k - 1]["score"] == result["accuracy"]


def test_the_interval_allows_for_subjects_being_right_or_wrong_as_a_whole(evaluate):
    low, high = evaluate(per_subject(np.random.default_rng(0)))["interval"]
    assert high - low == pytest.approx(2 * 1.96 * (0.25 / 150) ** 0.5, rel=0.15)


def test_a_random_split_of_subjects_is_called_flattering(evaluate, knn, tmp_path):
    evaluate(per_subject(np.random.default_rng(0)))
    notes = knn("inspect", tmp_path / "t.csv", "--split", "random", "-k", 5, "--json").json["notes"]
    assert any("flattered" in note and "→" in note for note in notes)
