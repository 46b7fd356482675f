"""Picks a search method from the data's shape and a sample.

Costs are rough nanoseconds on one core. They decide speed only: every method is exact.
"""

import numpy as np

from knn_desktop.core.metrics.base import Metric
from knn_desktop.core.parallel import single_threaded_blas
from knn_desktop.core.projection import leading_directions
from knn_desktop.core.sampling import sample_rows
from knn_desktop.core.search.bounded import BoundedSearch
from knn_desktop.core.search.job import Searcher
from knn_desktop.core.search.screens import (
    DifferenceScreen,
    Frame,
    ProductScreen,
    Screen,
    difference_cost,
    product_cost,
    rounding_margin,
)
from knn_desktop.core.search.tree import TreeSearch
from knn_desktop.progress import Progress

WIDEST_TREE = 16
PROBES = 48
DIRECTION_COUNTS = (13, 29, 45, 61, 77, 93, 125, 157, 189, 253, 381)  # 3 short of a whole vector
SHORTLIST_COST = 60  # of keeping one point on a shortlist


class Planner:
    """Builds searchers for one set of points, keeping the parts that a later plan can reuse."""

    def __init__(self, metric: Metric, points: np.ndarray) -> None:
        self._metric, self._points = metric, points
        self._pair_cost = 15 + 0.8 * points.shape[1] * metric.pair_cost
        self._plain: Screen | None = None
        self._plain_search: Searcher | None = None
        self._final: Searcher | None = None

    def searcher(self, queries: int, progress: Progress) -> Searcher:
        """The quickest way to answer about that many queries, counting what it takes to build."""
        if self._final is None and self._plain_search is None:
            self._final = self._tree(queries, progress)
        if self._final is None and self._worth_projecting(queries):
            with single_threaded_blas():
                self._final = self._projected(queries, progress) or self._plain_searcher(progress)
        return self._final or self._plain_searcher(progress)

    def _sample(self, size: int) -> np.ndarray:
        return self._points[sample_rows(len(self._points), size)]

    def _screen_cost(self) -> float:
        bound = self._metric.direct_bound()
        width = bound.embed(self._points[:1]).shape[1]
        return product_cost(width) if bound.norm == 2 else difference_cost(width, bound.norm)

    def _tree(self, queries: int, progress: Progress) -> Searcher | None:
        bound = self._metric.tree_bound()
        width = bound.embed(self._points[:1]).shape[1]
        if width > WIDEST_TREE:
            return None
        dimensions = float(width)
        if width > 4:
            dimensions = min(dimensions, _dimensions_spanned(bound.embed(self._sample(1024))))
        cost = 700 * 1.6 ** max(dimensions, 2) * (1 if bound.norm != 1 else 1.2**dimensions)
        if width > 4 and cost > 4000 + len(self._points) * self._screen_cost():
            return None
        return TreeSearch(bound, self._points, cost / 1000, progress)

    def _plain_searcher(self, progress: Progress) -> Searcher:
        if self._plain_search is None:
            frame = Frame.around(self._metric.direct_bound(), self._sample(128))
            if frame.bound.norm != 2:
                self._plain = DifferenceScreen(frame, self._points, progress)
            else:
                dtype = np.float64 if self._needs_double_precision(frame) else np.float32
                self._plain = ProductScreen(frame, self._points, progress, dtype)
            self._plain_search = BoundedSearch(self._plain, surplus=0)
        return self._plain_search

    def _needs_double_precision(self, frame: Frame) -> bool:
        """Whether near points are closer than float32 can tell, as in tight, distant clusters."""
        sample = self._sample(min(256, max(2**16 // frame.width, 32)))
        placed = frame.place(sample, np.empty((len(sample), frame.width)))
        squares = np.vecdot(placed, placed)
        gaps = _squared_distances(placed[:32], placed)
        blur = 2 * rounding_margin(frame.width, None, np.float32) * squares[:32, None]
        blurred = np.mean((gaps < 4 * blur) & (gaps > 1e-9 * blur))
        return bool(blurred * self._pair_cost > product_cost(frame.width))

    def _worth_projecting(self, queries: int) -> bool:
        count, columns = self._points.shape
        if count < 2000 or (columns < 96 and self._metric.direct_bound().norm == 2):
            return False
        build_cost = 1e5 * min(columns, 1000) + 3 * count * columns
        return queries * count * self._screen_cost() > 2.5 * build_cost

    def _projected(self, queries: int, progress: Progress) -> Searcher | None:
        """A product screen on the leading directions, if a sample shows that it prunes enough."""
        bound = self._metric.euclidean_bound(progress.muted())
        if bound is None:
            return None
        sample = self._sample(2048)
        frame = Frame.around(bound, sample[::8])
        placed = np.clip(
            frame.place(sample, np.empty((len(sample), frame.width), np.float32)), -1e6, 1e6
        )
        most = min(frame.width, max(frame.width // 4, 64), DIRECTION_COUNTS[-1])
        counts = [count for count in DIRECTION_COUNTS if count < most] + [most]
        basis = leading_directions(placed, most, 1, progress)
        surpluses = self._surpluses(frame, sample, placed, basis, counts, progress)
        pair_cost = SHORTLIST_COST + (0.25 * frame.width if bound.tight else self._pair_cost)
        costs = [
            len(self._points) * product_cost(count) + surplus * pair_cost
            for count, surplus in zip(counts, surpluses, strict=True)
        ]
        best = int(np.argmin(costs))
        if costs[best] > 0.8 * len(self._points) * self._screen_cost():
            return None
        finer = None
        if bound.tight:
            self._plain_searcher(progress.part(0, 0.5))
            assert isinstance(self._plain, ProductScreen)
            finer, frame = self._plain, self._plain.frame
        dtype = np.float32 if finer is None else finer.points.dtype.type
        screen = ProductScreen(
            frame, self._points, progress.part(0.5, 1), dtype, basis[:, : counts[best]], finer
        )
        return BoundedSearch(screen, 1.5 * surpluses[best])

    def _surpluses(
        self,
        frame: Frame,
        sample: np.ndarray,
        placed: np.ndarray,
        basis: np.ndarray,
        counts: list[int],
        progress: Progress,
    ) -> list[float]:
        """How many points too many pass the screen, with each count of directions."""
        probes = np.arange(PROBES) * (len(sample) // PROBES)
        gaps = _squared_distances(placed[probes], placed)
        gaps[np.arange(PROBES), probes] = np.inf
        near = np.argpartition(gaps, 4, axis=1)[:, :4]
        prepared = self._metric.prepare(sample[probes])[:, None]
        nearest = self._metric.between(prepared, sample[near]).min(axis=1)
        reach = (frame.bound.radius(nearest) / frame.unit)[:, None] ** 2
        projected = placed @ basis.astype(np.float32)
        squares = np.vecdot(placed, placed)
        surpluses = []
        for count in counts:
            progress.check()
            margin = rounding_margin(frame.width, count, np.float32)
            part = projected[:, :count]
            left_over = np.sqrt(np.maximum(squares * (1 + margin) - np.vecdot(part, part), 0))
            products = part[probes] @ part.T + np.outer(left_over[probes], left_over)
            passing = (squares[probes, None] + squares) * (1 - margin) - 2 * products <= reach
            surplus = max(passing.sum() / PROBES - 2, 0)  # less the probe and its nearest
            # In the whole table neighbours are nearer than in the sample, and fewer pass.
            surpluses.append(surplus * 30 * (len(self._points) / len(sample) / 30) ** 0.6)
        return surpluses


def _squared_distances(queries: np.ndarray, points: np.ndarray) -> np.ndarray:
    lengths = np.vecdot(queries, queries)[:, None] + np.vecdot(points, points)
    return lengths - 2 * queries @ points.T


def _dimensions_spanned(sample: np.ndarray) -> float:
    """Levina and Bickel's estimate, from how fast distance grows with a neighbour's rank."""
    ranks = min(8, len(sample) - 1)
    gaps = np.sort(_squared_distances(sample[:: len(sample) // 32 + 1], sample), axis=1)
    near = gaps[:, 1 : ranks + 1]
    near = near[near[:, 0] > 0] if ranks > 1 else near[:0]
    growth = np.log(near[:, -1:] / near[:, :-1]).mean() / 2 if len(near) else 0
    return 1.15 / growth if growth > 0 else np.inf  # a small sample underestimates
