"""The textbook's coordinates: columns as they are, or their principal components."""

import numpy as np

from knn_desktop.model.encoders.base import Encoder
from knn_desktop.search.projection import Principal
from knn_desktop.search.scaling import Scaler


class OwnColumns(Encoder):
    def __init__(self, columns: np.ndarray, scaler: Scaler, names: tuple[str, ...]) -> None:
        self.columns, self.scaler = columns, scaler.of_columns(columns)
        self.names = tuple(names[n] for n in columns)

    def encode(self, values: np.ndarray) -> np.ndarray:
        return values if len(self.columns) == values.shape[1] else values.take(self.columns, axis=1)


class Components(Encoder):
    def __init__(self, principal: Principal) -> None:
        self._principal = principal
        self.names = tuple(f"PC {n + 1}" for n in range(len(principal.explained)))
        self.scaler = Scaler.identity(np.zeros(len(self.names), bool))

    def encode(self, values: np.ndarray) -> np.ndarray:
        return self._principal.project(values)
