"""From some of the user's columns to their part of the distance, and back to their share of it."""

from abc import ABC, abstractmethod

import numpy as np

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
