"""A closer look at an evaluation: ROC curves, doubtful labels, and what improvements bring."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.model.improvements import IMPROVEMENTS
from knn_desktop.model.scores import ClassScores, Roc, ValueScores, roc
from knn_desktop.progress import SILENT, Progress
from knn_desktop.sampling import sample_rows
from knn_desktop.study.analysis import Study
from knn_desktop.study.evaluation import Evaluation, describe_testing, evaluate

SUSPECT_K = 5  # at least this many neighbours judge a label
OUTVOTED = 0.2  # its own class has at most this share of their vote
USUAL_ERRORS = 3
MOST_JUDGED = 200_000
NOTICEABLE_SECONDS = 0.02


def roc_curves(evaluation: Evaluation, progress: Progress = SILENT) -> list[Roc | None]:
    """Each class against the rest. None for a class with no rows on one side, or no shares."""
    shares, truth = evaluation.answers.shares, evaluation.truth
    curves: list[Roc | None] = [None] * len(evaluation.rows.classes)
    for code in range(shares.shape[1]):
        progress.check()
        curves[code] = roc(truth == code, shares[:, code])
    return curves


def describe_scores(evaluation: Evaluation) -> Message:
    scores, baseline = evaluation.scores, evaluation.baseline
    common = {
        "tested": scores.tested,
        "seconds": evaluation.seconds,
        "method": describe_testing(evaluation.study),
    }
    if isinstance(scores, ClassScores):
        low, high = scores.interval
        return Message(
            "Accuracy {accuracy:.1%} (95% interval {low:.1%} to {high:.1%}), "
            "against {baseline:.1%} "
            "for always guessing the largest class. Balanced accuracy {balanced:.1%}. "
            "Rows tested: {tested:,} in {seconds:.2f} s, {method}.",
            accuracy=scores.accuracy,
            low=low,
            high=high,
            baseline=baseline.headline,
            balanced=scores.balanced_accuracy,
            **common,
        )
    assert isinstance(baseline, ValueScores)
    return Message(
        "R² {r2:.3f}. RMSE {rmse:.5g}, against {baseline:.5g} for always guessing the mean. "
        "MAE {mae:.5g}. Rows tested: {tested:,} in {seconds:.2f} s, {method}.",
        r2=scores.r2,
        rmse=scores.rmse,
        baseline=baseline.rmse,
        mae=scores.mae,
        **common,
    )


@dataclass(frozen=True, eq=False)
class Suspects:
    """Training rows that their neighbours outvote, the clearest first."""

    rows: np.ndarray
    suggested: np.ndarray
    judged: int


def find_suspects(study: Study, progress: Progress = SILENT) -> Suspects:
    study = replace(study, improvements=replace(study.improvements, condense=False))
    progress = progress.part(0, 1, Message("Looking for doubtful labels"))
    fitted = study.fitted(study.shown_fold, progress.part(0, 0.1))
    model = fitted.model
    if model.size < 2:
        return Suspects(np.empty(0, np.intp), np.empty(0), 0)
    voting = replace(
        study.voting, k=min(max(study.voting.k, SUSPECT_K), max(model.size // 2 - 1, 1))
    )
    judged = sample_rows(
        model.size, min(MOST_JUDGED, 20_000_000 // max(voting.k, len(study.data.classes)))
    )
    answers = model.target.decide(
        model.own_neighbors(judged, voting.k, progress.part(0.1, 1)), voting
    )
    truth = model.target.values[judged]
    if study.data.classes:
        own_share = answers.shares[np.arange(len(judged)), truth]
        doubt = answers.confidence - own_share
        found = np.flatnonzero((own_share <= OUTVOTED + 1e-9) & (answers.confidence > 0.5))
    else:
        doubt = np.abs(answers.predicted - truth)
        found = np.flatnonzero(doubt > USUAL_ERRORS * np.sqrt(np.mean(doubt**2)))
    found = found[np.argsort(-doubt[found], kind="stable")]
    return Suspects(fitted.rows[judged[found]], answers.predicted[found], len(judged))


def active_improvements(study: Study) -> list[str]:
    names = [name for name in IMPROVEMENTS if getattr(study.improvements, name)]
    return ["balance"] * (study.voting.balance != "none") + names


def effect_of(evaluation: Evaluation, names: list[str], progress: Progress = SILENT) -> Message:
    """How the evaluation compares with one that lacks the named improvements."""
    study = evaluation.study
    switched_off = {name: False for name in names if name in IMPROVEMENTS}
    plainer = replace(
        study,
        improvements=replace(study.improvements, **switched_off),  # type: ignore[arg-type]
        voting=replace(study.voting, balance="none") if "balance" in names else study.voting,
    )
    before = evaluate(plainer, progress, evaluation.depth)
    old, new = before.scores, evaluation.scores
    if not (isinstance(old, ClassScores) and isinstance(new, ClassScores)):
        change = Message("R² {change:+.3f}", change=new.headline - old.headline)
    elif "balance" in names:
        change = Message(
            "Balanced accuracy {change:+.1f}",
            change=100 * (new.balanced_accuracy - old.balanced_accuracy),
        )
    else:
        change = Message("Accuracy {change:+.1f}", change=100 * (new.accuracy - old.accuracy))
    seconds = before.predicting_seconds, evaluation.predicting_seconds
    ratio = seconds[0] / seconds[1]
    if max(seconds) < NOTICEABLE_SECONDS or 0.77 < ratio < 1.3 or not switched_off:
        return Message("{change} · as fast", change=change)
    if ratio > 1:
        return Message("{change} · {ratio:.1f}× faster", change=change, ratio=ratio)
    return Message("{change} · {ratio:.1f}× slower", change=change, ratio=1 / ratio)
