"""Choosing settings by cross-validation. Test rows and held-out rows are never looked at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.fitted import Target, Voting
from knn_desktop.model.scores import ClassScores, score
from knn_desktop.model.space import Geometry
from knn_desktop.model.voting import VOTE_RULES
from knn_desktop.parallel import run_blocks
from knn_desktop.progress import SILENT, Progress
from knn_desktop.sampling import sample_rows
from knn_desktop.search.metrics import DISTANCES
from knn_desktop.search.neighbors import Neighbors
from knn_desktop.search.scaling import SCALINGS
from knn_desktop.study.analysis import Study
from knn_desktop.study.partition import Partition
from knn_desktop.study.settings import Settings

MAX_K = 50
TRAINING_SAMPLE = 200  # rows of each fold, for the training score
CURVE_ROWS = 100_000  # the most validation rows
SEARCH_ROWS, SEARCH_CELLS = 10_000, 2_000_000
OPTIMISM = Message(
    "The winner’s score is optimistic, because it was picked for scoring best on these folds. "
    "A test file or hold-out gives a fair one."
)


@dataclass(frozen=True)
class Candidate:
    geometry: Geometry
    voting: Voting
    score: float

    def applied_to(self, settings: Settings) -> Settings:
        geometry, voting = self.geometry, self.voting
        p = geometry.p if geometry.distance.fixed_p is None else settings.p
        return replace(
            settings,
            k=voting.k,
            vote=voting.rule,
            metric=geometry.metric,
            p=p,
            scale=geometry.scale,
        )


@dataclass(frozen=True, eq=False)
class Curve:
    study: Study  # the one that was cross-validated
    ks: np.ndarray
    validation: np.ndarray  # over all folds together
    spread: np.ndarray  # the standard deviation between folds
    training: np.ndarray | None

    @property
    def best(self) -> Candidate:
        place = int(self.validation.argmax())
        voting = replace(self.study.voting, k=int(self.ks[place]))
        return Candidate(self.study.geometry, voting, float(self.validation[place]))


def measure_name(study: Study) -> Message:
    if not study.data.classes:
        return Message("R²")
    return Message("Accuracy") if study.voting.balance == "none" else Message("Balanced accuracy")


def validation_study(study: Study, most_rows: int | None = None) -> Study:
    """The same study, in folds of just its training rows."""
    testing = study.settings.testing
    rows = study.partition.training(study.shown_fold)
    rows = rows[sample_rows(len(rows), most_rows or len(rows), testing.seed)]
    folds = testing.folds if testing.mode == "folds" else None
    partition = Partition.dealt(study.data, rows, folds and min(folds, len(rows)), testing.seed)
    return replace(study, test=None, partition=partition)


def k_curve(study: Study, max_k: int = MAX_K, progress: Progress = SILENT) -> Curve:
    if max_k < 1:
        raise InputError(Message("The largest k must be 1 or more."))
    progress = progress.part(0, 1, Message("Trying each k"))
    ks = range(1, max_k + 1)
    return _curves(validation_study(study), ks, [study.voting.rule], True, progress)[0]


def search_settings(
    study: Study, max_k: int = MAX_K, progress: Progress = SILENT
) -> Iterator[list[Candidate]]:
    """The ranking so far, after each distance and scaling: the best k for each vote rule."""
    study = validation_study(study, search_rows(study))
    few_ks = np.unique([*range(1, 6), *(np.geomspace(7, max(max_k, 7), 10).astype(int) - 1 | 1)])
    rules = list(dict.fromkeys([study.voting.rule, *VOTE_RULES]))  # the present one wins a tie
    geometries, ranking = _geometries(study), []
    for number, geometry in enumerate(geometries):
        part = progress.part(
            number / len(geometries), (number + 1) / len(geometries), Message("Trying settings")
        )
        ks = range(1, max_k + 1) if geometry == study.geometry else few_ks[few_ks <= max_k].tolist()
        curves = _curves(replace(study, geometry=geometry), ks, rules, False, part)
        ranking += [curve.best for curve in curves]
        yield sorted(ranking, key=lambda candidate: -candidate.score)


def caveats(sampled_rows: int | None) -> list[Message]:
    if sampled_rows is None:
        return [OPTIMISM]
    sampling = Message(
        "Compared on a sample of {rows:,} rows, so all these scores run low.", rows=sampled_rows
    )
    return [sampling, OPTIMISM]


def search_rows(study: Study) -> int | None:
    """The search tries so much that a large table is sampled, to this many rows."""
    most = int(np.clip(SEARCH_CELLS // len(study.data.rows.columns), 500, SEARCH_ROWS))
    return most if most < len(study.partition.training(study.shown_fold)) else None


def _geometries(study: Study) -> list[Geometry]:
    """Those that the data allows, starting with the present one, which therefore wins a tie."""
    found = [study.geometry]
    for metric, distance in DISTANCES.items():
        p = distance.fixed_p or (study.geometry.p if study.geometry.metric == metric else 3.0)
        for scale in [distance.default_scale] if metric == "mahalanobis" else SCALINGS:
            geometry = Geometry(metric, p, scale)
            try:
                replace(study, geometry=geometry).check_method()
            except InputError:
                continue
            found.append(geometry)
    return list(dict.fromkeys(found))


def _curves(
    study: Study, ks: Sequence[int], rules: list[str], with_training: bool, progress: Progress
) -> list[Curve]:
    """One search a fold serves every k and every vote rule."""
    partition, rows = study.partition, study.data.rows
    truths, guesses, training_scores = [], [], []
    for fold in range(partition.folds):
        part = progress.part(fold / partition.folds, (fold + 1) / partition.folds)
        fitted = study.fit(fold, part.part(0, 0.1))
        ks = [k for k in ks[: fitted.model.size] if k <= min(fitted.model.size, study.largest_k)]
        tested = partition.rows[partition.fold == fold]
        tested = tested[sample_rows(len(tested), CURVE_ROWS // partition.folds)]
        trained = partition.training(fold)
        trained = trained[sample_rows(len(trained), TRAINING_SAMPLE * with_training)]
        neighbors = fitted.model.neighbors(
            rows.values[np.append(tested, trained)], ks[-1], part.part(0.1, 0.8)
        )
        votings = [replace(study.voting, k=k, rule=rule) for k in ks for rule in rules]
        predicted = _predictions(fitted.model.target, neighbors, votings, part.part(0.8, 1))
        predicted = predicted.reshape(len(ks), len(rules), -1)
        truths.append(rows.truth[tested])
        guesses.append(predicted[..., : len(tested)])
        if with_training:
            training_scores.append(
                _scores(study, rows.truth[trained], predicted[:, 0, len(tested) :])
            )
    curves = []
    for place, rule in enumerate(rules):
        parts = [guess[: len(ks), place] for guess in guesses]
        by_fold = (
            [_scores(study, *pair) for pair in zip(truths, parts, strict=True)]
            if with_training
            else [np.zeros(len(ks))]
        )
        curves.append(
            Curve(
                replace(study, voting=replace(study.voting, rule=rule)),
                np.array(ks),
                _scores(study, np.concatenate(truths), np.hstack(parts)),
                np.std(by_fold, axis=0),
                np.mean([scores[: len(ks)] for scores in training_scores], axis=0)
                if with_training
                else None,
            )
        )
    return curves


def _predictions(
    voters: Target, neighbors: Neighbors, votings: list[Voting], progress: Progress
) -> np.ndarray:
    def predict(voting: Voting) -> np.ndarray:
        predicted = voters.decide(neighbors, voting, progress.muted(), keep_shares=False).predicted
        return predicted.astype(np.int16) if voters.class_count else predicted

    if neighbors.rows.size < 200_000:  # threads would only wait for each other
        return np.array([predict(voting) for voting in votings])
    return np.array(run_blocks(predict, votings, progress))


def _scores(study: Study, truth: np.ndarray, predictions: np.ndarray) -> np.ndarray:
    """One score for each row of `predictions`."""
    classes = len(study.data.classes)
    if classes and study.voting.balance == "none":
        return np.mean(predictions == truth, axis=1)
    scores = (score(truth, predicted, classes) for predicted in predictions)
    return np.array([s.balanced_accuracy if isinstance(s, ClassScores) else s.r2 for s in scores])
