"""Lists of different lengths, one for each query, held in flat arrays."""

import numpy as np


def runs(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges start .. start + length, end to end."""
    return np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)


def padded(lengths: np.ndarray, values: np.ndarray, fill: float, least: int = 0) -> np.ndarray:
    """A matrix whose row i starts with the next `lengths[i]` values."""
    width = max(int(lengths.max()), least)
    matrix = np.full((len(lengths), width), fill, values.dtype)
    matrix[np.arange(width) < lengths[:, None]] = values
    return matrix
