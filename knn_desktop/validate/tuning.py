"""Scores of many recipes, from as few fits and searches as give each its own true score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.model.examples import Examples
from knn_desktop.model.recipe import Recipe
from knn_desktop.parallel import run_blocks
from knn_desktop.progress import Progress
from knn_desktop.sampling import sample_rows
from knn_desktop.validate.cross_validation import Fold, cross_validate
from knn_desktop.validate.splitters import Split

TRAINING_SAMPLE = 200  # rows of each fold, for the training score


@dataclass(frozen=True)
class Candidate:
    recipe: Recipe
    score: float  # over all folds together
    spread: float = 0  # the standard deviation between folds
    training: float = 1


def compare(
    recipes: Sequence[Recipe],
    examples: Examples,
    splits: Sequence[Split],
    in_detail: bool,
    progress: Progress,
) -> list[Candidate]:
    """Without those whose k is more than a fold can supply."""
    families: dict[Recipe, list[Recipe]] = {}
    for recipe in recipes:
        families.setdefault(recipe.fitting, []).append(recipe)
    splits = [split for split in splits if len(split.test)]
    tested = len(splits)
    asked = [_with_training_rows(s, examples) if in_detail else s for s in splits]
    if in_detail and splits[0].leaves_one_out:  # its model must hold the rows that it is asked
        sample = sample_rows(len(examples), 5 * TRAINING_SAMPLE)
        asked = [*splits, Split(sample, splits[0].aside, examples.features.values)]
    labels, task, found = examples.target.values, examples.target.task, []
    truth = labels[np.concatenate([split.test for split in asked])]
    fold_of = np.concatenate(
        [
            np.where(np.arange(len(split.test)) < (len(splits[n].test) if n < tested else 0), n, -1)
            for n, split in enumerate(asked)
        ]
    )
    parts = [np.flatnonzero(fold_of >= 0)]
    parts += [np.flatnonzero(fold_of == n) for n in range(-1, tested) if in_detail]
    for family, part in zip(families.values(), progress.parts(*[1] * len(families)), strict=True):
        depth = max(recipe.voting.k for recipe in family)
        folds = cross_validate(family[0], examples, asked, depth, part)
        answers = zip(*(_predictions(fold, family, part.muted()) for fold in folds), strict=True)
        for recipe, pieces in zip(family, answers, strict=True):
            if all(map(len, pieces)):
                predicted, is_balanced = np.concatenate(pieces), recipe.balance != "none"
                score, *more = (
                    task.score(truth[p], predicted[p]).judged(is_balanced) for p in parts
                )
                details = (float(np.std(more[1:])), more[0]) if in_detail else ()
                found.append(Candidate(recipe, score, *details))
    return found


def _with_training_rows(split: Split, examples: Examples) -> Split:
    training = split.training(examples)
    sample = training[sample_rows(len(training), TRAINING_SAMPLE)]
    return replace(split, test=np.append(split.test, sample))


def _predictions(fold: Fold, recipes: list[Recipe], progress: Progress) -> list[np.ndarray]:
    def predict(recipe: Recipe) -> np.ndarray:
        if recipe.voting.k > fold.neighbors.depth:
            return np.empty(0)
        predicted = fold.voters.decide(fold.neighbors, recipe.voting, progress, False).predicted
        return predicted.astype(np.int16) if predicted.dtype.kind == "i" else predicted

    if fold.neighbors.rows.size < 200_000:  # threads would only wait for each other
        return [predict(recipe) for recipe in recipes]
    return run_blocks(predict, recipes, progress)
