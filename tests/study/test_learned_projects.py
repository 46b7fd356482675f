"""A project holds what the automatic model learned."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from knn_desktop.model import recipe


def table(form, seed):
    rng, count = np.random.default_rng(seed), 300
    frame = pd.DataFrame(rng.normal(size=(count, 320 if form == "wide" else 3)).round(3))
    frame = frame.add_prefix("x").assign(size=rng.integers(0, 3, count))
    signal = frame.x0 * frame.x1 + frame["size"] + rng.normal(size=count) / 3
    more = {
        "subjects": {"patient id": np.arange(count) // 5},
        "series": {"date": pd.date_range("2020-01-01", periods=count)},
        "levels": {"shop": [f"shop {n}" for n in rng.integers(0, 120, count)]},
    }
    return frame.assign(**more.get(form, {}), target=signal.round(2))


@pytest.fixture
def fits(monkeypatch):
    calls, learn = [], recipe.learn
    monkeypatch.setattr(recipe, "learn", lambda *given: calls.append(1) or learn(*given))
    return calls


@pytest.mark.parametrize("has_classes", [False, True])
@pytest.mark.parametrize(
    ("form", "options"),
    [
        ("plain", ["--leave-out", "duplicates", "--folds", 2]),
        ("subjects", ["--group", "patient id", "--folds", 2]),
        ("series", ["--holdout", 0.3]),
        ("levels", ["--folds", 2]),
        ("wide", ["--first", 50]),
    ],
)
def test_it_answers_the_same_without_learning_again(knn, write, fits, form, options, has_classes):
    frame = table(form, 0)
    frame = frame.assign(target=frame.target.clip(0, 2).round()) if has_classes else frame
    data = write("t.csv", frame.to_csv(index=False))
    new, saved = write("n.csv", table(form, 1)[:40].to_csv(index=False)), data.with_suffix(".knn")
    assert knn("save", data, *options, "-o", saved).status == 0
    scores = knn("evaluate", data, *options, "--json").json | {"seconds": 0}
    expected = knn("predict", data, new, *options[:2] * (form in ("plain", "subjects"))).out
    fits.clear()
    assert knn("save", saved, "-o", saved).status == 0
    assert expected and knn("predict", saved, new).out == expected
    assert knn("evaluate", saved, "--json").json == scores
    assert not fits


@pytest.fixture
def saved(knn, write):
    data = write("t.csv", table("plain", 0)[:80].to_csv(index=False))
    knn("save", data, "--folds", 2, "-o", data.with_suffix(".knn"))
    return data.with_suffix(".knn")


@pytest.mark.parametrize("option", [("--kind", "size=category"), ("--ignore", "x2")])
def test_other_columns_are_learned_afresh(knn, saved, option):
    data = saved.with_suffix(".csv")
    assert knn("predict", saved, data, *option).out == knn("predict", data, data, *option).out != ""


@pytest.mark.parametrize("name", ["learned.json", "learned.bin"])
@pytest.mark.parametrize(
    "change", [lambda data: data[:-9], lambda data: data.replace(b"2", b"7"), lambda data: None]
)
def test_a_changed_model_is_learned_again(knn, saved, fits, name, change):
    expected = knn("predict", saved, saved.with_suffix(".csv")).out
    with zipfile.ZipFile(saved) as archive:
        entries = {entry: archive.read(entry) for entry in archive.namelist()}
    with zipfile.ZipFile(saved, "w") as archive:
        for entry, data in (entries | {name: change(entries[name])}).items():
            if data is not None:
                archive.writestr(entry, data)
    assert knn("predict", saved, saved.with_suffix(".csv")).out == expected and len(fits) == 1


@pytest.mark.parametrize("name", ["classes", "number"])
def test_a_released_model_gives_its_answers_for_good(knn, fits, name):
    path = Path(__file__).parent / "projects" / f"version-2-learned-{name}.knn"
    found = pd.read_csv(io.StringIO(knn("predict", path, path.with_name("new-rows.csv")).out))
    pd.testing.assert_frame_equal(found, pd.read_csv(path.with_suffix(".csv")), rtol=1e-4)
    assert not fits
