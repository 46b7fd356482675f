"""The automatic model, for rows that have several labels."""

from typing import Any

import numpy as np

from knn_desktop.api.automatic import _Automatic
from knn_desktop.messages import InputError, Message
from knn_desktop.model import arrays
from knn_desktop.model.tasks.tags import Tags
from knn_desktop.study.tagging import read_tags
from knn_desktop.tables import frames
from knn_desktop.tables.table import Column


class AutoKNNTagger(_Automatic):
    """Labels are columns of 0 and 1, or one column of texts such as "late; damaged"."""

    _kind, _task = "classifier", "tags"

    @property
    def classes_(self) -> np.ndarray:
        return np.array(self._data.classes)

    @property
    def cutoffs_(self) -> np.ndarray | None:
        return self._model.target.cutoffs

    def predict(self, queries: Any) -> np.ndarray:
        """(queries, tags) of 0 and 1, in the order of `classes_`."""
        return self._answers(queries).predicted.astype(int)

    def predict_proba(self, queries: Any) -> np.ndarray:
        """Each tag's share of the vote."""
        return self._answers(queries, keep_shares=True).shares

    def score(self, queries: Any, labels: Any) -> float:
        """The micro-F1. Label columns are in the order that they had in `fit`."""
        predicted, known = self._answers(queries).predicted, self._data.rows.task
        assert isinstance(known, Tags)
        columns, width = self._labels(labels, len(predicted)), len(self._data.outline.labels)
        if len(columns) != width:
            raise InputError(Message("labels must have as many columns as they had in fit."))
        task, truth = read_tags(columns, "labels", known)
        rows = task.is_known(truth)
        return task.score(truth[rows], predicted[rows]).judged()

    def _labels(self, labels: Any, count: int) -> tuple[Column, ...]:
        if len(shape := np.shape(labels)) != 2 or shape[0] != count:
            labels = arrays.as_labels(np.asarray(labels, object), count)[:, None]
        return frames.read_frame(labels, "labels").columns
