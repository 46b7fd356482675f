"""Two-class point patterns.

Each generator returns shuffled points of shape (size, 2) and their classes, 0 or 1, of shape
(size,). `noise` is the standard deviation of the Gaussian jitter on each coordinate, and class 0
has `imbalance` times the points of class 1.
"""

from collections.abc import Callable

import numpy as np

from knn_desktop.messages import Message

Points = tuple[np.ndarray, np.ndarray]


def moons(size: int = 300, noise: float = 0.2, seed: int = 0, imbalance: float = 1) -> Points:
    """Two interlocking half circles of radius 1."""
    upper, lower = (_arc(count, np.pi) for count in _counts(size, imbalance))
    return _scatter(upper, np.array([1, 0.5]) - lower, noise, seed)


def circles(size: int = 300, noise: float = 0.12, seed: int = 0, imbalance: float = 1) -> Points:
    """A ring of radius 1 (class 0) around a ring of radius 0.5."""
    outer, inner = (_arc(count, 2 * np.pi) for count in _counts(size, imbalance))
    return _scatter(outer, inner / 2, noise, seed)


def blobs(size: int, noise: float, seed: int, imbalance: float) -> Points:
    first, second = (np.full((count, 2), 0.3) for count in _counts(size, imbalance))
    return _scatter(-first, second, noise + 0.15, seed)


def spirals(size: int, noise: float, seed: int, imbalance: float) -> Points:
    first, second = (
        _arc(count, 3 * np.pi) * np.linspace(0.15, 2.5, count)[:, None]
        for count in _counts(size, imbalance)
    )
    return _scatter(first, -second, noise, seed)


def xor(size: int, noise: float, seed: int, imbalance: float) -> Points:
    """Each class fills two opposite quarters of a square."""
    random = np.random.RandomState(seed + 1)
    first, second = (
        random.uniform(0, 1, (count, 2)) * random.choice([-1, 1], (count, 1))
        for count in _counts(size, imbalance)
    )
    return _scatter(first, second * [1, -1], noise, seed)


GENERATORS: dict[str, tuple[Message, Callable[[int, float, int, float], Points]]] = {
    "blobs": (Message("Blobs"), blobs),
    "moons": (Message("Moons"), moons),
    "circles": (Message("Circles"), circles),
    "spirals": (Message("Spirals"), spirals),
    "xor": (Message("XOR"), xor),
}


def _counts(size: int, imbalance: float) -> tuple[int, int]:
    smaller = min(max(int(size / (1 + imbalance)), 1), size - 1)
    return size - smaller, smaller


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
