import itertools
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import neighbors, pipeline, preprocessing

from knn_desktop import InputError, KNNClassifier, KNNRegressor
from knn_desktop.model.examples import Examples, Features, Target
from knn_desktop.model.fitted import Model
from knn_desktop.model.space import Geometry, Space
from knn_desktop.model.tasks.classes import Classes
from knn_desktop.model.voting import BALANCES, VOTE_RULES, Voting
from knn_desktop.search.metrics import DISTANCES
from knn_desktop.search.scaling import SCALINGS
from tests import reference

quick = settings(max_examples=120, deadline=None, derandomize=True, database=None)
tie_cases = given(
    seed=st.integers(0, 10_000),
    count=st.sampled_from([12, 60, 700]),
    k=st.integers(1, 9),
    metric=st.sampled_from(list(DISTANCES)),
    vote=st.sampled_from(list(VOTE_RULES)),
    balance=st.sampled_from(list(BALANCES)),
)


def full_of_ties(seed, count):
    rng = np.random.default_rng(seed)
    labels = np.r_[0, 1, 2, rng.choice(3, count - 3, p=[0.5, 0.3, 0.2])]
    return rng.integers(0, 3, (count, 4)), labels, rng.integers(0, 3, (12, 4))


def unscaled_model(train, labels, metric):
    features = Features(train, np.zeros(4, bool), tuple("abcd"), (0, 1, 2, 3))
    return Model.fit(
        Space.fit(features, Geometry(metric, 3, "none")),
        Examples(features, Target(labels, Classes(tuple("abc"))), np.arange(len(labels))),
    )


def test_the_four_points():
    model = KNNClassifier(k=3).fit([[1, 1.1], [1, 1], [0, 0], [0, 0.1]], list("AABB"))
    assert model.predict([[1.1, 1], [0.1, 0]]).tolist() == ["A", "B"]
    np.testing.assert_allclose(model.predict_proba([[1.1, 1]]), [[2 / 3, 1 / 3]])


@quick
@tie_cases
def test_votes_follow_the_tie_rules_from_any_deeper_search(seed, count, k, metric, vote, balance):
    train, labels, queries = full_of_ties(seed, count)
    model = unscaled_model(train, labels, metric)
    absolute = model.metric.absolute_tolerance
    expected = [
        reference.classify(row, labels, k, vote, balance, absolute)
        for row in reference.distances(train, queries, metric, 3)
    ]
    for depth in (k, k + 3):
        answers = model.target.decide(model.neighbors(queries, depth), Voting(k, vote, balance))
        assert answers.predicted.tolist() == [winner for winner, _ in expected]
        np.testing.assert_allclose(answers.shares, [shares for _, shares in expected], atol=1e-9)


@quick
@tie_cases
def test_a_left_out_row_loses_its_vote_and_its_duplicates_keep_theirs(
    seed, count, k, metric, vote, balance
):
    train, labels, queries = full_of_ties(seed, count)
    model = unscaled_model(train, labels, metric)
    voting = Voting(k, vote, balance)

    def expected(query, absent):
        distances = np.delete(reference.distances(train, [query], metric, 3)[0], absent)
        rules = k, vote, balance, model.metric.absolute_tolerance, np.bincount(labels)
        return reference.classify(distances, np.delete(labels, absent), *rules)[1]

    own = model.target.decide(model.own_neighbors(np.arange(6), k), voting)
    np.testing.assert_allclose(own.shares, [expected(train[n], n) for n in range(6)], atol=1e-9)
    others = replace(model, left_out=2).predict(queries[:6], voting)
    np.testing.assert_allclose(others.shares, [expected(q, 2) for q in queries[:6]], atol=1e-9)


@quick
@tie_cases
def test_shuffling_rows_or_columns_changes_no_prediction(seed, count, k, metric, vote, balance):
    train, labels, queries = full_of_ties(seed, count)
    rng = np.random.default_rng(seed)
    rows, columns = rng.permutation(count), rng.permutation(4)
    scale = rng.choice(["minmax", "none"] if metric == "bhattacharyya" else list(SCALINGS))
    model = KNNClassifier(k, metric, scale, vote, 3, balance)
    before = model.fit(train * 0.1, labels).predict(queries * 0.1)
    after = model.fit(train[rows][:, columns] * 0.1, labels[rows]).predict(
        queries[:, columns] * 0.1
    )
    np.testing.assert_array_equal(before, after)


@pytest.mark.parametrize(
    ("places", "labels", "winner"),
    [([2, -1], "AB", "B"), ([1, -1, 9], "ABB", "B"), ([1, -1], "BA", "A")],
    ids=["nearest voter", "larger class", "sort order"],
)
def test_a_tied_vote_is_settled_in_turn(places, labels, winner):
    model = KNNClassifier(k=2).fit(np.c_[places], list(labels))
    assert model.predict([[0]]) == [winner]


@pytest.mark.parametrize("vote", VOTE_RULES)
def test_regression_is_the_weighted_mean_with_shared_edges(vote):
    train, _, queries = full_of_ties(0, 700)
    values = np.random.default_rng(0).normal(size=700)
    predicted = KNNRegressor(20, scale="none", vote=vote).fit(train, values).predict(queries)
    cast = [reference.votes(row, 20, vote) for row in reference.distances(train, queries)]
    np.testing.assert_allclose(predicted, [np.average(values, weights=row) for row in cast])


@pytest.mark.parametrize("vote", ["uniform", "distance"])
@pytest.mark.parametrize(
    ("scale", "scaler"),
    [
        ("minmax", preprocessing.MinMaxScaler),
        ("zscore", preprocessing.StandardScaler),
        ("robust", preprocessing.RobustScaler),
        ("none", preprocessing.FunctionTransformer),
    ],
)
def test_shares_agree_with_scikit_learn_where_nothing_ties(scale, scaler, vote):
    rng = np.random.default_rng(0)
    rows = rng.lognormal(size=(900, 6)) * [1, 10, 100, 1, 5, 2]
    labels = rng.integers(0, 4, 800)
    peer = pipeline.make_pipeline(scaler(), neighbors.KNeighborsClassifier(7, weights=vote))
    ours = KNNClassifier(7, scale=scale, vote=vote).fit(rows[:800], labels)
    expected = peer.fit(rows[:800], labels).predict_proba(rows[800:])
    np.testing.assert_allclose(ours.predict_proba(rows[800:]), expected)


@pytest.mark.parametrize("scale", ["minmax", "zscore", "robust"])
def test_a_constant_column_adds_nothing_once_scaled(scale):
    model = KNNClassifier(2, scale=scale, vote="distance")
    model.fit([[0, 0.1], [1, 0.1], [5, 0.1]], [0, 1, 1])
    np.testing.assert_allclose(model.predict_proba([[0.25, 1e9]]), [[0.75, 0.25]])


def test_data_frames_are_matched_by_column_name():
    train = pd.DataFrame({"a": [0, 9], "b": pd.array([9, 0], "Int64")})
    model = KNNClassifier(1).fit(train, pd.Series(["x", "y"]))
    assert model.predict(train[["b", "a"]]).tolist() == ["x", "y"]
    with pytest.raises(InputError, match="lacks the column “b”"):
        model.predict(train.rename(columns={"b": "c"}))


def test_no_queries_give_no_predictions():
    model = KNNClassifier().fit(np.eye(3), list("abc"))
    assert model.predict_proba(np.empty((0, 3))).shape == (0, 3)


@pytest.mark.parametrize(
    ("options", "train", "labels", "words"),
    [
        ({"k": 3}, [[0], [1]], "ab", "from 1 to 2"),
        ({"k": 0}, [[0], [1]], "ab", "whole number"),
        ({"metric": "taxi"}, [[0], [1]], "ab", "Choose one of: euclidean"),
        ({"metric": "minkowski", "p": 0.5}, [[0], [1]], "ab", "1 or more"),
        ({"metric": "bhattacharyya"}, [[0, -1], [1, 1]], "ab", "negative values in “column 2”"),
        ({"metric": "bhattacharyya", "scale": "zscore"}, [[0], [1]], "ab", "makes negative"),
        ({}, [[0], [1, 2]], "ab", "all as long"),
        ({}, [["x"], ["y"]], "ab", "real numbers"),
        ({}, [[0], [1]], "abc", "one value for each row"),
        ({}, [[0], [1]], [1, np.nan], "none missing"),
        ({}, [[0], [1]], ["a", None], "none missing"),
        ({}, [[0], [1]], ["a", np.nan], "none missing"),
    ],
)
def test_bad_arguments_are_explained(options, train, labels, words):
    with pytest.raises(InputError, match=words):
        KNNClassifier(**options).fit(train, list(labels))


def test_the_python_interface_imports_no_qt():
    code = "import sys; from knn_desktop import *; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_row_at_the_mean_is_a_zero_row_in_any_row_order():
    grid = np.array(list(itertools.product([0.1, 0.2, 0.3], repeat=3)))
    labels = np.arange(27) % 4 == 0
    for seed in range(5):
        order = np.random.default_rng(seed).permutation(27)
        model = KNNClassifier(3, "cosine", "zscore").fit(grid[order], labels[order])
        np.testing.assert_allclose(model.predict_proba([[0.2] * 3]), [[20 / 27, 7 / 27]])


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "mahalanobis"])
def test_a_query_that_scales_out_of_range_is_refused(metric):
    rows = np.random.default_rng(0).random((3000, 3)) * 1e-90
    with pytest.raises(InputError, match="orders of magnitude"):
        KNNClassifier(metric=metric, scale="minmax").fit(rows, np.arange(3000) % 2).predict(
            np.full((20, 3), 1e90)
        )


def test_k_may_be_a_small_numpy_integer():
    assert KNNClassifier(np.uint8(1)).fit([[0], [1]], ["a", "b"]).predict([[0.9]]) == ["b"]
