"""Euclidean search for when k is a large share of the points.

Subtracting every listed pair would then cost far more than the whole float64 product. So the
product's own value stands wherever its rounding provably cannot matter, and the rest are
measured: those near a tie, and those too small for its precision.
"""

import numpy as np

from knn_desktop.parallel import even_spans, map_rows, run_blocks
from knn_desktop.progress import Progress
from knn_desktop.search.job import SHORTLIST_CELLS, Job
from knn_desktop.search.methods.product_screens import rounding_margin
from knn_desktop.search.metrics.base import Bound
from knn_desktop.search.ragged import measure_some, smallest
from knn_desktop.search.ranking import in_order, take_each
from knn_desktop.search.ties import RELATIVE_TOLERANCE

GREATEST_ERROR = 1e-11  # of a squared distance, relative
CLEAR_GAP = 4 * RELATIVE_TOLERANCE


class DenseSearch:
    def __init__(self, bound: Bound, points: np.ndarray, progress: Progress) -> None:
        self._embed = bound.embed
        self._points = map_rows(bound.embed, points, progress)
        self._squares = np.vecdot(self._points, self._points)
        self._margin = rounding_margin(self._points.shape[1], None, np.float64)

    def search(self, job: Job) -> None:
        cells = self._points.size + 100 * len(self._points)
        largest = min(
            SHORTLIST_CELLS // len(self._points), 2**31 // cells, 2**18 // self._points.shape[1]
        )
        blocks = even_spans(len(job.queries), largest, 2**23 // cells)
        run_blocks(lambda span: self._search_block(job, span), blocks, job.progress)

    def _search_block(self, job: Job, span: slice) -> None:
        queries = self._embed(job.queries[span])
        own_squares = np.vecdot(queries, queries)[:, None]
        values = queries @ self._points.T
        values *= -2
        values += self._squares
        values += own_squares
        error = self._margin * (own_squares + self._squares.max()) + 1e-300
        width = job.k + 1
        while True:
            points = smallest(values, width)
            near = take_each(values, points)
            order = np.argsort(near, axis=1)
            near, points = take_each(near, order), take_each(points, order)
            reach = near[:, job.k - 1 : job.k] * (1 + CLEAR_GAP) + 3 * error
            if width >= len(self._points) or (near[:, -1:] > reach).all():
                break
            width = int((values <= reach).sum(axis=1).max()) + 1
        is_doubtful = error > GREATEST_ERROR * near
        is_close = np.diff(near, axis=1) <= CLEAR_GAP * near[:, 1:] + 3 * error
        is_doubtful[:, 1:] |= is_close
        is_doubtful[:, :-1] |= is_close
        is_doubtful &= near <= reach
        distances = np.sqrt(np.abs(near))
        if is_doubtful.any():
            prepared = job.metric.prepare(job.queries[span])
            distances[is_doubtful] = measure_some(job.measure, prepared, points, is_doubtful)
        distances[near > reach] = np.inf
        job.ranking.add(np.arange(span.start, span.stop), *in_order(distances, points))
