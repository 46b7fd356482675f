"""What the estimators of both models have in common."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model import arrays
from knn_desktop.model.calibration import Ranges
from knn_desktop.model.fitted import Model
from knn_desktop.model.recipe import OPTIONS
from knn_desktop.model.tasks.number import Number
from knn_desktop.model.voting import Answers, Voting
from knn_desktop.search.index import check_k


class Estimator(ABC):
    _kind: ClassVar[str]
    _settings: ClassVar[tuple[str, ...]] = ()
    _takes_gaps: ClassVar[bool] = False
    _model: Model

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._settings}

    def set_params(self, **settings: Any) -> Self:
        if unknown := settings.keys() - self._settings:
            raise InputError(Message("There is no setting called “{name}”.", name=min(unknown)))
        vars(self).update(settings)
        return self

    def kneighbors(
        self, queries: Any, n_neighbors: int | None = None, return_distance: bool = True
    ) -> Any:
        """Distances and training rows (from 0), nearest first: by default, of those that vote."""
        rows, model = self._checked(queries), self._model
        k = self._voting().k if n_neighbors is None else check_k(n_neighbors, model.size)
        found = model.neighbors(rows, k)
        places = model.rows[found.rows]
        return (found.distances, places) if return_distance else places

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this

        own = {f"{self._kind}_tags": getattr(utils, f"{self._kind.title()}Tags")()}
        takes = utils.InputTags(allow_nan=self._takes_gaps)
        return utils.Tags(self._kind, utils.TargetTags(required=True), input_tags=takes, **own)

    @abstractmethod
    def _values(self, queries: Any) -> np.ndarray:
        """As the model reads them."""

    @abstractmethod
    def _voting(self) -> Voting: ...

    def _known(self, labels: Any, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows that have a label, and those labels."""
        return np.arange(count), arrays.as_labels(labels, count)

    def _checked(self, queries: Any) -> np.ndarray:
        if not hasattr(self, "n_features_in_"):
            raise InputError(Message("Call fit(train, labels) first."))
        return self._values(queries)

    def _answers(self, queries: Any, keep_shares: bool = False) -> Answers:
        rows = self._checked(queries)
        return self._model.predict(rows, self._voting(), keep_shares=keep_shares)


class Classifier(Estimator):
    _kind = "classifier"
    classes_: np.ndarray  # in sort order
    _codes: np.ndarray  # the model's, for each of those

    def predict(self, queries: Any) -> np.ndarray:
        codes = self._answers(queries).predicted
        return self.classes_[np.argsort(self._codes)[codes]]

    def predict_proba(self, queries: Any) -> np.ndarray:
        """(queries, classes), in the order of `classes_`."""
        return self._answers(queries, keep_shares=True).shares[:, self._codes]

    def score(self, queries: Any, labels: Any) -> float:
        """The accuracy."""
        predicted = self.predict(queries)
        rows, truth = self._known(labels, len(predicted))
        return float(np.mean(predicted[rows] == truth))


class Regressor(Estimator):
    _kind = "regressor"

    def predict(self, queries: Any) -> np.ndarray:
        return self._answers(queries).predicted

    def predict_range(self, queries: Any, coverage: float = 0.8) -> tuple[np.ndarray, np.ndarray]:
        """The low and the high ends of ranges that hold that share of true values."""
        OPTIONS["coverage"].check(coverage)
        answers = self._answers(queries)
        low, high = self._ranges().around(answers, coverage)
        return low, high

    def score(self, queries: Any, labels: Any) -> float:
        """R²."""
        predicted = self.predict(queries)
        rows, truth = self._known(labels, len(predicted))
        return Number().score(arrays.as_numbers(truth), predicted[rows]).r2

    @abstractmethod
    def _ranges(self) -> Ranges: ...
