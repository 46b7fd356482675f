"""Columns that give the answer away, and so would seldom be known for a new row."""

import numpy as np

from knn_desktop.model.examples import Examples
from knn_desktop.sampling import sample_rows

SAMPLE_CELLS = 1_000_000
MOST_COPIES, MOST_PARTS, MOST_TRIED = 3, 8, 200
SLIPS = 0.04  # of the changes in unsorted labels: one row in a hundred, of two equal classes


def find_leaks(examples: Examples) -> list[tuple[int, ...]]:
    """Each is one feature that settles the label, or several that add up to it."""
    features = examples.features
    if len(features.names) < 2:
        return []
    size = int(np.clip(SAMPLE_CELLS // len(features.names), 100, 5000))
    rows = np.random.default_rng(0).permutation(sample_rows(len(examples), size))
    values, truth = features.values[rows].astype(np.float64), examples.target.values[rows]
    classes = examples.target.tally.width if examples.target.task.classes else 0
    if not examples.target.task.is_exclusive and classes > len(truth) / 4:
        return []  # sets that seldom repeat seem settled by any column
    is_leak = _are_copies(features.filled(values), truth, classes)
    has_value = ~np.isnan(values) & ~(features.categorical & (values < 0))
    shares = has_value.mean(axis=0)
    for n in np.flatnonzero((shares > 0.5) & (shares < 1))[:MOST_TRIED]:
        kept = has_value[:, n]  # a copy with gaps is still a copy
        is_leak[n] |= _are_copies(values[kept, n, None], truth[kept], classes)[0]
    # Where many columns each settle the label, the task is simply easy.
    if 0 < is_leak.sum() <= MOST_COPIES:
        return [(column,) for column in np.flatnonzero(is_leak).tolist()]
    if classes:
        return []
    numbers = np.flatnonzero(~features.categorical)[:MOST_TRIED]
    values, is_whole = values[:, numbers], has_value[:, numbers].all(axis=1)
    parts = _parts(np.nan_to_num(values), truth)  # a blank part is often nothing
    if not len(parts) and not is_whole.all():
        parts = _parts(values[is_whole], truth[is_whole])
    return [tuple(numbers[parts].tolist())] if len(parts) else []


def _are_copies(values: np.ndarray, truth: np.ndarray, classes: int) -> np.ndarray:
    """Sorted by a copy, the labels change seldom or steadily. The rows are in random order."""
    changes, allowed = np.count_nonzero(np.diff(truth)), 0.005 * len(truth)
    if changes < 15 + 10 * allowed:  # it could be chance
        return np.zeros(values.shape[1], bool)
    order = np.argsort(values, axis=0, kind="stable")
    steps = np.diff(truth[order], axis=0)
    repeats = np.diff(np.take_along_axis(values, order, 0), axis=0) == 0
    if classes:
        is_leak = np.count_nonzero(steps, axis=0) < classes + allowed
    else:
        ups, downs = (((sign * steps > 0) & ~repeats).sum(axis=0) for sign in (1, -1))
        is_steady = np.minimum(ups, downs) <= 0.1 * (ups + downs)
        is_leak = is_steady & (np.abs(steps).sum(axis=0) < 1.5 * np.ptp(truth))
    slips = np.count_nonzero(steps * repeats, axis=0)
    return is_leak | ((repeats.mean(axis=0) > 0.5) & (slips <= max(allowed, SLIPS * changes)))


def _parts(values: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Those of which the label is a weighted sum, but for rounding and a few slips."""
    rows, nothing = np.arange(len(truth)), np.arange(0)
    if len(rows) < 2 * values.shape[1] + 12 or not (
        spread := np.subtract(*np.quantile(truth, (0.95, 0.05)))
    ):
        return nothing
    units = values.std(axis=0) + 1e-100
    scaled = np.column_stack([(values - values.mean(axis=0)) / units, np.ones(len(truth))])
    for _ in range(2):
        weights = np.linalg.lstsq(scaled[rows], truth[rows])[0]
        misses = np.abs(scaled @ weights - truth)
        rows = np.flatnonzero(misses <= np.quantile(misses, 0.97))
    parts = np.flatnonzero(np.abs(weights[:-1]) > 0.003 * spread)
    # Parts that are simply added or taken away may have been rounded more coarsely.
    is_plain = len(parts) > 1 and np.allclose(np.abs(weights[parts] / units[parts]), 1, atol=0.02)
    is_close = misses[rows].max() < (0.01 if is_plain else 0.002) * spread
    return parts if is_close and len(parts) <= MOST_PARTS else nothing
