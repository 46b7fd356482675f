"""How sure an answer is, learned from answers for rows that were held out."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.model.voting import Answers


@dataclass(frozen=True)
class Chances:
    """Chances go as (share + floor) to a power, so the class that leads the vote still leads."""

    floor: float = 0.02
    power: float = 1.0

    @classmethod
    def fit(cls, shares: np.ndarray, truth: np.ndarray) -> "Chances":
        leading = -np.sort(-shares, axis=1)[:, :40]
        others, right = shares.shape[1] - leading.shape[1], shares[np.arange(len(truth)), truth]

        def loss(chances: Chances) -> float:
            floor, power = chances.floor, chances.power
            totals = ((leading + floor) ** power).sum(axis=1) + others * floor**power
            fit = np.log(totals).sum() - power * np.log(right + floor).sum()
            # A few rows that were all right are no proof of certainty.
            return fit + 2 * max(np.log(power), 0) ** 2 - power * np.log(floor / (1 + floor)) / 3

        floors = np.array([0.002, 0.01, 0.04, 0.15, 0.6]) * 2 / shares.shape[1]
        best = min(
            (cls(f, p) for f in floors.tolist() for p in (0.2, 0.5, 0.8, 1.2, 2, 3)), key=loss
        )
        return min((cls(best.floor, best.power * 1.05**n) for n in range(-8, 9)), key=loss)

    def of(self, shares: np.ndarray) -> np.ndarray:
        odds = (shares + self.floor) ** self.power
        return odds / odds.sum(axis=1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Ranges:
    """Conformal ranges: wide where the voters disagree, and scaled to hold held-out values."""

    floor: float
    ratios: np.ndarray  # of the held-out errors to their widths, ascending
    least: float | None  # 0, where no label is below it

    @classmethod
    def fit(cls, errors: np.ndarray, spreads: np.ndarray, labels: np.ndarray) -> "Ranges":
        # The voters' disagreement is itself a noisy guide, so it is mixed with the usual error.
        floor = float(np.median(np.abs(errors)) or np.abs(errors).mean() or 1e-100)
        ratios = np.sort(np.abs(errors) / np.hypot(spreads, floor))
        return cls(floor, ratios, 0.0 if labels.min() >= 0 else None)

    def around(self, answers: Answers, coverage: float) -> np.ndarray:
        """(2, n): the low and the high ends."""
        rank = min(int(np.ceil(coverage * (len(self.ratios) + 1))), len(self.ratios))
        half = self.ratios[rank - 1] * np.hypot(answers.spread, self.floor)
        low = answers.predicted - half
        if self.least is not None:
            low = np.maximum(low, np.minimum(answers.predicted, self.least))
        return np.array([low, answers.predicted + half])
