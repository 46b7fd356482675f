"""The Python interface."""

from typing import Any, Self

import numpy as np

from knn_desktop.choices import look_up
from knn_desktop.messages import InputError, Message
from knn_desktop.model.arrays import (
    MIXED_LABELS,
    as_labels,
    as_queries,
    as_rows,
    as_training_rows,
    column_names,
)
from knn_desktop.model.fitted import Model, Target, Voting, default_k
from knn_desktop.model.space import Features, Geometry, Space
from knn_desktop.model.voting import Answers
from knn_desktop.search.index import Index, check_k
from knn_desktop.search.metrics import DISTANCES


def _fit_space(train: Any, geometry: Geometry) -> Space:
    rows = as_training_rows(train)
    names = column_names(train) or [f"column {n + 1}" for n in range(rows.shape[1])]
    features = Features(
        rows, np.zeros(rows.shape[1], bool), tuple(map(str, names)), is_complete=True
    )
    return Space.fit(features, geometry)


class NeighborIndex:
    """Exact nearest rows of `train`, unscaled. `train` is not copied: do not change it."""

    def __init__(self, train: Any, metric: str = "euclidean", p: float = 2) -> None:
        space = _fit_space(train, Geometry(metric, p, "none"))
        self._names = column_names(train)
        self._index = Index(space.geometry.distance.fit(space.train.values, space.scaler, p), None)
        self._index.warm_up()

    def query(self, queries: Any, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Distances and row numbers (from 0), each (queries, k), listed by (distance, row)."""
        rows = as_queries(queries, self._index.metric.train.shape[1], self._names)
        found = self._index.search(rows, check_k(k, len(self._index.metric.train)))
        return found.distances, found.rows


class _Estimator:
    def __init__(
        self,
        k: int | None = None,
        metric: str = "euclidean",
        scale: str | None = None,
        vote: str = "uniform",
        p: float = 2,
    ) -> None:
        """`k` defaults to 5, or less for fewer rows; `scale` to what suits the metric."""
        self.k, self.metric, self.scale, self.vote, self.p = k, metric, scale, vote, p
        self._model: Model | None = None

    def fit(self, train: Any, labels: Any) -> Self:
        scale = self.scale or look_up(DISTANCES, self.metric, "distance").default_scale
        space = _fit_space(train, Geometry(self.metric, self.p, scale))
        count = len(space.train.values)
        self._voting(count)
        self._model = Model.fit(space, self._target(as_labels(labels, count)))
        self._model.index.warm_up()
        self._names = column_names(train)
        return self

    def _target(self, labels: np.ndarray) -> Target:
        return Target(as_rows(labels[:, None], "labels")[:, 0], 0)

    def _voting(self, rows: int) -> Voting:
        return Voting(default_k(rows) if self.k is None else check_k(self.k, rows), self.vote)

    def _answers(self, queries: Any, keep_shares: bool = False) -> Answers:
        if self._model is None:
            raise InputError(Message("Call fit(train, labels) first."))
        model, voting = self._model, self._voting(self._model.size)
        rows = as_queries(queries, len(model.space.train.names), self._names)
        return model.target.decide(model.neighbors(rows, voting.k), voting, keep_shares=keep_shares)


class KNNRegressor(_Estimator):
    """Predicts the vote-weighted mean of the neighbours' values."""

    def predict(self, queries: Any) -> np.ndarray:
        return self._answers(queries).predicted


class KNNClassifier(_Estimator):
    """Predicts the class that wins the neighbours' vote. `classes_` is in sort order."""

    def __init__(
        self,
        k: int | None = None,
        metric: str = "euclidean",
        scale: str | None = None,
        vote: str = "uniform",
        p: float = 2,
        balance: str = "none",
    ) -> None:
        super().__init__(k, metric, scale, vote, p)
        self.balance = balance

    def predict(self, queries: Any) -> np.ndarray:
        codes = self._answers(queries).predicted
        return self.classes_[codes]

    def predict_proba(self, queries: Any) -> np.ndarray:
        """(queries, classes) shares of the vote, in the order of `classes_`."""
        return self._answers(queries, keep_shares=True).shares

    def _voting(self, rows: int) -> Voting:
        return Voting(super()._voting(rows).k, self.vote, self.balance)

    def _target(self, labels: np.ndarray) -> Target:
        unusable = InputError(MIXED_LABELS)
        try:
            classes, codes = np.unique(labels, return_inverse=True)
        except TypeError as error:
            raise unusable from error
        if (classes != classes).any():
            raise unusable
        self.classes_ = classes
        return Target(codes, len(classes))
