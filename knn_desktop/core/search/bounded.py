"""Bound, then refine: a screen shortlists, and exact distances decide."""

from collections.abc import Callable
from functools import partial

import numpy as np

from knn_desktop.core.parallel import even_spans, run_blocks, spans
from knn_desktop.core.sampling import sample_rows
from knn_desktop.core.search.job import SHORTLIST_CELLS, Job
from knn_desktop.core.search.ragged import padded
from knn_desktop.core.search.ranking import in_order, take_each
from knn_desktop.core.search.screens import Screen

TILE_CELLS = 2**19
TILE_NANOSECONDS = 20e6  # between two chances to cancel
RUN = 8  # pairs of one query that are measured together

Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]


class BoundedSearch:
    """Keeps the points under a guessed threshold, and then proves the guess was high enough.

    The k-th exact distance among them gives a true threshold. If that is above the guess, the
    query is searched again with it. A poor guess therefore costs time, never correctness.
    """

    def __init__(self, screen: Screen, surplus: float) -> None:
        """`surplus` is about how many more points than k a true threshold lets through."""
        self._screen, self._surplus = screen, surplus
        count = len(screen.points)
        sample = sample_rows(count, int(np.clip(count // 24, 512, 8192)))
        self._sample = screen.points[sample]

    def search(self, job: Job) -> None:
        thresholds = np.full(len(job.queries), np.nan, self._screen.points.dtype)
        pending = np.arange(len(job.queries))
        query_cost = self._screen.cost * len(job.points) + 100 * job.k + 3000
        largest = int(np.clip(3e8 / query_cost, 8, max(256, 4e6 / query_cost)))
        share = 0.9
        while len(pending):
            # Queries that need long lists share blocks, which saves padding.
            pending = pending[np.argsort(thresholds[pending], kind="stable")]
            blocks = [pending[s] for s in even_spans(len(pending), largest, int(5e5 / query_cost))]
            progress = job.progress.part(0, share) if share else job.progress.part(0.9, 1)
            attempt = partial(self._try_block, job, thresholds)
            pending = np.concatenate(run_blocks(attempt, blocks, progress))
            share = 0

    def _try_block(self, job: Job, thresholds: np.ndarray, queries: np.ndarray) -> np.ndarray:
        """Settle what queries we can. Return the others, with their `thresholds` raised."""
        rows = job.queries.take(queries, axis=0)
        encoded = self._screen.encode(rows)
        limits = thresholds[queries]
        fallback = np.full_like(limits, np.inf)
        if np.isnan(limits[0]):
            limits, fallback = self._guess(encoded, job.k)
        shortlist = self._collect(job, encoded, limits)
        if shortlist is None:
            halves = np.array_split(queries, min(4, len(queries)))
            return np.concatenate([self._try_block(job, thresholds, half) for half in halves])
        values, points = shortlist
        distances = self._refine(job, rows, encoded, values, points)
        kth = distances[0][:, job.k - 1]
        needed = self._screen.threshold(encoded, job.reach(kth))
        settled = (needed <= limits) | ~np.isnan(values[:, len(job.points) - 1 :]).all(axis=1)
        if settled.any():
            job.ranking.add(queries[settled], distances[0][settled], distances[1][settled])
        thresholds[queries] = np.where(np.isnan(kth), fallback, needed)
        return queries[~settled]

    def _guess(self, encoded: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """A threshold that is probably high enough, and one that surely lets k points through."""
        share = len(self._sample) / len(self._screen.points)
        expected = (k + 1 + self._surplus * (k / 20) ** 0.5) * share
        rank = int(expected + 2.5 * (expected * (1 - share)) ** 0.5 + 1.5)
        sure_rank = max(k, 2 * rank)
        values = self._screen.values(encoded, self._sample)
        if sure_rank < len(self._sample):
            values.partition(sure_rank, axis=1)
        lowest = np.full((len(values), sure_rank + 1), np.inf, values.dtype)
        lowest[:, : values.shape[1]] = np.sort(values[:, : sure_rank + 1], axis=1)
        # The allowance takes in the points tied with the guess, which tables of codes have.
        allowance = self._screen.threshold(encoded, np.zeros(len(values)))
        guess = lowest[:, rank]
        return guess + np.abs(guess) * 0.002 + allowance, lowest[:, sure_rank]

    def _collect(
        self, job: Job, encoded: np.ndarray, limits: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray] | None:
        """Values (NaN-padded) and numbers of the points within each limit; None if too many."""
        screen, count = self._screen, len(encoded)
        tile = int(min(TILE_CELLS, TILE_NANOSECONDS / screen.cost) // count)
        found = []
        lengths = np.zeros(count, np.intp)
        for span in spans(len(screen.points), max(tile, 1024)):
            job.progress.check()
            values = screen.values(encoded, screen.points[span])
            cells = np.flatnonzero(values <= limits[:, None])
            owners = cells // values.shape[1]
            lengths += np.bincount(owners, minlength=count)
            if count > 1 and lengths.max() * count > SHORTLIST_CELLS:
                return None
            found.append(
                (owners, values.take(cells), cells - owners * values.shape[1] + span.start)
            )
        owners, values, points = map(np.concatenate, zip(*found, strict=True))
        if len(found) > 1:
            order = np.argsort(owners.astype(np.uint16), kind="stable")
            values, points = values[order], points[order]
        return padded(lengths, values, np.nan, job.k), padded(lengths, points, 0, job.k)

    def _refine(
        self,
        job: Job,
        rows: np.ndarray,
        encoded: np.ndarray,
        values: np.ndarray,
        points: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Sorted exact distances and points: the k likeliest, and all that might beat them."""
        screen, finer, k = self._screen, self._screen.finer, job.k
        prepared = job.metric.prepare(rows)
        absent = np.isnan(values)
        values = np.where(absent, np.inf, values)  # NaN takes NumPy's slow path when selecting
        best_values = values
        if finer is not None:
            finely = finer.encode(rows)
            likely = _smallest(values, 2 * k + 8)
            best_values = np.full_like(values, np.inf)
            fine_values = finer.paired_values(finely, take_each(points, likely))
            np.put_along_axis(best_values, likely, fine_values, axis=1)
            best_values[absent] = np.inf
        seeds = _smallest(best_values, k)
        seed_points = take_each(points, seeds)
        distances = job.measure(prepared, seed_points)
        distances[take_each(absent, seeds)] = np.nan
        reach = job.reach(distances.max(axis=1))
        rivals = (values <= screen.threshold(encoded, reach)[:, None]) & ~absent
        np.put_along_axis(rivals, seeds, False, axis=1)
        if finer is not None:
            unknown = rivals & (best_values == np.inf)
            best_values[unknown] = _measure_some(finer.paired_values, finely, points, unknown)
            rivals &= best_values <= finer.threshold(finely, reach)[:, None]
        lengths = rivals.sum(axis=1)
        rival_distances = _measure_some(job.measure, prepared, points, rivals)
        return in_order(
            np.hstack([distances, padded(lengths, rival_distances, np.nan)]),
            np.hstack([seed_points, padded(lengths, points[rivals], 0)]),
        )


def _smallest(values: np.ndarray, count: int) -> np.ndarray:
    count = min(count, values.shape[1])
    return np.argpartition(values, count - 1, axis=1)[:, :count]


def _measure_some(
    measure: Measure, queries: np.ndarray, points: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """`measure` for just the wanted points, cut into short runs that each have one query."""
    lengths = wanted.sum(axis=1)
    total = int(lengths.sum())
    if not total:
        return np.empty(0)
    run = int(np.clip(total // (4 * len(lengths)), 1, 8 * RUN))
    run_counts = -(-lengths // run)
    owners = np.repeat(np.arange(len(lengths)), run_counts)
    filled = np.ones((len(owners), run), bool)
    used = lengths > 0
    filled[np.cumsum(run_counts)[used] - 1] = np.arange(run) <= ((lengths[used] - 1) % run)[:, None]
    packed = np.zeros(filled.shape, np.intp)
    packed[filled] = points[wanted]
    parts = spans(len(owners), 2**18 // queries.shape[1])
    return np.vstack([measure(queries[owners[part]], packed[part]) for part in parts])[filled]
