"""How good a model is, in one plain sentence with its yardsticks."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.recipe import Recipe
from knn_desktop.model.tasks.classes import ClassScores
from knn_desktop.model.tasks.number import ValueScores
from knn_desktop.model.tasks.tags import TagScores
from knn_desktop.progress import Progress
from knn_desktop.study.analysis import Study
from knn_desktop.study.evaluation import Evaluation, evaluate
from knn_desktop.study.wording import brief
from knn_desktop.tables.names import listed

DOMINANT_SHARE = 0.75  # beside a class this large, the others are rare


def textbook_yardstick(study: Study, progress: Progress) -> Evaluation | None:
    """What the plainest kNN gets on the same test rows."""
    plain = Recipe("textbook").decided(study.plan.examples, study.largest_k)
    try:
        return evaluate(replace(study, recipe=plain), progress)
    except InputError:
        return None


def class_of_interest(evaluation: Evaluation) -> int | None:
    """The one with a cut-off, or else a rare one."""
    scores, cutoff = evaluation.scores, evaluation.study.recipe.cutoff
    if not isinstance(scores, ClassScores):
        return None
    if cutoff:
        return evaluation.rows.classes.index(cutoff[0])
    sizes = scores.support
    if sizes.max() < DOMINANT_SHARE * scores.tested or np.count_nonzero(sizes) < 2:
        return None
    # A class of a row or two is more often a slip than the point of the table.
    is_sized = sizes >= min(5, np.sort(sizes)[-2])
    return int(np.where(is_sized, sizes, scores.tested).argmin())


@dataclass(frozen=True)
class _Finding:
    text: Message
    beats_guessing: bool


def verdict(evaluation: Evaluation, textbook: Evaluation | None = None) -> Message:
    judges = {ClassScores: _on_classes, TagScores: _on_tags, ValueScores: _on_a_number}
    finding = judges[type(evaluation.scores)](evaluation)
    text = finding.text
    if textbook is not None:
        text = Message("{text} and {score} for textbook kNN", text=text, score=figure(textbook))
    names = evaluation.study.data.features.names
    if leaks := evaluation.study.data.leaks:
        columns = [f"“{names[n]}”" for leak in leaks for n in leak]
        facts = {"text": text, "columns": listed(columns, len(columns), 8)}
        text = (
            Message("{text}, but {columns} gives the answer away", **facts)
            if len(columns) == 1
            else Message("{text}, but {columns} give the answer away", **facts)
        )
    if finding.beats_guessing:
        return Message("The model {text}.", text=text)
    return Message("No better than guessing: the model {text}.", text=text)


def figure(evaluation: Evaluation, of_guessing: bool = False) -> str:
    """The accuracy, or the typical error in the label's own units."""
    scores = evaluation.baseline if of_guessing else evaluation.scores
    if not isinstance(scores, ValueScores):
        return f"{scores.judged():.1%}"
    label = evaluation.study.data.outline.label_column
    if label.kind == "date":
        return Message("{days:.3g} days", days=scores.rmse)
    return (
        f"{scores.rmse:,.0f}"
        if 1000 <= scores.rmse < 1e15
        else brief(label, float(f"{scores.rmse:.3g}"))
    )


def _on_classes(evaluation: Evaluation) -> _Finding:
    scores, baseline, classes = evaluation.scores, evaluation.baseline, evaluation.rows.classes
    assert isinstance(scores, ClassScores) and isinstance(baseline, ClassScores)
    guess = classes[int(baseline.confusion.sum(axis=0).argmax())]
    text = Message(
        "gets “{label}” right for {score} of new rows, "
        "against {guessing} for always guessing “{guess}”",
        label=evaluation.study.data.outline.label_column.name,
        score=figure(evaluation),
        guessing=figure(evaluation, True),
        guess=guess,
    )
    usual = max(baseline.accuracy, scores.support.max() / scores.tested)
    is_better = _is_above(scores.accuracy, usual, scores.evidence)
    if (code := class_of_interest(evaluation)) is None:
        return _Finding(text, is_better)
    found, size, alarms = (
        scores.confusion[code, code],
        scores.support[code],
        scores.confusion[:, code].sum(),
    )
    text = Message(
        "finds {found:,} of the {size:,} “{name}” rows (false alarms: {false:,}), and {text}",
        found=int(found),
        size=int(size),
        name=classes[code],
        false=int(alarms - found),
        text=text,
    )
    evidence = alarms * scores.evidence / scores.tested
    return _Finding(
        text, is_better or (found > 2 and _is_above(found / alarms, size / scores.tested, evidence))
    )


def _on_tags(evaluation: Evaluation) -> _Finding:
    scores = evaluation.scores
    assert isinstance(scores, TagScores)
    text = Message(
        "finds {micro_recall:.0%} of new rows’ tags, and {micro_precision:.0%} of those it gives "
        "are right: an F1 of {score}, against {guessing} for always guessing the commonest",
        score=figure(evaluation),
        guessing=figure(evaluation, True),
        **scores.overall,
    )
    return _Finding(text, _is_above(scores.judged(), evaluation.baseline.judged(), scores.tested))


def _on_a_number(evaluation: Evaluation) -> _Finding:
    scores, baseline = evaluation.scores, evaluation.baseline
    assert isinstance(scores, ValueScores) and isinstance(baseline, ValueScores)
    text = Message(
        "is typically off by {score} in “{label}” on new rows, "
        "against {guessing} for always guessing the mean",
        label=evaluation.study.data.outline.label_column.name,
        score=figure(evaluation),
        guessing=figure(evaluation, True),
    )
    return _Finding(text, scores.rmse < baseline.rmse * (0.995 - min(2 / scores.tested, 0.1)))


def _is_above(share: float, by_chance: float, rows: float) -> bool:
    """By more than luck would give one time in forty."""
    return bool(
        share > by_chance + 2 * np.sqrt(by_chance * (1 - by_chance) / rows)
        or share == 1 > by_chance
    )
