"""Linear fits on sparse rows, for all rows and without each fold at once."""

import numpy as np

from knn_desktop.model.automatic.sample import Apart
from knn_desktop.model.text.terms import Sparse
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import Progress

PENALTY = 0.5
ROUNDS, ONE_ROUND = (5, 7, 10), (16,)  # steps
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

    def fit(span: slice) -> None:
        own = target[:, span.start]
        wanted = (2.0 * own - 1 if has_margin else own).astype(np.float32)[:, None]
        most = int((RIVALS + 1) * own.sum()) + FEWEST_RIVALS if has_margin else count
        duals, is_pruned = np.zeros_like(trains), 2 * most < count
        some, part = np.arange(count), rows
        if is_pruned:  # few rows lie within a small class's margin, and only they shape the fit
            fits = rows @ (rows[np.flatnonzero(own)].sum(axis=0) / max(own.sum(), 1))
        for steps in ROUNDS if is_pruned else ONE_ROUND:
            if is_pruned:
                some = np.sort(np.argpartition(np.where(own, -np.inf, -fits), most)[:most])
                part = rows[some]
            found = _descend(part, wanted[some], trains[some], duals[some], has_margin, steps)
            duals[:], duals[some] = 0, found
            if is_pruned and steps != ROUNDS[-1]:
                fits = rows @ (part.T @ found[:, -1])
            progress.check()
        directions, constants = part.T @ found, found.sum(axis=0)
        slopes[span.start] = np.append(directions[:, -1], constants[-1])
        held_out[:, span.start] = (rows @ directions + constants)[np.arange(count), apart.fold]

    run_blocks(fit, spans(target.shape[1], 1), progress)
    return slopes.T, held_out


def _descend(
    rows: Sparse,
    wanted: np.ndarray,
    trains: np.ndarray,
    duals: np.ndarray,
    has_margin: bool,
    steps: int,
) -> np.ndarray:
    """Conjugate gradients. Each column of `duals` gives the slopes as a sum of rows."""
    across = rows.T

    def fits_of(amounts: np.ndarray) -> np.ndarray:
        return rows @ (across @ amounts) + amounts.sum(axis=0)

    def dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.einsum("ij,ij->j", first, second)

    def counted(misses: np.ndarray) -> np.ndarray:
        return trains * (misses * wanted > 0) if has_margin else trains

    misses = wanted - (fits_of(duals) if duals.any() else duals)
    way = moves = before = np.zeros_like(duals)
    size = np.ones(duals.shape[1], np.float32)
    for _ in range(steps):
        pull = misses * counted(misses) - PENALTY * duals
        pulled = fits_of(pull)
        turn = np.maximum(dot(pull - before, pulled) / size, 0)
        way, moves = pull + turn * way, pulled + turn * moves
        before, size = pull, np.maximum(dot(pull, pulled), 1e-9)
        stiffness = PENALTY * np.maximum(dot(way, moves), 0) + 1e-9
        for _ in range(1 + has_margin):  # Newton's steps along that way
            active = moves * counted(misses)
            length = (dot(active, misses) - PENALTY * dot(duals, moves)) / (
                dot(active, moves) + stiffness
            )
            duals, misses = duals + length * way, misses - length * moves
    return duals
