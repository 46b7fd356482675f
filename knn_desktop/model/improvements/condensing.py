"""Fewer training rows that predict as well: Wilson's editing, then Hart's condensing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.model.fitted import Model
from knn_desktop.model.voting import Voting
from knn_desktop.progress import Progress
from knn_desktop.sampling import sample_rows

MOST_ROWS = 100_000
MOST_PASSES = 8
SETTLED = 0.1  # a pass that adds no more than this share is the last
EDITING_K = 3  # Wilson's; at least this many judge a row
NOISY_ERRORS = 3  # a value this many usual errors from its neighbours' is noise


def condense(model: Model, voting: Voting, progress: Progress) -> np.ndarray:
    """The rows to keep, ascending."""
    target, progress = model.target, progress.doing(Message("Condensing"))
    if model.size <= voting.k + EDITING_K:
        return np.arange(model.size)
    rows = sample_rows(model.size, MOST_ROWS)
    editing = replace(voting, k=max(voting.k, EDITING_K))
    predicted = model.own_answers(rows, editing, progress.part(0, 0.5), False).predicted
    errors = np.abs(target.task.misses(predicted, target.values[rows]))
    tolerance = 0.0 if target.task.classes else float(np.sqrt(np.mean(errors**2)))
    is_clean = errors <= NOISY_ERRORS * tolerance
    slots = target.tally.slots[rows]
    is_clean |= np.bincount(slots, is_clean)[slots] == 0  # never a whole class
    clean = rows[is_clean] if is_clean.sum() > voting.k else rows

    def mistakes(store: Model, tested: np.ndarray) -> np.ndarray:
        near = store.search(model.metric.train[tested], voting.k, progress.muted())
        predicted = store.target.decide(near, voting, keep_shares=False).predicted
        return tested[np.abs(target.task.misses(predicted, target.values[tested])) > tolerance]

    order = np.random.default_rng(0).permutation(clean)
    return _absorb(model, order, voting.k, mistakes, progress.part(0.5, 1))


def _absorb(
    model: Model,
    order: np.ndarray,
    k: int,
    mistakes: Callable[[Model, np.ndarray], np.ndarray],
    progress: Progress,
) -> np.ndarray:
    """Start with k rows of each class, and add those that the kept rows get wrong.

    Rows are tried in batches, sized so that each adds only a little to the store.
    """
    slots = model.target.tally.slots[order]
    is_kept = np.zeros(model.size, bool)
    is_kept[order[:k]] = True
    for slot in np.unique(slots):
        is_kept[order[slots == slot][:k]] = True
    store, batch = model.of_rows(np.flatnonzero(is_kept), progress.muted()), 8
    for number in range(MOST_PASSES):
        waiting, size_before = order[~is_kept[order]], store.size
        while len(waiting):
            progress.report(1 - 0.6**number * (0.6 + 0.4 * len(waiting) / len(order)))
            wrong, waiting = mistakes(store, waiting[:batch]), waiting[batch:]
            batch = max(batch // 2, 4) if len(wrong) > store.size / 8 + 1 else min(batch * 2, 8192)
            if len(wrong):
                is_kept[wrong] = True
                store = model.of_rows(np.flatnonzero(is_kept), progress.muted())
        if store.size <= size_before * (1 + SETTLED):
            break
    return np.flatnonzero(is_kept)
