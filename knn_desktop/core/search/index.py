"""Exact nearest-neighbour search over fixed training rows."""

import threading
from contextlib import nullcontext

import numpy as np

from knn_desktop.core.metrics.base import Metric
from knn_desktop.core.parallel import single_threaded_blas
from knn_desktop.core.search.choice import Planner
from knn_desktop.core.search.job import EveryPair, Job, Searcher
from knn_desktop.core.search.neighbors import Neighbors, Tally
from knn_desktop.core.search.ranking import PointTotals, Ranking
from knn_desktop.core.search.repeats import common_repeats
from knn_desktop.messages import InputError, Message
from knn_desktop.progress import SILENT, Progress

BRUTE_FORCE_CELLS = 200_000  # about 0.3 ms of plain subtraction
QUERIES_EXPECTED = 500  # an index is built to be asked again


def check_k(k: int, rows: int) -> None:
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


class Index:
    """Searches `metric.train`. Any thread may search; a `tally` lets ties at the edge be summed."""

    def __init__(self, metric: Metric, tally: Tally | None, progress: Progress = SILENT) -> None:
        self.metric = metric
        self._repeats = common_repeats(metric.train, progress.muted())
        self._points = metric.train if self._repeats is None else metric.train[self._repeats.firsts]
        self._totals = None if tally is None else PointTotals(tally, self._repeats)
        self._planner = Planner(metric, self._points)
        self._planning = threading.Lock()
        self._asked = 0

    def warm_up(self, progress: Progress = SILENT) -> None:
        """Build now what the first few queries would otherwise wait for."""
        if not self._is_small(1):
            self._searcher(progress)

    def search(self, queries: np.ndarray, k: int, progress: Progress = SILENT) -> Neighbors:
        check_k(k, len(self.metric.train))
        copies = None
        if self._repeats and (asked := common_repeats(queries, progress.muted())):
            queries, copies = queries[asked.firsts], asked.group_of_each_row()
        tolerance = self.metric.absolute_tolerance
        ranking = Ranking(len(queries), k, tolerance, self._repeats, self._totals)
        wanted = min(k, len(self._points))
        searcher: Searcher = EveryPair()
        if not self._is_small(len(queries)) and wanted < len(self._points):
            self._asked += len(queries)
            searcher = self._searcher(progress.part(0, 0.1))
        job = Job(self.metric, self._points, queries, wanted, ranking, progress.part(0.1, 1))
        with nullcontext() if self._is_small(len(queries)) else single_threaded_blas():
            searcher.search(job)
        return ranking.finish(copies)

    def _is_small(self, queries: int) -> bool:
        return queries * len(self._points) * (self._points.shape[1] + 10) < BRUTE_FORCE_CELLS

    def _searcher(self, progress: Progress) -> Searcher:
        with progress.holding(self._planning), single_threaded_blas():
            return self._planner.searcher(max(self._asked, QUERIES_EXPECTED), progress)
