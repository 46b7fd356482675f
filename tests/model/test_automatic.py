"""The automatic model needs no setting for awkward tables, and is still a vote of real rows."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knn_desktop.model.examples import Examples, Features, Target
from knn_desktop.model.recipe import Recipe
from knn_desktop.model.tasks.classes import Classes
from knn_desktop.model.tasks.number import Number

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def random():
    return np.random.default_rng(5)


def fit(values, labels, categories=(), dates=(), **dependence):
    columns = range(values.shape[1])
    features = Features(
        values,
        np.isin(columns, categories),
        tuple(map(str, columns)),
        tuple(columns),
        dates=frozenset(dates),
    )
    target = Target(labels, Number())
    if labels.dtype.kind != "f":
        target = Target(labels.astype(np.intp), Classes(tuple(map(str, range(labels.max() + 1)))))
    return Recipe().fit(Examples(features, target, np.arange(len(values)), **dependence))


def answers(model, values):
    return model.predict(values, Recipe().voting)


def right(values, labels, **options):
    """The accuracy, or R², on the second half of a model of the first."""
    half = len(values) // 2
    found = answers(fit(values[:half], labels[:half], **options), values[half:]).predicted
    if labels.dtype.kind == "f":
        return 1 - np.mean((found - labels[half:]) ** 2) / labels[half:].var()
    return np.mean(found == labels[half:])


def test_a_wild_cell_or_label_changes_little(random):
    values = random.normal(size=(800, 4))
    amounts = values[:, 0] + values[:, 1]
    labels = amounts > 0
    values[3, 0], amounts[5] = 1e12, 1e9
    assert right(values, labels) > 0.96 and right(values, amounts) > 0.95


def test_useless_constant_empty_and_repeated_columns_cost_little(random):
    values = random.normal(size=(1200, 30))
    values[:, 5:15], values[:, 15], values[:, 16] = values[:, 4:5], 7, np.nan
    labels = np.hypot(values[:, 0], values[:, 1]) > 1.2
    assert right(values, labels) > 0.94
    assert fit(values, labels).space.learned.importance[:2].sum() > 0.9


@pytest.mark.parametrize("count, others", [(2, 10), (2, 30), (3, 6)])
@pytest.mark.parametrize("as_categories", [False, True])
def test_columns_that_matter_only_together_are_found(random, count, others, as_categories):
    values = random.random((2000, count + others))
    values = values.round() if as_categories else values
    labels = (values[:, -count:] > 0.5).sum(axis=1) % 2
    assert right(values, labels, categories=range(values.shape[1] * as_categories)) > 0.9


@pytest.mark.parametrize("shape", [(1000, 8), (120, 60), (200, 2000)])
def test_noise_is_not_trusted(random, shape):
    values = random.normal(size=(shape[0] + 300, shape[1]))
    model = fit(values[300:], random.integers(0, 2, shape[0]))
    assert answers(model, values[:300]).confidence.mean() < 0.62
    model = fit(values[300:], random.normal(size=shape[0]))
    found = answers(model, values[:300])
    (low, high), truth = model.ranges.around(found, 0.8), random.normal(size=300)
    assert found.predicted.std() < 0.5 and np.mean((low < truth) & (truth < high)) > 0.72


def test_a_gap_can_tell(random):
    values = random.normal(size=(600, 3))
    labels = random.random(600) < 0.3
    values[labels, 1] = np.nan
    assert right(values, labels) == 1


def test_thousands_of_levels_are_used_where_they_tell(random):
    codes = random.integers(0, 1500, (16_000, 2))
    values = np.column_stack([codes, random.normal(size=len(codes))])
    amounts = random.normal(size=1500)[codes[:, 0]] + values[:, 2] / 2
    assert right(values, amounts, categories=(0, 1)) > 0.9


def test_a_date_tells_its_weekday_and_season(random):
    days = random.integers(18_000, 19_500, 1600).astype(float)
    amounts = ((days + 3) % 7 >= 5) + np.sin(days * 2 * np.pi / 365.25)
    assert right(days[:, None], amounts, dates=(0,)) > 0.97


def test_a_rare_class_is_found(random):
    values = random.normal(size=(3000, 6))
    labels = random.random(3000) < 0.02
    values[labels, :2] += 3.5
    found = answers(fit(values[:1500], labels[:1500]), values[1500:]).predicted
    assert found[labels[1500:]].mean() > 0.8 and found[~labels[1500:]].mean() < 0.005


def test_twenty_rows_are_enough(random):
    labels = np.arange(40) % 2
    values = random.normal(size=(40, 3)) + labels[:, None] * [5, 0, 0]
    assert right(values, labels) >= 0.95


@pytest.mark.parametrize("rows", [1, 2, 3, 7])
@pytest.mark.parametrize("kind", [int, float])
@pytest.mark.parametrize("spread", [0, 1])
@pytest.mark.parametrize("dependence", [None, "groups", "dates"])
def test_the_smallest_tables_give_an_answer(random, rows, kind, spread, dependence):
    values = random.integers(0, 9, (rows, 2)) * float(spread)
    marks = {dependence: np.arange(rows) // 2} if dependence else {}
    model = fit(values, (np.arange(rows) % 3).astype(kind), categories=(1,), **marks)
    found = answers(model, np.array([[np.nan, -1], [1e300, 99], [1, 1]])).predicted
    assert (np.abs(found - 1) < 4).all()


def test_the_voters_are_the_nearest_and_their_weights_make_the_answer(random):
    values = random.normal(size=(3100, 5))
    amounts = values[:, 0] * values[:, 1] + random.normal(size=3100) / 5
    model, new = fit(values[100:], amounts[100:]), values[:100]
    near, points = model.neighbors(new, 40), model.encode(new)
    factors = model.space.learned.scaler.factor
    distances = cdist(points * factors, model.metric.train * factors, "cityblock")
    assert np.allclose(near.distances, np.sort(distances, axis=1)[:, :40], rtol=1e-5)
    votes = model.target.votes(near, 40)
    offers = model.target.adjusted(near.rows, points[:, -1])
    assert np.allclose(votes.sum(axis=1), 1)
    assert np.allclose((votes * offers).sum(axis=1), answers(model, new).predicted)


def test_neither_the_order_of_the_rows_nor_the_batch_changes_an_answer(random):
    values = random.integers(0, 6, (700, 4)).astype(float)
    labels = values[:, 0] + random.normal(size=700) > 3
    order, new = random.permutation(700), random.random((50, 4)) * 5
    model = fit(values, labels)
    expected = answers(model, new).shares
    assert np.array_equal(answers(fit(values[order], labels[order]), new).shares, expected)
    assert np.allclose(answers(model, new[7:8]).shares, expected[7], atol=1e-6)


def test_chances_come_true(random):
    values = random.normal(size=(6000, 6))
    labels = random.random(6000) < 1 / (1 + np.exp(1 - 2 * values[:, 0] * (values[:, 1] > 0)))
    chances = answers(fit(values[:2000], labels[:2000]), values[2000:]).shares[:, 1]
    fifths = np.array_split(np.argsort(chances), 5)
    assert np.mean([abs(chances[f].mean() - labels[2000:][f].mean()) for f in fifths]) < 0.04


def test_chances_are_for_new_subjects(random):
    subjects = np.repeat(np.arange(60), 12)
    values = random.normal(size=(60, 5))[subjects] + random.normal(size=(720, 5)) / 20
    model = fit(values, random.integers(0, 2, 60)[subjects], groups=subjects)
    assert answers(model, random.normal(size=(300, 5))).confidence.mean() < 0.68


def test_ranges_hold_and_are_narrow_where_the_neighbours_agree(random):
    values = random.random((5000, 4))
    is_calm = values[:, 1] < 0.5
    amounts = 5 * values[:, 0] + random.normal(size=5000) * np.where(is_calm, 0.1, 1)
    model = fit(values[:2000], amounts[:2000])
    low, high = model.ranges.around(answers(model, values[2000:]), 0.8)
    assert 0.77 < np.mean((low <= amounts[2000:]) & (amounts[2000:] <= high)) < 0.84
    assert (high - low)[is_calm[2000:]].mean() < (high - low)[~is_calm[2000:]].mean() / 2
