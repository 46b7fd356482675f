"""The textbook's coordinates: columns as they are, or their principal components."""

import numpy as np

from knn_desktop.model.encoders.base import Encoder
from knn_desktop.search.projection import Principal
from knn_desktop.search.scaling import Scaler


class OwnColumns(Encoder):
    def __init__(self, columns: np.ndarray, scaler: Scaler) -> None:
        self.columns, self.scaler = columns, scaler.of_columns(columns)

    def encode(self, values: np.ndarray) -> np.ndarray:
        return values if len(self.columns) == values.shape[1] else values.take(self.columns, axis=1)

    def credit(self, parts: np.ndarray, names: tuple[str, ...]) -> dict[str, float]:
        return {names[n]: part for n, part in zip(self.columns, parts.tolist(), strict=True)}


class Components(Encoder):
    def __init__(self, principal: Principal) -> None:
        self._principal = principal
        self.scaler = Scaler.identity(np.zeros(len(principal.explained), bool))

    def encode(self, values: np.ndarray) -> np.ndarray:
        return self._principal.project(values)

    def credit(self, parts: np.ndarray, names: tuple[str, ...]) -> dict[str, float]:
        return {f"PC {n}": part for n, part in enumerate(parts.tolist(), 1)}
