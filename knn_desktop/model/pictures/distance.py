"""The distance between pictures: Euclid's, on a projection of their edges and a score."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_desktop.model.encoders.base import LearnedEncoder
from knn_desktop.model.pictures.edges import CELLS, Edges
from knn_desktop.model.pictures.placing import Placing
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import Progress
from knn_desktop.search.scaling import Scaler

BLOCK = 500  # rows


@dataclass(frozen=True, eq=False)
class EdgeDistance(LearnedEncoder):
    edges: Edges
    centre: np.ndarray
    principal: np.ndarray  # (edges, directions)
    placing: Placing
    sharpness: float  # since a voter counts as exp(-distance)
    spread: np.ndarray  # of each pixel in training

    metric = "euclidean"

    @cached_property
    def scaler(self) -> Scaler:  # type: ignore[override]
        width = len(self.placing.whitening) + self.placing.coefficients.shape[1]
        return Scaler(np.zeros(width), np.ones(width), np.zeros(width, bool))

    @cached_property
    def importance(self) -> np.ndarray:  # type: ignore[override]
        return self._by_pixel(np.ones(len(self.scaler.factor)))

    def points(
        self, values: np.ndarray, scores: np.ndarray | None, progress: Progress
    ) -> np.ndarray:
        """A score of NaN stands for the one that a new row gets."""
        points = np.empty((len(values), len(self.scaler.factor)), np.float32)

        def fill(span: slice) -> None:
            placed = self.placing.of((self.edges.of(values[span]) - self.centre) @ self.principal)
            if scores is not None:
                own = scores[span]
                np.copyto(placed[:, -own.shape[1] :], own, where=~np.isnan(own))
            points[span] = placed * self.sharpness

        run_blocks(fill, spans(len(values), BLOCK), progress)
        return points

    def credit(self, parts: np.ndarray, names: tuple[str, ...]) -> dict[str, float]:
        return dict(zip(names, (parts.sum() * self._by_pixel(parts)).tolist(), strict=True))

    def _by_pixel(self, parts: np.ndarray) -> np.ndarray:
        """Shares, from the coordinates to the cells that they read and the pixels varying there."""
        reads = np.square(self.principal @ self.placing.whitening)
        cells = (reads @ parts[: reads.shape[1]]).reshape(-1, CELLS, CELLS).sum(axis=0)
        shares = (self.edges.blur.T @ cells @ self.edges.blur).ravel() * self.spread
        return shares / shares.sum() if shares.any() else np.full(len(shares), 1 / len(shares))
