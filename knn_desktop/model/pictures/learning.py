"""Learns the distance between pictures. docs/method.md tells the same in words."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.model.automatic.sample import Apart, Sample
from knn_desktop.model.automatic.voters import Learned, Voters
from knn_desktop.model.automatic.weights import VOTERS, Votes, vote_shares
from knn_desktop.model.examples import Examples, Target
from knn_desktop.model.pictures.distance import BLOCK, EdgeDistance
from knn_desktop.model.pictures.edges import Edges
from knn_desktop.model.pictures.recognition import blank_and_ink, picture_side
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import Progress

KEPT = 120  # principal directions
TRIAL_ROWS, MOST_ROWS, ANCHORS = 3000, 10_000, 1500
ALIKE, MOST_ALIKE = 5, 1500  # the near rows of one class that each is compared with, and among
SHARPNESSES = 4 * 1.3 ** np.arange(13)  # in units of the usual distance to a voter
CLEARLY = 1.25  # times the loss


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
    if target.values.ndim > 1 or not (side := picture_side(features)):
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

    def loss_of(edges: Edges) -> float:
        rows = edges.of(values[few])
        trying.check()
        return _trial(rows @ _principal(rows), few_labels, few_apart, trying).loss

    plain, standing = run_blocks(loss_of, ways, trying)
    edges = ways[int(standing < plain)]
    pixels = edges.darkness(values[few]).reshape(len(few), -1)
    by_pixels = _trial(pixels, few_labels, few_apart, trying, learns=False).loss
    if len(few) >= 100 and min(plain, standing) > CLEARLY * by_pixels + 0.02:
        return None

    blocks = spans(len(values), BLOCK)
    rows = np.vstack(run_blocks(lambda span: edges.of(values[span]), blocks, fitting))
    principal = _principal(rows)
    points = rows @ principal
    trial = _trial(points, labels, apart, fitting)
    projection = principal @ _whitening(points, labels) * np.float32(trial.sharpness)
    distance = EdgeDistance(edges, rows.mean(axis=0), projection, pixels.std(axis=0))
    scores = np.zeros((len(sample.firsts), 1), np.float32)
    learned = Learned(distance, sample.firsts, sample.voter_of, scores)
    voters = Voters.of(learned, target).take(sample.voter_of[places])
    no_twins = np.zeros(len(trial.anchors), int)
    return replace(learned, **voters.calibration(trial.anchors, trial.votes, no_twins))


def _principal(rows: np.ndarray) -> np.ndarray:
    centred = rows - rows.mean(axis=0)
    return np.ascontiguousarray(np.linalg.eigh(centred.T @ centred)[1][:, : -KEPT - 1 : -1])


def _whitening(points: np.ndarray, labels: Target) -> np.ndarray:
    """Shrinks the directions in which near pictures with one label differ."""
    kinds, width = labels.values, points.shape[1]
    if not labels.task.classes:
        kinds = np.searchsorted(np.quantile(kinds, np.arange(1, 8) / 8), kinds)
    scatter, count = np.zeros((width, width)), 0
    for kind in np.unique(kinds):
        alike = points[kinds == kind][:MOST_ALIKE]
        if len(alike) > 1:
            nearest = _nearest(alike, alike, min(ALIKE + 1, len(alike)))[0]
            gaps = (alike[:, None] - alike[nearest]).reshape(-1, width)
            scatter, count = scatter + gaps.T @ gaps, count + len(alike)
    if not scatter.trace() > 1e-9:
        return np.eye(width, dtype=np.float32)
    spread, directions = np.linalg.eigh(scatter * (width / scatter.trace()))
    caution = 0.1 + width / count  # few rows say little about so many directions
    return (directions * np.sqrt((1 + caution) / (spread + caution))).astype(np.float32)


def _nearest(queries: np.ndarray, rows: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Their places and distances, in no order."""
    gaps = queries @ (-2 * rows.T)
    gaps += np.einsum("ij,ij->i", rows, rows)
    places = np.argpartition(gaps, count - 1, axis=1)[:, :count].copy()
    squares = np.take_along_axis(gaps, places, 1) + np.einsum("ij,ij->i", queries, queries)[:, None]
    return places, np.sqrt(squares.clip(0))


def _trial(
    points: np.ndarray, labels: Target, apart: Apart, progress: Progress, learns: bool = True
) -> _Trial:
    folds = [
        (np.flatnonzero(apart.fold == n)[:ANCHORS], np.flatnonzero(trains))
        for n, trains in enumerate(apart.trains)
    ]
    folds = [fold for fold in folds[::-1] if all(map(len, fold))]
    folds = folds[: np.searchsorted(np.cumsum([len(own) for own, _ in folds]), ANCHORS) + 1]
    folds = folds or [(np.arange(len(points))[:ANCHORS],) * 2]  # nothing can be held out
    count, found = min(VOTERS, *(len(others) for _, others in folds)), []
    for own, others in folds:
        progress.check()
        placed = points @ _whitening(points[others], labels.take(others)) if learns else points
        places, distances = _nearest(placed[own], placed[others], count)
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
