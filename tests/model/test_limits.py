"""Odd shapes and large settings stay within the memory that the job needs."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from knn_desktop import KNNClassifier
from knn_desktop.model import fitted
from knn_desktop.study import evaluation


def peak_megabytes(job):
    tracemalloc.start()
    try:
        result = job()
        return tracemalloc.get_traced_memory()[1] / 2**20, result
    finally:
        tracemalloc.stop()


def table(write, rows, columns):
    values = np.random.default_rng(0).random((rows, columns)).round(3)
    frame = pd.DataFrame(values).add_prefix("x").assign(label=["a", "b"] * (rows // 2))
    return write("t.csv", frame.to_csv(index=False))


@pytest.mark.parametrize("settings", [{"metric": "mahalanobis"}, {"pca": 6000}])
def test_few_rows_of_many_columns_need_no_square_of_the_columns(settings):
    rows = np.random.default_rng(0).random((20, 6000))
    model = KNNClassifier(k=1, **settings)
    peak, found = peak_megabytes(lambda: model.fit(rows, range(20)).predict(rows))
    assert peak < 100 and found.tolist() == list(range(20))


@pytest.mark.parametrize("command", ["evaluate", "tune"])
def test_a_large_k_is_voted_on_in_blocks_with_the_same_result(knn, write, monkeypatch, command):
    arguments = command, table(write, 1500, 4), "-k", 1000, "--json"
    expected = knn(*arguments).json | {"seconds": 0}
    monkeypatch.setattr(fitted, "LISTED_AT_ONCE", 10_000)
    monkeypatch.setattr(evaluation, "KEPT_CELLS", 10_000)
    peak, run = peak_megabytes(lambda: knn(*arguments))
    assert peak < 12 and run.json | {"seconds": 0} == expected


@pytest.mark.parametrize("scale", ["minmax", "zscore", "robust"])
def test_rounding_is_not_stretched_into_a_difference(scale):
    rows = [[0.3, 0], [0.1 + 0.2, 0.4], [0.3, 1], [0.1 + 0.2, 0.9]]
    assert KNNClassifier(k=1, scale=scale).fit(rows, list("abcd")).predict([[0.3, 0.35]]) == "b"


def test_a_negative_number_of_directions_is_refused(knn):
    run = knn("evaluate", "sample:iris", "--pca", -1)
    assert run.status == 2 and "from 0 up" in run.err
