import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from knn_desktop import locations
from knn_desktop.messages import InputError
from knn_desktop.study.samples import SAMPLES, locate
from knn_desktop.tables.table import Source
from knn_desktop.teaching.generators import circles, moons

ROOT = Path(__file__).resolve().parents[2]

# In menu order: the number of features, the label, and the size of each class.
CONTENTS = {
    "dating": (3, "liking", {"didntLike": 334, "smallDoses": 333, "largeDoses": 333}),
    "iris": (4, "species", {"setosa": 50, "versicolor": 50, "virginica": 50}),
    "penguins": (6, "species", {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}),
    "wine": (13, "cultivar", {"Barolo": 59, "Grignolino": 71, "Barbera": 48}),
    "spending": (
        2,
        "category",
        {
            "groceries": 159,
            "eating out": 122,
            "transport": 85,
            "leisure": 84,
            "health": 75,
            "bills": 75,
        },
    ),
    "moons": (2, "class", {"A": 150, "B": 150}),
    "circles": (2, "class", {"A": 150, "B": 150}),
    "four-points": (2, "class", {"A": 2, "B": 2}),
    "digits": (784, "digit", dict.fromkeys(range(10), 500)),
}


def read(name):
    return pd.read_csv(locate(f"sample:{name}").path)


def test_every_file_is_in_the_menu_and_has_its_credit():
    folder = locations.RESOURCES / "samples"
    assert list(SAMPLES) == list(CONTENTS)
    assert {sample.file for sample in SAMPLES.values()} == set(folder.glob("*.csv*"))
    credits = (folder / "README.md").read_text(encoding="utf-8")
    assert [name for name in SAMPLES if f"| `{name}` |" not in credits] == []


@pytest.mark.parametrize("name", CONTENTS)
def test_sample_has_its_classes_in_the_last_column(name):
    features, label, sizes = CONTENTS[name]
    table = read(name)
    assert list(table.columns[features:]) == [label]
    assert table[label].value_counts().to_dict() == sizes
    assert table.isna().sum().sum() == (19 if name == "penguins" else 0)


def test_dating_needs_scaling_and_not_dessert():
    table = read("dating")

    def accuracy(columns, *scaling):
        model = make_pipeline(*scaling, KNeighborsClassifier(5))
        folds = StratifiedKFold(5, shuffle=True, random_state=0)
        return cross_val_score(model, table[columns], table["liking"], cv=folds).mean()

    scaled = accuracy(["miles", "gaming", "dessert"], MinMaxScaler())
    assert 0.935 < scaled < 0.965
    assert accuracy(["miles", "gaming", "dessert"]) < 0.8
    assert accuracy(["miles", "gaming"], MinMaxScaler()) > scaled - 0.01
    assert accuracy(["dessert"]) < 0.38


def test_generated_samples_match_their_recipes(tmp_path):
    script = runpy.run_path(str(ROOT / "packaging" / "make_samples.py"))
    for name, rows in {
        "dating": script["dating"](),
        "moons": script["pattern"](*moons()),
        "circles": script["pattern"](*circles()),
        "four-points": script["four_points"](),
    }.items():
        script["write"](tmp_path / name, rows)
        assert (tmp_path / name).read_bytes() == SAMPLES[name].file.read_bytes()


@pytest.mark.parametrize(
    ("generate", "centres", "radii"),
    [(moons, [[0, 0], [1, 0.5]], [1, 1]), (circles, [[0, 0], [0, 0]], [1, 0.5])],
)
@pytest.mark.parametrize("size", [1, 2, 101])
def test_points_without_noise_lie_on_their_arcs(generate, centres, radii, size):
    points, classes = generate(size, noise=0)
    assert points.shape == (size, 2)
    assert classes.sum() == size // 2
    distances = np.linalg.norm(points - np.array(centres)[classes], axis=1)
    assert distances == pytest.approx(np.array(radii)[classes])


def test_another_seed_gives_other_points():
    assert not np.array_equal(moons(seed=1)[0], moons(seed=2)[0])


@pytest.mark.parametrize("path", ["iris", "data/sample:iris", r"C:\data\iris.csv"])
def test_anything_without_the_prefix_is_a_path(path):
    assert locate(path) == Source.of(path)


def test_unknown_sample_lists_the_names():
    with pytest.raises(InputError, match=r"irs.*dating, iris, penguins"):
        locate("sample:irs")


def test_listing_samples_does_not_load_pandas():
    code = "import sys, knn_desktop.study.samples; assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_a_checkout_uses_its_own_resources():
    assert locations.RESOURCES == ROOT / "resources"


def test_a_wheel_uses_the_resources_inside_the_package(tmp_path):
    bundled = tmp_path.resolve() / "knn_desktop" / "resources"
    bundled.mkdir(parents=True)
    (tmp_path / "resources").mkdir()  # some other distribution's package
    module = shutil.copy(locations.__file__, bundled.parent)
    assert runpy.run_path(module)["RESOURCES"] == bundled
