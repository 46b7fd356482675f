"""How good predictions are."""

from dataclasses import dataclass

import numpy as np

Z_95 = 1.959964


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    return np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)


@dataclass(frozen=True, eq=False)
class ClassScores:
    confusion: np.ndarray  # rows are the true class, columns the predicted one

    @classmethod
    def of(cls, truth: np.ndarray, predicted: np.ndarray, classes: int) -> "ClassScores":
        cells = truth.astype(np.intp) * classes + predicted
        return cls(np.bincount(cells, minlength=classes**2).reshape(classes, classes))

    @property
    def tested(self) -> int:
        return int(self.confusion.sum())

    @property
    def correct(self) -> int:
        return int(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        return self.correct / self.tested

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sound at 100% and for few rows."""
        n, share = self.tested, self.accuracy
        centre = share + Z_95**2 / (2 * n)
        half = Z_95 * (share * (1 - share) / n + Z_95**2 / (4 * n * n)) ** 0.5
        shrink = 1 + Z_95**2 / n
        return max((centre - half) / shrink, 0.0), min((centre + half) / shrink, 1.0)

    @property
    def support(self) -> np.ndarray:
        return self.confusion.sum(axis=1)

    @property
    def recall(self) -> np.ndarray:
        return _ratio(self.confusion.diagonal(), self.support)

    @property
    def precision(self) -> np.ndarray:
        return _ratio(self.confusion.diagonal(), self.confusion.sum(axis=0))

    @property
    def f1(self) -> np.ndarray:
        return _ratio(2 * self.confusion.diagonal(), self.support + self.confusion.sum(axis=0))

    @property
    def balanced_accuracy(self) -> float:
        return float(self.recall[self.support > 0].mean())

    @property
    def headline(self) -> float:
        return self.accuracy


@dataclass(frozen=True)
class ValueScores:
    tested: int
    rmse: float
    mae: float
    r2: float

    @classmethod
    def of(cls, truth: np.ndarray, predicted: np.ndarray) -> "ValueScores":
        errors = predicted - truth
        squared, variance = float(np.mean(errors**2)), float(np.var(truth))
        r2 = 1 - squared / variance if np.ptp(truth) > 0 and variance > 0 else float(squared == 0)
        return cls(len(truth), squared**0.5, float(np.abs(errors).mean()), r2)

    @property
    def headline(self) -> float:
        return self.r2


Scores = ClassScores | ValueScores


def score(truth: np.ndarray, predicted: np.ndarray, classes: int) -> Scores:
    return (
        ClassScores.of(truth, predicted, classes) if classes else ValueScores.of(truth, predicted)
    )


@dataclass(frozen=True, eq=False)
class Roc:
    false_rates: np.ndarray
    true_rates: np.ndarray

    @property
    def auc(self) -> float:
        return float(np.trapezoid(self.true_rates, self.false_rates))


def roc(is_positive: np.ndarray, shares: np.ndarray) -> Roc | None:
    if is_positive.all() or not is_positive.any():
        return None
    step = np.unique(-shares.round(12), return_inverse=True)[1]  # equal shares must stay equal
    false, true = (
        np.append(0, np.cumsum(np.bincount(step, side))) for side in (~is_positive, is_positive)
    )
    return Roc(false / false[-1], true / true[-1])
