"""One search, as the search methods see it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from knn_desktop.parallel import CACHE_CELLS, even_spans, rows_per_call, run_blocks, spans
from knn_desktop.progress import Progress
from knn_desktop.search.metrics.base import Metric
from knn_desktop.search.ranking import Ranking, in_order
from knn_desktop.search.ties import tied_up_to

SHORT_ROW = 8
SHORTLIST_CELLS = 2**20  # the most candidates that one thread holds at once


@dataclass(frozen=True, eq=False)
class Job:
    metric: Metric
    points: np.ndarray
    queries: np.ndarray
    k: int
    ranking: Ranking
    progress: Progress

    def measure(self, prepared: np.ndarray, points: np.ndarray) -> np.ndarray:
        """Exact distances from (b, columns) prepared queries to their own (b, w) points."""
        distances = np.empty(points.shape)
        pairs = min(rows_per_call(self.points.shape[1]), CACHE_CELLS // 4)
        for across in spans(points.shape[1], pairs):
            for down in spans(len(points), pairs // (across.stop - across.start)):
                self.progress.check()
                rows = self.points.take(points[down, across], axis=0)
                if rows.shape[2] < SHORT_ROW:  # so that NumPy's inner loops run along the pairs
                    rows = rows.transpose(2, 1, 0).copy().transpose(2, 1, 0)
                distances[down, across] = self.metric.between(prepared[down, None], rows)
        return distances

    def reach(self, kth_distance: np.ndarray) -> np.ndarray:
        """The greatest distance at which a point can still be a neighbour."""
        return tied_up_to(kth_distance, self.metric.absolute_tolerance)


class Searcher(Protocol):
    def search(self, job: Job) -> None:
        """Add a sufficient shortlist for every query to the job's ranking."""


class EveryPair:
    """Plain brute force, for jobs too small to repay anything cleverer."""

    def search(self, job: Job) -> None:
        everyone = np.arange(len(job.points))

        def search_block(span: slice) -> None:
            queries = np.arange(span.start, span.stop)
            points = np.tile(everyone, (len(queries), 1))
            distances = job.measure(job.metric.prepare(job.queries[span]), points)
            job.ranking.add(queries, *in_order(distances, points))

        smallest = 4 * CACHE_CELLS // job.points.size
        largest = min(SHORTLIST_CELLS // len(everyone), 16 * smallest)
        run_blocks(search_block, even_spans(len(job.queries), largest, smallest), job.progress)
