"""The distance between pictures, and which tables get it."""

import numpy as np
import pandas as pd
import pytest

from knn_desktop import AutoKNNClassifier, AutoKNNRegressor
from knn_desktop.model.examples import Features
from knn_desktop.model.pictures.recognition import picture_side
from knn_desktop.study.samples import SAMPLES

DIGITS = pd.read_csv(SAMPLES["digits"].file).sample(1000, random_state=0)
LABELS, PIXELS = DIGITS.pop("digit").to_numpy(), DIGITS.to_numpy()


def side_of(values):
    places = tuple(range(values.shape[1]))
    names = tuple(f"c{n}" for n in places)
    return picture_side(Features(values, np.zeros(len(places), bool), names, places))


def strokes(leans):
    y, x = np.mgrid[:16, :16] - 7.5
    return np.exp(-((x - leans[:, None, None] * y) ** 2)).reshape(len(leans), -1)


@pytest.mark.parametrize("width", [64, 100, 256])
def test_ordinary_wide_tables_are_no_pictures(width):
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(300, width))
    answers = np.digitize(noise + rng.normal(size=(300, 1)), [-1, 0, 1])
    spectra = np.cumsum(noise, axis=1)
    assert [side_of(each) for each in (noise, answers, spectra, noise > 1)] == [None] * 4


def test_pixels_are_known_without_their_names():
    small = PIXELS.reshape(-1, 28, 28)[:, 2:26, 2:26].reshape(-1, 8, 3, 8, 3).mean(axis=(2, 4))
    tables = PIXELS, 1 - PIXELS / 255, PIXELS[:10], small.reshape(-1, 64)
    assert list(map(side_of, tables)) == [28, 28, 28, 8]
    lighting = np.random.default_rng(0).uniform(0, 200, (len(PIXELS), 1))
    assert side_of(PIXELS / 5 + lighting) == 28


@pytest.mark.parametrize("pixels", [PIXELS, 1 - PIXELS / 255])
def test_a_few_hundred_digits_are_enough_and_the_chances_hold(pixels):
    model = AutoKNNClassifier().fit(pixels[:500], LABELS[:500])
    right = np.mean(model.predict(pixels[500:]) == LABELS[500:])
    assert right > 0.955  # raw pixels get about 0.85
    assert model.predict_proba(pixels[500:]).max(axis=1).mean() == pytest.approx(right, abs=0.025)


def test_pictures_whose_lean_matters_are_not_stood_upright():
    leans = np.random.default_rng(0).uniform(-0.7, 0.7, 200)
    model = AutoKNNRegressor().fit(strokes(leans[:150]), leans[:150])
    assert np.abs(model.predict(strokes(leans[150:])) - leans[150:]).mean() < 0.02


def test_labels_that_are_noise_get_no_confidence():
    labels = np.random.default_rng(0).integers(2, size=400)
    chances = AutoKNNClassifier().fit(PIXELS[:400], labels).predict_proba(PIXELS[400:])
    assert chances.max(axis=1).mean() < 0.6
