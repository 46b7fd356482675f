"""Principal directions."""

import numpy as np

from knn_desktop.core.parallel import CORES, row_spans, run_blocks
from knn_desktop.core.scaling import Scaler
from knn_desktop.progress import SILENT, Progress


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


def leading_directions(
    centred: np.ndarray, count: int, rounds: int, progress: Progress = SILENT
) -> np.ndarray:
    """Orthonormal (columns, count) directions of falling variance, by subspace iteration."""
    start = np.random.default_rng(0).standard_normal((len(centred), count), dtype=np.float32)
    directions = centred.T @ start.astype(centred.dtype)
    for _ in range(rounds):
        progress.check()
        directions = centred.T @ (centred @ _orthonormal(directions).astype(centred.dtype))
    progress.check()
    return _orthonormal(directions)


def _orthonormal(directions: np.ndarray) -> np.ndarray:
    return np.linalg.qr(directions.astype(np.float64)).Q
