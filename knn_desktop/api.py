"""The Python classes. They follow scikit-learn's conventions, without needing it."""

from typing import Any, ClassVar, Self

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model import arrays
from knn_desktop.model.examples import Examples, Target
from knn_desktop.model.recipe import OPTIONS, Recipe
from knn_desktop.model.tasks.classes import Classes
from knn_desktop.model.tasks.number import Number
from knn_desktop.model.voting import Answers
from knn_desktop.search.index import Index, check_k
from knn_desktop.search.scaling import Scaler

_TEXTBOOK = [name for name, option in OPTIONS.items() if option.group != "either"]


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


class _Estimator:
    _kind: ClassVar[str]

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
        vars(self).update({name: OPTIONS[name].default for name in _TEXTBOOK})
        self.set_params(
            k=k, metric=metric, scale=scale, vote=vote, p=p, balance=balance, **improvements
        )

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _TEXTBOOK}

    def set_params(self, **settings: Any) -> Self:
        if unknown := settings.keys() - self.get_params().keys():
            raise InputError(Message("There is no setting called “{name}”.", name=min(unknown)))
        vars(self).update(settings)
        return self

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
        self._names, self.n_features_in_ = arrays.column_names(train), len(features.names)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this

        own = {f"{self._kind}_tags": getattr(utils, f"{self._kind.title()}Tags")()}
        return utils.Tags(self._kind, utils.TargetTags(required=True), **own)

    def _target(self, labels: np.ndarray) -> Target:
        return Target(arrays.as_rows(labels[:, None], "labels")[:, 0], Number())

    def _answers(self, queries: Any, keep_shares: bool = False) -> Answers:
        if not hasattr(self, "n_features_in_"):
            raise InputError(Message("Call fit(train, labels) first."))
        model, settings = self._model, self.get_params()
        voting = _recipe(
            **settings | {"k": self._recipe.k} if settings["k"] is None else settings
        ).voting
        rows = arrays.as_queries(queries, self.n_features_in_, self._names)
        return model.predict(rows, voting, keep_shares=keep_shares)


class KNNRegressor(_Estimator):
    """Predicts the vote-weighted mean of the neighbours' values."""

    _kind = "regressor"

    def predict(self, queries: Any) -> np.ndarray:
        return self._answers(queries).predicted

    def score(self, queries: Any, labels: Any) -> float:
        """R²."""
        return Number().score(arrays.as_labels(labels, len(queries)), self.predict(queries)).r2


class KNNClassifier(_Estimator):
    """Predicts the class that wins the neighbours' vote. `classes_` is in sort order."""

    _kind = "classifier"

    def predict(self, queries: Any) -> np.ndarray:
        codes = self._answers(queries).predicted
        return self.classes_[codes]

    def predict_proba(self, queries: Any) -> np.ndarray:
        """(queries, classes) shares of the vote, in the order of `classes_`."""
        return self._answers(queries, keep_shares=True).shares

    def score(self, queries: Any, labels: Any) -> float:
        """The accuracy."""
        return float(np.mean(self.predict(queries) == arrays.as_labels(labels, len(queries))))

    def _target(self, labels: np.ndarray) -> Target:
        self.classes_, codes = arrays.as_classes(labels)
        return Target(codes, Classes(tuple(map(str, self.classes_))))
