"""Two-class point patterns that no straight line separates.

Each generator returns shuffled points of shape (size, 2) and their classes, 0 or 1, of shape
(size,). `noise` is the standard deviation of the Gaussian jitter on each coordinate.
"""

import numpy as np

Points = tuple[np.ndarray, np.ndarray]


def moons(size: int = 300, noise: float = 0.2, seed: int = 0) -> Points:
    """Two interlocking half circles of radius 1."""
    upper, lower = (_arc(count, np.pi) for count in _halves(size))
    return _scatter(upper, np.array([1, 0.5]) - lower, noise, seed)


def circles(size: int = 300, noise: float = 0.12, seed: int = 0) -> Points:
    """A ring of radius 1 (class 0) around a ring of radius 0.5."""
    outer, inner = (_arc(count, 2 * np.pi) for count in _halves(size))
    return _scatter(outer, inner / 2, noise, seed)


def _halves(size: int) -> tuple[int, int]:
    return size - size // 2, size // 2


def _arc(count: int, sweep: float) -> np.ndarray:
    angles = (np.arange(count) + 0.5) / count * sweep
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _scatter(first: np.ndarray, second: np.ndarray, noise: float, seed: int) -> Points:
    # Unlike default_rng, RandomState gives the same numbers in every NumPy release.
    random = np.random.RandomState(seed)
    points = np.vstack([first, second])
    classes = np.repeat([0, 1], [len(first), len(second)])
    order = random.permutation(len(points))
    return points[order] + random.normal(0, noise, points.shape), classes[order]
