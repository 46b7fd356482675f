"""From shortlists with exact distances to the final lists. Every search method ends here."""

from dataclasses import replace

import numpy as np

from knn_desktop.search.neighbors import Neighbors, Overflow, Tally
from knn_desktop.search.ragged import padded, runs
from knn_desktop.search.repeats import Repeats
from knn_desktop.search.ties import tied_down_to, tied_up_to


def take_each(matrix: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """`take_along_axis` on rows, at about three times its speed."""
    return matrix.take(columns + np.arange(len(matrix))[:, None] * matrix.shape[1])


def in_order(distances: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each list sorted by (distance, row), with NaN last."""
    if not (distances[:, 1:] >= distances[:, :-1]).all():
        # As whole numbers they sort in the same order, and NaN does not force the slow path.
        order = np.argsort(np.abs(distances).view(np.int64), axis=1)
        distances, rows = take_each(distances, order), take_each(rows, order)
    repeats = distances[:, 1:] == distances[:, :-1]
    if repeats.any():
        # Whole numbers sort far faster than pairs: the distance's rank goes above the row.
        tied = np.flatnonzero(repeats.any(axis=1))
        keys = rows[tied].astype(np.int64)
        keys[:, 1:] |= np.cumsum(~repeats[tied], axis=1) << 32
        keys.sort(axis=1)
        rows = rows.copy()
        rows[tied] = keys & 0xFFFFFFFF
    return distances, rows


class PointTotals:
    """The tally of each searched point: one entry for a row, or a few for a group of repeats."""

    def __init__(self, tally: Tally, repeats: Repeats | None) -> None:
        self.tally = tally
        self._merged = repeats is not None
        if repeats is not None:
            keys, entry = np.unique(
                repeats.group_of_each_row() * tally.width + tally.slots, return_inverse=True
            )
            self._slots = keys % tally.width
            self._amounts = np.bincount(entry, tally.amounts)
            self._lengths = np.bincount(keys // tally.width)
            self._starts = np.cumsum(self._lengths) - self._lengths

    def add_up(self, owners: np.ndarray, points: np.ndarray, count: int) -> np.ndarray:
        """(count, width) sums of the points that belong to each owner."""
        if self._merged:
            entries = runs(self._starts[points], self._lengths[points])
            owners = np.repeat(owners, self._lengths[points])
            slots, amounts = self._slots[entries], self._amounts[entries]
        else:
            slots, amounts = self.tally.slots[points], self.tally.amounts_of(points)
        width = self.tally.width
        return np.bincount(owners * width + slots, amounts, count * width).reshape(count, width)


class Ranking:
    """Collects one search. Blocks of different queries may be added from different threads."""

    def __init__(
        self,
        count: int,
        k: int,
        tolerance: float,
        repeats: Repeats | None,
        totals: PointTotals | None,
    ) -> None:
        self._k, self._tolerance, self._repeats, self._totals = k, tolerance, repeats, totals
        self._distances = np.empty((count, k))
        self._rows = np.empty((count, k), np.intp)
        nobody = np.empty(0, np.intp)
        width = totals.tally.width if totals else 0
        self._overflows = [Overflow(nobody, np.empty(0), nobody, np.empty((0, width)))]

    def add(self, queries: np.ndarray, distances: np.ndarray, points: np.ndarray) -> None:
        """(b, w) sorted shortlists that hold the k nearest points and all tied with the last."""
        sizes = None if self._repeats is None else self._repeats.sizes[points]
        if sizes is None:
            edge = distances[:, self._k - 1]
        else:
            last = (np.cumsum(sizes, axis=1) >= self._k).argmax(axis=1)
            edge = distances[np.arange(len(last)), last]
        reach = tied_up_to(edge, self._tolerance)[:, None]
        if self._totals is not None:
            self._sum_overflow(self._totals, queries, distances, points, sizes, edge)
        if self._repeats is not None:
            distances, points = self._expand(self._repeats, distances, points, distances <= reach)
        self._distances[queries] = distances[:, : self._k]
        self._rows[queries] = points[:, : self._k]

    def finish(self, copies: np.ndarray | None = None) -> Neighbors:
        """The result; with `copies`, each query asked is a copy of that query searched."""
        parts = zip(*(vars(part).values() for part in self._overflows), strict=True)
        overflow = Overflow(*map(np.concatenate, parts))
        if copies is None:
            overflow = overflow[np.argsort(overflow.queries)]
            return Neighbors(self._distances, self._rows, overflow, self._tolerance, self._k)
        entry = np.full(len(self._rows), -1)
        entry[overflow.queries] = np.arange(len(overflow.queries))
        queries = np.flatnonzero(entry[copies] >= 0)
        overflow = replace(overflow[entry[copies[queries]]], queries=queries)
        return Neighbors(
            self._distances[copies], self._rows[copies], overflow, self._tolerance, self._k
        )

    def _sum_overflow(
        self,
        totals: PointTotals,
        queries: np.ndarray,
        distances: np.ndarray,
        points: np.ndarray,
        sizes: np.ndarray | None,
        edge: np.ndarray,
    ) -> None:
        within = distances <= tied_up_to(edge, self._tolerance)[:, None]
        if sizes is None:
            over = np.flatnonzero(within[:, self._k : self._k + 1])
        else:
            over = np.flatnonzero((sizes * within).sum(axis=1) > self._k)
        if not len(over):
            return
        tied = within[over] & (
            distances[over] >= tied_down_to(edge[over], self._tolerance)[:, None]
        )
        counts = (tied if sizes is None else sizes[over] * tied).sum(axis=1)
        sums = totals.add_up(np.nonzero(tied)[0], points[over][tied], len(over))
        self._overflows.append(Overflow(queries[over], edge[over], counts, sums))

    def _expand(
        self, repeats: Repeats, distances: np.ndarray, groups: np.ndarray, within: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Groups back to rows. No more than k rows of a group can be listed."""
        lengths = np.minimum(repeats.sizes[groups], self._k) * within
        rows = repeats.members[runs(repeats.starts[groups[within]], lengths[within])]
        spread = np.repeat(distances[within], lengths[within])
        totals = lengths.sum(axis=1)
        return in_order(padded(totals, spread, np.nan), padded(totals, rows, 0))
