"""Four ways to find each query's nearest row, timed on the same generated numbers."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.parallel import spans
from knn_desktop.progress import Progress
from knn_desktop.search.index import Index
from knn_desktop.search.metrics import DISTANCES
from knn_desktop.search.scaling import Scaler


def two_loops(train: np.ndarray, queries: np.ndarray, progress: Progress) -> np.ndarray:
    nearest = []
    for number, query in enumerate(queries):
        progress.report(number / len(queries))
        nearest.append(np.argmin([np.sum((query - row) ** 2) for row in train]))
    return np.array(nearest)


def one_loop(train: np.ndarray, queries: np.ndarray, progress: Progress) -> np.ndarray:
    nearest = []
    for number, query in enumerate(queries):
        progress.report(number / len(queries))
        nearest.append(np.sum((query - train) ** 2, axis=1).argmin())
    return np.array(nearest)


def matrix_identity(train: np.ndarray, queries: np.ndarray, progress: Progress) -> np.ndarray:
    nearest, squares = [], np.sum(train**2, axis=1)
    for span in spans(len(queries), 200):
        progress.report(span.start / len(queries))
        block = queries[span]
        nearest.append(
            (np.sum(block**2, axis=1)[:, None] + squares - 2 * block @ train.T).argmin(axis=1)
        )
    return np.concatenate(nearest)


def own_search(train: np.ndarray, queries: np.ndarray, progress: Progress) -> np.ndarray:
    metric = DISTANCES["euclidean"].fit(train, Scaler.identity(np.zeros(train.shape[1], bool)))
    return Index(metric, None).search(queries, 1, progress).rows[:, 0]


RUNNERS: dict[Message, Callable[[np.ndarray, np.ndarray, Progress], np.ndarray]] = {
    Message("Two loops"): two_loops,
    Message("One loop"): one_loop,
    Message("Matrix: ‖P‖² + ‖C‖² − 2PCᵀ"): matrix_identity,
    Message("This app’s search"): own_search,
}


@dataclass(frozen=True)
class Finish:
    name: Message
    seconds: float
    agreeing: int  # queries with the same answer as the first to finish


def race(rows: int, queries: int, columns: int, progress: Progress) -> Iterator[Finish]:
    """One at a time, so that each has the whole machine, and the quick ones first."""
    random = np.random.default_rng(0)
    train, asked = random.random((rows, columns)), random.random((queries, columns))
    own_search(train, asked, progress.muted())  # its first use loads libraries
    answers = []
    for name, run in reversed(RUNNERS.items()):
        started = time.perf_counter()
        answers.append(run(train, asked, progress.doing(name)))
        yield Finish(name, time.perf_counter() - started, int((answers[-1] == answers[0]).sum()))
