"""Distances that are Euclidean once each row is transformed."""

from functools import cached_property

import numpy as np

from knn_desktop.progress import Progress
from knn_desktop.search.metrics.base import Bound, Metric
from knn_desktop.search.metrics.norms import lp_length
from knn_desktop.search.projection import principal_axes
from knn_desktop.search.scaling import SCALINGS, Scaler

SMALLEST_VARIANCE = 1e-12  # as a share of the largest; below it a direction is only rounding


class Cosine(Metric):
    """1 - cos is half the squared distance between unit rows."""

    absolute_tolerance = 1e-12

    def direction(self, rows: np.ndarray) -> np.ndarray:
        """A vector whose angle to another row's gives their distance."""
        return self.scaler.apply(rows)

    def prepare(self, queries: np.ndarray) -> np.ndarray:
        vectors = self.direction(queries)
        vectors *= self._inverse_length(vectors)[..., None]
        return vectors

    def between(self, prepared: np.ndarray, rows: np.ndarray) -> np.ndarray:
        vectors = self.direction(rows)
        cosines = np.vecdot(vectors, prepared) * self._inverse_length(vectors)
        distances = self._from_cosine(cosines)
        distances[distances < self.absolute_tolerance] = 0
        return distances

    def direct_bound(self) -> Bound:
        def radius(distance: np.ndarray) -> np.ndarray:
            # The last term covers distances that were rounded, or cut to 0.
            return np.sqrt(2 * (1 - self._to_cosine(distance)) + 4 * self.absolute_tolerance)

        return Bound(self.prepare, radius, error=1e-12)

    def _inverse_length(self, vectors: np.ndarray) -> np.ndarray:
        lengths = lp_length(vectors, 2)
        return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > self._noise)

    @cached_property
    def _noise(self) -> float:
        """A row at a fitted mean is a zero row, however that mean was rounded."""
        shifts = np.abs(self.scaler.offset * self.scaler.factor)
        return 4e-15 * float(np.linalg.norm(shifts + (shifts > 0)))

    def _from_cosine(self, cosine: np.ndarray) -> np.ndarray:
        return 1 - cosine

    def _to_cosine(self, distance: np.ndarray) -> np.ndarray:
        return 1 - distance


class Bhattacharyya(Cosine):
    """Σ√(pq) is the cosine between the square roots of two rows."""

    pair_cost = 3.0

    def direction(self, rows: np.ndarray) -> np.ndarray:
        scaled = self.scaler.apply(rows)
        return np.sqrt(np.maximum(scaled, 0, out=scaled), out=scaled)

    def _from_cosine(self, cosine: np.ndarray) -> np.ndarray:
        with np.errstate(divide="ignore"):
            return -np.log(cosine)

    def _to_cosine(self, distance: np.ndarray) -> np.ndarray:
        return np.exp(-distance)


class Mahalanobis(Metric):
    """Euclidean on whitened rows. Standardising first stops one large column erasing the rest."""

    def __init__(self, train: np.ndarray, scaler: Scaler, p: float, progress: Progress) -> None:
        standard = SCALINGS["zscore"].fit(train, scaler.categorical, progress.part(0, 0.2))
        super().__init__(train, standard.weighted(scaler.factor != 0), p, progress)
        variances, axes = principal_axes(train, self.scaler, progress.part(0.2, 1))
        kept = variances > SMALLEST_VARIANCE * variances[-1]
        self.whitening = axes[:, kept] / np.sqrt(variances[kept])
        if not kept.any():
            self.whitening = np.zeros((len(axes), 1))
        self.pair_cost = 1 + self.whitening.shape[1] / 40

    def between(self, prepared: np.ndarray, rows: np.ndarray) -> np.ndarray:
        gaps = self.scaler.differences(rows, prepared)
        whitened = gaps.reshape(-1, gaps.shape[-1]) @ self.whitening
        return lp_length(whitened, 2).reshape(gaps.shape[:-1])

    def direct_bound(self) -> Bound:
        # Whitening magnifies rounding by up to 1 / √SMALLEST_VARIANCE.
        return Bound(
            lambda rows: self.scaler.apply(rows) @ self.whitening,
            lambda distance: distance,
            error=1e-8,
            absolute_error=1e-8,
        )
