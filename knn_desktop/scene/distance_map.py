"""A map of a model's own distance: rows that are neighbours lie together.

A few hundred landmark rows are laid out by t-SNE, and any other row goes beside its nearest ones.
"""

from dataclasses import dataclass

import numpy as np

from knn_desktop.model.fitted import Model
from knn_desktop.progress import SILENT, Progress
from knn_desktop.sampling import sample_rows
from knn_desktop.search.neighbors import Neighbors
from knn_desktop.study.dataset import Rows

LANDMARKS, NEIGHBORS, GUIDES = 600, 24, 4
STEPS, EXAGGERATED = 220, 60


@dataclass(frozen=True, eq=False)
class DistanceMap:
    landmarks: Model
    places: np.ndarray  # (landmarks, 2)

    @classmethod
    def of(cls, model: Model, progress: Progress) -> "DistanceMap":
        landmarks = model.of_rows(sample_rows(model.size, LANDMARKS), progress.muted())
        count = landmarks.size
        ties = np.zeros((count, count), np.float32)
        if count > 1:
            near = landmarks.own_neighbors(np.arange(count), min(NEIGHBORS, (count + 1) // 2))
            np.put_along_axis(ties, near.rows[:, : near.depth], _shares(near, 3), axis=1)
        return cls(landmarks, _laid_out((ties + ties.T) / (2 * count), progress))

    def coordinates(self, values: np.ndarray) -> np.ndarray:
        return self._placed(self.landmarks.encode(values), SILENT)

    def places_of(self, rows: Rows, holder: Model | None, progress: Progress) -> np.ndarray:
        """The `holder` of those rows has encoded them already, and without their own labels."""
        places, is_new = np.empty((len(rows.values), 2)), np.ones(len(rows.values), bool)
        if holder:
            places[holder.rows] = self._placed(holder.metric.train, progress)
            is_new[holder.rows] = False
        if is_new.any():
            places[is_new] = self._placed(self.landmarks.encode(rows.values[is_new]), progress)
        # Equal rows would hide each other.
        blur = np.random.default_rng(0).normal(size=places.shape)
        return places + blur * np.ptp(self.places) / 300

    def _placed(self, points: np.ndarray, progress: Progress) -> np.ndarray:
        near = self.landmarks.search(points, min(GUIDES, self.landmarks.size), progress)
        guides = self.places[near.rows[:, : near.depth]]
        # A guide that is far away on the map would pull the row into empty space.
        apart = np.linalg.norm(guides - guides[:, :1], axis=2) / (np.ptp(self.places) or 1)
        shares = _shares(near, 1) * (apart < 0.08)
        is_landmark = near.distances[:, 0] <= 1e-9
        shares[is_landmark, 1:] = 0
        return np.einsum("ik,ikc->ic", shares / shares.sum(axis=1, keepdims=True), guides)


def _shares(near: Neighbors, sharpness: float) -> np.ndarray:
    """On each row's own scale, since rows are denser in some places than in others."""
    distances = np.minimum(near.distances[:, : near.depth], 1e300)
    beyond = distances - distances[:, :1]
    weights = np.exp(-sharpness * beyond / (beyond.mean(axis=1, keepdims=True) + 1e-300))
    return weights / weights.sum(axis=1, keepdims=True)


def _laid_out(ties: np.ndarray, progress: Progress) -> np.ndarray:
    """Tied landmarks attract, and all repel."""
    count = len(ties)
    places = np.random.default_rng(0).normal(0, 0.01, (count, 2)).astype(np.float32)
    speeds = np.zeros_like(places)
    for step in range(STEPS * (count > 1)):
        progress.check()
        squares = np.vecdot(places, places)
        likeness = places @ (-2 * places.T)
        likeness += squares
        likeness += squares[:, None] + 1
        np.reciprocal(np.maximum(likeness, 1, out=likeness), out=likeness)
        np.fill_diagonal(likeness, 0)
        boost = 6 if step < EXAGGERATED else 1
        pulls = likeness * np.float32(-1 / (boost * likeness.sum()))
        pulls += ties
        pulls *= likeness
        speeds = 0.8 * speeds + 0.7 * count * (pulls @ places - pulls.sum(axis=1)[:, None] * places)
        places += speeds
    return places.astype(np.float64)
