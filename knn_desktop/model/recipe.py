"""A frozen description of a model.

Each setting is declared here once. The command line, the sidebar, lessons, project files, the
Python classes and the cache keys all follow from its field.
"""

from dataclasses import dataclass, fields, replace

import numpy as np

from knn_desktop.choices import look_up
from knn_desktop.messages import InputError, Message
from knn_desktop.model.examples import Examples, Features
from knn_desktop.model.exclusions import EXCLUSIONS, without_excluded
from knn_desktop.model.fitted import Model
from knn_desktop.model.improvements.condensing import condense
from knn_desktop.model.improvements.selection import select_columns
from knn_desktop.model.improvements.trial import STEADY_K
from knn_desktop.model.improvements.weights import learn_weights
from knn_desktop.model.options import Option, option
from knn_desktop.model.space import Geometry, Space
from knn_desktop.model.voting import BALANCES, VOTE_RULES, Voting
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.metrics import DISTANCES
from knn_desktop.search.scaling import SCALINGS

DEFAULT_K = 5


@dataclass(frozen=True)
class Recipe:
    """None means: what suits the distance, or the number of rows."""

    k: int | None = option(
        None,
        Message("Neighbours k"),
        Message("How many of the nearest training rows vote."),
        least=1,
        only_votes=True,
    )
    metric: str = option("euclidean", Message("Distance"), choices=DISTANCES)
    p: float = option(
        2.0, Message("Power p"), Message("The power of the Minkowski distance."), least=1.0
    )
    scale: str | None = option(None, Message("Scaling"), choices=SCALINGS)
    vote: str = option("uniform", Message("Vote"), choices=VOTE_RULES, only_votes=True)
    balance: str = option(
        "none", Message("Unequal classes"), choices=BALANCES, only_votes=True, improves=True
    )
    learn_weights: bool = option(
        False,
        Message("Learn column weights"),
        Message("WAkNN: columns that help to predict are made to count more in the distance."),
        improves=True,
    )
    select_features: bool = option(
        False,
        Message("Drop useless columns"),
        Message("Attribute reduction: columns that do not help to predict are removed."),
        improves=True,
    )
    pca: int = option(
        0,
        Message("PCA directions"),
        Message("PCA: the number columns are replaced by this many of their main directions."),
        least=0,
        improves=True,
    )
    condense: bool = option(
        False,
        Message("Keep only needed rows"),
        Message("Condensing: noisy rows are dropped (Wilson), then redundant ones (Hart)."),
        improves=True,
    )
    weights: tuple[tuple[int, float], ...] = ()  # set by hand, by the column's place in its table
    leave_out: tuple[str, ...] = ()  # rules by which training rows do not vote

    def __post_init__(self) -> None:
        for name, declared in OPTIONS.items():
            declared.check(getattr(self, name))
        for rule in self.leave_out:
            look_up(EXCLUSIONS, rule, "leave-out")

    @property
    def geometry(self) -> Geometry:
        distance = DISTANCES[self.metric]
        return Geometry(
            self.metric, distance.fixed_p or self.p, self.scale or distance.default_scale
        )

    @property
    def voting(self) -> Voting:
        return Voting(int(self.k or DEFAULT_K), self.vote, self.balance)

    @property
    def improvements(self) -> list[str]:
        """The names of those that are on."""
        return [n for n, o in OPTIONS.items() if o.improves and getattr(self, n) != o.default]

    @property
    def uses_labels(self) -> bool:
        """Whether fitting looks at the labels, and not only the vote."""
        return self.learn_weights or self.select_features or self.condense

    @property
    def fitting(self) -> "Recipe":
        """Equal for recipes that fit the same model."""
        if self.condense:
            return self
        plain = self.without(*(name for name, o in OPTIONS.items() if o.only_votes))
        return replace(plain, k=max(self.voting.k, STEADY_K)) if self.uses_labels else plain

    def without(self, *names: str) -> "Recipe":
        return replace(self, **{name: OPTIONS[name].default for name in names})

    def decided(self, examples: Examples, rows: int) -> "Recipe":
        """With nothing left open, for a model of that many of the examples."""
        # In a tiny table, every row voting would make all predictions the same.
        k = self.k or (DEFAULT_K if rows >= DEFAULT_K else max(rows // 2, 1))
        p = self.p if self.geometry.distance.fixed_p is None else OPTIONS["p"].default
        recipe = replace(self, k=k, p=p, scale=self.geometry.scale)
        return recipe if examples.target.task.classes else recipe.without("balance")

    def obstacle(self, features: Features) -> Message | None:
        """Why this cannot be fitted on such columns, if it cannot."""
        distance, numbers = self.geometry.distance, int((~features.categorical).sum())
        weights = self._weights_of(features)
        if reason := self.geometry.obstacle(features):
            return reason
        if self.metric == "mahalanobis" and (self.learn_weights or (weights != 1).any()):
            return Message("Mahalanobis distance undoes column weights. Choose another distance.")
        if self.pca and not distance.takes_negatives:
            return Message(
                "PCA makes negative values, which {distance} distance cannot take.",
                distance=distance.title,
            )
        if self.pca and not numbers:
            return Message("PCA needs number columns, and all the features are categories.")
        if self.pca > numbers:
            return Message(
                "PCA can keep from 1 to {most:,} directions here, not {count:,}.",
                most=numbers,
                count=self.pca,
            )
        if not (((weights >= 0) & (weights <= 1e6)).all() and weights.any()):
            return Message("Weights run from 0 to a million, and one must be above 0.")
        return None

    def fit(self, examples: Examples, progress: Progress = SILENT) -> Model:
        if reason := self.obstacle(examples.features):
            raise InputError(reason)
        examples = without_excluded(examples, self.leave_out, progress.muted())
        scaling, choosing, weighing, reducing, indexing, condensing = progress.parts(
            0.1, self.select_features, 2 * self.learn_weights, 0.2, 0.1, 3 * self.condense
        )
        space = Space.fit(examples.features, self.geometry, scaling)
        space, k = space.weighted(self._weights_of(examples.features)), self.voting.k
        if self.select_features and examples.can_be_split:
            space = space.weighted(select_columns(space, examples, k, choosing))
        if self.learn_weights and examples.can_be_split:
            space = space.weighted(learn_weights(space, examples, k, weighing))
        model = Model.fit(space.reduced(self.pca, reducing), examples, indexing)
        if self.condense:
            return model.of_rows(condense(model, self.voting, condensing), progress.muted())
        return model

    def _weights_of(self, features: Features) -> np.ndarray:
        if not (chosen := dict(self.weights)):
            return np.ones(len(features.places))
        return np.array([chosen.get(place, 1.0) for place in features.places])


OPTIONS = {f.name: Option(f.name, f.default, **f.metadata) for f in fields(Recipe) if f.metadata}
