"""Ridge regression that also says what it would predict for each row without it."""

import numpy as np

from knn_desktop.model.automatic.sample import Apart

PENALTIES = np.geomspace(0.003, 1000, 15)


def ridge(basis: np.ndarray, target: np.ndarray, apart: Apart) -> tuple[np.ndarray, np.ndarray]:
    """(basis + 1, columns) coefficients, the last a constant, and (n, columns) held-out fits.

    The penalty is the one with the least held-out error. Centres `basis` in place.
    """
    centre, mean = basis.mean(axis=0), target.mean(axis=0)
    basis -= centre
    # The mean is not held out: its tiny shift would tell each row's own label.
    centred = target - mean
    solve = _leaving_rows_out if apart.rows_stand_alone else _leaving_folds_out
    slopes, fits = solve(basis, centred, apart)
    misses = centred[:, None] - fits
    best = np.einsum("ipc,ipc->p", misses, misses).argmin()
    slope = slopes[best].astype(np.float64)
    return np.vstack([slope, mean - centre @ slope]), fits[:, best] + mean


def _leaving_rows_out(
    basis: np.ndarray, target: np.ndarray, apart: Apart
) -> tuple[np.ndarray, np.ndarray]:
    count, width = basis.shape
    if count < 2 * width:  # the fit then nearly passes through each row, so digits cancel
        basis, target = basis.astype(np.float64), target.astype(np.float64)
        basis, target = basis - basis.mean(axis=0), target - target.mean(axis=0)
    if count < width:
        power, turns = np.linalg.eigh(basis @ basis.T)
        directions = basis.T @ turns / np.sqrt(np.maximum(power, 1e-9))
    else:
        power, directions = np.linalg.eigh((basis.T @ basis).astype(np.float64))
    directions = directions.astype(basis.dtype)
    rotated = basis @ directions
    shrink = (1 / (np.maximum(power, 0)[:, None] + PENALTIES)).astype(basis.dtype)
    along = (rotated.T @ target)[:, None] * shrink[..., None]
    fits = (rotated @ along.reshape(len(power), -1)).reshape(count, len(PENALTIES), -1)
    room = (1 - 1 / count - np.square(rotated, out=rotated) @ shrink)[..., None]
    own = target[:, None]
    held_out = own * (count / max(count - 1, 1)) - (own - fits) / np.maximum(room, 1e-9)
    return directions @ along.transpose(1, 0, 2), held_out.astype(np.float32, copy=False)


def _leaving_folds_out(
    basis: np.ndarray, target: np.ndarray, apart: Apart
) -> tuple[np.ndarray, np.ndarray]:
    members = [apart.fold == fold for fold in range(len(apart.trains))]
    padded = np.column_stack([basis, np.ones(len(basis), basis.dtype)])
    grams = np.array([padded[rows].T @ padded[rows] for rows in members], np.float64)
    moments = np.array([padded[rows].T @ target[rows] for rows in members], np.float64)
    ridges = np.multiply.outer(PENALTIES[2::3], np.diag([*[1] * basis.shape[1], 1e-9]))

    def solved(folds: list[bool]) -> tuple[np.ndarray, np.ndarray]:
        """The slopes, and the centre of those folds."""
        gram, moment = grams[folds].sum(axis=0), moments[folds].sum(axis=0)
        slopes = np.linalg.solve(gram + ridges, moment[None])[:, :-1]
        return slopes, gram[-1, :-1] / max(gram[-1, -1], 1)

    fits = np.empty((len(basis), len(ridges), target.shape[1]), np.float32)
    for rows, trains in zip(members, apart.trains, strict=True):
        slopes, centre = solved([bool(trains[other].any()) for other in members])
        fits[rows] = ((basis[rows] - centre) @ slopes).transpose(1, 0, 2)
    return solved([True] * len(members))[0], fits


def applied(coefficients: np.ndarray, basis: np.ndarray) -> np.ndarray:
    coefficients = coefficients.astype(basis.dtype, copy=False)
    return basis @ coefficients[:-1] + coefficients[-1]


def blend(fits: list[np.ndarray], target: np.ndarray) -> np.ndarray:
    """Weights, none below 0, under which the fits together come nearest to the target."""
    mean, count = target.mean(axis=0), len(fits)
    stacked = np.stack([(fit - mean).ravel() for fit in fits]).astype(np.float64)
    wanted = (target - mean).ravel()
    noise = np.mean((stacked.mean(axis=0) - wanted) ** 2) + 1e-12
    # A weak pull towards equal weights steadies them where the fits are nearly the same.
    gram = stacked @ stacked.T / noise + 10 * np.eye(count)
    moments, weights = stacked @ wanted / noise + 10 / count, np.full(count, 1 / count)
    for place in list(range(count)) * 60:
        step = (moments[place] - gram[place] @ weights) / gram[place, place]
        weights[place] = max(weights[place] + step, 0)
    return weights
