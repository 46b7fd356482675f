"""A fitted kNN model: a space, an index over its training rows, and their labels."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.model.calibration import Ranges
from knn_desktop.model.examples import Examples, Target
from knn_desktop.model.space import Space
from knn_desktop.model.text.cosine import WithTexts
from knn_desktop.model.voting import Answers, Voting
from knn_desktop.parallel import spans
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.index import Index, check_k
from knn_desktop.search.metrics.base import Metric
from knn_desktop.search.neighbors import Neighbors

LISTED_AT_ONCE = 2**22  # neighbours


def query_blocks(count: int, k: int, progress: Progress) -> Iterator[tuple[slice, Progress]]:
    """Queries whose neighbours fit in memory together, however large k is."""
    blocks = spans(count, LISTED_AT_ONCE // k) or [slice(0, 0)]
    return zip(blocks, progress.parts(*[1] * len(blocks)), strict=True)


@dataclass(frozen=True, eq=False)
class Model:
    """Any thread may use it. Rows are numbered as in `target`."""

    space: Space
    index: Index
    target: Target
    rows: np.ndarray  # the table's row for each of the model's
    left_out: int | None = None  # a training row that is treated as absent

    @classmethod
    def fit(cls, space: Space, examples: Examples, progress: Progress = SILENT) -> "Model":
        geometry, target = space.geometry, examples.target
        rows = space.encode(space.train.values)
        if texts := space.text_columns():
            metric: Metric = WithTexts(rows, space.scaler, geometry.p, texts)
        else:
            metric = geometry.distance.fit(rows, space.scaler, geometry.p, progress)
        return cls(space, Index(metric, target.tally, progress), target, examples.rows)

    def of_rows(self, rows: np.ndarray, progress: Progress) -> "Model":
        """With the same distance and class sizes, but only these rows to vote."""
        metric = copy(self.metric)
        metric.train = self.metric.train[rows]
        target = replace(self.target.take(rows), counted=self.target.sizes)
        return Model(self.space, Index(metric, target.tally, progress), target, self.rows[rows])

    def without(self, row: int) -> "Model":
        """As if that row of the table were absent."""
        place = int(np.searchsorted(self.rows, row))
        is_held = place < len(self.rows) and self.rows[place] == row
        return replace(self, left_out=place) if is_held else self

    @property
    def metric(self) -> Metric:
        return self.index.metric

    @property
    def size(self) -> int:
        return len(self.target.values) - (self.left_out is not None)

    @property
    def held_rows(self) -> np.ndarray:
        """The table's rows that have a say, ascending."""
        return self.rows

    @property
    def ranges(self) -> Ranges | None:
        """If it has calibrated its own."""
        return None

    def encode(self, values: np.ndarray) -> np.ndarray:
        return self.space.encode(values)

    def neighbors(self, values: np.ndarray, k: int, progress: Progress = SILENT) -> Neighbors:
        return self.search(self.encode(values), k, progress)

    def search(self, queries: np.ndarray, k: int, progress: Progress = SILENT) -> Neighbors:
        """`neighbors`, for queries that the space has already encoded."""
        if self.left_out is None:
            return self.index.search(queries, k, progress)
        return self._search_without(queries, np.full(len(queries), self.left_out), k, progress)

    def own_neighbors(self, rows: np.ndarray, k: int, progress: Progress = SILENT) -> Neighbors:
        """Leave-one-out: the neighbours of training rows among the others."""
        return self._search_without(self.metric.train[rows], rows, k, progress)

    def own_answers(
        self, rows: np.ndarray, voting: Voting, progress: Progress, keep_shares: bool = True
    ) -> Answers:
        """What the other training rows predict for each of these."""
        return Answers.joined(
            [
                self.target.decide(
                    self.own_neighbors(rows[span], voting.k, part),
                    voting,
                    part.muted(),
                    keep_shares,
                )
                for span, part in query_blocks(len(rows), voting.k, progress)
            ]
        )

    def predict(
        self,
        values: np.ndarray,
        voting: Voting,
        progress: Progress = SILENT,
        keep_shares: bool = True,
    ) -> Answers:
        return Answers.joined(
            [
                self.target.decide(
                    self.neighbors(values[span], voting.k, part), voting, part.muted(), keep_shares
                )
                for span, part in query_blocks(len(values), voting.k, progress)
            ]
        )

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
