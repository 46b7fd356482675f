"""What the other columns suggest for each column: a ridge fit of one curve for each of them."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

BENDS = 0.15, 0.5, 0.85  # the quantiles at which a curve may bend
REACH = 6  # standard deviations, beyond which a value says no more about other columns
MOST_LEVELS, MOST_TERMS = 30, 700


class Scale:
    """One column's values as terms of the fit. A number's first term is the number itself."""

    def __init__(self, values: np.ndarray, is_category: bool, terms: int) -> None:
        present = values[values >= 0] if is_category else values[~np.isnan(values)]
        distinct, counts = np.unique(present, return_counts=True)
        self.is_category = is_category or len(distinct) <= 2
        self._gap = -1 if is_category else np.nan
        if self.is_category:
            self.levels = distinct[
                np.argsort(-counts, kind="stable")[: min(4 * terms, MOST_LEVELS)]
            ]
            self.levels = self.levels if len(self.levels) else np.array([np.inf])
            return
        low, middle, high = np.quantile(present, [0.02, 0.5, 0.98])
        # Amounts that trail off upwards miss by a share, so they are judged by their logarithm.
        is_skewed = low >= 0 and high > 3 * low and high - middle > 1.5 * (middle - low)
        self._knee = max(np.quantile(present[present > 0], 0.05) / 4, 1e-100) if is_skewed else 0
        bent = self._bent(present)
        tame = bent.clip(*np.quantile(bent, [0.02, 0.98], method="nearest"))
        self._centre, self._unit = np.median(bent), tame.std() or bent.std() or 1
        places = self.places(present)
        self.step = float(np.median(np.diff(self.places(distinct))))
        self._bends = np.unique(np.quantile(places, BENDS)) if terms > len(BENDS) else np.empty(0)

    def _bent(self, values: np.ndarray) -> np.ndarray:
        return np.arcsinh(values / self._knee) if self._knee else values

    def is_gap(self, values: np.ndarray) -> np.ndarray:
        return np.isnan(values) | (values == self._gap)

    def places(self, values: np.ndarray) -> np.ndarray:
        """Numbers in standard deviations, with gaps at the median; categories as they are."""
        if self.is_category:
            return np.nan_to_num(values, nan=-1)
        return np.nan_to_num((self._bent(values) - self._centre) / self._unit).clip(-1e9, 1e9)

    def values(self, places: np.ndarray) -> np.ndarray:
        if self.is_category:
            return places
        bent = places * self._unit + self._centre
        return np.sinh(bent.clip(-200, 200)) * self._knee if self._knee else bent

    def terms(self, values: np.ndarray) -> np.ndarray:
        if self.is_category:
            return (values[:, None] == self.levels).astype(np.float64)
        places = self.places(values).clip(-REACH, REACH)[:, None]
        return np.hstack([places, np.abs(places - self._bends) / 4])


@dataclass(frozen=True, eq=False)
class Suggestion:
    """For one column of some rows."""

    fits: np.ndarray  # (n, 1) for a number, (n, levels) for a category
    misses: np.ndarray
    leverage: np.ndarray  # how unlike the fitted rows each is, in the other columns


class Sums:
    """One inverse serves all columns, and gives each fitted row the fit made without it."""

    def __init__(self, scales: list[Scale], values: np.ndarray) -> None:
        self._scales = scales
        ends = np.cumsum([0, *(scale.terms(np.zeros(1)).shape[1] for scale in scales)])
        self._blocks = [slice(*pair) for pair in pairwise(ends)]
        terms = self._terms(values)
        count, width = terms.shape
        ridge = np.append(np.full(width - 1, 0.1 + width**2 / count / 4), 1e-6)
        self._inverse = np.linalg.inv(terms.T @ terms + np.diag(ridge))
        self._own = [np.linalg.inv(self._inverse[block, block]) for block in self._blocks]
        self._covariance = np.cov(terms, rowvar=False, bias=True)

    def _terms(self, values: np.ndarray) -> np.ndarray:
        terms = (scale.terms(column) for scale, column in zip(self._scales, values.T, strict=True))
        return np.hstack([*terms, np.ones((len(values), 1))])

    def _width(self, column: int) -> slice:
        return slice(None if self._scales[column].is_category else 1)

    def suggest(self, values: np.ndarray, is_fitted: np.ndarray) -> list[Suggestion]:
        terms = self._terms(values)
        solved = terms @ self._inverse
        whole, found = np.vecdot(solved, terms), []
        for column, (block, own) in enumerate(zip(self._blocks, self._own, strict=True)):
            misses = solved[:, block] @ own
            leverage = (whole - np.vecdot(misses, solved[:, block])).clip(0)
            kept = np.maximum(1 - leverage * is_fitted, 0.05)
            misses = misses[:, self._width(column)] / kept[:, None]
            fits = terms[:, block][:, self._width(column)] - misses
            found.append(Suggestion(fits, misses, leverage / kept))
        return found

    def bearing(self, column: int) -> np.ndarray:
        """How far each other column moves this one's fit."""
        block = self._blocks[column]
        slopes = (self._inverse[:, block] @ self._own[column])[:, self._width(column)]
        moves = [(slopes[b] * (self._covariance[b, b] @ slopes[b])).sum() for b in self._blocks]
        return np.sqrt(np.abs(moves)) * (np.arange(len(moves)) != column)
