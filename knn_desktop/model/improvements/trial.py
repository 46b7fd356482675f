"""The leave-one-out objective that weights and selection both improve, on a sample of rows."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.model.fitted import Target
from knn_desktop.model.space import Space
from knn_desktop.progress import Progress
from knn_desktop.sampling import sample_rows
from knn_desktop.search.index import Index
from knn_desktop.search.scaling import Scaler

ROWS, QUERIES, CANDIDATES = 5000, 800, 64
SAMPLE_CELLS = 5_000_000
STEADY_K = 10  # with fewer voters the objective is too noisy to climb


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each query's nearest other rows, nearest first, and how their labels differ from its own."""

    rows: np.ndarray  # (queries, candidates)
    distances: np.ndarray
    misses: np.ndarray


class Trial:
    def __init__(self, space: Space, target: Target, k: int) -> None:
        size = int(np.clip(SAMPLE_CELLS // len(space.train.names), 300, ROWS))
        # Shuffled, so that equal distances do not favour the class that comes first.
        rows = np.random.default_rng(0).permutation(sample_rows(len(target.values), size))
        self.space = space
        self.values = space.train.filled(space.train.values[rows])
        self.queries = self.values[: min(QUERIES, size)]
        self._target = target.take(rows)
        self.k = max(min(max(k, STEADY_K), len(rows) // 8, 200), 1)
        self._count = min(max(CANDIDATES, 3 * self.k), len(rows) - 1)

    def candidates(self, scaler: Scaler, progress: Progress) -> Candidates:
        used = np.flatnonzero(scaler.factor) if scaler.factor.any() else np.arange(1)
        geometry, values = self.space.geometry, np.ascontiguousarray(self.values[:, used])
        metric = geometry.distance.fit(values, scaler.of_columns(used), geometry.p, progress)
        count = len(self.queries)
        found = Index(metric, None, progress).search(values[:count], self._count + 1, progress)
        is_own = found.rows == np.arange(count)[:, None]
        is_own[:, -1] |= ~is_own.any(axis=1)
        rows, distances = (
            part[~is_own].reshape(count, -1) for part in (found.rows, found.distances)
        )
        return Candidates(rows, distances, self.misses(rows))

    def misses(self, rows: np.ndarray) -> np.ndarray:
        """How the labels of (queries, w) rows differ from those of the first queries."""
        labels, count = self._target.values, len(rows)
        if self._target.class_count:
            misses = labels[rows] != labels[:count, None]
        else:
            misses = (labels[rows] - labels[:count, None]) / (labels.std() or 1)
        return misses.astype(np.float32)

    def gaps(self, candidates: Candidates, scaler: Scaler, columns: np.ndarray) -> np.ndarray:
        """(queries, candidates, columns) sizes of the scaled differences."""
        values = self.values[:, columns]
        own = values[: len(self.queries), None].astype(np.float64)
        return np.abs(
            scaler.of_columns(columns).differences(values.take(candidates.rows, axis=0), own)
        )

    def losses(self, distances: np.ndarray, misses: np.ndarray) -> np.ndarray:
        """For each query, the square of how far its k nearest are from its label, on average."""
        edge = np.partition(distances, self.k - 1, axis=-1)[..., self.k - 1, None]
        voters = (distances <= edge).astype(np.float32)
        return (np.einsum("...j,...j->...", voters, misses) / np.einsum("...j->...", voters)) ** 2
