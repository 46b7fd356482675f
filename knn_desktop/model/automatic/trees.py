"""Small boosted trees, for the thresholds that smooth curves miss. All folds grow side by side."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from knn_desktop.model.automatic.sample import Apart
from knn_desktop.progress import Progress

TREES, PATIENCE, DEPTH, RATE = 80, 12, 4, 0.12
BINS, TRIED, ROW_SHARE, LEAF_PRIOR = 32, 8, 0.6, 10
COUNTED = 2.0**20  # added to each miss, so that one sum also counts them
MOST_DRAWN = 12_000  # rows for one tree of all the forests


@dataclass(frozen=True, eq=False)
class Trees:
    cuts: np.ndarray  # (numbers, BINS - 1), ascending, padded with infinity
    splits: np.ndarray  # (trees, 2, forests, 2^DEPTH): a number and a bin for each node, from 1
    leaves: np.ndarray  # (trees, forests, 2^DEPTH, columns)
    gives_chances: bool

    @classmethod
    def fit(
        cls,
        numbers: np.ndarray,
        target: np.ndarray,
        start: np.ndarray,
        gives_chances: bool,
        odds: np.ndarray,
        apart: Apart,
        progress: Progress,
    ) -> tuple["Trees", np.ndarray]:
        """With the held-out fits. Each level tries a few of the numbers, drawn with those odds."""
        random, count = np.random.default_rng(0), len(numbers)
        cuts = np.array([_cuts(column) for column in numbers.T])
        bins, rows = _binned(cuts, numbers), np.arange(count)
        # The folds of a series are behind the times, so one more forest learns from all rows.
        trains = np.vstack([apart.trains, *[np.ones(count, bool)] * apart.is_series])
        forests, members = np.nonzero(trains)
        share = min(ROW_SHARE, 2 * MOST_DRAWN / max(len(members), 1))
        totals = np.zeros((len(trains), *target.shape), np.float32) + start
        splits, leaves, best = [], [], (np.inf, 0, _linked(totals[0], gives_chances))
        for number in range(TREES):
            progress.report(number / TREES)
            drawn = np.flatnonzero(random.random(len(members)) < share)
            forest, row = forests[drawn], members[drawn]
            fits = _linked(totals[forest, row], gives_chances)
            misses = target[row] - fits
            wide = misses.shape[1] > 4
            guides = misses @ random.normal(size=(misses.shape[1], 3)) if wide else misses
            split, nodes = _grown(bins, len(trains), forest, row, guides, odds, random)
            leaf = _leaves(nodes[forest, row], len(trains), misses, fits if gives_chances else None)
            totals += leaf.take(nodes, axis=0)
            splits.append(split)
            leaves.append(leaf.reshape(len(trains), 2**DEPTH, -1))
            held_out = _linked(totals[apart.fold, rows], gives_chances)
            if (loss := float(np.square(held_out - target).sum())) < best[0]:
                best = loss, number + 1, held_out
            elif number >= best[1] + PATIENCE:
                break
        kept = slice(-1, None) if apart.is_series else slice(None)
        grown = np.array(splits[: best[1]])[:, :, kept], np.array(leaves[: best[1]])[:, kept]
        return cls(cuts, *grown, gives_chances), best[2]

    def fits(self, numbers: np.ndarray, start: np.ndarray, most: int | None = None) -> np.ndarray:
        """The mean of at `most` so many forests."""
        bins, rows = _binned(self.cuts, numbers), np.arange(len(numbers))
        leaves = self.leaves[:, :most].reshape(-1, 2**DEPTH, self.leaves.shape[-1])
        columns, cuts = (self.splits[:, side, :most].reshape(-1, 2**DEPTH) for side in (0, 1))
        total = np.zeros((len(rows), leaves.shape[-1]))
        together = max(2**16 // (len(rows) * leaves.shape[-1]), 1)
        for first in range(0, len(leaves), together):
            span = slice(first, first + together)
            offsets = np.arange(len(leaves[span]))[:, None] * 2**DEPTH
            starts, limits = columns[span].ravel() * len(rows), cuts[span].ravel().astype(np.uint8)
            nodes = np.ones((len(offsets), len(rows)), np.intp)
            for _ in range(DEPTH):
                at = nodes + offsets
                nodes = 2 * nodes + (bins.take(starts.take(at) + rows) > limits.take(at))
            flat = leaves[span].reshape(-1, leaves.shape[-1])
            total += flat.take(nodes + offsets - 2**DEPTH, axis=0).sum(axis=0, dtype=np.float64)
        return _linked(start + total * len(self.leaves) / len(leaves), self.gives_chances)


def _cuts(column: np.ndarray) -> np.ndarray:
    values, counts = np.unique(column, return_counts=True)
    at = np.arange(len(values))
    if len(values) > BINS:
        mixed = 0.6 * np.cumsum(counts) / len(column) + 0.4 * (at + 1) / len(values)
        at = np.unique(np.searchsorted(mixed, np.arange(1, BINS) / BINS))
    at = at[at < len(values) - 1]
    return np.append((values[at] + values[at + 1]) / 2, np.full(BINS - 1 - len(at), np.inf))


def _binned(cuts: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    pairs = zip(cuts, numbers.T, strict=True)
    return np.array([np.searchsorted(marks, column) for marks, column in pairs], np.uint8)


def _linked(totals: np.ndarray, gives_chances: bool) -> np.ndarray:
    if not gives_chances:
        return totals
    if totals.shape[1] == 1:
        return 1 / (1 + np.exp(-totals.clip(-30, 30)))
    odds = np.exp(totals.clip(-30, 30))
    return odds / np.einsum("ij->i", odds)[:, None]


def _grown(
    bins: np.ndarray,
    forests: int,
    forest: np.ndarray,
    row: np.ndarray,
    guides: np.ndarray,
    odds: np.ndarray,
    random: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """One tree for each forest, from its drawn rows; and the leaf of every row in every forest."""
    tried, count = min(TRIED, len(bins)), bins.shape[1]
    split = np.zeros((2, forests, 2**DEPTH), np.intp)
    nodes, rows = np.repeat(np.arange(forests)[:, None], count, axis=1), np.arange(count)
    weights = [np.tile(guide.astype(np.float64), tried) for guide in guides.T]
    weights[0] += COUNTED
    drawn = forest * count + row
    for level in range(DEPTH):
        shape = tried, forests << level, BINS
        picked = np.argsort(random.exponential(size=len(bins)) / odds)[:tried]
        keys = np.arange(tried)[:, None] * (shape[1] * BINS) + nodes.take(drawn) * BINS
        keys += bins[picked].take(row, axis=1)
        sums = [
            np.bincount(keys.ravel(), each, np.prod(shape)).reshape(shape).cumsum(axis=2)
            for each in weights
        ]
        sizes = np.rint(sums[0] / COUNTED)
        sums[0] = sums[0] - sizes * COUNTED
        below, above = 1 / (sizes + LEAF_PRIOR), 1 / (sizes[..., -1:] - sizes + LEAF_PRIOR)
        gains = reduce(np.add, (s**2 * below + (s[..., -1:] - s) ** 2 * above for s in sums))
        which, cut = np.divmod(gains.transpose(1, 0, 2).reshape(shape[1], -1).argmax(axis=1), BINS)
        split[:, :, 1 << level : 2 << level] = np.reshape([picked[which], cut], (2, forests, -1))
        cells = bins.take((picked[which] * count).take(nodes) + rows)
        nodes = 2 * nodes + (cells > cut.astype(np.uint8).take(nodes))
    return split, nodes


def _leaves(
    nodes: np.ndarray, forests: int, misses: np.ndarray, chances: np.ndarray | None
) -> np.ndarray:
    """A Newton step for each leaf."""

    def summed(amounts: np.ndarray) -> np.ndarray:
        return np.stack([np.bincount(nodes, each, forests << DEPTH) for each in amounts.T], axis=1)

    if chances is None:
        steps = summed(misses) / (summed(np.ones((len(nodes), 1))) + LEAF_PRIOR)
    elif misses.shape[1] == 1:
        steps = summed(misses) / (summed(chances * (1 - chances)) + 3)
    else:
        steps = summed(misses) / (summed(chances * (1 - chances)) + 1) * 1.5
    return (RATE * steps).astype(np.float32)
