"""A k-d tree, for points that spread in only a few directions."""

from functools import partial

import numpy as np

from knn_desktop.parallel import even_spans, map_rows, run_blocks
from knn_desktop.progress import Progress
from knn_desktop.search.job import SHORTLIST_CELLS, Job
from knn_desktop.search.metrics.base import Bound
from knn_desktop.search.ranking import in_order

ROWS_BEYOND_CACHE = 20_000
BLOCK_MICROSECONDS = 20_000  # SciPy cannot be interrupted within a block


def spatial_order(points: np.ndarray) -> np.ndarray:
    """An order in which near points follow each other, and so visit the same leaves."""
    columns = points[:, :5].T
    cells = int(2 ** (16 / len(columns)))
    keys = np.zeros(len(points), np.uint16)
    for column in columns:
        low, high = np.quantile(column[:: len(column) // 256 + 1], (0.02, 0.98))
        place = (np.clip(column, low, high) - low) / ((high - low) or 1) * (cells - 1)
        keys = keys * np.uint16(min(cells, 65_535)) + place.astype(np.uint16)
    return np.argsort(keys, kind="stable")


class TreeSearch:
    def __init__(
        self, bound: Bound, points: np.ndarray, microseconds: float, progress: Progress
    ) -> None:
        """`microseconds` is about what finding ten neighbours takes."""
        from scipy.spatial import cKDTree

        self._bound = bound
        self._microseconds = microseconds
        embedded = map_rows(bound.embed, points, progress)
        # In spatial order, both building and searching find their points in the cache.
        self._order = (
            spatial_order(embedded)
            if len(embedded) > ROWS_BEYOND_CACHE
            else np.arange(len(embedded))
        )
        embedded = embedded.take(self._order, axis=0)
        is_wide = embedded.shape[1] > 4  # a search then visits so many leaves that tight ones pay
        self._tree = cKDTree(
            embedded, leafsize=64 if is_wide else 32, balanced_tree=False, compact_nodes=is_wide
        )

    def search(self, job: Job) -> None:
        embedded = map_rows(self._bound.embed, job.queries, job.progress.muted())
        worth_ordering = len(job.points) > ROWS_BEYOND_CACHE and len(embedded) > 1000
        pending = spatial_order(embedded) if worth_ordering else np.arange(len(embedded))
        width = job.k + 1 if self._bound.tight else 2 * job.k + 4
        while len(pending):
            width = min(width, len(job.points))
            cost = self._microseconds * (1 + width / 10) / 2
            largest = min(SHORTLIST_CELLS // width, int(BLOCK_MICROSECONDS / cost))
            blocks = [pending[span] for span in even_spans(len(pending), largest, int(400 / cost))]
            progress = job.progress.part(1 - len(pending) / len(embedded), 1)
            attempt = partial(self._try_block, job, embedded, width)
            pending = np.concatenate(run_blocks(attempt, blocks, progress))
            width *= 4

    def _try_block(
        self, job: Job, embedded: np.ndarray, width: int, queries: np.ndarray
    ) -> np.ndarray:
        """Settle the queries for which `width` points are enough, and return the others."""
        here = embedded.take(queries, axis=0)
        is_everyone = width == len(job.points)
        if is_everyone:
            distances = np.full((len(queries), width), np.nan)
            points = np.tile(np.arange(width), (len(queries), 1))
        else:
            distances, points = self._tree.query(here, width, p=self._bound.norm)
            points = self._order.take(points)
        beyond = distances[:, -1]
        if is_everyone or self._bound.error:
            distances = job.measure(job.metric.prepare(job.queries.take(queries, axis=0)), points)
        distances, points = in_order(distances, points)
        reach = job.reach(distances[:, job.k - 1])
        unsure = beyond <= self._bound.safe_radius(reach, np.einsum("ij->i", np.abs(here)))
        if not unsure.any():
            job.ranking.add(queries, distances, points)
        elif not unsure.all():
            job.ranking.add(queries[~unsure], distances[~unsure], points[~unsure])
        return queries[unsure]
