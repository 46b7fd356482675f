import pickle

import numpy as np
import pytest
from sklearn import base, datasets, model_selection, neighbors, pipeline, preprocessing

from knn_desktop import InputError, KNNClassifier, KNNRegressor, NeighborIndex

ROWS, CLASSES = datasets.make_classification(300, 6, random_state=0)
PAIRS = [
    (KNNClassifier, neighbors.KNeighborsClassifier, CLASSES),
    (KNNRegressor, neighbors.KNeighborsRegressor, ROWS[:, 0] * ROWS[:, 1]),
]


@pytest.mark.parametrize(("ours", "theirs", "labels"), PAIRS)
def test_a_grid_search_in_a_pipeline_scores_as_scikit_learns_own(ours, theirs, labels):
    def scores(model, name):
        steps = pipeline.Pipeline([("scale", preprocessing.StandardScaler()), ("knn", model)])
        search = model_selection.GridSearchCV(
            steps, {f"knn__{name}": [1, 5, 9]}, error_score="raise"
        )
        search.fit(ROWS, labels).predict(ROWS)
        return search.cv_results_["mean_test_score"]

    np.testing.assert_allclose(scores(ours(scale="none"), "k"), scores(theirs(), "n_neighbors"))


@pytest.mark.parametrize(("ours", "_", "labels"), PAIRS)
@pytest.mark.parametrize("settings", [{}, {"metric": "cosine", "pca": 3, "condense": True}])
def test_a_clone_and_a_pickle_predict_the_same(ours, _, labels, settings):
    model = ours(k=3, **settings).fit(ROWS, labels)
    expected = model.predict(ROWS + 0.1)
    for twin in (base.clone(model).fit(ROWS, labels), pickle.loads(pickle.dumps(model))):
        np.testing.assert_array_equal(twin.predict(ROWS + 0.1), expected)


def test_an_index_and_an_error_survive_pickling():
    index = pickle.loads(pickle.dumps(NeighborIndex(ROWS)))
    assert index.query(ROWS[7:8], 1)[1] == 7
    with pytest.raises(InputError, match="no setting called") as caught:
        KNNClassifier().set_params(**{"{kk}": 3})
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
