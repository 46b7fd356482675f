"""Screens: fast lower bounds between many queries and many points, safe against rounding.

docs/performance.md gives the argument for the margins.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from knn_desktop.core.metrics.base import Bound
from knn_desktop.core.metrics.norms import raise_in_place
from knn_desktop.core.parallel import CACHE_CELLS, run_blocks, spans
from knn_desktop.progress import Progress

UNDERFLOW = 1e-30  # more than all that flushing tiny float32 terms can change
FARTHEST = 1e12  # squares of clipped coordinates still sum within float32


@dataclass(frozen=True, eq=False)
class Frame:
    """Centres and sizes a bound's points, so that float32 spends its digits where they matter."""

    bound: Bound
    centre: np.ndarray
    unit: float

    @classmethod
    def around(cls, bound: Bound, sample: np.ndarray) -> "Frame":
        embedded = bound.embed(sample)
        centre = embedded.mean(axis=0)
        extent = float(np.abs(embedded - centre).max())
        return cls(bound, centre, 2.0 ** int(np.frexp(extent)[1]))

    @property
    def width(self) -> int:
        return len(self.centre)

    def place(self, rows: np.ndarray, out: np.ndarray) -> np.ndarray:
        embedded = self.bound.embed(rows)
        embedded -= self.centre
        with np.errstate(over="ignore"):
            return np.multiply(embedded, 1 / self.unit, out=out, casting="same_kind")

    def radius(self, distance: np.ndarray, placed_length: np.ndarray) -> np.ndarray:
        length = placed_length * self.unit + np.abs(self.centre).sum()
        return self.bound.safe_radius(distance, length) / self.unit

    def spans(self, count: int) -> list[slice]:
        return spans(count, max(CACHE_CELLS // self.width, 64))


class Screen(ABC):
    """Holds `points`, one a row. A value above `threshold` proves that a point is out of reach."""

    points: np.ndarray
    cost: float  # nanoseconds for one query and one point
    finer: "ProductScreen | None" = None

    @abstractmethod
    def encode(self, queries: np.ndarray) -> np.ndarray:
        """(b, columns) queries in the form that `values` and `threshold` take."""

    @abstractmethod
    def values(self, encoded: np.ndarray, points: np.ndarray) -> np.ndarray:
        """(b, t) values against some of `self.points`."""

    @abstractmethod
    def threshold(self, encoded: np.ndarray, distance: np.ndarray) -> np.ndarray:
        """For each query, the greatest value that a point within `distance` can have."""


def product_cost(width: int, dtype: type[np.floating] = np.float32) -> float:
    return (0.01 * width + 0.2) * np.dtype(dtype).itemsize / 4


class ProductScreen(Screen):
    """‖x‖² + ‖q‖² − 2x·q as one matrix product: points [x, ‖x‖², 1], queries [−2q, 1, ‖q‖²].

    With a `basis`, x is replaced by its projection and the length of what is left over.
    """

    def __init__(
        self,
        frame: Frame,
        rows: np.ndarray,
        progress: Progress,
        dtype: type[np.floating] = np.float32,
        basis: np.ndarray | None = None,
        finer: "ProductScreen | None" = None,
    ) -> None:
        self.frame, self.finer = frame, finer
        self._basis = None if basis is None else np.ascontiguousarray(basis, dtype)
        self._margin = rounding_margin(
            frame.width, None if basis is None else basis.shape[1], dtype
        )
        width = frame.width if basis is None else basis.shape[1] + 1
        self.cost = product_cost(width, dtype)
        self.points = np.empty((len(rows), width + 2), dtype)

        def fill(span: slice) -> None:
            for part in frame.spans(span.stop - span.start) if basis is None else [slice(None)]:
                placed = None if finer is None else finer.points[span][part, :-2]
                self._fill(self.points[span][part], rows[span][part], placed)

        run_blocks(fill, spans(len(rows), max(2**19 // frame.width, 64)), progress)

    def _fill(self, out: np.ndarray, rows: np.ndarray, placed: np.ndarray | None = None) -> None:
        if placed is None:
            shape = len(rows), self.frame.width
            target = out[:, :-2] if self._basis is None else np.empty(shape, out.dtype)
            placed = self.frame.place(rows, target)
        with np.errstate(over="ignore"):
            squares = np.einsum("ij,ij->i", placed, placed)
        if squares.max() > FARTHEST**2:  # clipping never moves two points apart
            squares = np.square(np.clip(placed, -FARTHEST, FARTHEST, out=placed)).sum(axis=1)
        if self._basis is not None:
            projected = np.matmul(placed, self._basis, out=out[:, :-3])
            left_over = squares * (1 + self._margin) - np.vecdot(projected, projected)
            out[:, -3] = np.sqrt(np.maximum(left_over, 0))
        out[:, -2] = squares * (1 - self._margin)
        out[:, -1] = 1

    def encode(self, queries: np.ndarray) -> np.ndarray:
        encoded = np.empty((len(queries), self.points.shape[1]), self.points.dtype)
        self._fill(encoded, queries)
        encoded[:, :-2] *= -2
        encoded[:, -2:] = encoded[:, :-3:-1].copy()
        return encoded

    def values(self, encoded: np.ndarray, points: np.ndarray) -> np.ndarray:
        return encoded @ points.T

    def paired_values(self, encoded: np.ndarray, points: np.ndarray) -> np.ndarray:
        """(b, w) values of each query against its own points, given by number."""
        values = np.empty(points.shape, self.points.dtype)
        pairs = 2 * CACHE_CELLS // self.points.shape[1]
        for span in spans(len(points), pairs // points.shape[1]):
            values[span] = np.matvec(self.points.take(points[span], axis=0), encoded[span])
        return values

    def threshold(self, encoded: np.ndarray, distance: np.ndarray) -> np.ndarray:
        length = 2 * np.sqrt(encoded[:, -1], dtype=np.float64)
        with np.errstate(over="ignore"):
            squared = self.frame.radius(distance, length) ** 2 * (1 + 1e-6) + UNDERFLOW
            return squared.astype(self.points.dtype)


def rounding_margin(width: int, directions: int | None, dtype: type[np.floating]) -> float:
    """The share of ‖x‖² + ‖q‖² by which rounding can raise a product screen's value."""
    unit_roundoff = float(np.finfo(dtype).eps) / 2
    if directions is None:
        return 4 * (width + 4) * unit_roundoff
    return (2.5 * directions**0.5 + 4) * (width + 4) * unit_roundoff


def difference_cost(width: int, norm: float) -> float:
    return width * {1: 0.15, np.inf: 0.15, 3: 0.3, 1.5: 0.4}.get(norm, 0.8) + 0.3


class DifferenceScreen(Screen):
    """Σ|x − q|^p, or the largest |x − q|, in float32, for where no product bounds it well."""

    LIMIT = 1000  # its eighth power, summed, is within float32

    def __init__(self, frame: Frame, rows: np.ndarray, progress: Progress) -> None:
        self._frame, self._norm = frame, frame.bound.norm
        self.cost = difference_cost(frame.width, self._norm)
        self.points = np.empty((len(rows), frame.width), np.float32, order="F")

        def fill(span: slice) -> None:
            self.points[span] = self.encode(rows[span])

        run_blocks(fill, frame.spans(len(rows)), progress)

    def encode(self, queries: np.ndarray) -> np.ndarray:
        placed = self._frame.place(queries, np.empty((len(queries), self._frame.width), np.float32))
        return np.clip(placed, -self.LIMIT, self.LIMIT, out=placed)

    def values(self, encoded: np.ndarray, points: np.ndarray) -> np.ndarray:
        combine = np.maximum if self._norm == np.inf else np.add
        values = np.zeros((len(encoded), len(points)), np.float32)
        cells = 2 * CACHE_CELLS
        for across in spans(len(points), 8192):
            length = across.stop - across.start
            column_count = min(self._frame.width, max(cells // length, 1))
            for columns in spans(self._frame.width, column_count):
                tile = np.ascontiguousarray(points[across, columns].T)
                for down in spans(len(encoded), cells // tile.size):
                    gaps = tile - encoded[down, columns, None]
                    np.abs(gaps, out=gaps)
                    if self._norm != np.inf:
                        raise_in_place(gaps, self._norm)
                    total = values[down, across]
                    combine(total, combine.reduce(gaps, axis=1), out=total)
        return values

    def threshold(self, encoded: np.ndarray, distance: np.ndarray) -> np.ndarray:
        epsilon = float(np.finfo(np.float32).eps)
        length = np.linalg.norm(encoded.astype(np.float64), self._norm, axis=1)
        power, terms = (1, 1) if self._norm == np.inf else (self._norm, self._frame.width)
        with np.errstate(over="ignore"):
            radius = self._frame.radius(distance, length) * (1 + 2 * epsilon) + 2 * epsilon * length
            return (radius**power * (1 + (terms + 32) * epsilon) + UNDERFLOW).astype(np.float32)
