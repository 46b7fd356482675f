"""Settings and scores in a few words, for every view that names them."""

from collections.abc import Sequence

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.model.improvements import IMPROVEMENTS
from knn_desktop.model.scores import ClassScores, Scores
from knn_desktop.model.space import Geometry
from knn_desktop.model.voting import BALANCES, VOTE_RULES
from knn_desktop.search.scaling import SCALINGS
from knn_desktop.study.analysis import Study
from knn_desktop.study.dataset import Dataset
from knn_desktop.tables.table import Column, Kind

KINDS: dict[Kind, Message] = {
    "number": Message("number"),
    "category": Message("category"),
    "date": Message("date"),
    "text": Message("text"),
}
ROLES = {
    "feature": Message("feature"),
    "label": Message("label"),
    "id": Message("identifier"),
    "ignored": Message("not used"),
}


def headline(scores: Scores) -> str:
    return score_text(scores.headline, isinstance(scores, ClassScores), scores.tested)


def score_text(score: float, is_share: bool, tested: int) -> str:
    # With thousands of rows the second decimal is a whole row or more.
    return f"{score:.{2 if tested > 1000 else 1}%}" if is_share else f"{score:.3f}"


def estimate_text(data: Dataset, predicted: float, classes: Sequence[str] = ()) -> str:
    """A prediction, with no more digits than an estimate deserves."""
    if not data.classes and data.outline.label_column.kind == "number":
        predicted = round(predicted) if abs(predicted) >= 1e4 else float(f"{predicted:.5g}")
    return data.outcome_text(predicted, classes)


def share_text(share: float) -> str:
    """Whole per cent, unless that would pass for a tie, for nothing or for everything."""
    texts = (f"{share:.{digits}%}" for digits in (0, 1, 2))
    is_round = round(2 * share, 9) in (0, 1, 2)
    return next((t for t in texts if is_round or float(t[:-1]) % 50), f"{share:.2%}")


def describe_distance(geometry: Geometry) -> Message:
    if geometry.distance.fixed_p:
        return geometry.distance.title
    return Message("{distance} p={p:g}", distance=geometry.distance.title, p=geometry.p)


def describe_method(study: Study) -> list[Message]:
    voting, wanted, scale = study.voting, study.improvements, study.geometry.scale
    parts = [Message("k = {k}", k=voting.k), describe_distance(study.geometry)]
    parts.append(Message("Unscaled") if scale == "none" else SCALINGS[scale].title)
    parts += [
        VOTE_RULES[voting.rule].title,
        *([BALANCES[voting.balance].title] if voting.balance != "none" else []),
    ]
    parts += [
        IMPROVEMENTS[name].title for name in IMPROVEMENTS if name != "pca" and getattr(wanted, name)
    ]
    parts += [Message("PCA to {count}", count=wanted.pca)] * bool(wanted.pca)
    return parts + [Message("Weights set by hand")] * bool(wanted.weights)


def brief(column: Column, value: float) -> str:
    """A value with no more digits than a reader needs."""
    if column.kind == "number" and np.isfinite(value):
        value = round(value) if 1000 <= abs(value) < 1e15 else float(f"{value:.4g}")
    elif not column.is_numeric and not -1 <= value < len(column.levels):
        return "?"
    return column.format(value) or "?"
