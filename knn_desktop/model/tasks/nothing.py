"""Predicting nothing: rows are only compared."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.model.tasks.number import Number


@dataclass(frozen=True)
class Nothing(Number):
    """Every row's label is 0, so all rows are examples and no vote says anything."""

    def is_known(self, labels: np.ndarray) -> np.ndarray:
        return np.ones(len(labels), bool)
