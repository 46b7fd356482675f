"""Linear fits on sparse rows, for all rows and without each fold at once."""

import numpy as np

from knn_desktop.model.automatic.sample import Apart
from knn_desktop.model.text.terms import Sparse
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import Progress

PENALTY, SETTLED = 0.5, 1e-5
STEPS, FEWER_STEPS, ROUGH_STEPS = 16, 10, (4, 4)
KEPT = 0.25  # of the rows of one rough fit, for the next
RIVALS, FEWEST_RIVALS = 4, 400  # for each row of a class, the other rows that may bear on it


def fit_linear(
    rows: Sparse, target: np.ndarray, apart: Apart, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """(terms + 1, columns) coefficients, the last a constant, and (n, columns) held-out fits.

    Yes-or-no columns get the squared hinge loss, and numbers the squared loss.
    """
    count, has_margin = len(target), target.dtype == bool
    trains = np.vstack([apart.trains, np.ones(count, bool)]).T.astype(np.float32, order="C")
    slopes = np.empty((target.shape[1], rows.shape[1] + 1), np.float32)
    held_out = np.empty(target.shape, np.float32)

    members = [np.flatnonzero(apart.fold == fold) for fold in range(len(apart.trains))]
    folds = [rows[each] for each in members]

    def fit(span: slice) -> None:
        own = target[:, span.start]
        wanted = (2.0 * own - 1 if has_margin else own).astype(np.float32)[:, None]
        some = _near_the_margin(rows, wanted) if has_margin else None
        part, kept = (rows, slice(None)) if some is None else (rows[some], some)
        steps = STEPS if some is None else FEWER_STEPS
        duals = _descend(part, wanted[kept], trains[kept], has_margin, steps)
        directions, constants = (part.T @ duals).T.copy(), duals.sum(axis=0)
        slopes[span.start] = np.append(directions[-1], constants[-1])
        for fold, tested in enumerate(folds):
            held_out[members[fold], span.start] = tested @ directions[fold] + constants[fold]

    run_blocks(fit, spans(target.shape[1], 1), progress)
    return slopes.T, held_out


def _near_the_margin(rows: Sparse, wanted: np.ndarray) -> np.ndarray | None:
    """A small class and its closest rivals, which alone shape its fit. None for a large one."""
    own = wanted[:, 0] > 0
    most = int((RIVALS + 1) * own.sum()) + FEWEST_RIVALS
    if 2 * most >= len(own):
        return None
    fits = rows @ rows[np.flatnonzero(own)].sum(axis=0)
    is_kept = own.copy()
    for steps in (*ROUGH_STEPS, 0):
        some = np.sort(np.argpartition(np.where(is_kept, -np.inf, -fits), most)[:most])
        if steps:
            part, trains = rows[some], np.ones((most, 1), np.float32)
            duals = _descend(part, wanted[some], trains, True, steps)[:, 0]
            fits = rows @ (part.T @ duals)
            # A rival that has been pushed away would come back if it were dropped.
            is_kept[some[np.argsort(duals)[: int(KEPT * most)]]] = True
    return some


def _descend(
    rows: Sparse,
    wanted: np.ndarray,
    trains: np.ndarray,
    has_margin: bool,
    steps: int,
) -> np.ndarray:
    """Conjugate gradients. For each column of `trains`, the slopes as amounts of the rows."""
    across = rows.T

    def fits_of(amounts: np.ndarray) -> np.ndarray:
        return rows @ (across @ amounts) + amounts.sum(axis=0)

    def dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->j", first, second)

    def counted(misses: np.ndarray) -> np.ndarray:
        return trains * (misses * wanted > 0) if has_margin else trains

    duals = way = moves = before = np.zeros_like(trains)
    misses = wanted - duals
    size = np.ones(duals.shape[1], np.float32)
    is_moving = np.ones(duals.shape[1], bool)
    for _ in range(steps):
        pull = misses * counted(misses) - PENALTY * duals
        pulled = fits_of(pull)
        turn = (dot(pull - before, pulled) / size).clip(0, 2)
        # Once a fit has settled, further steps would only blow up rounding.
        is_moving &= dot(pull, pulled) > SETTLED
        way, moves = (pull + turn * way) * is_moving, (pulled + turn * moves) * is_moving
        before, size = pull, np.maximum(dot(pull, pulled), 1e-9)
        stiffness = PENALTY * np.maximum(dot(way, moves), 0) + 1e-9
        for _ in range(1 + has_margin):  # Newton's steps along that way
            active = moves * counted(misses)
            length = (dot(active, misses) - PENALTY * dot(duals, moves)) / (
                dot(active, moves) + stiffness
            )
            duals, misses = duals + length * way, misses - length * moves
    return duals
