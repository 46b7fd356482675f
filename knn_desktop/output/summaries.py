"""Results as plain data, ready for JSON."""

from dataclasses import replace
from typing import Any

import numpy as np

from knn_desktop.messages import InputError
from knn_desktop.model.improvements import IMPROVEMENTS
from knn_desktop.model.scores import ClassScores
from knn_desktop.study.analysis import Fitted, Study
from knn_desktop.study.dataset import Outline
from knn_desktop.study.evaluation import Evaluation, describe_testing
from knn_desktop.study.explanation import Explanation
from knn_desktop.study.review import Suspects, roc_curves
from knn_desktop.study.tuning import (
    Candidate,
    Curve,
    caveats,
    measure_name,
)
from knn_desktop.tables.roles import as_classes
from knn_desktop.tables.table import Column

Summary = dict[str, Any]


def class_counts(outline: Outline) -> dict[str, int]:
    label = outline.label_column
    if outline.task != "classification":
        return {}
    try:
        label = as_classes(label)
    except InputError:  # too many, which the notes say
        return {}
    return label.level_counts()


def extremes(column: Column) -> tuple[float, float] | None:
    if not column.is_numeric or column.missing == len(column.values):
        return None
    return np.fmin.reduce(column.values).item(), np.fmax.reduce(column.values).item()


def _extremes(column: Column) -> Summary:
    ends: list[object] = [
        column.format(end) if column.kind == "date" else end for end in extremes(column) or ()
    ]
    return dict(zip(("min", "max"), ends or [None, None], strict=True))


def summarise_table(outline: Outline) -> Summary:
    table = outline.table
    return {
        "file": table.name,
        "rows": table.rows,
        "task": outline.task,
        "label": outline.label_column.name,
        "classes": class_counts(outline),
        "columns": [
            {"name": c.name, "kind": c.kind, "role": role, "missing": c.missing, **_extremes(c)}
            for c, role in zip(table.columns, outline.roles, strict=True)
        ],
        "notes": list(table.notes),
    }


def summarise_settings(study: Study) -> Summary:
    geometry, voting = study.geometry, study.voting
    return {
        "k": voting.k,
        "metric": geometry.metric,
        **({"p": geometry.p} if geometry.distance.fixed_p is None else {}),
        "scale": geometry.scale,
        "vote": voting.rule,
        **({} if voting.balance == "none" else {"balance": voting.balance}),
        **{name: value for name in IMPROVEMENTS if (value := getattr(study.improvements, name))},
    }


def summarise_evaluation(evaluation: Evaluation) -> Summary:
    study, scores, baseline = evaluation.study, evaluation.scores, evaluation.baseline
    summary = {
        "tested": scores.tested,
        "label": study.data.outline.label_column.name,
        "method": describe_testing(study),
        "settings": summarise_settings(study),
        "seconds": evaluation.seconds,
        "baseline": baseline.headline,
    }
    if not isinstance(scores, ClassScores):
        return summary | {"rmse": scores.rmse, "mae": scores.mae, "r2": scores.r2}
    return summary | {
        "correct": scores.correct,
        "accuracy": scores.accuracy,
        "interval": scores.interval,
        "balanced_accuracy": scores.balanced_accuracy,
        "classes": evaluation.rows.classes,
        "confusion": scores.confusion.tolist(),
        "precision": scores.precision.tolist(),
        "recall": scores.recall.tolist(),
        "f1": scores.f1.tolist(),
        "auc": [curve and curve.auc for curve in roc_curves(evaluation)],
    }


def summarise_suspects(study: Study, suspects: Suspects) -> list[Summary]:
    data = study.data
    return [
        {
            "row": row + 1,
            "label": data.outcome_text(data.rows.truth[row]),
            "neighbours": data.outcome_text(suggested),
        }
        for row, suggested in zip(suspects.rows.tolist(), suspects.suggested, strict=True)
    ]


def summarise_model(study: Study, fitted: Fitted) -> Summary:
    """What the improvements made of the training rows."""
    space, wanted = fitted.model.space, study.improvements
    summary: Summary = {}
    if wanted.learn_weights or wanted.select_features or wanted.weights:
        summary["weights"] = dict(zip(space.train.names, space.weights.tolist(), strict=True))
    if wanted.condense:
        summary["rows_kept"] = len(fitted.rows)
    return summary


def summarise_tuning(curve: Curve, ranking: list[Candidate], sampled_rows: int | None) -> Summary:
    def entry(candidate: Candidate) -> Summary:
        chosen = replace(curve.study, geometry=candidate.geometry, voting=candidate.voting)
        return summarise_settings(chosen) | {"score": candidate.score}

    assert curve.training is not None
    columns = curve.ks, curve.validation, curve.spread, curve.training
    notes = caveats(sampled_rows)
    return {
        "measure": measure_name(curve.study),
        "folds": curve.study.partition.folds,
        "curve": [
            dict(zip(("k", "score", "spread", "training"), point, strict=True))
            for point in zip(*(column.tolist() for column in columns), strict=True)
        ],
        "best": entry(ranking[0] if ranking else curve.best),
        "ranking": [entry(candidate) for candidate in ranking],
        "notes": notes,
    }


def summarise_explanation(explanation: Explanation, subject: str) -> Summary:
    data = explanation.study.data
    neighbors = zip(
        explanation.rows.tolist(),
        explanation.distances.tolist(),
        explanation.votes.tolist(),
        strict=True,
    )
    predicted = data.outcome_text(explanation.predicted)
    return {
        "subject": subject,
        "prediction": predicted
        if data.outline.label_column.kind == "date" or data.classes
        else float(explanation.predicted),
        "verdict": explanation.verdict,
        "votes": dict(zip(data.classes, explanation.class_shares.tolist(), strict=True)),
        "neighbours": [
            {
                "row": row + 1,
                "label": data.outcome_text(data.rows.truth[row]),
                "distance": distance if np.isfinite(distance) else None,
                "vote": vote,
                "values": {c.name: c.format(c.values[row]) for c in data.rows.columns},
            }
            for row, distance, vote in neighbors
        ],
        "columns_are": explanation.columns_title,
        "columns": dict(explanation.leading_columns(len(explanation.column_names))),
        "flags": explanation.flags,
        "notes": explanation.notes,
    }
