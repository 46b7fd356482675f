"""A fitted kNN model: a space, an index over its training rows, and their labels."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knn_desktop.choices import look_up
from knn_desktop.model.space import Space
from knn_desktop.model.voting import BALANCES, VOTE_RULES, Answers, average, elect
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.index import Index, check_k
from knn_desktop.search.metrics.base import Metric
from knn_desktop.search.neighbors import Neighbors, Tally

DEFAULT_K = 5
VOTE_CELLS = 2**18


def default_k(training_rows: int) -> int:
    """In a tiny table every row voting would make all predictions the same."""
    return DEFAULT_K if training_rows >= DEFAULT_K else max(training_rows // 2, 1)


@dataclass(frozen=True)
class Voting:
    """The settings that turn neighbours into a prediction."""

    k: int = DEFAULT_K
    rule: str = "uniform"
    balance: str = "none"

    def __post_init__(self) -> None:
        look_up(VOTE_RULES, self.rule, "vote rule")
        look_up(BALANCES, self.balance, "balance")


@dataclass(frozen=True, eq=False)
class Target:
    """Class codes in sort order or, where `class_count` is 0, numbers."""

    values: np.ndarray
    class_count: int
    counted: np.ndarray | None = None  # the class sizes, if these rows stand for more

    def take(self, rows: np.ndarray) -> "Target":
        return Target(self.values[rows], self.class_count)

    @cached_property
    def tally(self) -> Tally:
        if self.class_count:
            return Tally(self.values.astype(np.intp), self.class_count)
        return Tally(np.zeros(len(self.values), np.intp), 1, self.values.astype(np.float64))

    @cached_property
    def sizes(self) -> np.ndarray:
        if self.counted is not None:
            return self.counted
        return np.bincount(self.tally.slots, minlength=self.class_count)

    def decide(
        self,
        neighbors: Neighbors,
        voting: Voting,
        progress: Progress = SILENT,
        keep_shares: bool = True,
    ) -> Answers:
        """What these rows, as the neighbours of some queries, predict for them."""
        rule = VOTE_RULES[voting.rule]

        def decide_block(span: slice) -> Answers:
            if not self.class_count:
                return average(neighbors[span], voting.k, rule, self.tally)
            answers = elect(neighbors[span], voting.k, rule, self.tally, self.sizes, voting.balance)
            return (
                answers
                if keep_shares
                else replace(answers, shares=np.empty((span.stop - span.start, 0)))
            )

        blocks = spans(len(neighbors), VOTE_CELLS // max(voting.k, self.class_count))
        return Answers.joined(run_blocks(decide_block, blocks or [slice(0, 0)], progress))


@dataclass(frozen=True, eq=False)
class Model:
    """Any thread may use it. Rows are numbered as in `target`."""

    space: Space
    index: Index
    target: Target
    left_out: int | None = None  # a training row that is treated as absent

    @classmethod
    def fit(cls, space: Space, target: Target, progress: Progress = SILENT) -> "Model":
        geometry = space.geometry
        rows = space.encode(space.train.values)
        metric = geometry.distance.fit(rows, space.scaler, geometry.p, progress)
        return cls(space, Index(metric, target.tally, progress), target)

    def of_rows(self, rows: np.ndarray, progress: Progress) -> "Model":
        """With the same distance and class sizes, but only these rows to vote."""
        metric = copy(self.metric)
        metric.train = self.metric.train[rows]
        target = replace(self.target.take(rows), counted=self.target.sizes)
        return Model(self.space, Index(metric, target.tally, progress), target)

    @property
    def metric(self) -> Metric:
        return self.index.metric

    @property
    def size(self) -> int:
        return len(self.target.values) - (self.left_out is not None)

    def neighbors(self, values: np.ndarray, k: int, progress: Progress = SILENT) -> Neighbors:
        return self.search(self.space.encode(values), k, progress)

    def search(self, queries: np.ndarray, k: int, progress: Progress = SILENT) -> Neighbors:
        """`neighbors`, for queries that the space has already encoded."""
        if self.left_out is None:
            return self.index.search(queries, k, progress)
        return self._search_without(queries, np.full(len(queries), self.left_out), k, progress)

    def own_neighbors(self, rows: np.ndarray, k: int, progress: Progress = SILENT) -> Neighbors:
        """Leave-one-out: the neighbours of training rows among the others."""
        return self._search_without(self.metric.train[rows], rows, k, progress)

    def predict(self, values: np.ndarray, voting: Voting, progress: Progress = SILENT) -> Answers:
        neighbors = self.neighbors(values, voting.k, progress)
        return self.target.decide(neighbors, voting, progress.muted())

    def _search_without(
        self, queries: np.ndarray, own_rows: np.ndarray, k: int, progress: Progress
    ) -> Neighbors:
        check_k(k, len(self.target.values) - 1)
        found = self.index.search(queries, k + 1, progress)
        crowded = found.overflow.queries
        own_distances = self.metric.between(
            self.metric.prepare(queries[crowded])[:, None],
            self.metric.train[own_rows[crowded], None],
        )
        return found.without(own_rows, own_distances[:, 0], self.target.tally)
