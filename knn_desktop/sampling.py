"""Repeatable samples of rows."""

import numpy as np


def sample_rows(count: int, size: int, seed: int = 0) -> np.ndarray:
    """At most `size` of the numbers below `count`, in order."""
    if count <= size:
        return np.arange(count)
    return np.sort(np.random.default_rng(seed).choice(count, size, replace=False, shuffle=False))
