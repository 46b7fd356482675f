"""Scores a study on rows that its models never saw."""

import time
from dataclasses import dataclass

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.fitted import Target
from knn_desktop.model.scores import Scores, score
from knn_desktop.model.voting import Answers
from knn_desktop.progress import SILENT, Progress
from knn_desktop.study.analysis import FoldResult, Study
from knn_desktop.study.dataset import Rows
from knn_desktop.study.partition import NEVER

SPARE_K = 25
SPARE_CELLS = 4_000_000  # the most neighbours worth keeping in case k grows
SHARE_CELLS = 20_000_000  # the most class shares worth keeping for ROC curves


@dataclass(frozen=True, eq=False)
class Evaluation:
    study: Study
    rows: Rows  # the table that was tested
    tested: np.ndarray  # its rows, ascending
    answers: Answers
    scores: Scores
    baseline: Scores  # of always guessing the largest training class, or the training mean
    seconds: float
    predicting_seconds: float  # the part that was not fitting
    depth: int  # of the search

    @property
    def truth(self) -> np.ndarray:
        return self.rows.truth[self.tested]

    def predicted_for(self, row: int) -> float | None:
        place = np.searchsorted(self.tested, row)
        was_tested = place < len(self.tested) and self.tested[place] == row
        return self.answers.predicted[place] if was_tested else None


def evaluate(study: Study, progress: Progress = SILENT, spare_k: int = 0) -> Evaluation:
    """Searches up to `spare_k` neighbours deep, so that a larger k needs no new search."""
    results = _search_folds(study, progress.part(0, 0.98), spare_k)
    started = time.perf_counter()
    rows = study.test or study.data.rows
    tested = np.concatenate([result.tested for result in results])
    order = np.argsort(tested, kind="stable")
    keep_shares = len(tested) * len(rows.classes) <= SHARE_CELLS
    answers = Answers.joined(
        [r.voters.decide(r.neighbors, study.voting, progress.muted(), keep_shares) for r in results]
    )
    guesses = np.concatenate([np.full(len(r.tested), _blind_guess(r.voters)) for r in results])
    truth, classes = rows.truth[tested], len(rows.classes)
    predicting = sum(result.searching_seconds for result in results) + time.perf_counter() - started
    return Evaluation(
        study,
        rows,
        tested[order],
        answers[order],
        score(truth, answers.predicted, classes),
        score(truth, guesses, classes),
        predicting + sum(result.fitting_seconds for result in results),
        predicting,
        results[0].neighbors.depth,
    )


def free_depth(study: Study) -> int:
    """A `spare_k` that hardly delays the score. In long, narrow tables, each neighbour costs."""
    rows, columns = study.data.rows.values.shape
    return SPARE_K if rows <= 10_000 or columns >= 50 else 0


def _search_folds(study: Study, progress: Progress, spare_k: int) -> list[FoldResult]:
    k = study.voting.k
    study.checked()
    testing = study.settings.testing
    key = study.model_key(None), study.partition.key, testing.limit, study.test
    results = study.stages.fold_results.find(key)
    if results is None or min(result.neighbors.depth for result in results) < k:
        groups = _test_groups(study)
        count = sum(len(tested) for _, tested in groups)
        depth = max(k, min(spare_k, SPARE_CELLS // count, study.largest_k))
        results, done = [], 0
        for fold, tested in groups:
            activity = Message("Testing {count:,} rows", count=count)
            part = progress.part(done / count, (done + len(tested)) / count, activity)
            results.append(_search_fold(study, fold, tested, depth, part))
            done += len(tested)
        study.stages.fold_results.put(key, results)
    return results


def _test_groups(study: Study) -> list[tuple[int | None, np.ndarray]]:
    """The test rows, by the fold whose model tests them."""
    partition, limit = study.partition, study.settings.testing.limit
    if limit is not None and limit < 1:
        raise InputError(Message("The limit on test rows must be 1 or more."))
    if not partition.folds:
        return [(None, (study.test or study.data.rows).labelled[:limit])]
    tested = np.flatnonzero(partition.fold != NEVER)[:limit]
    folds = partition.fold[tested]
    return [(int(fold), partition.rows[tested[folds == fold]]) for fold in np.unique(folds)]


def _search_fold(
    study: Study, fold: int | None, tested: np.ndarray, depth: int, progress: Progress
) -> FoldResult:
    started = time.perf_counter()
    fit = study.fitted if fold == study.shown_fold else study.fit
    share = 0.9 if study.improvements.use_labels else 0.05
    fitted = fit(fold, progress.part(0, share))
    model = fitted.model
    searching = progress.part(share, 1)
    fitted_at = time.perf_counter()
    depth = min(depth, model.size)
    if study.settings.testing.mode == "leave-one-out":
        neighbors = model.own_neighbors(np.searchsorted(fitted.rows, tested), depth, searching)
    else:
        values = (study.test or study.data.rows).values_of(tested)
        neighbors = model.neighbors(values, depth, searching)
    return FoldResult(
        tested, neighbors, model.target, fitted_at - started, time.perf_counter() - fitted_at
    )


def _blind_guess(voters: Target) -> float:
    return int(voters.sizes.argmax()) if voters.class_count else voters.values.mean()


def describe_testing(study: Study) -> Message:
    testing, count = study.settings.testing, study.partition.folds
    if study.test is not None:
        return Message("tested on {file}", file=study.test.table.name)
    if testing.mode == "folds":
        return Message("{count}-fold cross-validation", count=count)
    if testing.mode == "holdout":
        return Message("{share:.0%} held out at random", share=testing.holdout)
    if testing.mode == "first":
        return Message("first rows held out")
    return Message("leave-one-out")
