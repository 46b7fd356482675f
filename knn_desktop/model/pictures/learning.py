"""Learns the distance between pictures. docs/method.md tells the same in words."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.model.automatic.sample import Apart, Sample
from knn_desktop.model.automatic.voters import Learned, Voters
from knn_desktop.model.automatic.weights import VOTERS, Votes, vote_shares
from knn_desktop.model.examples import Examples, Target
from knn_desktop.model.pictures.distance import BLOCK, EdgeDistance
from knn_desktop.model.pictures.edges import Edges
from knn_desktop.model.pictures.placing import Placing, nearest
from knn_desktop.model.pictures.recognition import blank_and_ink, picture_side
from knn_desktop.parallel import run_blocks, side_by_side, spans
from knn_desktop.progress import Progress

KEPT, PRINCIPAL_ROWS = 120, 8000  # principal directions, and the rows that they are found from
TRIAL_ROWS, MOST_ROWS, ANCHORS = 2400, 16_000, 1200
SHARPNESSES = 4 * 1.3 ** np.arange(13)  # in units of the usual distance to a voter
CLEARLY, SLIGHT = 1.25, 0.05  # a factor of the loss, and an amount

# From the rows that are judged and those that vote, to the coordinates of both.
_Place = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True, eq=False)
class _Trial:
    """How rows that were held out fare."""

    loss: float
    sharpness: float
    anchors: np.ndarray
    votes: Votes


def learn_pictures(examples: Examples, progress: Progress) -> Learned | None:
    """None unless the rows are pictures, whose edges tell about as much as their pixels or more."""
    features, target = examples.features, examples.target
    if not target.task.is_exclusive or not (side := picture_side(features)):
        return None
    sampling, trying, fitting = progress.doing(Message("Learning the distance")).parts(1, 4, 5)
    sample = Sample.of(examples, sampling)
    # One row for each voter, or a row would be judged by its own copy.
    order = np.sort(np.unique(sample.voter_of[sample.shuffled], return_index=True)[1])[:MOST_ROWS]
    places, apart = sample.shuffled[order], sample.apart.take(order)
    values, labels = features.values[places], target.take(places)
    few = np.arange(min(len(places), TRIAL_ROWS))
    few_labels, few_apart = labels.take(few), apart.take(few)
    ways = [Edges(side, *blank_and_ink(features, side), way) for way in (False, True)]

    def loss_of(points: np.ndarray) -> float:
        def place(own: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return points[own], points[others]

        return _trial(few_labels, few_apart, place, trying.muted()).loss

    plain, standing = run_blocks(lambda way: loss_of(way.of(values[few])), ways, trying)
    edges = ways[int(standing < plain)]
    pixels = edges.darkness(values[few]).reshape(len(few), -1)
    is_in_doubt = len(few) >= 100 and min(plain, standing) > SLIGHT
    if is_in_doubt and min(plain, standing) > CLEARLY * loss_of(pixels) + SLIGHT:
        return None

    blocks = spans(len(values), BLOCK)
    rows = np.vstack(run_blocks(lambda span: edges.of(values[span]), blocks, fitting))
    rows -= (centre := rows.mean(axis=0))
    directions = np.linalg.eigh(rows[:PRINCIPAL_ROWS].T @ rows[:PRINCIPAL_ROWS])[1]
    principal = np.ascontiguousarray(directions[:, : -KEPT - 1 : -1])
    points = rows @ principal
    del rows

    def place(own: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        placing, placed = Placing.fit(points[others], labels.take(others), apart.take(others))
        return placing.of(points[own]), placed

    trial, fitted = side_by_side(
        lambda: _trial(labels, apart, place, fitting.muted()),
        lambda: Placing.fit(points, labels, apart),
    )
    placing, placed = fitted
    distance = EdgeDistance(edges, centre, principal, placing, trial.sharpness, pixels.std(axis=0))
    scores = np.full((len(sample.firsts), placing.coefficients.shape[1]), np.nan, np.float32)
    scores[sample.voter_of[places]] = placed[:, KEPT:]
    learned = Learned(distance, sample.firsts, sample.voter_of, scores)
    voters = Voters.of(learned, target).take(sample.voter_of[places])
    no_twins = np.zeros(len(trial.anchors), int)
    return replace(learned, **voters.calibration(trial.anchors, trial.votes, no_twins))


def _folds(apart: Apart) -> list[tuple[np.ndarray, np.ndarray]]:
    """Enough rows to judge by, each lot with the rows that may vote on it."""
    folds = [
        (np.flatnonzero(apart.fold == n)[:ANCHORS], np.flatnonzero(trains))
        for n, trains in enumerate(apart.trains)
    ]
    folds = [fold for fold in folds[::-1] if all(map(len, fold))]
    folds = folds[: np.searchsorted(np.cumsum([len(own) for own, _ in folds]), ANCHORS) + 1]
    return folds or [(np.arange(len(apart.fold))[:ANCHORS],) * 2]  # nothing can be held out


def _trial(labels: Target, apart: Apart, place: _Place, progress: Progress) -> _Trial:
    folds = _folds(apart)
    count, found = min(VOTERS, *(len(others) for _, others in folds)), []
    for own, others in folds:
        progress.check()
        places, distances = nearest(*place(own, others), count)
        found.append((own, others[places], distances))
    anchors, voters, distances = map(np.concatenate, zip(*found, strict=True))
    offered, truth = labels.values[voters], labels.values[anchors]

    def trial(sharpness: float) -> _Trial:
        shares = vote_shares(distances * sharpness)
        if labels.task.classes:
            width = len(labels.task.classes)
            cells = offered + np.arange(len(truth))[:, None] * width
            errors = np.bincount(cells.ravel(), shares.ravel(), len(truth) * width)
            errors[truth + np.arange(len(truth)) * width] -= 1
        else:
            errors = ((shares * offered).sum(axis=1) - truth) / (labels.values.std() or 1)
        return _Trial(
            float(errors @ errors) / len(truth), sharpness, anchors, Votes(voters, shares)
        )

    usual = float(distances.mean()) or 1
    return min(map(trial, (SHARPNESSES / usual).tolist()), key=lambda each: each.loss)
