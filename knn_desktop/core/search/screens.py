"""Screens: fast lower bounds between many queries and many points, safe against rounding.

docs/performance.md gives the argument for the margins.
"""

from abc import ABC, abstractmethod
from copy import copy
from dataclasses import dataclass

import numpy as np

from knn_desktop.core.metrics.base import Bound
from knn_desktop.core.metrics.norms import raise_in_place
from knn_desktop.core.parallel import CACHE_CELLS, rows_per_call, run_blocks, spans
from knn_desktop.core.sampling import sample_rows
from knn_desktop.core.search.byte_grid import ByteGrid
from knn_desktop.progress import SILENT, Progress

Precision = type[np.floating]
Encoded = tuple[np.ndarray, np.ndarray | None]

UNDERFLOW = 1e-30  # more than all that flushing tiny float32 terms can change
FARTHEST = 1e12  # squares of clipped coordinates still sum within float32


@dataclass(frozen=True, eq=False)
class Frame:
    """Centres and sizes a bound's points, so that float32 spends its digits where they matter."""

    bound: Bound
    width: int
    centre: np.ndarray | None  # None where the points surround the origin well enough
    unit: float

    @classmethod
    def around(cls, bound: Bound, sample: np.ndarray) -> "Frame":
        embedded = bound.embed(sample)
        centre = embedded.mean(axis=0)
        embedded -= centre
        is_off_centre = np.vdot(centre, centre) * len(sample) > np.vdot(embedded, embedded)
        unit = 2.0 ** int(np.frexp(np.abs(embedded).max())[1])
        return cls(bound, len(centre), centre if is_off_centre else None, unit)

    def place(self, rows: np.ndarray, out: np.ndarray) -> np.ndarray:
        for span in spans(len(rows), max(CACHE_CELLS // self.width, 64)):
            embedded = self.bound.embed(rows[span])
            if self.centre is not None:
                embedded -= self.centre
            with np.errstate(over="ignore"):
                np.multiply(embedded, 1 / self.unit, out=out[span], casting="same_kind")
        return out

    def placed(self, rows: np.ndarray, dtype: Precision = np.float32) -> np.ndarray:
        return self.place(rows, np.empty((len(rows), self.width), dtype))

    def radius(self, distance: np.ndarray, placed_length: np.ndarray) -> np.ndarray:
        shift = 0 if self.centre is None else np.abs(self.centre).sum()
        return self.bound.safe_radius(distance, placed_length * self.unit + shift) / self.unit

    def spans(self, count: int) -> list[slice]:
        return spans(count, min(rows_per_call(self.width), 5000))


class Screen(ABC):
    """Holds `points`, one a row. A value above `threshold` proves that a point is out of reach."""

    points: np.ndarray
    cost: float  # nanoseconds for one query and one point
    finer: ByteGrid | None = None  # a closer bound on the same values, for single pairs
    smallest_block = 1  # of queries, below which a pass over the points costs no less

    @abstractmethod
    def encode(self, queries: np.ndarray) -> Encoded:
        """(b, columns) queries in the form that our methods take, and in the one `finer` takes."""

    @abstractmethod
    def values(self, encoded: np.ndarray, points: np.ndarray) -> np.ndarray:
        """(b, t) values against some of `self.points`."""

    @abstractmethod
    def threshold(self, encoded: np.ndarray, distance: np.ndarray) -> np.ndarray:
        """For each query, the greatest value that a point within `distance` can have."""

    @abstractmethod
    def blur(self, encoded: np.ndarray, value: np.ndarray) -> np.ndarray:
        """Roughly how far above a point's `value` the threshold for its distance lies."""

    @abstractmethod
    def narrowed(self, count: int) -> "Screen":
        """A cheaper and looser screen that looks at only `count` coordinates."""


def product_cost(width: int, dtype: Precision = np.float32) -> float:
    return (0.01 * width + 0.2) * np.dtype(dtype).itemsize / 4


def rounding_margin(width: int, directions: int | None, dtype: Precision) -> float:
    """The share of ‖x‖² + ‖q‖² by which rounding can raise a product screen's value."""
    unit_roundoff = float(np.finfo(dtype).eps) / 2
    if directions is None:
        return 4 * (width + 4) * unit_roundoff
    return (2.5 * directions**0.5 + 4) * (width + 4) * unit_roundoff


class ProductScreen(Screen):
    """‖x‖² + ‖q‖² − 2x·q as one matrix product: points [x, ‖x‖², 1], queries [−2q, 1, ‖q‖²].

    With a `basis`, x is replaced by its projection and the length of what is left over.
    """

    def __init__(
        self,
        frame: Frame,
        rows: np.ndarray,
        progress: Progress,
        dtype: Precision = np.float32,
        basis: np.ndarray | None = None,
        finer: ByteGrid | None = None,
    ) -> None:
        self._frame, self._dtype, self.finer = frame, dtype, finer
        self._basis = None if basis is None else np.ascontiguousarray(basis, dtype)
        directions = None if basis is None else basis.shape[1]
        self._margin = rounding_margin(frame.width, directions, dtype)
        self._width = frame.width + 2 if directions is None else directions + 3
        self.cost = product_cost(self._width, dtype)
        # BLAS packs a thin operand far faster in column order.
        self.points = np.empty((len(rows), self._width), dtype, "C" if basis is None else "F")

        def fill(span: slice) -> None:
            if basis is None:
                self._fill(self.points[span], rows[span])
                return
            tile = np.empty(self.points[span].shape, dtype)
            placed = self._fill(tile, rows[span])
            self.points[span] = tile
            if finer is not None:
                finer.store(span, placed)

        run_blocks(fill, frame.spans(len(rows)), progress)

    def _fill(self, out: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Writes the points for `rows` to `out`, and returns them as placed."""
        if self._basis is None:
            placed = self._frame.place(rows, out[:, :-2])
        else:
            placed = self._frame.placed(rows, self._dtype)
        with np.errstate(over="ignore"):
            squares = np.einsum("ij,ij->i", placed, placed)
        if squares.max() > FARTHEST**2:  # clipping never moves two points apart
            squares = np.square(np.clip(placed, -FARTHEST, FARTHEST, out=placed)).sum(axis=1)
        out[:, -2] = squares * (1 - self._margin)
        out[:, -1] = 1
        if self._basis is not None:
            np.matmul(placed, self._basis, out=out[:, :-3])
            self._fill_left_over(out)
        return placed

    def _fill_left_over(self, out: np.ndarray) -> None:
        generous_squares = out[:, -2] * ((1 + self._margin) / (1 - self._margin))
        out[:, -3] = np.sqrt(np.maximum(generous_squares - np.vecdot(out[:, :-3], out[:, :-3]), 0))

    def narrowed(self, count: int) -> "ProductScreen":
        assert self._basis is not None
        narrow = copy(self)
        narrow._width, narrow._basis = count + 3, np.ascontiguousarray(self._basis[:, :count])
        narrow.cost = product_cost(count + 3, self._dtype)
        narrow.points = np.hstack([self.points[:, :count], self.points[:, -3:]])
        self._fill_left_over(narrow.points)
        return narrow

    def encode(self, queries: np.ndarray) -> Encoded:
        encoded = np.empty((len(queries), self._width), self._dtype)
        placed = self._fill(encoded, queries)
        encoded[:, :-2] *= -2
        encoded[:, -2:] = encoded[:, :-3:-1].copy()
        return encoded, None if self.finer is None else self.finer.encode(placed)

    def values(self, encoded: np.ndarray, points: np.ndarray) -> np.ndarray:
        return encoded @ points.T

    def threshold(self, encoded: np.ndarray, distance: np.ndarray) -> np.ndarray:
        length = 2 * np.sqrt(encoded[:, -1], dtype=np.float64)
        with np.errstate(over="ignore"):
            squared = self._frame.radius(distance, length) ** 2 * (1 + 1e-6) + UNDERFLOW
            return squared.astype(self._dtype)

    def blur(self, encoded: np.ndarray, value: np.ndarray) -> np.ndarray:
        return self._margin * (2.5 * encoded[:, -1] + np.abs(value)) + 2 * UNDERFLOW


class UnstoredProductScreen(ProductScreen):
    """Converts the rows as it goes. For a few queries, that is quicker than keeping a copy."""

    smallest_block = 256

    def __init__(self, frame: Frame, rows: np.ndarray, dtype: Precision) -> None:
        super().__init__(frame, rows[:0], SILENT, dtype)
        self.points = rows

    def values(self, encoded: np.ndarray, points: np.ndarray) -> np.ndarray:
        values = np.empty((len(encoded), len(points)), self._dtype)

        def fill(span: slice) -> None:
            tile = np.empty((span.stop - span.start, self._width), self._dtype)
            self._fill(tile, points[span])
            np.matmul(encoded, tile.T, out=values[:, span])

        run_blocks(fill, self._frame.spans(len(points)))
        return values


def difference_cost(width: int, norm: float) -> float:
    return width * {1: 0.2, np.inf: 0.2, 3: 0.3, 1.5: 0.5}.get(norm, 1.0) + 0.3


class DifferenceScreen(Screen):
    """Σ|x − q|^p, or the largest |x − q|, in float32, for where no product bounds it well.

    Narrowed, each query looks at the coordinates where it differs most from a usual point.
    A query is encoded as its coordinates, then their numbers.
    """

    LIMIT = 1000  # its eighth power, summed, is within float32

    def __init__(self, frame: Frame, rows: np.ndarray, progress: Progress) -> None:
        self._frame, self._norm, self._count = frame, frame.bound.norm, frame.width
        self.cost = difference_cost(frame.width, self._norm)
        # One coordinate of many points lies together. Padding avoids clashes in the cache.
        self.points = np.empty((frame.width, len(rows) | 16), np.float32).T[: len(rows)]

        def fill(span: slice) -> None:
            self.points[span] = self._place(rows[span])

        run_blocks(fill, frame.spans(len(rows)), progress)
        sample = self.points[sample_rows(len(rows), 256)]
        self._means, self._variances = sample.mean(axis=0), sample.var(axis=0)

    def _place(self, rows: np.ndarray) -> np.ndarray:
        placed = self._frame.placed(rows)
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
        cells = 3 * CACHE_CELLS // 2
        scratch = np.empty(cells, np.float32)
        for across in spans(len(points), 8192 if len(encoded) < 4 else 2048):
            tile = points[across].T
            tile = tile if tile.strides[1] == tile.itemsize else np.ascontiguousarray(tile)
            for part in spans(self._count, cells // tile.shape[1]):
                size = (part.stop - part.start) * tile.shape[1]
                for down in spans(len(encoded), cells // size):
                    own = encoded[down, part, None]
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
        power, terms = (1, 1) if self._norm == np.inf else (self._norm, self._count)
        with np.errstate(over="ignore"):
            radius = self._frame.radius(distance, length) * (1 + 2 * epsilon) + 2 * epsilon * length
            return (radius**power * (1 + (terms + 32) * epsilon) + UNDERFLOW).astype(np.float32)

    def blur(self, encoded: np.ndarray, value: np.ndarray) -> np.ndarray:
        return value * 1e-3 + self.threshold(encoded, np.zeros(len(value)))
