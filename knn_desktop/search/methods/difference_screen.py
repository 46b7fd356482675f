"""The screen that subtracts."""

from copy import copy

import numpy as np

from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import Progress
from knn_desktop.sampling import sample_rows
from knn_desktop.search.methods.screens import UNDERFLOW, Encoded, Frame, Screen
from knn_desktop.search.metrics.norms import raise_in_place


def difference_cost(width: int, norm: float) -> float:
    return width * {1: 0.2, np.inf: 0.12, 3: 0.3, 1.5: 0.5}.get(norm, 1.0) + 0.3


class DifferenceScreen(Screen):
    """Σ|x − q|^p, or the largest |x − q|, in float32, for where no product bounds it well.

    Narrowed, each query looks at the coordinates where it differs most from a usual point.
    A query is encoded as its coordinates, then their numbers.
    """

    LIMIT = 1000  # its eighth power, summed, is within float32
    STEPS = 4000  # to the unit. The largest difference needs no sums, so 16 bits are enough

    def __init__(self, frame: Frame, rows: np.ndarray, progress: Progress) -> None:
        self._frame, self._norm, self._count = frame, frame.bound.norm, frame.width
        self.cost = difference_cost(frame.width, self._norm)
        self._dtype = np.dtype(np.int16 if self._norm == np.inf else np.float32)
        # One coordinate of many points lies together. Padding avoids clashes in the cache.
        self.points = np.empty((frame.width, len(rows) | 32), self._dtype).T[: len(rows)]

        def fill(span: slice) -> None:
            self.points[span] = self._place(rows[span])

        run_blocks(fill, frame.spans(len(rows)), progress)
        sample = self.points[sample_rows(len(rows), 256)]
        self._means, self._variances = sample.mean(axis=0), sample.var(axis=0)

    def _place(self, rows: np.ndarray) -> np.ndarray:
        placed = self._frame.placed(rows)
        if self._norm == np.inf:
            return np.rint(np.clip(placed, -4, 4, out=placed) * self.STEPS)
        return np.clip(placed, -self.LIMIT, self.LIMIT, out=placed)

    def narrowed(self, count: int) -> "DifferenceScreen":
        narrow = copy(self)
        narrow._count, narrow.cost = count, 1.2 * difference_cost(count, self._norm)
        return narrow

    def encode(self, queries: np.ndarray) -> Encoded:
        placed = self._place(queries)
        if self._count == self._frame.width:
            return placed, None
        expected = (placed - self._means) ** 2 + self._variances
        picked = np.sort(np.argpartition(-expected, self._count, axis=1)[:, : self._count])
        return np.hstack([np.take_along_axis(placed, picked, 1), picked.astype(np.float32)]), None

    def values(self, encoded: np.ndarray, points: np.ndarray) -> np.ndarray:
        combine = np.maximum if self._norm == np.inf else np.add
        values = np.zeros((len(encoded), len(points)), np.float32)
        picked = encoded[:, self._count :].astype(np.intp)
        coordinates = encoded[:, : self._count].astype(self._dtype)
        cells = 2**20 // self._dtype.itemsize  # shorter calls make the threads fight for the lock
        scratch = np.empty(cells, self._dtype)
        for across in spans(len(points), 8192 if len(encoded) < 4 else 4096):
            tile = points[across].T
            tile = tile if tile.strides[1] == tile.itemsize else np.ascontiguousarray(tile)
            for part in spans(self._count, cells // tile.shape[1]):
                size = (part.stop - part.start) * tile.shape[1]
                for down in spans(len(encoded), cells // size):
                    own = coordinates[down, part, None]
                    spare = scratch[: len(own) * size].reshape(*own.shape[:2], -1)
                    if picked.size:
                        gaps = tile[picked[down, part]]
                        gaps -= own
                    else:
                        gaps = tile[part] - own
                    np.abs(gaps, out=gaps)
                    if self._norm != np.inf:
                        raise_in_place(gaps, self._norm, spare)
                    total = values[down, across]
                    combine(total, combine.reduce(gaps, axis=1), out=total)
        return values

    def threshold(self, encoded: np.ndarray, distance: np.ndarray) -> np.ndarray:
        epsilon = float(np.finfo(np.float32).eps)
        length = np.linalg.norm(encoded[:, : self._count].astype(np.float64), self._norm, axis=1)
        with np.errstate(over="ignore"):
            if self._norm == np.inf:
                return (
                    self._frame.radius(distance, length / self.STEPS) * self.STEPS + 1.1
                ).astype(np.float32)
            radius = self._frame.radius(distance, length) * (1 + 2 * epsilon) + 2 * epsilon * length
            return (radius**self._norm * (1 + (self._count + 32) * epsilon) + UNDERFLOW).astype(
                np.float32
            )

    def blur(self, encoded: np.ndarray, value: np.ndarray) -> np.ndarray:
        return value * 1e-3 + 2 * self.threshold(encoded, np.zeros(len(value)))
