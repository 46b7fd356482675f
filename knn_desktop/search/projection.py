"""Principal directions."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.parallel import CORES, map_rows, row_spans, run_blocks
from knn_desktop.progress import SILENT, Progress
from knn_desktop.sampling import sample_rows
from knn_desktop.search.scaling import Scaler, column_moments

EXACT_COLUMNS = 1024


def covariance(values: np.ndarray, centring: Scaler, progress: Progress = SILENT) -> np.ndarray:
    """The sample covariance of the scaled columns, whose offsets must be their means."""

    def products(span: slice) -> np.ndarray:
        block = centring.apply(values[span])
        return block.T @ block

    blocks = row_spans(values, 2**20)
    total = np.zeros((values.shape[1],) * 2)
    for start in range(0, len(blocks), 2 * CORES):  # a few at a time: each is columns² cells
        total += sum(run_blocks(products, blocks[start : start + 2 * CORES]))
        progress.report(start / len(blocks))
    return total / max(len(values) - 1, 1)


def principal_axes(
    values: np.ndarray, centring: Scaler, progress: Progress = SILENT
) -> tuple[np.ndarray, np.ndarray]:
    """Rising variances, and their (columns, count) axes. Few rows span only a few."""
    if values.shape[1] <= max(len(values), EXACT_COLUMNS):
        return np.linalg.eigh(covariance(values, centring, progress))
    axes, lengths, _ = np.linalg.svd(centring.apply(values).T, full_matrices=False)
    return lengths[::-1] ** 2 / max(len(values) - 1, 1), axes[:, ::-1]


def leading_directions(
    centred: np.ndarray, count: int, rounds: int, progress: Progress = SILENT
) -> np.ndarray:
    """Orthonormal (columns, count) directions of falling variance, by subspace iteration."""
    start = np.random.default_rng(0).standard_normal((len(centred), count), dtype=np.float32)
    directions = centred.T @ start.astype(centred.dtype)
    for _ in range(rounds):
        progress.check()
        directions = centred.T @ (centred @ _spread_out(directions).astype(centred.dtype))
    progress.check()
    return np.linalg.qr(directions.astype(np.float64)).Q


def _spread_out(directions: np.ndarray) -> np.ndarray:
    """Nearly orthonormal, in a third of the time of a QR decomposition."""
    directions = directions.astype(np.float64)
    products = directions.T @ directions
    products += np.eye(len(products)) * (products.trace() * 1e-13 + 1e-200)
    return directions @ np.linalg.inv(np.linalg.cholesky(products)).T


@dataclass(frozen=True, eq=False)
class Principal:
    """The principal components of the scaled number columns."""

    centring: Scaler  # scales as the model does, about the mean; 0 for categories
    directions: np.ndarray  # (columns, count)
    explained: np.ndarray  # (count,) shares of the variance

    @classmethod
    def fit(
        cls, values: np.ndarray, scaler: Scaler, count: int, progress: Progress = SILENT
    ) -> "Principal":
        """Exact up to EXACT_COLUMNS columns; beyond that, from a sample of the rows."""
        factor = scaler.factor * ~scaler.categorical
        centring = Scaler(column_moments(values, progress.muted())[0], factor, scaler.categorical)
        if values.shape[1] <= EXACT_COLUMNS:
            basis = np.eye(values.shape[1])
            spread = covariance(values, centring, progress)
            total = spread.trace()
        else:
            sample = centring.apply(values[sample_rows(len(values), 2**24 // values.shape[1])])
            count = min(count, max(len(sample), 2))
            basis = leading_directions(sample, min(count + 20, values.shape[1]), 4, progress)
            within = sample @ basis
            spread, total = within.T @ within, np.vdot(sample, sample)
        variances, axes = np.linalg.eigh(spread)
        directions = basis @ axes[:, ::-1][:, :count]
        # A direction's sign is arbitrary; fixing it stops the picture flipping.
        directions *= np.sign(directions[np.abs(directions).argmax(axis=0), np.arange(count)])
        return cls(centring, directions, variances[::-1][:count] / (total or 1))

    def project(self, values: np.ndarray, progress: Progress = SILENT) -> np.ndarray:
        # Row by row, so that equal rows stay exactly equal wherever they are in a block.
        across = np.ascontiguousarray(self.directions.T)
        return map_rows(lambda rows: np.matvec(across, self.centring.apply(rows)), values, progress)
