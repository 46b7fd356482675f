"""The leave-one-out objective that weights and selection both improve, on a sample of rows."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.model.examples import Examples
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
    """Where rows depend on each other, its queries are held out, and not only left out in turn."""

    def __init__(self, space: Space, examples: Examples, k: int) -> None:
        size = int(np.clip(SAMPLE_CELLS // len(space.train.names), 300, ROWS))
        # Shuffled, so that equal distances do not favour the class that comes first.
        rows = np.random.default_rng(0).permutation(sample_rows(len(examples), size))
        self._held = 0
        if not examples.stand_alone and (is_held := examples.held_out(0.3)[rows]).std():
            self._held = min(int(is_held.sum()), QUERIES)
            rows = np.append(rows[is_held][:QUERIES], rows[~is_held])
        self.space = space
        self.values = space.train.filled(space.train.values[rows])
        self.queries = self.values[: self._held or min(QUERIES, size)]
        self._target = examples.target.take(rows)
        self.k = max(min(max(k, STEADY_K), (len(rows) - self._held) // 8, 200), 1)
        self._count = min(max(CANDIDATES, 3 * self.k), len(rows) - (self._held or 1))

    def candidates(self, scaler: Scaler, progress: Progress) -> Candidates:
        used = np.flatnonzero(scaler.factor) if scaler.factor.any() else np.arange(1)
        geometry, values = self.space.geometry, np.ascontiguousarray(self.values[:, used])
        count, held = len(self.queries), self._held
        metric = geometry.distance.fit(values[held:], scaler.of_columns(used), geometry.p, progress)
        found = Index(metric, None, progress).search(
            values[:count], self._count + (not held), progress
        )
        if held:
            return Candidates(found.rows + held, found.distances, self.misses(found.rows + held))
        is_own = found.rows == np.arange(count)[:, None]
        is_own[:, -1] |= ~is_own.any(axis=1)
        rows, distances = (
            part[~is_own].reshape(count, -1) for part in (found.rows, found.distances)
        )
        return Candidates(rows, distances, self.misses(rows))

    def misses(self, rows: np.ndarray) -> np.ndarray:
        """How the labels of (queries, w) rows differ from those of the first queries."""
        labels, task = self._target.values, self._target.task
        unit = 1 if task.classes else labels.std() or 1
        return (task.misses(labels[rows], labels[: len(rows), None]) / unit).astype(np.float32)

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
