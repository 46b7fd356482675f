"""What the labels add to the distance: which differences do not count, and a score."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.model.automatic.sample import Apart
from knn_desktop.model.examples import Target

ALIKE, MOST_ALIKE = 5, 1000  # the near rows of one class that each is compared with, and among
LANDMARKS, RIDGE, WIDEST_SCORE = 1000, 0.05, 32


@dataclass(frozen=True, eq=False)
class Placing:
    """From principal directions to coordinates, the last of which are the score."""

    whitening: np.ndarray
    landmarks: np.ndarray
    coefficients: np.ndarray  # (landmarks, the score's width)

    @classmethod
    def fit(cls, points: np.ndarray, labels: Target, apart: Apart) -> tuple["Placing", np.ndarray]:
        """With the rows' own coordinates, whose scores are held out. The rows are shuffled."""
        matrix = whitening(points, labels)
        matrix /= np.sqrt(np.square(points @ matrix).sum(axis=1).mean()) or 1
        placed, wanted = points @ matrix, _wanted(labels)
        landmarks = placed[: min(LANDMARKS, 200 + len(placed) // 10)].copy()
        penalty = RIDGE * (_likeness(landmarks, landmarks) + 0.01 * np.eye(len(landmarks)))
        folds = [np.flatnonzero(apart.fold == fold) for fold in np.unique(apart.fold)]
        bases = [_likeness(placed[own], landmarks) for own in folds]
        grams = [basis.T @ basis for basis in bases]
        sums = [basis.T @ wanted[own] for basis, own in zip(bases, folds, strict=True)]

        def solved(used: np.ndarray) -> np.ndarray:
            gram, total = (sum(parts[n] for n in used) for parts in (grams, sums))
            return np.linalg.solve(gram + penalty, total).astype(np.float32)

        scores, everything = np.zeros_like(wanted), np.arange(len(folds))
        for n, own in enumerate(folds if len(folds) > 1 else ()):
            judges = everything[:n] if apart.is_series and n else np.delete(everything, n)
            scores[own] = bases[n] @ solved(judges)
        coefficients = solved(everything) * (len(folds) > 1)
        return cls(matrix, landmarks, coefficients), np.hstack([placed, scores])

    def of(self, points: np.ndarray) -> np.ndarray:
        placed = points @ self.whitening
        return np.hstack([placed, _likeness(placed, self.landmarks) @ self.coefficients])


def _wanted(labels: Target) -> np.ndarray:
    values, width = labels.values, len(labels.task.classes)
    if not width:
        return ((values - values.mean()) / (2 * values.std() or 1)).astype(np.float32)[:, None]
    codes = np.eye(width)
    if width > WIDEST_SCORE:  # random codes are nearly as far apart, in far fewer coordinates
        codes = np.random.default_rng(0).choice([-1, 1], (width, WIDEST_SCORE)) / WIDEST_SCORE**0.5
    return codes.astype(np.float32)[values]


def _likeness(rows: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    products = rows @ (2 * landmarks.T)
    products -= np.square(landmarks).sum(axis=1)
    products -= np.square(rows).sum(axis=1)[:, None]
    return np.exp(np.maximum(products, -30, out=products), out=products)


def whitening(points: np.ndarray, labels: Target) -> np.ndarray:
    """Shrinks the directions in which near pictures with one label differ."""
    kinds, width = labels.values, points.shape[1]
    if not labels.task.classes:
        kinds = np.searchsorted(np.quantile(kinds, np.arange(1, 8) / 8), kinds)
    scatter, count = np.zeros((width, width)), 0
    for kind in np.unique(kinds):
        alike = points[kinds == kind][:MOST_ALIKE]
        if len(alike) > 1:
            near = nearest(alike, alike, min(ALIKE + 1, len(alike)))[0]
            gaps = (alike[:, None] - alike[near]).reshape(-1, width)
            scatter, count = scatter + gaps.T @ gaps, count + len(alike)
    if not scatter.trace() > 1e-9:
        return np.eye(width, dtype=np.float32)
    spread, directions = np.linalg.eigh(scatter * (width / scatter.trace()))
    caution = 0.1 + width / count  # few rows say little about so many directions
    return (directions * np.sqrt((1 + caution) / (spread + caution))).astype(np.float32)


def nearest(queries: np.ndarray, rows: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Their places and distances, in no order."""
    gaps = queries @ (-2 * rows.T)
    gaps += np.einsum("ij,ij->i", rows, rows)
    places = np.argpartition(gaps, count - 1, axis=1)[:, :count].copy()
    squares = np.take_along_axis(gaps, places, 1) + np.einsum("ij,ij->i", queries, queries)[:, None]
    return places, np.sqrt(squares.clip(0))
