"""What turns votes into tags, learned from held-out votes."""

import numpy as np

TRIED = np.linspace(0.1, 0.7, 25)
SOFTNESS = 0.05  # a share near a cut-off counts partly on each side, which steadies the choice
PRIOR_ROWS = 150  # a tag with this many rows gets halfway from the common cut-off to its own
ADJUSTMENTS = 0, 0.25, 0.5, 0.75, 1
WORTH_ADJUSTING = 1.04  # plain votes are easier to follow, so they may miss by this much more


def weighed(votes: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    """(m, tags), from (m, k) votes and (m, k, tags) amounts."""
    return np.einsum("mk,mkt->mt", votes, amounts, dtype=np.float64)


def best_heat_and_adjustment(
    tried: dict[float, np.ndarray],
    voters: np.ndarray,
    anchors: np.ndarray,
    flags: np.ndarray,
    scores: np.ndarray,
) -> tuple[float, float]:
    """By the squared error of the anchors' shares. `tried` has their votes under each heat."""
    errors, their_flags, their_scores = {}, flags[voters], scores[voters]
    for heat, votes in tried.items():
        plain, gaps = weighed(votes, their_flags), scores[anchors] - weighed(votes, their_scores)
        for part in ADJUSTMENTS:
            error = np.square((plain + part * gaps).clip(0, 1) - flags[anchors]).sum()
            errors[heat, float(part)] = error * (WORTH_ADJUSTING if part else 1)
    return min(errors, key=errors.__getitem__)


def learn_cutoffs(shares: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Those that give the best micro-F1. Both arrays are (rows, tags)."""
    found, alarms = np.empty((2, len(TRIED), shares.shape[1]))
    for step, cutoff in enumerate(TRIED):
        said = (0.5 + (shares - cutoff) / (4 * SOFTNESS)).clip(0, 1)
        found[step], alarms[step] = (said * truth).sum(axis=0), said.sum(axis=0)
    sizes = truth.sum(axis=0)
    f1 = 2 * found.sum(axis=1) / np.maximum(alarms.sum(axis=1) + sizes.sum(), 1)
    common = _middle_of_best(f1[:, None])
    # An alarm raises the micro-F1 if its chance of being right is over half that figure.
    own = _middle_of_best(found - f1.max() / 2 * alarms)
    return np.round(common + (own - common) * sizes / (sizes + PRIOR_ROWS), 2)


def _middle_of_best(merits: np.ndarray) -> np.ndarray:
    is_best = merits >= merits.max(axis=0) - 1e-9
    return TRIED @ is_best / is_best.sum(axis=0)
