"""Putting columns on a common scale. Everything here is fitted on training rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knn_desktop.choices import Choice
from knn_desktop.messages import Message
from knn_desktop.parallel import row_spans, run_blocks, spans
from knn_desktop.progress import SILENT, Progress

ROUNDING = 2e-14  # relative: the last of the 15 digits that a spreadsheet keeps


def _subtracted(values: np.ndarray, amount: np.ndarray) -> np.ndarray:
    if values.dtype == np.float64:
        return np.subtract(values, amount, out=np.empty_like(values))
    result = values.astype(np.float64)  # quicker than letting the subtraction convert
    result -= amount
    return result


@dataclass(frozen=True, eq=False)
class Scaler:
    """Maps a number to (value - offset) * factor. A category's mismatch counts as its factor."""

    offset: np.ndarray
    factor: np.ndarray
    categorical: np.ndarray

    @classmethod
    def identity(cls, categorical: np.ndarray) -> "Scaler":
        return cls(np.zeros(len(categorical)), np.ones(len(categorical)), categorical)

    def weighted(self, weights: np.ndarray | float) -> "Scaler":
        return replace(self, factor=self.factor * weights)

    def of_columns(self, columns: np.ndarray) -> "Scaler":
        return Scaler(self.offset[columns], self.factor[columns], self.categorical[columns])

    def apply(self, values: np.ndarray) -> np.ndarray:
        """(..., columns) of any real type to scaled float64."""
        scaled = _subtracted(values, self.offset) if self._shifts else values.astype(np.float64)
        if self._stretches:
            scaled *= self.factor
        return scaled

    def differences(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        """Scaled `rows - queries`. Subtracting first keeps what a large offset would round away."""
        gaps = _subtracted(rows, queries)
        if self.has_categories:
            np.not_equal(gaps, 0, out=gaps, where=self.categorical)
        if self._stretches:
            gaps *= self.factor
        return gaps

    @cached_property
    def has_categories(self) -> bool:
        return bool(self.categorical.any())

    @property
    def keeps_differences(self) -> bool:
        return not (self._stretches or self.has_categories)

    @cached_property
    def _shifts(self) -> bool:
        return bool(self.offset.any())

    @cached_property
    def _stretches(self) -> bool:
        return bool((self.factor != 1).any())


def column_range(values: np.ndarray, progress: Progress = SILENT) -> tuple[np.ndarray, np.ndarray]:
    """Each column's least and greatest value, passing over NaN."""

    def extremes(span: slice) -> tuple[np.ndarray, np.ndarray]:
        block = values[span]
        if block.shape[1] < 16:  # NumPy reduces short rows slowly
            block = np.asfortranarray(block)
        return np.fmin.reduce(block), np.fmax.reduce(block)

    lows, highs = zip(*run_blocks(extremes, row_spans(values, 2**20), progress), strict=True)
    return np.fmin.reduce(lows).astype(np.float64), np.fmax.reduce(highs).astype(np.float64)


def column_quantiles(
    values: np.ndarray, shares: tuple[float, ...], progress: Progress = SILENT
) -> np.ndarray:
    """(shares, columns), interpolated and passing over NaN; 0 for a column with no value."""

    def quantiles(span: slice) -> np.ndarray:
        # Sorting is vectorised from 32 bits up, and then beats selection.
        ordered = values[:, span].T.astype(np.promote_types(values.dtype, np.float32), order="C")
        ordered.sort()
        last = np.maximum((ordered == ordered).sum(axis=1) - 1, 0)
        place = np.multiply.outer(shares, last)
        column = np.arange(len(ordered))
        below = ordered[column, np.floor(place).astype(int)].astype(np.float64)
        above = ordered[column, np.ceil(place).astype(int)]
        return np.nan_to_num(below + (above - below) * (place % 1))

    blocks = spans(values.shape[1], 2**21 // len(values))
    return np.hstack(run_blocks(quantiles, blocks, progress))


def column_moments(values: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation."""

    def moments(span: slice) -> tuple[int, np.ndarray, np.ndarray]:
        block = values[span].astype(np.float64)
        mean = block.mean(axis=0)
        block -= mean
        return len(block), mean, np.einsum("ij,ij->j", block, block)

    parts = run_blocks(moments, row_spans(values), progress)
    counts, means, squares = map(np.array, zip(*parts, strict=True))
    mean = counts @ means / len(values)
    return mean, np.sqrt((squares.sum(axis=0) + counts @ (means - mean) ** 2) / len(values))


def real_gap(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """`high - low`, or 0 where that is only rounding, as between 0.3 and 0.1 + 0.2."""
    gap = high - low
    return np.where(gap < np.minimum(ROUNDING * np.abs(high), 1), 0, gap)


def _start_and_range(values: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    low, high = column_range(values, progress)
    return low, real_gap(low, high)


def _mean_and_deviation(values: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    mean, deviation = column_moments(values, progress)
    # A constant column's mean can be rounded, which leaves it a tiny deviation.
    return mean, np.where(_start_and_range(values, progress.muted())[1] > 0, deviation, 0)


def _median_and_iqr(values: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    lower, median, upper = column_quantiles(values, (0.25, 0.5, 0.75), progress)
    whole_range = _start_and_range(values, progress.muted())[1]
    return median, np.where(real_gap(lower, upper) > 0, upper - lower, whole_range)


@dataclass(frozen=True)
class Scaling(Choice):
    offset_and_spread: Callable[[np.ndarray, Progress], tuple[np.ndarray, np.ndarray]] | None
    makes_negatives: bool = False

    def fit(
        self, values: np.ndarray, categorical: np.ndarray, progress: Progress = SILENT
    ) -> Scaler:
        if self.offset_and_spread is None:
            return Scaler.identity(categorical)
        offset, spread = self.offset_and_spread(values, progress)
        varies = spread > np.finfo(np.float64).tiny
        factor = np.divide(1, spread, out=np.zeros_like(spread), where=varies)
        return Scaler(
            np.where(categorical, 0, offset), np.where(categorical, 1, factor), categorical
        )


SCALINGS = {
    "minmax": Scaling(
        Message("Min-max"),
        Message("Min-max normalisation: each column runs from 0 to 1, so that all count alike."),
        _start_and_range,
    ),
    "zscore": Scaling(
        Message("Z-score"),
        Message("Standardisation: each column gets a mean of 0 and a standard deviation of 1."),
        _mean_and_deviation,
        makes_negatives=True,
    ),
    "robust": Scaling(
        Message("Robust"),
        Message("Median and interquartile range: a few extreme values cannot squash a column."),
        _median_and_iqr,
        makes_negatives=True,
    ),
    "none": Scaling(
        Message("None"),
        Message("Values as they are: columns with large numbers decide the distance."),
        None,
    ),
}
