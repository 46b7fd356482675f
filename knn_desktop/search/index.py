"""Exact nearest-neighbour search over fixed training rows."""

import threading

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.parallel import single_threaded_blas
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.job import EveryPair, Job
from knn_desktop.search.metrics.base import Metric
from knn_desktop.search.neighbors import Neighbors, Tally
from knn_desktop.search.planner import Planner
from knn_desktop.search.ranking import PointTotals, Ranking
from knn_desktop.search.repeats import common_repeats
from knn_desktop.search.scaling import Scaler

BRUTE_FORCE_CELLS = 200_000  # about 0.3 ms of plain subtraction


def check_k(k: int, rows: int) -> int:
    if not isinstance(k, int | np.integer) or k < 1:
        raise InputError(Message("k must be a whole number from 1 up, not {k}.", k=k))
    if k > rows:
        raise InputError(
            Message(
                "k is {k:,}, which is more than the number of training rows. "
                "Choose a k from 1 to {rows:,}.",
                k=k,
                rows=rows,
            )
        )
    return int(k)


def _check_scaled(rows: np.ndarray, scaler: Scaler) -> None:
    """A column that barely varies in training scales any other value beyond what can be squared."""
    for column in np.flatnonzero(scaler.factor > 1e30):
        farthest = np.abs(rows[:, column] - scaler.offset[column]).max(initial=0)
        if farthest > 1e130 / scaler.factor[column]:
            raise InputError(
                Message(
                    "Feature {number} spans too many orders of magnitude to be scaled this way. "
                    "Take its logarithm, leave it out, or choose another scaling.",
                    number=column + 1,
                )
            )


class Index:
    """Searches `metric.train`. Any thread may search; a `tally` lets ties at the edge be summed."""

    def __init__(self, metric: Metric, tally: Tally | None, progress: Progress = SILENT) -> None:
        _check_scaled(metric.train, metric.scaler)
        self.metric = metric
        self._repeats = common_repeats(metric.train, progress.muted())
        self._points = metric.train if self._repeats is None else metric.train[self._repeats.firsts]
        self._totals = None if tally is None else PointTotals(tally, self._repeats)
        self._planner = Planner(metric, self._points)
        self._planning, self._tally = threading.Lock(), tally

    def __reduce__(self) -> tuple[type, tuple[Metric, Tally | None]]:
        """For a user who pickles a model. Its plans are made again."""
        return Index, (self.metric, self._tally)

    def warm_up(self, progress: Progress = SILENT) -> None:
        if not (self._is_small(1) or self.metric.own_search):
            with progress.holding(self._planning), single_threaded_blas():
                self._planner.prepare(progress)

    def search(self, queries: np.ndarray, k: int, progress: Progress = SILENT) -> Neighbors:
        check_k(k, len(self.metric.train))
        _check_scaled(queries, self.metric.scaler)
        copies = None
        if self._repeats and (asked := common_repeats(queries, progress.muted())):
            queries, copies = queries[asked.firsts], asked.group_of_each_row()
        ranking = Ranking(
            len(queries), k, self.metric.absolute_tolerance, self._repeats, self._totals
        )
        job = Job(
            self.metric,
            self._points,
            queries,
            min(k, len(self._points)),
            ranking,
            progress.part(0.1, 1),
        )
        if self._is_small(len(queries)) or self.metric.own_search:
            (self.metric.own_search or EveryPair().search)(job)
            return ranking.finish(copies)
        with single_threaded_blas():
            with progress.holding(self._planning):
                searcher = self._planner.searcher(len(queries), job.k, progress.part(0, 0.1))
            searcher.search(job)
        return ranking.finish(copies)

    def _is_small(self, queries: int) -> bool:
        return queries * len(self._points) * (self._points.shape[1] + 10) < BRUTE_FORCE_CELLS
