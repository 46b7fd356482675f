"""Labels as columns of numbers that a score can be fitted to."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.model.examples import Target
from knn_desktop.model.tasks.tags import Tags

MOST_COLUMNS = 32
MOST_TAGS = 100
FENCE = 20  # a label this many usual ranges from the rest is a slip, and counts as their extreme


@dataclass(frozen=True, eq=False)
class Outcome:
    """Classes are rows of `corners`. A number is standardised, and perhaps fitted as its log."""

    corners: np.ndarray  # (classes, columns); no rows for a number
    centre: float = 0.0
    unit: float = 1.0
    fences: tuple[float, float] = (0.0, 0.0)
    log: tuple[float, float, float] | None = None  # the logs' centre, unit and greatest value
    tags: tuple[int, ...] = ()  # one for each column, where the corners are sets of tags

    @classmethod
    def of(cls, target: Target) -> "Outcome":
        if isinstance(task := target.task, Tags):
            commonest = np.argsort(-task.class_sizes(target.sizes), kind="stable")[:MOST_TAGS]
            return cls(task.members[:, commonest], tags=tuple(commonest.tolist()))
        if count := len(target.task.classes):
            corners = np.eye(count)[:, count == 2 :]
            if count > MOST_COLUMNS:
                corners = np.random.default_rng(0).normal(size=(count, MOST_COLUMNS))
                corners /= np.linalg.norm(corners, axis=1, keepdims=True)
            return cls(corners)
        values = np.sort(target.values).astype(np.float64)
        low, high = np.quantile(np.unique(values), (0.06, 0.94), method="nearest")
        reach = FENCE * (high - low) or np.ptp(values)
        usual = values[(values >= low - reach) & (values <= high + reach)]
        fences = usual[0], usual[-1]
        values = values.clip(*fences)
        return cls(np.empty((0, 1)), values.mean(), values.std() or 1.0, fences)

    @property
    def is_number(self) -> bool:
        return not len(self.corners)

    @property
    def gives_chances(self) -> bool:
        return not self.tags and 0 < len(self.corners) <= MOST_COLUMNS

    def columns(self, labels: np.ndarray) -> np.ndarray:
        """(n, columns), on the scale of the score."""
        if not self.is_number:
            return self.corners.astype(np.float32)[labels]
        return ((labels.clip(*self.fences) - self.centre) / self.unit).astype(np.float32)[:, None]

    def as_logs(self, columns: np.ndarray) -> "Outcome | None":
        """For positive numbers with a long tail, on which columns tend to act as factors."""
        if not self.is_number or self.fences[0] <= 0 or np.mean(columns**3) < 0.3:
            return None
        logs = self._logs(columns)
        return replace(self, log=(logs.mean(), logs.std(), logs.max() + 0.5))

    def to_fit(self, columns: np.ndarray) -> np.ndarray:
        if self.log is None:
            return columns
        return ((self._logs(columns) - self.log[0]) / self.log[1]).astype(np.float32)

    def from_fit(self, fitted: np.ndarray) -> np.ndarray:
        if self.log is None:
            is_share = self.gives_chances or self.tags
            return fitted.clip(-0.05, 1.05) if is_share else fitted
        centre, unit, greatest = self.log
        values = np.exp(np.minimum(fitted.astype(np.float64) * unit + centre, greatest))
        return ((values - self.centre) / self.unit).astype(fitted.dtype)

    def _logs(self, columns: np.ndarray) -> np.ndarray:
        values = columns.astype(np.float64) * self.unit + self.centre
        return np.log(np.maximum(values, self.fences[0]))
