"""A map keeps neighbours together, and claims no regions."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from knn_desktop.progress import SILENT
from knn_desktop.scene.picture import MAP, SceneBuilder, default_axes
from knn_desktop.scene.refinement import Viewport
from knn_desktop.scene.regions import region_frames
from knn_desktop.study.pipeline import Pipeline
from knn_desktop.study.probe import Probe
from knn_desktop.study.samples import locate
from knn_desktop.study.settings import Settings


@pytest.mark.parametrize("model", ["automatic", "textbook"])
@pytest.mark.parametrize("count", [12, 900])
def test_categories_open_on_a_map_where_the_classes_lie_apart(write, model, count):
    random = np.random.default_rng(0)
    labels = np.arange(count) % 3
    cells = np.where(
        random.random((count, 9)) < 0.2, random.integers(0, 6, (count, 9)), labels[:, None]
    )
    frame = pd.DataFrame(np.array(list("abcdef"))[cells]).add_prefix("q").assign(label=labels)
    source = locate(str(write("t.csv", frame.to_csv(index=False))))
    study = Pipeline().study(Settings(source).changed(model=model))
    assert default_axes(study) == MAP
    scene = SceneBuilder().scene(study, MAP, Probe(), SILENT)
    nearest = cdist(scene.layout.places, scene.layout.places).argsort(axis=1)[:, 1]
    assert np.mean(labels[nearest] == labels) > 0.9
    assert not list(region_frames(scene, Viewport(-9, 9, -9, 9, 50, 50), False, SILENT))
    place = scene.layout.plane.coordinates(study.data.rows.values[4:5])[0]
    assert labels[scene.layout.row_near(tuple(place)).index] == labels[4]
