"""The steps between a user's values and the rows that a distance compares."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.model.encoders.base import Encoder
from knn_desktop.model.encoders.textbook import Components, OwnColumns
from knn_desktop.model.examples import Features
from knn_desktop.model.text.cosine import TextColumn
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.metrics import DISTANCES, Distance
from knn_desktop.search.projection import Principal
from knn_desktop.search.scaling import (
    SCALINGS,
    Scaler,
)

LARGEST_VALUE = 1e100  # leaves room for scaling and squaring


@dataclass(frozen=True)
class Geometry:
    """The part of a recipe that decides what is near."""

    metric: str = "euclidean"
    p: float = 2.0
    scale: str = "minmax"

    @property
    def distance(self) -> Distance:
        return DISTANCES[self.metric]

    def obstacle(self, features: Features) -> Message | None:
        """Why it cannot be used on these columns, if it cannot."""
        distance, scaling = self.distance, SCALINGS[self.scale]
        if self.metric == "cosine" and len(features.corpora) == len(features.names) == 1:
            return None  # which is how a text is compared anyway
        if not distance.takes_categories and features.corpora:
            return Message(
                "{distance} distance needs numbers, and “{column}” is text. "
                "Leave that column out, or choose another distance.",
                distance=distance.title,
                column=features.names[min(features.corpora)],
            )
        if not distance.takes_categories and features.categorical.any():
            return Message(
                "{distance} distance needs numbers, and “{column}” is a category. "
                "Leave that column out, or choose another distance.",
                distance=distance.title,
                column=features.names[features.categorical.argmax()],
            )
        if not distance.takes_negatives and (negative := features.range[0] < 0).any():
            return Message(
                "{distance} distance cannot take the negative values in “{column}”. "
                "Leave that column out, or choose another distance.",
                distance=distance.title,
                column=features.names[negative.argmax()],
            )
        if not distance.takes_negatives and scaling.makes_negatives:
            return Message(
                "{scaling} scaling makes negative values, which {distance} distance cannot take. "
                "Choose min-max or no scaling.",
                scaling=scaling.title,
                distance=distance.title,
            )
        return None


@dataclass(frozen=True, eq=False)
class Space:
    """Fitted to `train`. The distance applies `scaler` to what `encode` gives."""

    train: Features
    geometry: Geometry
    column_scaler: Scaler  # how much each of the user's own columns counts
    weights: np.ndarray  # the part of that which is not scaling
    components: Components | None = None  # in place of the number columns
    learned: Encoder | None = None  # in place of all columns, gaps included

    @classmethod
    def fit(cls, train: Features, geometry: Geometry, progress: Progress = SILENT) -> "Space":
        filled = train.filled(train.values)
        scaler = SCALINGS[geometry.scale].fit(filled, train.categorical, progress)
        return cls(train, geometry, scaler, np.ones(len(train.names)))

    def weighted(self, weights: np.ndarray) -> "Space":
        """A weight of 0 removes the column."""
        if not (self.weights * weights).any():
            return self
        return replace(
            self, column_scaler=self.column_scaler.weighted(weights), weights=self.weights * weights
        )

    def reduced(self, count: int, progress: Progress) -> "Space":
        """To that many principal components, unless that is 0."""
        count = min(count, int(np.count_nonzero(self.weights[~self.train.categorical])))
        if not count:
            return self
        principal = Principal.fit(
            self.train.filled(self.train.values), self.column_scaler, count, progress
        )
        return replace(self, components=Components(principal))

    @cached_property
    def _own(self) -> OwnColumns:
        is_kept = (self.weights != 0) & (self.train.categorical | (self.components is None))
        return OwnColumns(np.flatnonzero(is_kept), self.column_scaler)

    @cached_property
    def encoders(self) -> tuple[Encoder, ...]:
        if self.learned:
            return (self.learned,)
        return (self.components, self._own) if self.components else (self._own,)

    @cached_property
    def scaler(self) -> Scaler:
        parts = ((e.scaler.offset, e.scaler.factor, e.scaler.categorical) for e in self.encoders)
        return Scaler(*map(np.concatenate, zip(*parts, strict=True)))

    def credit(self, parts: np.ndarray) -> dict[str, float]:
        """From an amount for each coordinate to one for each column."""
        ends = np.cumsum([len(encoder.scaler.factor) for encoder in self.encoders])
        pairs = zip(self.encoders, np.split(parts, ends), strict=False)
        return {k: v for e, own in pairs for k, v in e.credit(own, self.train.names).items()}

    def encode(self, values: np.ndarray) -> np.ndarray:
        values = values if self.learned else self.train.filled(values)
        first, *others = (encoder.encode(values) for encoder in self.encoders)
        return np.hstack([first, *others]) if others else first

    def text_columns(self) -> dict[int, TextColumn]:
        """By where `encode` puts their codes."""
        if not self.train.corpora:
            return {}
        texts = [TextColumn(c, self.train.values[:, n]) for n, c in self.train.corpora.items()]
        places = self.encoded_columns(tuple(self.train.corpora)) or {}
        return {place: texts[n] for n, place in places.items()}

    def encoded_columns(self, columns: tuple[int, ...]) -> dict[int, int] | None:
        """Where `encode` puts each of `columns` that is used, by its place in the tuple.

        None if components have taken the place of any.
        """
        if self.components and not self.train.categorical[list(columns)].all():
            return None
        start = len(self.scaler.factor) - len(self._own.columns)
        places = {int(column): start + place for place, column in enumerate(self._own.columns)}
        return {n: places[column] for n, column in enumerate(columns) if column in places}
