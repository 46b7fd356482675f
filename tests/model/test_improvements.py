import numpy as np
import pandas as pd
import pytest
from sklearn import decomposition, metrics, model_selection, neighbors, pipeline, preprocessing

from knn_desktop.study import review, tuning
from knn_desktop.study.evaluation import evaluate
from knn_desktop.study.pipeline import Pipeline
from knn_desktop.study.samples import locate
from knn_desktop.study.settings import Settings, Testing
from knn_desktop.tables.table import Source


def study_of(rows, labels, **choices):
    text = pd.DataFrame(rows).add_prefix("x").assign(label=labels).to_csv(index=False)
    settings = Settings(Source("t.csv", data=text.encode()))
    return Pipeline().study(settings.changed(model="textbook", **choices))


def accuracy(*data, **choices):
    return evaluate(study_of(*data, **choices)).scores.judged()


def blobs(count=400, seed=0):
    rng = np.random.default_rng(seed)
    rows = rng.normal(size=(count, 4)) * [1, 5, 50, 1]
    return rows, (rows[:, 0] + rows[:, 1] / 5 + rng.normal(0, 0.5, count) > 0).astype(int)


def folds_of(study):
    folds = np.full(len(study.plan.examples), -1)
    for number, split in enumerate(study.plan.splits):
        folds[split.test] = number
    return folds


def peer_predictions(study, rows, labels, *steps, method="predict"):
    folds = model_selection.PredefinedSplit(folds_of(study))
    model = pipeline.make_pipeline(preprocessing.MinMaxScaler(), *steps)
    return model_selection.cross_val_predict(model, rows, labels, cv=folds, method=method)


def test_class_scores_agree_with_scikit_learn_on_the_same_folds():
    rows, labels = blobs()
    study = study_of(rows, labels)
    evaluation = evaluate(study)
    shares = peer_predictions(
        study, rows, labels, neighbors.KNeighborsClassifier(), method="predict_proba"
    )
    predicted, scores = shares.argmax(axis=1), evaluation.scores
    np.testing.assert_array_equal(scores.confusion, metrics.confusion_matrix(labels, predicted))
    expected = metrics.precision_recall_fscore_support(labels, predicted)[:3]
    np.testing.assert_allclose([scores.precision, scores.recall, scores.f1], expected)
    assert scores.balanced_accuracy == pytest.approx(
        metrics.balanced_accuracy_score(labels, predicted)
    )
    assert review.roc_curves(evaluation)[1].auc == pytest.approx(
        metrics.roc_auc_score(labels, shares[:, 1])
    )
    assert evaluation.baseline.accuracy == np.bincount(labels).max() / len(labels)


def test_regression_with_pca_agrees_with_scikit_learn_on_the_same_folds():
    rows, _ = blobs()
    values = rows[:, 0] * 3 + rows[:, 1]
    study = study_of(rows, values, pca=3)
    predicted = peer_predictions(
        study, rows, values, decomposition.PCA(3), neighbors.KNeighborsRegressor()
    )
    scores = evaluate(study).scores
    peers = metrics.root_mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    np.testing.assert_allclose(
        [scores.rmse, scores.mae, scores.r2], [peer(values, predicted) for peer in peers]
    )


def test_the_interval_is_wilsons(knn):
    from scipy.stats import binomtest

    result = knn("evaluate", "sample:iris", "-k", 5, "--json").json
    expected = binomtest(result["correct"], 150).proportion_ci(method="wilson")
    assert result["interval"] == pytest.approx(list(expected), abs=1e-6)


def test_folds_and_hold_outs_are_stratified_and_seeded():
    rows, labels = blobs()[0], np.repeat([0, 1, 2], [300, 80, 20])
    folds = [folds_of(study_of(rows, labels, testing=Testing(seed=seed))) for seed in (0, 0, 1)]
    assert (folds[0] == folds[1]).all() and (folds[0] != folds[2]).any()
    assert all(np.bincount(labels[folds[2] == n]).tolist() == [60, 16, 4] for n in range(5))
    held = folds_of(study_of(rows, labels, testing=Testing("holdout"))) == 0
    assert np.bincount(labels[held]).tolist() == [60, 16, 4]


@pytest.mark.parametrize("switch", ["learn_weights", "select_features"])
@pytest.mark.parametrize("seed", [0, 1])
def test_two_columns_that_matter_only_together_are_found(switch, seed):
    rows = np.random.default_rng(seed).uniform(-1, 1, (400, 22))
    labels = np.where(rows[:, 5] * rows[:, 17] > 0, "same", "other")
    assert accuracy(rows, labels, **{switch: True}) > accuracy(rows, labels) + 0.15


@pytest.mark.parametrize("switch", ["learn_weights", "select_features"])
def test_random_labels_stay_at_chance(switch):
    rng = np.random.default_rng(0)
    assert accuracy(rng.random((160, 150)), rng.choice(["a", "b"], 160), **{switch: True}) < 0.6


@pytest.mark.parametrize("switch", ["learn_weights", "select_features"])
def test_a_numeric_target_gains_too(switch):
    rows = np.random.default_rng(0).random((200, 10))
    assert accuracy(rows, np.sin(6 * rows[:, 3]), **{switch: True}) > 0.9


@pytest.mark.parametrize("balance", ["class-weights", "adaptive-k"])
def test_both_imbalance_options_raise_balanced_accuracy(balance):
    labels = np.repeat([0, 1], [1000, 50])
    rows = np.random.default_rng(0).normal(size=(1050, 2)) + labels[:, None] * 1.2
    plain, helped = (evaluate(study_of(rows, labels, balance=b)).scores for b in ("none", balance))
    assert helped.balanced_accuracy > plain.balanced_accuracy + 0.03


@pytest.mark.parametrize("k", [1, 5, 15])
def test_condensing_keeps_few_rows_and_the_score(k):
    study = Pipeline().study(Settings(locate("sample:moons")).changed(k=k, condense=True))
    assert len(study.model(None).rows) < 100
    assert evaluate(study).scores.accuracy > 0.93


def test_a_mislabelled_row_is_suspected_and_condensed_away():
    rows = np.random.default_rng(0).normal(size=(100, 2)) + np.repeat([0, 9], 50)[:, None]
    labels = np.repeat(["a", "b"], 50)
    labels[7] = "b"
    study = study_of(rows, labels, condense=True)
    assert review.find_suspects(study).rows.tolist() == [7]
    assert 7 not in study.model(None).rows


@pytest.mark.parametrize("values", [False, True])
def test_each_point_of_the_curve_is_that_ks_evaluation(values):
    rows, labels = blobs(120)
    labels = rows[:, 0] if values else labels
    curve = tuning.k_curve(study_of(rows, labels, vote="gaussian"), 500)
    assert [p.recipe.k for p in curve.points] == list(range(1, 97)) and curve.points[
        0
    ].training == 1
    for k in (1, 2, 9, 96):
        assert curve.points[k - 1].score == pytest.approx(
            accuracy(rows, labels, k=k, vote="gaussian")
        )


def test_tuning_never_looks_at_held_out_rows():
    rows, labels = blobs(100)
    spoiled = rows.copy()
    spoiled[:30] *= 1000
    rankings = [
        list(tuning.search_settings(study_of(*data, testing=Testing("first", first=30)), 5))[-1]
        for data in ((rows, labels), (spoiled, np.r_[1 - labels[:30], labels[30:]]))
    ]
    assert rankings[0] == rankings[1]


def test_the_best_settings_reproduce_their_score(knn):
    result = knn("tune", "sample:penguins", "--all", "--max-k", 9, "--json").json
    best = result["best"]
    options = [
        part
        for name, value in best.items()
        if name != "score"
        for part in (f"-{name}" if len(name) == 1 else f"--{name}", value)
    ]
    assert knn("evaluate", "sample:penguins", "--json", *options).json["accuracy"] == best["score"]
    assert best["score"] >= max(point["score"] for point in result["curve"])
    assert "optimistic" in result["notes"][0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--leave-one-out --condense", "Leave-one-out cannot"),
        ("--pca 5", "from 1 to 4"),
        ("--pca 2 --metric bhattacharyya", "negative"),
        ("--learn-weights --metric mahalanobis", "undoes"),
        ("--weight 1=x", "COLUMN=NUMBER"),
        ("--weight 1=-2", "from 0"),
    ],
)
def test_what_cannot_be_combined_is_refused_with_the_reason(knn, options, words):
    run = knn("evaluate", "sample:iris", *options.split())
    assert run.status == 2 and words in run.err


def test_a_weight_of_zero_is_the_same_as_leaving_the_column_out(knn):
    runs = (
        knn("evaluate", "sample:wine", "-k", 5, "--json", *o).json
        for o in (["--weight", "13=0"], ["--ignore", 13])
    )
    assert next(runs)["auc"] == next(runs)["auc"]
