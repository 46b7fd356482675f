"""Few rows of many columns fit any labels, so their chances and ranges come from whole refits."""

from dataclasses import replace

import numpy as np

from knn_desktop.model.automatic import learning
from knn_desktop.model.automatic.sample import Sample
from knn_desktop.model.automatic.voters import AutomaticModel, Learned
from knn_desktop.model.automatic.weights import VOTERS
from knn_desktop.model.calibration import Chances, Ranges
from knn_desktop.model.examples import Examples
from knn_desktop.model.tasks.classes import Classes
from knn_desktop.model.tasks.number import Number
from knn_desktop.model.voting import Answers, Voting
from knn_desktop.progress import SILENT, Progress

FEWEST_ROWS, MOST_ROWS, ROWS_PER_COLUMN, FOLDS = 30, 400, 5, 4


def learn(examples: Examples, progress: Progress) -> Learned:
    count, task = len(examples), examples.target.task
    most = min(MOST_ROWS, ROWS_PER_COLUMN * len(examples.features.names))
    is_rehearsed = FEWEST_ROWS <= count <= most and examples.units >= FOLDS
    if not (is_rehearsed and examples.dates is None and isinstance(task, Classes | Number)):
        return learning.learn(examples, progress)
    whole, *parts = progress.parts(*[1] * (FOLDS + 1))
    learned, sample = learning.learn(examples, whole), Sample.of(examples, SILENT)
    found, truths = [], []
    for fold, part in enumerate(parts):
        is_tested = sample.apart.fold % FOLDS == fold
        tested, others = (
            examples.take(np.sort(sample.shuffled[m])) for m in (is_tested, ~is_tested)
        )
        bare = replace(learning.learn(others, part), chances=Chances(0, 1))
        found.append(
            AutomaticModel.of(bare, others).predict(tested.features.values, Voting(VOTERS))
        )
        truths.append(tested.target.values)
    answers, truth = Answers.joined(found), np.concatenate(truths)
    if task.classes:
        return replace(learned, chances=Chances.fit(answers.shares, truth))
    return replace(learned, ranges=Ranges.fit(answers.predicted - truth, answers.spread, truth))
