"""The pair of columns on which the labels separate best."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from knn_desktop.model.examples import Examples
from knn_desktop.model.improvements.selection import column_importance
from knn_desktop.model.improvements.trial import Trial
from knn_desktop.model.space import Geometry, Space
from knn_desktop.parallel import run_blocks
from knn_desktop.progress import Progress

MOST_COLUMNS = 16
QUERIES, ROWS = 400, 1000


def best_pair(examples: Examples, progress: Progress) -> tuple[int, ...]:
    """The pair whose own two-column kNN does best, each column scaled as a plot scales it."""
    train, examples = examples.features, replace(examples, groups=None, dates=None)
    space = Space.fit(train, Geometry(), progress.muted())
    columns = np.arange(len(train.names))
    if len(columns) <= 2 or len(examples) < 2:
        return tuple(columns[:2].tolist())
    if len(columns) > MOST_COLUMNS:
        columns = np.sort(
            np.argsort(-column_importance(space, examples, 1, progress.part(0, 0.5)))[:MOST_COLUMNS]
        )
    trial = Trial(space, examples, 1)
    values = trial.values[:ROWS, columns].astype(np.float64)
    own, scaler = values[:QUERIES, None], space.column_scaler.of_columns(columns)
    squares = np.square(scaler.differences(np.broadcast_to(values, (len(own), *values.shape)), own))
    squares = np.ascontiguousarray(squares.transpose(2, 0, 1), np.float32)
    squares[:, np.arange(len(own)), np.arange(len(own))] = np.inf
    misses = trial.misses(np.tile(np.arange(len(values)), (len(own), 1)))
    pairs = list(combinations(range(len(columns)), 2))
    losses = run_blocks(
        lambda pair: trial.losses(squares[pair[0]] + squares[pair[1]], misses).mean(),
        pairs,
        progress.part(0.5, 1),
    )
    return tuple(int(columns[n]) for n in pairs[int(np.argmin(losses))])
