"""From some of the user's columns to their part of the distance, and back to their share of it."""

from abc import ABC, abstractmethod

import numpy as np

from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.scaling import Scaler


class Encoder(ABC):
    """Takes columns of one sort together, since a table may have thousands."""

    scaler: Scaler  # how the distance compares its coordinates

    @abstractmethod
    def encode(self, values: np.ndarray) -> np.ndarray:
        """(n, features) to (n, coordinates)."""

    @abstractmethod
    def credit(self, parts: np.ndarray, names: tuple[str, ...]) -> dict[str, float]:
        """From an amount for each coordinate to one for each column, given the features' names."""


class LearnedEncoder(Encoder):
    """Takes all columns. Each kind is a dataclass, which a project knows again by its fields."""

    metric = "manhattan"
    importance: np.ndarray  # each feature's share

    def encode(self, values: np.ndarray) -> np.ndarray:
        return self.points(values, None, SILENT)

    @abstractmethod
    def points(
        self, values: np.ndarray, scores: np.ndarray | None, progress: Progress
    ) -> np.ndarray:
        """With those scores, or else with the ones that new rows get."""
