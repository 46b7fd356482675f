"""How sure a study's answers are: ranges for numbers, and what each cut-off would do."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.model.calibration import Ranges
from knn_desktop.model.voting import Answers
from knn_desktop.progress import Progress
from knn_desktop.search.ties import tied_down_to
from knn_desktop.study.analysis import Study
from knn_desktop.study.evaluation import Evaluation
from knn_desktop.validate.cross_validation import cross_validate
from knn_desktop.validate.splitters import Folds, at_most

CALIBRATING_ROWS = 2000


def ends_of(
    study: Study, answers: Answers, ranges: Ranges | None, progress: Progress
) -> np.ndarray | None:
    """(2, n) ranges, if a number is predicted. A model with no `ranges` of its own is tested."""
    if study.data.classes:
        return None
    key = replace(study.recipe, coverage=0.8)
    ranges = ranges or study.stages.ranges.get(key, lambda: _tested(study, progress), progress)
    return ranges.around(answers, study.recipe.coverage)


def _tested(study: Study, progress: Progress) -> Ranges:
    examples, parts, places = study.plan.examples, [], []
    splits = at_most(list(Folds().splits(examples)), CALIBRATING_ROWS)
    for fold in cross_validate(study.recipe, examples, splits, study.voting.k, progress.muted()):
        voting = replace(study.voting, k=min(study.voting.k, fold.neighbors.depth))
        parts.append(fold.voters.decide(fold.neighbors, voting))
        places.append(fold.tested)
    answers, labels = Answers.joined(parts), examples.target.values
    return Ranges.fit(answers.predicted - labels[np.concatenate(places)], answers.spread, labels)


@dataclass(frozen=True)
class Alarms:
    """What predicting a class from one chance up would do on the tested rows."""

    chance: float
    alarms: int
    found: int  # the alarms that are right
    rows: int  # of the class


def alarms_at(evaluation: Evaluation, code: int, chance: float) -> Alarms:
    is_alarm, is_class = (
        evaluation.answers.shares[:, code] >= tied_down_to(np.array(chance)),
        evaluation.truth == code,
    )
    return Alarms(
        chance, int(is_alarm.sum()), int((is_alarm & is_class).sum()), int(is_class.sum())
    )
