"""Which labelled rows train and which are tested."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.study.dataset import Dataset
from knn_desktop.study.settings import Testing
from knn_desktop.validate.splitters import deal_folds, hold_out

DEFAULT_FOLDS = 5
NEVER = -1


@dataclass(frozen=True, eq=False)
class Partition:
    """`fold[i]` says when the table's row `rows[i]` is set aside for testing."""

    rows: np.ndarray
    fold: np.ndarray
    folds: int
    key: tuple[object, ...]  # equal for equal partitions of one dataset

    @classmethod
    def of(cls, data: Dataset, testing: Testing) -> "Partition":
        if testing.seed < 0:
            raise InputError(Message("The seed must be 0 or more."))
        rows = data.rows.labelled
        if testing.mode == "folds":
            return cls.dealt(data, rows, testing.folds, testing.seed)
        if testing.mode == "holdout":
            if not 0 < testing.holdout < 1:
                raise InputError(
                    Message("The share held out must be between 0 and 1, such as 0.2.")
                )
            count = int(np.clip(round(testing.holdout * len(rows)), 1, len(rows) - 1))
            held = hold_out(data.target(rows), count, testing.seed)
            return cls(rows, np.where(held, 0, NEVER), 1, ("holdout", count, testing.seed))
        if testing.mode == "first":
            first = default_first(data) if testing.first is None else testing.first
            if not rows[0] < first <= rows[-1]:
                raise InputError(
                    Message(
                        "Holding out the first {first:,} rows of {file} leaves nothing to test, or "
                        "nothing to train on. Choose from {least:,} to {most:,}.",
                        first=first,
                        file=data.rows.table.name,
                        least=rows[0] + 1,
                        most=rows[-1],
                    )
                )
            return cls(rows, np.where(rows < first, 0, NEVER), 1, ("first", first))
        return cls(rows, np.full(len(rows), NEVER), 0, (testing.mode,))

    @classmethod
    def dealt(cls, data: Dataset, rows: np.ndarray, folds: int | None, seed: int) -> "Partition":
        folds = min(DEFAULT_FOLDS, len(rows)) if folds is None else folds
        if not 2 <= folds <= len(rows):
            raise InputError(
                Message(
                    "The labelled rows of {file} cannot be split into that many folds. "
                    "Choose from 2 to {most:,}.",
                    file=data.rows.table.name,
                    most=len(rows),
                )
            )
        return cls(rows, deal_folds(data.target(rows), folds, seed), folds, ("folds", folds, seed))

    def training(self, fold: int | None) -> np.ndarray:
        """The rows that train while `fold` is set aside; with None, all of them."""
        return self.rows if fold is None else self.rows[self.fold != fold]

    @cached_property
    def fewest_training(self) -> int:
        largest_fold = int(np.bincount(self.fold + 1)[1:].max(initial=0))
        return len(self.rows) - max(largest_fold, self.key == ("leave-one-out",))


def default_first(data: Dataset) -> int:
    labelled = data.rows.labelled
    return int(labelled[max(len(labelled) // 10, 1) - 1]) + 1
