"""The rows that the distance is learned from, and how each is kept from itself."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_desktop.model.examples import Examples
from knn_desktop.progress import Progress
from knn_desktop.search.repeats import group_rows

MOST_ROWS, MOST_CELLS = 20_000, 8_000_000
FOLDS, SMALL_FOLDS, SMALL = 4, 8, 2000  # a small table has no rows to spare, but has the time


@dataclass(frozen=True, eq=False)
class Apart:
    """What a row must not be judged by: its own fold or, in a series, any but earlier ones."""

    fold: np.ndarray
    groups: np.ndarray | None
    is_series: bool

    @classmethod
    def of(cls, examples: Examples, places: np.ndarray) -> "Apart":
        """`places` are shuffled."""
        groups = None if examples.groups is None else examples.groups[places]
        units = np.arange(len(places))
        if examples.times is not None:
            units = examples.times[places] * 2 * FOLDS // len(examples)
            if len(starts := np.unique(units)) > 1:
                return cls(np.searchsorted(starts, units), groups, True)
        elif groups is not None:
            _, firsts, which = np.unique(groups, return_index=True, return_inverse=True)
            units = np.argsort(np.argsort(firsts))[which]
        return cls(units % (SMALL_FOLDS if len(places) < SMALL else FOLDS), groups, False)

    @property
    def rows_stand_alone(self) -> bool:
        return self.groups is None and not self.is_series

    @cached_property
    def trains(self) -> np.ndarray:
        """(folds, rows): those that may judge each fold. The first of a series has only later."""
        folds = np.arange(self.fold.max() + 1)[:, None]
        others = self.fold != folds
        return others & ((self.fold < folds) | (folds == 0)) if self.is_series else others

    def take(self, places: np.ndarray | slice) -> "Apart":
        groups = None if self.groups is None else self.groups[places]
        return Apart(self.fold[places], groups, self.is_series)


@dataclass(frozen=True, eq=False)
class Sample:
    """Rows alike in every feature and the label are one voter.

    Voters are in an order that follows from their values, so the order of the rows changes nothing.
    """

    firsts: np.ndarray  # for each voter, a place among the examples
    counts: np.ndarray
    voter_of: np.ndarray  # for each of the examples
    twins: np.ndarray  # for each voter, the other rows with its features, whatever their label
    shuffled: np.ndarray  # all places; learning uses those that come first
    apart: Apart  # of the shuffled rows
    size: int

    @classmethod
    def of(cls, examples: Examples, progress: Progress) -> "Sample":
        values = examples.features.values
        labels = np.unique(examples.target.values, return_inverse=True, axis=0)[1].ravel()
        cells = np.nan_to_num(values, nan=np.inf) if values.dtype.kind == "f" else values
        alike = group_rows(cells, progress).group_of_each_row()
        keys = alike * (labels.max() + 1) + labels
        _, firsts, voter_of, counts = np.unique(keys, True, True, True)
        shuffled = np.random.default_rng(0).permutation(np.argsort(voter_of, kind="stable"))
        size = min(len(examples), MOST_ROWS, max(MOST_CELLS // values.shape[1], 2000))
        twins, apart = np.bincount(alike)[alike[firsts]] - 1, Apart.of(examples, shuffled)
        return cls(firsts, counts, voter_of, twins, shuffled, apart, size)

    @property
    def places(self) -> np.ndarray:
        return self.shuffled[: self.size]
