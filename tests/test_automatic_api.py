import io
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import base, model_selection, pipeline, preprocessing

from knn_desktop import AutoKNNClassifier, AutoKNNRegressor, InputError, KNNRegressor


def customers(count, seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "customer id": np.arange(count) + 1000 * seed,
            "spend": np.where(rng.random(count) < 0.1, np.nan, rng.normal(size=count).round(3)),
            "calls": rng.integers(0, 6, count),
            "plan": rng.choice(["basic", "Basic ", "gold", None], count),
            "paper": rng.random(count) < 0.5,
            "born": np.datetime64("1960-01-01") + rng.integers(0, 9000, count),
            "remark": [f"said that it was number {n} of very many" for n in rng.random(count)],
        }
    )
    return frame, frame.calls + 3 * (frame.plan == "gold") + rng.normal(size=count).round(2) / 2


(TRAIN, VALUES), (NEW, NEW_VALUES) = customers(160, 1), customers(60, 2)
CLASSES = np.where(VALUES > 3.5, "left", "stayed")


@pytest.fixture(scope="module")
def model():
    return AutoKNNClassifier().fit(TRAIN, CLASSES)


@pytest.fixture
def printed(knn, write):
    def printed(train, new, *options):
        files = (write(f"{n}.csv", f.to_csv(index=False)) for n, f in enumerate((train, new)))
        return pd.read_csv(io.StringIO(knn("predict", *files, "--label", "y", *options).out))

    return printed


def test_chances_are_those_of_the_command_line(model, printed):
    expected = printed(TRAIN.assign(y=CLASSES), NEW, "--shares")
    assert model.predict(NEW).tolist() == expected.prediction.tolist()
    np.testing.assert_allclose(model.predict_proba(NEW), expected[["share left", "share stayed"]])
    assert model.score(NEW, np.where(NEW_VALUES > 3.5, "left", "stayed")) > 0.8


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"customer id": np.arange(160) // 4, "y": np.repeat(VALUES[:40].to_numpy(), 4)},
        {"born": pd.date_range("2020-01-01", periods=160)},
        {"y": VALUES.mask(VALUES.index % 9 == 0)},
    ],
    ids=["plain", "subjects", "series", "blank labels"],
)
def test_numbers_and_ranges_are_those_of_the_command_line(printed, more):
    train = TRAIN.assign(**{"y": VALUES} | more)
    expected = printed(train, NEW, "--coverage", 0.9)[["prediction", "low", "high"]]
    model = AutoKNNRegressor().fit(train.drop(columns="y"), train.y)
    found = model.predict(NEW), *model.predict_range(NEW, coverage=0.9)
    np.testing.assert_allclose(found, expected.T)


@pytest.mark.parametrize(
    "retyped",
    [
        pd.DataFrame.convert_dtypes,
        lambda frame: frame.astype(object),
        lambda frame: frame.astype({"plan": "category", "born": str}),
        lambda frame: frame.assign(born=frame.born.dt.strftime("%d/%m/%Y")),
        lambda frame: frame.assign(born=frame.born.dt.tz_localize("UTC")),
        lambda frame: frame.fillna({"spend": np.inf}),
    ],
)
def test_the_types_that_pandas_chose_change_nothing(model, retyped):
    expected, other = model.predict_proba(NEW), AutoKNNClassifier().fit(retyped(TRAIN), CLASSES)
    np.testing.assert_array_equal(other.predict_proba(retyped(NEW)), expected)
    np.testing.assert_array_equal(other.predict_proba(NEW), expected)


def test_new_rows_are_matched_by_name_and_need_only_the_features(model):
    expected = model.predict_proba(NEW)
    shuffled = NEW[["born", "remark", "paper", "plan", "calls", "spend"]].assign(other=1)
    np.testing.assert_array_equal(model.predict_proba(shuffled), expected)
    np.testing.assert_array_equal(model.predict_proba(NEW.to_numpy().tolist()), expected)
    assert model.predict(NEW[:1].assign(plan="new", spend=None, calls=5, born=np.nan)) == "left"
    assert model.predict_proba(NEW[:0]).shape == (0, 2)


def test_ids_and_idle_prose_do_not_matter_and_voters_are_training_rows(model):
    shares = dict(zip(TRAIN, model.feature_importances_, strict=True))
    assert shares["customer id"] == 0 and shares["remark"] < 0.05
    assert shares["calls"] + shares["plan"] > 0.8
    distances, rows = model.kneighbors(NEW)
    assert rows.shape == (60, 40) and (np.diff(distances) >= 0).all()
    assert np.mean(CLASSES[rows[:, 0]] == model.predict(NEW)) > 0.8


@pytest.mark.parametrize(
    "pair", [[10, 9], ["10", "9"], [True, False], [0.5, -1.5], ["Yes", "yes"], ["NA", ""]]
)
def test_labels_come_back_as_they_were_given(pair):
    rows = [[n] for n in range(40)]
    model = AutoKNNClassifier().fit(rows, [pair[0]] * 20 + [pair[1]] * 19 + [None])
    predicted = model.predict([[1], [37]]).tolist()
    assert predicted == pair and type(predicted[0]) is type(pair[0])
    assert model.classes_[model.predict_proba([[1], [37]]).argmax(axis=1)].tolist() == pair


def test_they_work_in_scikit_learn_and_as_pickles(model):
    expected = model.predict_proba(NEW)
    for twin in (base.clone(model).fit(TRAIN, CLASSES), pickle.loads(pickle.dumps(model))):
        np.testing.assert_array_equal(twin.predict_proba(NEW), expected)
    grid = {"cutoff": [("left", 0.0), None]}
    search = model_selection.GridSearchCV(model, grid, cv=2, error_score="raise")
    assert search.fit(TRAIN, pd.Series(CLASSES, dtype="category")).best_params_["cutoff"] is None
    steps = pipeline.make_pipeline(preprocessing.StandardScaler(), AutoKNNRegressor())
    scores = model_selection.cross_val_score(steps, TRAIN[["spend", "calls"]], VALUES, cv=2)
    assert scores.min() > 0.3


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda model: model.predict(NEW.drop(columns="calls")), "lacks the column “calls”"),
        (lambda model: model.predict(NEW.assign(calls="many")), "needs numbers"),
        (lambda model: model.predict([[1, 2]]), "number of columns"),
        (lambda model: model.predict([1, 2]), "single row"),
        (lambda _: AutoKNNClassifier().predict(NEW), "fit"),
        (lambda _: AutoKNNClassifier().fit(TRAIN, CLASSES[1:]), "one value for each row"),
        (lambda _: AutoKNNClassifier().fit(TRAIN, [None] * 160), "Fewer than two"),
        (lambda _: AutoKNNRegressor().fit(TRAIN, CLASSES), "numbers"),
        (lambda _: AutoKNNRegressor().predict_range(NEW, 80), "coverage must be"),
    ],
)
def test_bad_input_is_refused_clearly(model, act, words):
    with pytest.raises(InputError, match=words):
        act(model)


def test_the_textbook_regressors_ranges_hold_their_share():
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(2000, 2))
    values = rows[:, 0] + rng.normal(size=2000)
    low, high = KNNRegressor().fit(rows[:1000], values[:1000]).predict_range(rows[1000:])
    assert np.mean((low <= values[1000:]) & (values[1000:] <= high)) == pytest.approx(0.8, abs=0.05)
