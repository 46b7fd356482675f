"""Lists of different lengths, one for each query, held in flat arrays."""

from collections.abc import Callable

import numpy as np

from knn_desktop.parallel import spans

LONGEST_RUN = 64  # pairs of one query that are measured together

Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]


def runs(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges start .. start + length, end to end."""
    return np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)


def padded(lengths: np.ndarray, values: np.ndarray, fill: float, least: int = 0) -> np.ndarray:
    """A matrix whose row i starts with the next `lengths[i]` values."""
    width = max(int(lengths.max()), least)
    matrix = np.full((len(lengths), width), fill, values.dtype)
    matrix[np.arange(width) < lengths[:, None]] = values
    return matrix


def smallest(values: np.ndarray, count: int) -> np.ndarray:
    """Where the `count` smallest values of each row are, in no order."""
    if count >= values.shape[1]:
        return np.broadcast_to(np.arange(values.shape[1]), values.shape)
    return np.argpartition(values, count - 1, axis=1)[:, :count]


def measure_some(
    measure: Measure, queries: np.ndarray, points: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """`measure` for just the wanted points, cut into short runs that each have one query."""
    lengths = np.count_nonzero(wanted, axis=1)
    total = int(lengths.sum())
    if not total:
        return np.empty(0)
    if lengths.min() == lengths.max():
        return measure(queries, points[wanted].reshape(len(lengths), -1)).ravel()
    run = int(np.clip(total // (6 * len(lengths)), 1, LONGEST_RUN))
    run_counts = -(-lengths // run)
    owners = np.repeat(np.arange(len(lengths)), run_counts)
    filled = np.ones((len(owners), run), bool)
    used = lengths > 0
    filled[np.cumsum(run_counts)[used] - 1] = np.arange(run) <= ((lengths[used] - 1) % run)[:, None]
    packed = np.zeros(filled.shape, np.intp)
    packed[filled] = points[wanted]
    parts = spans(len(owners), 2**18 // queries.shape[1])
    return np.vstack([measure(queries[owners[part]], packed[part]) for part in parts])[filled]
