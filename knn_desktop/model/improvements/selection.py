"""Which columns help to predict."""

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.model.examples import Examples, Features, Target
from knn_desktop.model.improvements.trial import Candidates, Trial
from knn_desktop.model.space import Space
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import Progress
from knn_desktop.search.scaling import SCALINGS, Scaler

BINS, MOST_CLASSES = 8, 10
KEPT_EACH_ROUND = 0.75
TOLERANCE = 1.01  # fewer columns win if they are within this of the best


def relevance(train: Features, target: Target) -> np.ndarray:
    """The share of the label's variance that each column explains alone, cut into a few bins.

    It is quick, but blind to columns that matter only together.
    """
    values, count = train.filled(train.values), len(target.values)
    labels = target.values[:, None]
    if target.task.classes:
        largest = np.argsort(-target.task.class_sizes(target.sizes), kind="stable")[:MOST_CLASSES]
        labels = np.column_stack([target.task.has_class(target.values, n) for n in largest])
    labels = labels - labels.mean(axis=0)
    total = np.square(labels).sum() or 1
    shares = np.zeros(len(train.names))
    for place, column in enumerate(values.T):
        if not train.categorical[place]:
            column = np.searchsorted(np.sort(column), column) * BINS // count
        _, bins, sizes = np.unique(column, return_inverse=True, return_counts=True)
        explained = sum((np.bincount(bins, label) ** 2 / sizes).sum() for label in labels.T)
        shares[place] = explained / total - (len(sizes) - 1) / count  # less what chance explains
    return shares


def importance(
    trial: Trial, candidates: Candidates, scaler: Scaler, progress: Progress
) -> np.ndarray:
    """Among near rows, how strongly a difference in each column goes with one in the label.

    As in Relief, looking only at near rows finds columns that matter only together.
    """
    misses = np.abs(candidates.misses)
    misses = (misses - misses.mean(axis=1, keepdims=True)).ravel().astype(np.float64)
    used = np.flatnonzero(scaler.factor)

    def correlations(span: slice) -> np.ndarray:
        gaps = trial.gaps(candidates, scaler, used[span])
        gaps -= gaps.mean(axis=1, keepdims=True)
        gaps = gaps.reshape(len(misses), -1)
        lengths = np.sqrt(np.einsum("ij,ij->j", gaps, gaps) * (misses @ misses))
        return np.divide(misses @ gaps, lengths, out=np.zeros(len(lengths)), where=lengths > 0)

    scores = np.zeros(len(scaler.factor))
    scores[used] = np.concatenate([[], *run_blocks(correlations, spans(len(used), 8), progress)])
    return scores


def evenly_scaled(trial: Trial, scaler: Scaler, progress: Progress) -> Scaler:
    """Unscaled, near rows hardly differ in the largest column, and it would seem useless."""
    if trial.space.geometry.scale != "none":
        return scaler
    return (
        SCALINGS["minmax"].fit(trial.values, scaler.categorical, progress).weighted(scaler.factor)
    )


def column_importance(space: Space, examples: Examples, k: int, progress: Progress) -> np.ndarray:
    trial = Trial(space, examples, k)
    scaler = evenly_scaled(trial, space.column_scaler, progress)
    return importance(trial, trial.candidates(scaler, progress), scaler, progress)


def select_columns(space: Space, examples: Examples, k: int, progress: Progress) -> np.ndarray:
    """Whether to keep each column: drop the least important in rounds, and keep the best round."""
    progress = progress.doing(Message("Choosing columns"))
    trial, quiet = Trial(space, examples, k), progress.muted()
    kept = space.column_scaler.factor != 0
    even = evenly_scaled(trial, space.column_scaler, quiet)
    rounds, start = [], kept.sum()
    while True:
        candidates = trial.candidates(space.column_scaler.weighted(kept), quiet)
        rounds.append((trial.losses(candidates.distances, candidates.misses).mean(), kept))
        if (count := int(kept.sum())) <= 1:
            break
        if even is not space.column_scaler:
            candidates = trial.candidates(even.weighted(kept), quiet)
        scores = np.where(kept, importance(trial, candidates, even.weighted(kept), quiet), -np.inf)
        kept = np.zeros_like(kept)
        kept[np.argsort(-scores, kind="stable")[: max(int(count * KEPT_EACH_ROUND), 1)]] = True
        progress.report(1 - kept.sum() / start)
    least = min(loss for loss, _ in rounds)
    return next(kept for loss, kept in reversed(rounds) if loss <= least * TOLERANCE)
