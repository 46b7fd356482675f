"""Rows that are images: recognising them, and making one from a drawing."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.model.examples import Features
from knn_desktop.model.pictures.recognition import blank_and_ink, picture_side

MNIST_SIDE, MNIST_BOX = 28, 20
STROKE = 0.135  # of the digit's box, as in MNIST
MOST_SEGMENTS = 400


@dataclass(frozen=True)
class ImageShape:
    width: int
    height: int
    blank: float  # the value of the background
    ink: float

    @classmethod
    def of(cls, features: Features, width: int | None) -> "ImageShape | None":
        """With no `width`, only where the columns look like one square of pixels."""
        count, width = len(features.names), picture_side(features) if width is None else width
        if not width or count % width or features.categorical.any():
            return None
        blank, ink = blank_and_ink(features, width)
        return cls(width, count // width, blank, ink) if abs(ink - blank) > 0 else None

    def darkness(self, values: np.ndarray) -> np.ndarray:
        """(height, width), from 0 for the background to 1."""
        shares = (values.astype(np.float64) - self.blank) / (self.ink - self.blank)
        return np.nan_to_num(shares).clip(0, 1).reshape(self.height, self.width)

    def row_from(self, strokes: list[np.ndarray]) -> np.ndarray:
        """(n, 2) paths as MNIST has its digits: fitted to a box, with their mass at the centre."""
        side = min(self.width, self.height)
        box = MNIST_BOX if side == MNIST_SIDE else side
        points = np.vstack(strokes)
        scale = box * (1 - STROKE) / (np.ptp(points, axis=0).max() or np.inf)
        stride = len(points) // MOST_SEGMENTS + 1
        paths = [np.vstack([stroke[::stride], stroke[-1:]]) * scale for stroke in strokes]
        starts = np.vstack([p[:-1] for p in paths])
        ends = np.vstack([p[1:] for p in paths])
        pixels = np.indices((self.height, self.width))[::-1].reshape(2, -1).T.astype(np.float64)
        middle = np.array([self.width, self.height]) / 2 - 0.5 * (side != MNIST_SIDE)

        def inked(shift: np.ndarray) -> np.ndarray:
            steps, offsets = ends - starts, pixels[:, None] - shift - starts
            along = np.clip((offsets * steps).sum(axis=2) / ((steps**2).sum(axis=1) + 1e-12), 0, 1)
            gaps = np.linalg.norm(offsets - along[..., None] * steps, axis=2).min(axis=1)
            return np.clip(box * STROKE / 2 + 0.5 - gaps, 0, 1)

        shift = middle - (points.min(axis=0) + points.max(axis=0)) / 2 * scale
        first = inked(shift)
        return self.blank + inked(shift + middle - first @ pixels / first.sum()) * (
            self.ink - self.blank
        )
