"""A frozen description of a model.

Each setting is declared here once. The command line, the sidebar, lessons, project files, the
Python classes and the cache keys all follow from its field.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from knn_desktop.choices import Choice, look_up
from knn_desktop.messages import InputError, Message
from knn_desktop.model.automatic.rehearsal import learn
from knn_desktop.model.automatic.voters import AutomaticModel, Learned
from knn_desktop.model.automatic.weights import VOTERS
from knn_desktop.model.examples import Examples, Features
from knn_desktop.model.exclusions import EXCLUSIONS, without_excluded
from knn_desktop.model.fitted import Model
from knn_desktop.model.improvements.condensing import condense
from knn_desktop.model.improvements.selection import select_columns
from knn_desktop.model.improvements.trial import STEADY_K
from knn_desktop.model.improvements.weights import learn_weights
from knn_desktop.model.options import Option, option
from knn_desktop.model.pictures.learning import learn_pictures
from knn_desktop.model.space import Geometry, Space
from knn_desktop.model.tasks.nothing import Nothing
from knn_desktop.model.unlabelled.likeness import fit_likeness
from knn_desktop.model.voting import BALANCES, VOTE_RULES, Voting
from knn_desktop.parallel import single_threaded_blas
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.metrics import DISTANCES
from knn_desktop.search.scaling import SCALINGS

DEFAULT_K = 5

MODELS = {
    "automatic": Choice(
        Message("Automatic"), Message("Learns from the table what makes two rows alike.")
    ),
    "textbook": Choice(
        Message("Textbook"), Message("Plain kNN, with the k, distance and vote that you choose.")
    ),
}


@dataclass(frozen=True)
class Recipe:
    """None means: what suits the table, or the distance.

    The automatic model passes over the textbook's settings, which wait for its return.
    """

    model: str | None = option(None, Message("Model"), choices=MODELS, group="either")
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
        "none", Message("Unequal classes"), choices=BALANCES, only_votes=True, group="improvements"
    )
    learn_weights: bool = option(
        False,
        Message("Learn column weights"),
        Message("WAkNN: columns that help to predict are made to count more in the distance."),
        group="improvements",
    )
    select_features: bool = option(
        False,
        Message("Drop useless columns"),
        Message("Attribute reduction: columns that do not help to predict are removed."),
        group="improvements",
    )
    pca: int = option(
        0,
        Message("PCA directions"),
        Message("PCA: the number columns are replaced by this many of their main directions."),
        least=0,
        group="improvements",
    )
    condense: bool = option(
        False,
        Message("Keep only needed rows"),
        Message("Condensing: noisy rows are dropped (Wilson), then redundant ones (Hart)."),
        group="improvements",
    )
    unsure: float = option(
        0.0,
        Message("Unsure below"),
        Message("Predictions with less confidence than this are flagged."),
        least=0.0,
        most=1,
        only_votes=True,
        group="either",
    )
    coverage: float = option(
        0.8,
        Message("Ranges hold"),
        Message("The share of true values that the ranges of predicted numbers should hold."),
        least=0.01,
        most=0.999,
        only_votes=True,
        group="either",
    )
    cutoff: tuple[str, float] | None = None  # a class, and the chance from which it is predicted
    weights: tuple[tuple[int, float], ...] = ()  # set by hand, by the column's place in its table
    leave_out: tuple[str, ...] = ()  # rules by which training rows do not vote

    def __post_init__(self) -> None:
        for name, declared in OPTIONS.items():
            declared.check(getattr(self, name))
        for rule in self.leave_out:
            look_up(EXCLUSIONS, rule, "leave-out")
        if self.cutoff and not 0 <= self.cutoff[1] <= 1:
            raise InputError(Message("A cut-off is a chance from 0 to 1, such as 0.3."))

    def changed(self, **changes: Any) -> "Recipe":
        """Naming a setting of the textbook model chooses that model."""
        if not changes.keys().isdisjoint(TEXTBOOK_SETTINGS):
            changes.setdefault("model", "textbook")
        return replace(self, **changes)

    @property
    def is_automatic(self) -> bool:
        return self.model != "textbook"

    @property
    def geometry(self) -> Geometry:
        distance = DISTANCES[self.metric]
        return Geometry(
            self.metric, distance.fixed_p or self.p, self.scale or distance.default_scale
        )

    @property
    def voting(self) -> Voting:
        if self.is_automatic:
            return Voting(VOTERS, cutoff=self.cutoff)
        return Voting(int(self.k or DEFAULT_K), self.vote, self.balance, self.cutoff)

    @property
    def improvements(self) -> list[str]:
        """The names of those that are on."""
        options = () if self.is_automatic else OPTIONS.values()
        return [
            o.name
            for o in options
            if o.group == "improvements" and getattr(self, o.name) != o.default
        ]

    @property
    def uses_labels(self) -> bool:
        """Whether fitting looks at the labels, and not only the vote."""
        return self.is_automatic or self.learn_weights or self.select_features or self.condense

    @property
    def fitting(self) -> "Recipe":
        """Equal for recipes that fit the same model."""
        if self.is_automatic:
            return Recipe("automatic", leave_out=self.leave_out)
        plain = replace(self.without(*(n for n, o in OPTIONS.items() if o.only_votes)), cutoff=None)
        if self.condense:
            return replace(plain, k=self.k, vote=self.vote, balance=self.balance)
        return replace(plain, k=max(self.voting.k, STEADY_K)) if self.uses_labels else plain

    def without(self, *names: str) -> "Recipe":
        return replace(self, **{name: OPTIONS[name].default for name in names})

    def decided(self, examples: Examples, rows: int) -> "Recipe":
        """With nothing left open, for a model of that many of the examples."""
        # In a tiny table, every row voting would make all predictions the same.
        k = self.k or (DEFAULT_K if rows >= DEFAULT_K else max(rows // 2, 1))
        p = self.p if self.geometry.distance.fixed_p is None else OPTIONS["p"].default
        model = self.model or "automatic"
        recipe = replace(self, model=model, k=k, p=p, scale=self.geometry.scale)
        task = examples.target.task
        return recipe if task.classes and task.is_exclusive else recipe.without("balance")

    def obstacle(self, features: Features) -> Message | None:
        """Why this cannot be fitted on such columns, if it cannot."""
        if self.is_automatic:
            return None
        distance, numbers = self.geometry.distance, int((~features.categorical).sum())
        weights = self._weights_of(features)
        if reason := self.geometry.obstacle(features):
            return reason
        if features.corpora and (self.learn_weights or self.select_features):
            return Message(
                "Textbook cannot weigh or drop columns beside text. Automatic does both."
            )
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

    def fit(
        self,
        examples: Examples,
        progress: Progress = SILENT,
        recall: Callable[[Examples], Learned | None] = lambda examples: None,
    ) -> Model:
        """`recall` may have what was once learned from just those examples."""
        if reason := self.obstacle(examples.features):
            raise InputError(reason)
        if isinstance(examples.target.task, Nothing):
            if self.is_automatic:
                return fit_likeness(examples, progress)
            blind = self.without("learn_weights", "select_features", "condense")
            return blind._fit_textbook(examples, progress)
        examples = without_excluded(examples, self.leave_out, progress.muted())
        if self.is_automatic:
            learning, placing = progress.parts(10, 1)
            with single_threaded_blas():  # which also keeps the last digits the same on any run
                learned = recall(examples) or learn_pictures(examples, learning)
                learned = learned or learn(examples, learning)
                return AutomaticModel.of(learned, examples, placing)
        return self._fit_textbook(examples, progress)

    def _fit_textbook(self, examples: Examples, progress: Progress) -> Model:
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
            return model.of_rows(
                condense(model, replace(self.voting, cutoff=None), condensing), progress.muted()
            )
        return model

    def _weights_of(self, features: Features) -> np.ndarray:
        if not (chosen := dict(self.weights)):
            return np.ones(len(features.places))
        return np.array([chosen.get(place, 1.0) for place in features.places])


OPTIONS = {f.name: Option(f.name, f.default, **f.metadata) for f in fields(Recipe) if f.metadata}
TEXTBOOK_SETTINGS = (*(name for name, o in OPTIONS.items() if o.group != "either"), "weights")
