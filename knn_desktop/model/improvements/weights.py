"""Column weights in the manner of WAkNN (Han, Karypis and Kumar)."""

from functools import partial

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.model.examples import Examples
from knn_desktop.model.improvements.selection import evenly_scaled, importance
from knn_desktop.model.improvements.trial import Candidates, Trial
from knn_desktop.model.space import Space
from knn_desktop.parallel import run_blocks
from knn_desktop.progress import Progress
from knn_desktop.search.metrics.norms import raise_in_place
from knn_desktop.search.scaling import Scaler

FACTORS = np.array([0.2, 0.8, 1.5, 2, 4])
SINGLE_COLUMNS, GROUPS = 160, 48  # beyond the first, columns are weighted in this many groups
MOST_STEPS = 60
LEAST_GAIN = 0.004  # of the loss; anything smaller is chance
TRIES = 3


def learn_weights(space: Space, examples: Examples, k: int, progress: Progress) -> np.ndarray:
    """Multiply one weight at a time and keep what helps most, until nothing does."""
    progress = progress.doing(Message("Learning weights"))
    trial, quiet = Trial(space, examples, k), progress.muted()
    weights = np.ones(len(space.train.names))
    groups = _groups(trial, space.column_scaler, quiet)

    def loss_with(weights: np.ndarray) -> tuple[float, Candidates]:
        found = trial.candidates(space.column_scaler.weighted(weights), quiet)
        return float(trial.losses(found.distances, found.misses).mean()), found

    loss, candidates = loss_with(weights)
    if space.geometry.scale == "none":  # from there, steps of 5 at most may never leave a plateau
        even = evenly_scaled(trial, Scaler.identity(space.train.categorical), quiet).factor
        if even.any() and (start := loss_with(even))[0] < loss:
            weights, (loss, candidates) = even, start
    for step in range(MOST_STEPS if len(groups) > 1 else 0):
        progress.report(1 - 0.92**step)
        estimates = _estimates(
            trial, candidates, space.column_scaler.weighted(weights), groups, quiet
        )
        for change in np.argsort(estimates, axis=None, kind="stable")[:TRIES]:
            group, factor = divmod(int(change), len(FACTORS))
            changed = weights.copy()
            changed[groups[group]] *= FACTORS[factor]
            new_loss, new_candidates = loss_with(changed)
            if new_loss < loss * (1 - LEAST_GAIN):
                weights, loss, candidates = changed, new_loss, new_candidates
                break
        else:
            break
    return weights / weights.max()


def _groups(trial: Trial, scaler: Scaler, progress: Progress) -> list[np.ndarray]:
    used = np.flatnonzero(scaler.factor)
    if len(used) <= SINGLE_COLUMNS:
        return list(used[:, None])
    even = evenly_scaled(trial, scaler, progress)
    scores = importance(trial, trial.candidates(even, progress), even, progress)
    return [np.sort(group) for group in np.array_split(used[np.argsort(scores[used])], GROUPS)]


def _estimates(
    trial: Trial,
    candidates: Candidates,
    scaler: Scaler,
    groups: list[np.ndarray],
    progress: Progress,
) -> np.ndarray:
    """(groups, factors) losses, from re-ranking the present candidates by a sum of powers.

    That only picks which changes to try; the model's own distance then judges them.
    """
    p = min(trial.space.geometry.p, 4)
    extents = np.where(scaler.categorical, 1, np.ptp(trial.values.astype(np.float64), axis=0))
    scaler = scaler.weighted(1 / ((extents * scaler.factor).max() or 1))

    def part(columns: np.ndarray) -> np.ndarray:
        gaps = trial.gaps(candidates, scaler, columns).astype(np.float32)
        return np.einsum("ijk->ij", np.square(gaps) if p == 2 else raise_in_place(gaps, p))

    parts = run_blocks(part, groups, progress)
    changes = (FACTORS**p - 1).astype(np.float32)[:, None, None]

    def losses(whole: np.ndarray, part: np.ndarray) -> np.ndarray:
        return trial.losses(whole + changes * part, candidates.misses).mean(axis=1)

    return np.array(run_blocks(partial(losses, sum(parts[1:], parts[0])), parts, progress))
