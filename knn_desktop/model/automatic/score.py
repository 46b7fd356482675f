"""What a row's columns suggest for its label. It is one more coordinate of the distance."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.model.automatic.channels import Cells, Channels
from knn_desktop.model.automatic.kernels import Kernel, fit_kernels
from knn_desktop.model.automatic.outcome import Outcome
from knn_desktop.model.automatic.ridge import applied, blend, ridge
from knn_desktop.model.automatic.sample import Apart
from knn_desktop.model.automatic.trees import Trees
from knn_desktop.model.automatic.weights import Weights
from knn_desktop.parallel import side_by_side
from knn_desktop.progress import Progress

# The kernels' distance has seen every label, so their held-out fits flatter them. This share of
# the blend is decided without them, for classes and for a number.
WITHOUT_KERNELS = 0.5, 0.2


@dataclass(frozen=True, eq=False)
class Curves:
    """A sum of one curve for each channel."""

    outcome: Outcome
    coefficients: np.ndarray

    @classmethod
    def fit(
        cls, basis: np.ndarray, outcome: Outcome, columns: np.ndarray, apart: Apart
    ) -> tuple["Curves", np.ndarray]:
        """With the held-out fits, on the plain or the log scale: whichever misses less."""
        scales = [scale for scale in (outcome, outcome.as_logs(columns)) if scale]
        found = [(scale, *ridge(basis.copy(), scale.to_fit(columns), apart)) for scale in scales]
        outcome, coefficients, fits = min(
            found, key=lambda each: np.square(each[0].from_fit(each[2]) - columns).sum()
        )
        return cls(outcome, coefficients), fits


@dataclass(frozen=True, eq=False)
class Score:
    curves: Curves
    weights: Weights  # of the kernels' distance
    kernels: tuple[Kernel, ...]
    level_places: np.ndarray  # (levels, codes): trees cut a code by its levels' effects
    trees: Trees | None  # None where the cells bring the score
    mean: np.ndarray
    shares: np.ndarray  # of the curves, the trees and each kernel

    @classmethod
    def fit(
        cls,
        cells: Cells,
        channels: Channels,
        columns: np.ndarray,
        curves: Curves,
        curve_fits: np.ndarray,
        weights: Weights,
        apart: Apart,
        progress: Progress,
    ) -> tuple["Score", np.ndarray]:
        """With each row's held-out score."""
        outcome = curves.outcome
        target = outcome.to_fit(columns)
        mean, places = target.mean(axis=0), _level_places(channels, curves)

        def grow() -> tuple[Trees, np.ndarray]:
            odds = _odds(channels, cells, curves, weights)
            numbers, start = _for_trees(cells, places), _start(outcome, mean, curve_fits)
            chances = outcome.gives_chances
            return Trees.fit(numbers, target, start, chances, odds, apart, progress.muted())

        def smooth() -> list[tuple[Kernel, np.ndarray]]:
            misses = target - curve_fits
            return list(fit_kernels(cells, channels, weights, target, misses, apart, progress))

        found, grown = side_by_side(smooth, grow)
        trees, tree_fits = grown
        fits = [curve_fits, tree_fits, *(held_out for _, held_out in found)]
        part = WITHOUT_KERNELS[outcome.is_number]
        shares = (1 - part) * blend(fits, target)
        shares[:2] += part * blend(fits[:2], target)
        score = cls(curves, weights, tuple(k for k, _ in found), places, trees, mean, shares)
        return score, score._blended(fits).astype(np.float32)

    @classmethod
    def given(cls, outcome: Outcome, scores: np.ndarray, weights: Weights) -> "Score":
        nothing = np.empty(0)
        return cls(Curves(outcome, nothing), weights, (), nothing, None, scores.mean(0), nothing)

    def of(self, cells: Cells, channels: Channels, is_rough: bool = False) -> np.ndarray:
        """(n, columns). A rough one is quicker, and its last digits depend on the other rows."""
        if self.trees is None:
            return cells.scores
        basis = channels.basis(cells).astype(np.float32 if is_rough else np.float64, copy=False)
        curve_fits = applied(self.curves.coefficients, basis)
        start = _start(self.curves.outcome, self.mean, curve_fits)
        numbers = _for_trees(cells, self.level_places)
        fits = [curve_fits, self.trees.fits(numbers, start, 1 if is_rough else None)]
        for kernel, share in zip(self.kernels, self.shares[2:], strict=True):
            fits.append(kernel.fits(cells, basis, channels, self.weights) if share else curve_fits)
        return self._blended(fits)

    def _blended(self, fits: list[np.ndarray]) -> np.ndarray:
        total = sum(share * (fit - self.mean) for share, fit in zip(self.shares, fits, strict=True))
        return self.curves.outcome.from_fit(self.mean + total)


def _start(outcome: Outcome, mean: np.ndarray, curve_fits: np.ndarray) -> np.ndarray:
    """Trees mend the curves, but build chances up from the classes' sizes."""
    if not outcome.gives_chances:
        return curve_fits
    return np.log((mean + 1e-3) / (1.001 - mean if len(mean) == 1 else 1))


def _for_trees(cells: Cells, level_places: np.ndarray) -> np.ndarray:
    return np.hstack([cells.numbers, cells.marks @ level_places])


def _level_places(channels: Channels, curves: Curves) -> np.ndarray:
    owners = channels.level_owners
    effects = curves.coefficients[len(curves.coefficients) - 1 - len(owners) : -1]
    places = np.zeros((len(owners), len(channels.code_columns)), np.float32)
    for code in range(places.shape[1]):
        own = effects[owners == code]
        places[owners == code, code] = own @ np.linalg.svd(own - own.mean(axis=0), False)[2][0]
    return places


def _odds(channels: Channels, cells: Cells, curves: Curves, weights: Weights) -> np.ndarray:
    """How much each channel seems to matter, by its weight and by its curve."""
    spreads = channels.basis(cells.take(slice(1000))).std(axis=0)
    sizes = spreads * np.abs(curves.coefficients[:-1]).sum(axis=1)
    parts = np.append(weights.numbers, weights.codes), np.bincount(channels.basis_owners, sizes)
    return sum(part / (part.sum() + 1e-30) for part in parts) + np.full(channels.count, 1e-9)
