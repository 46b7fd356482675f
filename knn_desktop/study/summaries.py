"""Results as plain data, ready for JSON."""

from typing import Any

import numpy as np

from knn_desktop.core.scores import ClassScores
from knn_desktop.messages import InputError
from knn_desktop.study.dataset import Outline
from knn_desktop.study.evaluation import Evaluation, describe_testing
from knn_desktop.study.pipeline import Study
from knn_desktop.tables.roles import as_classes
from knn_desktop.tables.table import MISSING_CODE, Column

Summary = dict[str, Any]


def class_counts(outline: Outline) -> dict[str, int]:
    label = outline.label_column
    if outline.task != "classification":
        return {}
    try:
        label = as_classes(label)
    except InputError:  # too many, which the notes say
        return {}
    counts = np.bincount(label.values[label.values != MISSING_CODE], minlength=len(label.levels))
    return dict(zip(label.levels, counts.tolist(), strict=True))


def _extremes(column: Column) -> Summary:
    if not column.is_numeric or column.missing == len(column.values):
        return {"min": None, "max": None}
    low, high = np.fmin.reduce(column.values).item(), np.fmax.reduce(column.values).item()
    if column.kind == "date":
        low, high = column.format(low), column.format(high)
    return {"min": low, "max": high}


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
        "balance": voting.balance,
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
    }
