"""What has too many parts for a channel each, as a few numbers: many levels, or many columns."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.model.automatic.channels import MOST_LEVELS
from knn_desktop.model.automatic.ridge import applied, ridge
from knn_desktop.model.automatic.sample import Apart
from knn_desktop.model.examples import Features
from knn_desktop.search.projection import leading_directions

WIDE, KEPT, COMPONENTS, MOST_SUMMED = 100, 48, 24, 1500  # columns
MOST_EFFECTS = 4  # for one column


@dataclass(frozen=True, eq=False)
class LevelEffects:
    """How far the labels of each level are from the usual, shrunk for rare levels."""

    column: int
    effects: np.ndarray  # (codes + 2, few): first for a gap, last for a level never seen

    @classmethod
    def fit(
        cls, column: int, codes: np.ndarray, target: np.ndarray, apart: Apart
    ) -> tuple["LevelEffects", np.ndarray]:
        """With each row's held-out effects."""
        codes, centred = codes.astype(np.intp) + 1, _narrowed(target - target.mean(axis=0))
        width = codes.max() + 2

        def effects(rows: np.ndarray | slice) -> np.ndarray:
            counts = np.bincount(codes[rows], minlength=width) + 2
            return np.stack(
                [np.bincount(codes[rows], c, width) / counts for c in centred[rows].T], 1
            )

        by_fold = np.array([effects(rows) for rows in apart.trains])
        return cls(column, effects(slice(None))), by_fold[apart.fold, codes]

    def numbers(self, values: np.ndarray) -> np.ndarray:
        return self.effects.take(values[:, self.column].astype(np.intp) + 1, axis=0, mode="clip")


@dataclass(frozen=True, eq=False)
class ManyColumns:
    """The main directions of many number columns, and the sums of them that best fit the label."""

    columns: np.ndarray
    centres: np.ndarray
    factors: np.ndarray
    coefficients: np.ndarray

    @classmethod
    def fit(
        cls, columns: np.ndarray, values: np.ndarray, target: np.ndarray, apart: Apart
    ) -> tuple["ManyColumns", np.ndarray]:
        numbers = np.ma.masked_invalid(values[:2000, columns].astype(np.float64))
        spreads = numbers.std(axis=0).filled(0)
        # Nearly constant columns, as at a picture's edge, must not be blown up.
        factors = 1 / (spreads + 0.1 * np.median(spreads) + 1e-100) * (spreads > 0)
        bare = cls(columns, numbers.mean(axis=0).filled(0), factors, np.empty(0))
        scaled = bare._scaled(values).astype(np.float32)
        directions = leading_directions(scaled[:4000], min(COMPONENTS, len(scaled)), 3)
        components = scaled @ directions.astype(np.float32)
        sums, held_out = ridge(scaled / 4, target, apart)
        sums[:-1] /= 4
        coefficients = np.hstack([np.vstack([directions, 0 * directions[0]]), sums])
        return cls(columns, bare.centres, factors, coefficients), np.hstack([components, held_out])

    def numbers(self, values: np.ndarray) -> np.ndarray:
        return applied(self.coefficients, self._scaled(values))

    def _scaled(self, values: np.ndarray) -> np.ndarray:
        scaled = (values.take(self.columns, axis=1) - self.centres) * self.factors
        return np.nan_to_num(scaled, copy=False).clip(-6, 6, out=scaled)


def has_many_levels(features: Features, column: int) -> bool:
    return bool(features.categorical[column]) and len(features.levels_seen[column]) > MOST_LEVELS


def telling_columns(sample: Features, target: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of a wide table: the columns that get a channel, and the numbers that are summed."""
    values, target = sample.filled(sample.values[:4000]), _narrowed(target[:4000])
    target = (target - target.mean(axis=0)) / (target.std(axis=0) + 1e-9)
    surprise = np.zeros(values.shape[1])
    for place, column in enumerate(values.T):
        if not sample.categorical[place]:
            column = np.searchsorted(np.sort(column), column) * 4 // len(column)
        _, bins, sizes = np.unique(column, return_inverse=True, return_counts=True)
        explained = sum((np.bincount(bins, each) ** 2 / sizes).sum() for each in target.T)
        # Wilson and Hilferty: how many standard deviations that is above what chance explains.
        variance = 2 / 9 / (freedom := max(len(sizes) - 1, 1) * target.shape[1])
        surprise[place] = (np.cbrt(explained / freedom) - 1 + variance) / variance**0.5
    ranked = np.argsort(-surprise, kind="stable")
    # Among thousands, some always seem to tell. Learning would take those for proven.
    is_kept = (surprise[ranked] > np.sqrt(2 * np.log(len(ranked)))) | sample.categorical[ranked]
    numbers = np.flatnonzero(~sample.categorical)
    if len(numbers) > MOST_SUMMED:
        others = np.setdiff1d(numbers, told := ranked[is_kept & ~sample.categorical[ranked]])
        numbers = np.sort(np.append(told, others[:: len(others) // MOST_SUMMED + 1])[:MOST_SUMMED])
    return np.sort(ranked[is_kept][: KEPT if len(numbers) else WIDE]), numbers


def _narrowed(target: np.ndarray) -> np.ndarray:
    if target.shape[1] <= MOST_EFFECTS:
        return target
    centred = target - target.mean(axis=0)
    return target @ np.linalg.eigh(centred.T @ centred)[1][:, -MOST_EFFECTS:]
