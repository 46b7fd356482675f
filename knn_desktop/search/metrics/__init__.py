"""The registry of distances."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.choices import Choice
from knn_desktop.messages import Message
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.metrics.base import Metric
from knn_desktop.search.metrics.norms import Minkowski
from knn_desktop.search.metrics.transformed import Bhattacharyya, Cosine, Mahalanobis
from knn_desktop.search.scaling import Scaler


@dataclass(frozen=True)
class Distance(Choice):
    metric: type[Metric]
    fixed_p: float | None = 2  # None where the user chooses it
    default_scale: str = "minmax"
    takes_categories: bool = True
    takes_negatives: bool = True

    def fit(
        self, train: np.ndarray, scaler: Scaler, p: float = 2, progress: Progress = SILENT
    ) -> Metric:
        return self.metric(train, scaler, self.fixed_p or p, progress)


DISTANCES = {
    "euclidean": Distance(
        Message("Euclidean"),
        Message("Straight-line (L2) distance: the root of the summed squared differences."),
        Minkowski,
    ),
    "manhattan": Distance(
        Message("Manhattan"),
        Message("City-block (L1) distance: the sum of the differences."),
        Minkowski,
        fixed_p=1,
    ),
    "minkowski": Distance(
        Message("Minkowski"),
        Message("Lp distance: the higher the power p, the more the largest difference counts."),
        Minkowski,
        fixed_p=None,
    ),
    "chebyshev": Distance(
        Message("Chebyshev"),
        Message("Maximum (L∞) distance: only the largest difference counts."),
        Minkowski,
        fixed_p=np.inf,
    ),
    "cosine": Distance(
        Message("Cosine"),
        Message("1 − cos of the angle between two rows: proportions count, and size does not."),
        Cosine,
        default_scale="none",
        takes_categories=False,
    ),
    "mahalanobis": Distance(
        Message("Mahalanobis"),
        Message("Distance in standard deviations, allowing for columns that move together."),
        Mahalanobis,
        takes_categories=False,
    ),
    "bhattacharyya": Distance(
        Message("Bhattacharyya"),
        Message("How little two rows overlap, each read as a histogram: −ln Σ√(pq)."),
        Bhattacharyya,
        default_scale="none",
        takes_categories=False,
        takes_negatives=False,
    ),
}
