"""The textbook model and the bare search, on rows of numbers."""

from dataclasses import replace
from typing import Any, Self

import numpy as np

from knn_desktop.api.base import Classifier, Estimator, Regressor
from knn_desktop.messages import InputError
from knn_desktop.model import arrays
from knn_desktop.model.calibration import Ranges
from knn_desktop.model.examples import Examples, Target
from knn_desktop.model.recipe import OPTIONS, Recipe
from knn_desktop.model.tasks.classes import Classes
from knn_desktop.model.tasks.number import Number
from knn_desktop.model.voting import Voting
from knn_desktop.progress import SILENT
from knn_desktop.search.index import Index, check_k
from knn_desktop.search.scaling import Scaler
from knn_desktop.validate.cross_validation import tested_ranges


class NeighborIndex:
    """Exact nearest rows of `train`, unscaled. `train` is not copied: do not change it."""

    def __init__(self, train: Any, metric: str = "euclidean", p: float = 2) -> None:
        geometry, features = (
            _recipe(metric=metric, p=p, scale="none").geometry,
            arrays.as_features(train),
        )
        if reason := geometry.obstacle(features):
            raise InputError(reason)
        scaler = Scaler.identity(features.categorical)
        self._names = arrays.column_names(train)
        self._index = Index(geometry.distance.fit(features.values, scaler, p), None)
        self._index.warm_up()

    def query(self, queries: Any, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Distances and row numbers (from 0), each (queries, k), listed by (distance, row)."""
        rows = arrays.as_queries(queries, self._index.metric.train.shape[1], self._names)
        found = self._index.search(rows, check_k(k, len(self._index.metric.train)))
        return found.distances, found.rows


def _recipe(**settings: Any) -> Recipe:
    """`p` is used by the Minkowski distance alone."""
    if settings["metric"] != "minkowski":
        settings["p"] = 2
    return Recipe("textbook", **settings)


class _Textbook(Estimator):
    _settings = tuple(name for name, option in OPTIONS.items() if option.group != "either")

    def __init__(
        self,
        k: int | None = None,
        metric: str = "euclidean",
        scale: str | None = None,
        vote: str = "uniform",
        p: float = 2,
        balance: str = "none",
        **improvements: Any,
    ) -> None:
        """`k` defaults to 5, or less for fewer rows; `scale` to what suits the metric."""
        vars(self).update({name: OPTIONS[name].default for name in self._settings})
        self.set_params(
            k=k, metric=metric, scale=scale, vote=vote, p=p, balance=balance, **improvements
        )

    def fit(self, train: Any, labels: Any) -> Self:
        features = arrays.as_features(train)
        count = len(features.values)
        examples = Examples(
            features, self._target(arrays.as_labels(labels, count)), np.arange(count)
        )
        self._recipe = _recipe(**self.get_params()).decided(examples, count)
        check_k(self._recipe.voting.k, count)
        self._model = self._recipe.fit(examples)
        self._model.index.warm_up()
        self._examples, self._tested = examples, dict[Voting, Ranges]()
        self._names, self.n_features_in_ = arrays.column_names(train), len(features.names)
        return self

    def _target(self, labels: np.ndarray) -> Target:
        return Target(arrays.as_numbers(labels), Number())

    def _values(self, queries: Any) -> np.ndarray:
        return arrays.as_queries(queries, self.n_features_in_, self._names)

    def _voting(self) -> Voting:
        settings = self.get_params()
        return _recipe(
            **settings | {"k": self._recipe.k} if settings["k"] is None else settings
        ).voting


class KNNRegressor(_Textbook, Regressor):
    """Predicts the vote-weighted mean of the neighbours' values."""

    def _ranges(self) -> Ranges:
        voting = self._voting()
        if voting not in self._tested:
            recipe = replace(self._recipe, k=voting.k, vote=voting.rule)
            self._tested[voting] = tested_ranges(recipe, self._examples, SILENT)
        return self._tested[voting]


class KNNClassifier(_Textbook, Classifier):
    """Predicts the class that wins the neighbours' vote. `predict_proba` gives shares of it."""

    def _target(self, labels: np.ndarray) -> Target:
        self.classes_, codes = arrays.as_classes(labels)
        self._codes = np.arange(len(self.classes_))
        return Target(codes, Classes(tuple(map(str, self.classes_))))
