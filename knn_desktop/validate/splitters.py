"""Seeded ways to set rows aside for testing. Those that choose rows keep each group whole, and
test only rows that are later than all that train."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.examples import Examples
from knn_desktop.sampling import sample_rows

DEFAULT_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Split:
    """Places among the examples. With nothing `aside`, each tested row is left out in turn."""

    test: np.ndarray
    aside: np.ndarray  # those that do not train
    others: np.ndarray | None = None  # the values of rows from elsewhere, if `test` is among them

    def training(self, examples: Examples) -> np.ndarray:
        return np.delete(np.arange(len(examples)), self.aside)

    @property
    def leaves_one_out(self) -> bool:
        return not len(self.aside) and self.others is None


class Splitter(Protocol):
    def splits(self, examples: Examples) -> Iterator[Split]: ...


@dataclass(frozen=True)
class Folds:
    count: int | None = None
    seed: int = 0

    def splits(self, examples: Examples) -> Iterator[Split]:
        most = most_folds(examples)
        count = min(DEFAULT_FOLDS, most) if self.count is None else self.count
        if not min(most, 2) <= count <= most:
            text = Message(
                "The labelled rows cannot be split into that many folds. "
                "Choose from 2 to {most:,}.",
                most=most,
            )
            raise InputError(text)
        if examples.times is not None:
            size, total = len(examples) // (count + 1), len(examples)
            starts = np.unique([examples.start_of_last(size * n) for n in range(1, count + 1)])
            for start, end in zip(starts, [*starts[1:], total], strict=True):
                later = examples.times >= start
                yield _apart(examples, later & (examples.times < end), later)
            return
        # Dealing like cards spreads every class as evenly as it can be.
        fold = examples.shuffled_by_class(self.seed) % count
        for number in range(count):
            yield _apart(examples, fold == number)


@dataclass(frozen=True)
class Holdout:
    share: float = 0.2
    seed: int = 0

    def splits(self, examples: Examples) -> Iterator[Split]:
        if not 0 < self.share < 1:
            raise InputError(Message("The share held out must be between 0 and 1, such as 0.2."))
        yield _apart(examples, examples.held_out(self.share, self.seed))


@dataclass(frozen=True)
class FirstRows:
    count: int  # of the table's, labelled or not

    def splits(self, examples: Examples) -> Iterator[Split]:
        if not examples.rows[0] < self.count <= examples.rows[-1]:
            raise InputError(
                Message(
                    "Holding out the first {first:,} rows leaves nothing to test, or nothing to "
                    "train on. Choose from {least:,} to {most:,}.",
                    first=self.count,
                    least=examples.rows[0] + 1,
                    most=examples.rows[-1],
                )
            )
        first = np.flatnonzero(examples.rows < self.count)
        yield Split(first, first)


@dataclass(frozen=True)
class LeaveOneOut:
    """One model serves every row, so this is only for rows that stand alone."""

    def splits(self, examples: Examples) -> Iterator[Split]:
        yield Split(np.arange(len(examples)), np.arange(0))


@dataclass(frozen=True, eq=False)
class OtherRows:
    values: np.ndarray
    labelled: np.ndarray

    def splits(self, examples: Examples) -> Iterator[Split]:
        yield Split(self.labelled, np.arange(0), self.values)


def at_most(splits: list[Split], count: int) -> list[Split]:
    """No more of them, and no more of their rows, than test that many. The last are kept."""
    kept: list[Split] = []
    for split in reversed(splits):
        if count > 0:
            kept.insert(0, replace(split, test=split.test[sample_rows(len(split.test), count)]))
            count -= len(split.test)
    return kept


def most_folds(examples: Examples) -> int:
    return examples.units - (examples.times is not None)


def _apart(examples: Examples, tested: np.ndarray, aside: np.ndarray | None = None) -> Split:
    aside = tested if aside is None else aside
    if examples.times is not None and examples.groups is not None:
        tested = tested & ~np.isin(examples.groups, examples.groups[~aside])
    return Split(np.flatnonzero(tested), np.flatnonzero(aside))
