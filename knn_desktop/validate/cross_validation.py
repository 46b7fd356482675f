"""The one cross-validation. Scores, tuning curves, remedies and lessons all come from it."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.model.calibration import Ranges
from knn_desktop.model.examples import Examples, Target
from knn_desktop.model.fitted import Model, query_blocks
from knn_desktop.model.recipe import Recipe
from knn_desktop.model.voting import Answers
from knn_desktop.parallel import run_blocks
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.neighbors import Neighbors
from knn_desktop.validate.splitters import Folds, Split, at_most

CALIBRATING_ROWS = 2000
PARALLEL_CELLS = 5_000_000


@dataclass(frozen=True, eq=False)
class Fold:
    """The neighbours of some test rows. Any vote up to their depth needs no new search."""

    tested: np.ndarray
    neighbors: Neighbors
    voters: Target
    fitting_seconds: float
    searching_seconds: float


def cross_validate(
    recipe: Recipe,
    examples: Examples,
    splits: Sequence[Split],
    depth: int,
    progress: Progress = SILENT,
    kept: Callable[[Split, Progress], Model | None] = lambda split, progress: None,
) -> Iterator[Fold]:
    """Fits the recipe anew for each split, unless the caller has `kept` that very model."""
    splits = [split for split in splits if len(split.test)]

    def folds(split: Split, part: Progress) -> Iterator[Fold]:
        fitting, searching = part.parts(9 if recipe.uses_labels else 0.05, 1)
        started = time.perf_counter()
        model = kept(split, fitting) or recipe.fit(examples.take(split.training(examples)), fitting)
        seconds = time.perf_counter() - started
        count = min(depth, model.size - split.leaves_one_out)
        values = examples.features.values if split.others is None else split.others
        for span, block in query_blocks(len(split.test), count, searching):
            tested, started = split.test[span], time.perf_counter()
            if split.leaves_one_out:
                neighbors = model.own_neighbors(tested, count, block)
            else:
                is_all = len(tested) == len(values) and split.others is not None
                neighbors = model.neighbors(values if is_all else values[tested], count, block)
            yield Fold(tested, neighbors, model.target, seconds, time.perf_counter() - started)
            seconds = 0

    # Much of its learning keeps only one core busy, but each fold holds a copy of the rows.
    if recipe.is_automatic and len(splits) > 1 and examples.features.values.size < PARALLEL_CELLS:
        for found in run_blocks(lambda s: list(folds(s, progress.muted())), splits, progress):
            yield from found
        return
    for split, part in zip(splits, progress.parts(*(len(s.test) for s in splits)), strict=True):
        yield from folds(split, part)


def tested_ranges(recipe: Recipe, examples: Examples, progress: Progress) -> Ranges:
    """For a model that has none of its own."""
    parts, places, labels = [], [], examples.target.values
    if not examples.can_be_split:
        return Ranges.fit(np.zeros(1), np.zeros(1), labels)
    splits = at_most(list(Folds().splits(examples)), CALIBRATING_ROWS)
    for fold in cross_validate(recipe, examples, splits, recipe.voting.k, progress.muted()):
        voting = replace(recipe.voting, k=min(recipe.voting.k, fold.neighbors.depth))
        parts.append(fold.voters.decide(fold.neighbors, voting))
        places.append(fold.tested)
    answers = Answers.joined(parts)
    return Ranges.fit(answers.predicted - labels[np.concatenate(places)], answers.spread, labels)
