import csv
import io
import subprocess
import sys

import pytest

from knn_desktop.study.samples import SAMPLES

FOUR = "1,1.1,A\n1,1,A\n0,0,B\n0,0.1,B\n"


def rows_of(run):
    assert run.status == 0, run.err
    return list(csv.reader(io.StringIO(run.out)))


def test_the_four_points_keep_their_cells_as_typed(knn, write):
    rows = rows_of(knn("predict", write("a.csv", FOUR), "-k", 3, write("b.csv", "1.10,1\n.1,0\n")))
    assert [row[:4] for row in rows] == [
        ["Column 1", "Column 2", "prediction", "confidence"],
        ["1.10", "1", "A", "0.666666666666667"],
        [".1", "0", "B", "0.666666666666667"],
    ]


@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_scores_well_with_no_options(knn, name):
    quick = ["--holdout", 0.2] * (name == "digits")
    scores = knn("evaluate", f"sample:{name}", "--json", *quick).json
    assert scores["r2"] > 0.85 if name == "flats" else scores["accuracy"] > 0.9  # it has slips


@pytest.mark.parametrize("file", ["datingTestSet.txt", "datingTestSet2.txt"])
@pytest.mark.parametrize(
    ("first", "scale", "correct"), [(100, "minmax", 95), (100, "none", 76), (500, "minmax", 466)]
)
def test_the_dating_figures(knn, real_data, file, first, scale, correct):
    options = "--first", first, "-k", 3, "--scale", scale, "--json"
    result = knn("evaluate", real_data / "dating" / file, *options).json
    assert (result["tested"], result["correct"]) == (first, correct)


@pytest.mark.parametrize(
    ("options", "correct"), [(["-k", 3], 9717), (["-k", 25, "--limit", 200], 194)]
)
def test_the_mnist_figures(knn, mnist_csvs, options, correct):
    train, test = mnist_csvs
    result = knn("evaluate", train, "--test", test, "--scale", "none", "--json", *options).json
    assert result["correct"] == correct


def test_inspect_describes_each_column(knn):
    result = knn("inspect", "sample:penguins", "--ignore", "2,island", "--json").json
    assert (result["rows"], result["task"]) == (344, "classification")
    assert result["classes"] == {"Adelie": 152, "Chinstrap": 68, "Gentoo": 124}
    assert result["columns"][0] == {
        **{"name": "bill length", "kind": "number", "role": "feature"},
        **{"missing": 2, "min": 32.1, "max": 59.6},
    }
    roles = [column["role"] for column in result["columns"]]
    assert roles == ["feature", "ignored", "feature", "feature", "ignored", "feature", "label"]


@pytest.mark.parametrize(
    ("options", "tested"),
    [
        ([], 150),
        (["--holdout", 0.2], 30),
        (["--first", 20], 20),
        (["--folds", 3, "--limit", 7], 7),
        (["--leave-one-out"], 150),
        (["--split", "time", "--limit", 60], 60),
    ],
)
def test_each_way_of_testing(knn, options, tested):
    result = knn("evaluate", "sample:iris", "--json", *options).json
    assert result["tested"] == sum(map(sum, result["confusion"])) == tested


def test_a_test_class_that_training_lacks_counts_as_wrong(knn, write):
    files = write("a.csv", FOUR), "--test", write("b.csv", "1,0.9,A\n0.1,0,0\n")
    result = knn("evaluate", *files, "--json").json
    assert result["classes"] == ["A", "B", "0"]
    assert result["confusion"] == [[1, 0, 0], [0, 0, 0], [0, 1, 0]]


def test_unlabelled_rows_are_predicted_and_never_trained_on(knn, write):
    table = write("a.csv", "x,y,class\n0,0,A\n0.2,,\n1,1,B\n0.9,0.9,\n0.1,0,A\n")
    rows = rows_of(knn("predict", table, "-k", 1))
    assert [row[:4] for row in rows[1:]] == [["0.2", "", "", "A"], ["0.9", "0.9", "", "B"]]
    assert "missing" in rows[1][-1] and "missing" not in rows[2][-1]
    assert knn("evaluate", table, "--json").json["tested"] == 3


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (None, [], "data.csv"),
        (b"", [], "data.csv is empty"),
        (bytes(range(256)) * 9, [], "data.csv"),
        ("x,class\n1.5,A\n2.5,A\n7,A\n", [], "only one class"),
        (FOUR, ["-k", 5], "more than the number of training rows"),
        (FOUR, ["--label", "colour"], "colour"),
        (FOUR, ["--task", "regression"], "does not hold numbers"),
        (FOUR, ["--ignore", "1,2"], "at least one feature"),
        (FOUR, ["--metric", "cosine", "-p", 3], "minkowski"),
    ],
)
def test_bad_input_is_named_and_touches_no_output(knn, write, tmp_path, content, options, words):
    data = tmp_path / "data.csv" if content is None else write("data.csv", content)
    output = write("out.csv", "precious")
    run = knn("predict", data, write("new.csv", "1,1\n"), "-o", output, *options)
    assert (run.status, run.out, output.read_text()) == (2, "", "precious")
    assert words in run.err


@pytest.mark.parametrize(
    "options",
    [["--folds", 1], ["--folds", 151], ["--first", 150], ["--holdout", 20], ["--limit", 0]],
)
def test_impossible_splits_are_refused(knn, options):
    run = knn("evaluate", "sample:iris", *options)
    assert run.status == 2 and run.err.startswith("knn: ")


def test_an_input_is_never_overwritten(knn, write):
    data, new = write("a.csv", FOUR), write("b.csv", "1,1\n")
    for target in (data, new):
        before = target.read_bytes()
        assert "never overwritten" in knn("predict", data, new, "-o", target).err
        assert target.read_bytes() == before


def test_the_command_runs_without_qt():
    code = "from knn_desktop.cli.main import *; main(); sys.exit('PySide6' in sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", code, "evaluate", "sample:iris"], capture_output=True
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"Accuracy 9" in run.stdout
