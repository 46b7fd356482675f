"""Columns that give the answer away, and so would seldom be known for a new row."""

import numpy as np

from knn_desktop.model.examples import Examples
from knn_desktop.sampling import sample_rows

SAMPLE_CELLS = 1_000_000
MOST_COPIES, MOST_PARTS, MOST_SUMMED = 3, 8, 200


def find_leaks(examples: Examples) -> list[tuple[int, ...]]:
    """Each is one feature that settles the label, or several that add up to it."""
    features = examples.features
    if len(features.names) < 2:
        return []
    size = int(np.clip(SAMPLE_CELLS // len(features.names), 100, 5000))
    rows = np.random.default_rng(0).permutation(sample_rows(len(examples), size))
    values, truth = features.values[rows].astype(np.float64), examples.target.values[rows]
    classes = len(examples.target.task.classes)
    if copies := _copies(features.filled(values), truth, classes):
        return [(column,) for column in copies]
    numbers = np.flatnonzero(~features.categorical)[:MOST_SUMMED]
    parts = [] if classes else numbers[_parts(values[:, numbers], truth)].tolist()
    return [tuple(parts)] if parts else []


def _copies(values: np.ndarray, truth: np.ndarray, classes: int) -> list[int]:
    allowed = 0.005 * len(truth)
    if np.count_nonzero(np.diff(truth)) < 15 + 10 * allowed:  # it could be chance
        return []
    order = np.argsort(values, axis=0, kind="stable")
    steps = np.diff(truth[order], axis=0)
    repeats = np.diff(np.take_along_axis(values, order, 0), axis=0) == 0
    if classes:
        is_leak = np.count_nonzero(steps, axis=0) < classes + allowed
    else:
        is_leak = np.abs(steps).sum(axis=0) < 1.5 * np.ptp(truth)
    is_leak |= (repeats.mean(axis=0) > 0.5) & (np.count_nonzero(steps * repeats, axis=0) <= allowed)
    # Where many columns each settle the label, the task is simply easy.
    return np.flatnonzero(is_leak).tolist() if is_leak.sum() <= MOST_COPIES else []


def _parts(values: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Those of which the label is a weighted sum, but for rounding and a few slips."""
    values = np.nan_to_num(values) - np.nan_to_num(values).mean(axis=0)
    scaled = np.column_stack([values / (values.std(axis=0) + 1e-100), np.ones(len(truth))])
    rows, nothing = np.arange(len(truth)), np.arange(0)
    if len(rows) < 2 * scaled.shape[1] + 10 or not (
        spread := np.subtract(*np.quantile(truth, (0.95, 0.05)))
    ):
        return nothing
    for _ in range(2):
        weights = np.linalg.lstsq(scaled[rows], truth[rows])[0]
        misses = np.abs(scaled @ weights - truth)
        rows = np.flatnonzero(misses <= np.quantile(misses, 0.97))
    parts = np.flatnonzero(np.abs(weights[:-1]) > 0.003 * spread)
    return parts if misses[rows].max() < 0.002 * spread and len(parts) <= MOST_PARTS else nothing
