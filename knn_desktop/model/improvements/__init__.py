"""Answers to kNN's known weaknesses. All are fitted on training rows only."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.choices import Choice
from knn_desktop.messages import InputError, Message
from knn_desktop.model.fitted import Model, Target, Voting
from knn_desktop.model.improvements.condensing import condense
from knn_desktop.model.improvements.selection import select_columns
from knn_desktop.model.improvements.weights import learn_weights
from knn_desktop.model.space import Features, Geometry, Space
from knn_desktop.progress import Progress

IMPROVEMENTS = {
    "learn_weights": Choice(
        Message("Learn column weights"),
        Message("WAkNN: columns that help to predict are made to count more in the distance."),
    ),
    "select_features": Choice(
        Message("Drop useless columns"),
        Message("Attribute reduction: columns that do not help to predict are removed."),
    ),
    "pca": Choice(
        Message("Reduce to"),
        Message("PCA: the number columns are replaced by this many of their main directions."),
    ),
    "condense": Choice(
        Message("Keep only needed rows"),
        Message("Condensing: noisy rows are dropped (Wilson), then redundant ones (Hart)."),
    ),
}


@dataclass(frozen=True)
class Improvements:
    learn_weights: bool = False
    select_features: bool = False
    pca: int = 0
    condense: bool = False
    weights: tuple[float, ...] = ()  # set by hand, one for each feature

    @property
    def use_labels(self) -> bool:
        return self.learn_weights or self.select_features or self.condense

    def check(self, geometry: Geometry, features: Features) -> None:
        for name in IMPROVEMENTS:
            if getattr(self, name) and (reason := improvement_obstacle(name, geometry, features)):
                raise InputError(reason)
        if self.weights and (reason := improvement_obstacle("learn_weights", geometry, features)):
            raise InputError(reason)
        if not 0 <= self.pca <= (numbers := int((~features.categorical).sum())):
            raise InputError(
                Message(
                    "PCA can keep from 1 to {most:,} directions here, not {count:,}.",
                    most=numbers,
                    count=self.pca,
                )
            )
        if self.weights and not (all(0 <= w <= 1e6 for w in self.weights) and any(self.weights)):
            raise InputError(Message("Weights run from 0 to a million, and one must be above 0."))


def improvement_obstacle(name: str, geometry: Geometry, features: Features) -> Message | None:
    if name == "learn_weights" and geometry.metric == "mahalanobis":
        return Message("Mahalanobis distance undoes column weights. Choose another distance.")
    if name == "pca" and not geometry.distance.takes_negatives:
        return Message(
            "PCA makes negative values, which {distance} distance cannot take.",
            distance=geometry.distance.title,
        )
    if name == "pca" and features.categorical.all():
        return Message("PCA needs number columns, and all the features are categories.")
    return None


def fit_improved(
    train: Features,
    target: Target,
    geometry: Geometry,
    voting: Voting,
    wanted: Improvements,
    progress: Progress,
) -> tuple[Model, np.ndarray]:
    """The model, and which of the training rows it keeps."""
    wanted.check(geometry, train)
    costs = [
        0.1,
        wanted.select_features,
        2 * wanted.learn_weights,
        0.2 * bool(wanted.pca),
        3 * wanted.condense,
        0.1,
    ]
    edges = np.cumsum([0, *costs]) / sum(costs)
    space = Space.fit(train, geometry, progress.part(*edges[0:2]))
    if wanted.weights:
        space = space.weighted(np.array(wanted.weights))
    has_neighbors = len(train.values) > 1  # columns are judged by leaving one row out
    if wanted.select_features and has_neighbors:
        part = progress.part(edges[1], edges[2], Message("Choosing columns"))
        space = space.weighted(select_columns(space, target, voting.k, part))
    if wanted.learn_weights and has_neighbors:
        part = progress.part(edges[2], edges[3], Message("Learning weights"))
        space = space.weighted(learn_weights(space, target, voting.k, part))
    if wanted.pca:
        space = space.reduced(wanted.pca, progress.part(*edges[3:5]))
    model = Model.fit(
        space, target, progress.part(*edges[5:7]) if not wanted.condense else progress.muted()
    )
    if not wanted.condense:
        return model, np.arange(model.size)
    kept = condense(model, voting, progress.part(edges[4], 1, Message("Condensing")))
    return model.of_rows(kept, progress.muted()), kept
