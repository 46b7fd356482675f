"""The steps between a user's values and the rows that a distance compares."""

from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real

import numpy as np

from knn_desktop.choices import look_up
from knn_desktop.messages import InputError, Message
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.metrics import DISTANCES, Distance
from knn_desktop.search.projection import Principal
from knn_desktop.search.scaling import (
    SCALINGS,
    Scaler,
    column_moments,
    column_quantiles,
    column_range,
)

LARGEST_VALUE = 1e100  # leaves room for scaling and squaring


@dataclass(frozen=True)
class Geometry:
    """The settings that decide what is near."""

    metric: str = "euclidean"
    p: float = 2.0
    scale: str = "minmax"

    def __post_init__(self) -> None:
        look_up(SCALINGS, self.scale, "scaling")
        if look_up(DISTANCES, self.metric, "distance").fixed_p is None and not (
            isinstance(self.p, Real) and 1 <= self.p < np.inf
        ):
            raise InputError(
                Message("The power p must be 1 or more, and finite, not {p}.", p=self.p)
            )

    @property
    def distance(self) -> Distance:
        return DISTANCES[self.metric]

    def check(self, features: "Features") -> None:
        obstacle = distance_obstacle(self.distance, features)
        if obstacle := obstacle or scaling_obstacle(self.distance, self.scale):
            raise InputError(obstacle)


@dataclass(frozen=True, eq=False)
class Features:
    """Training rows. Numbers may be NaN for missing; categories are whole-number codes."""

    values: np.ndarray  # (n, columns), of any real type
    categorical: np.ndarray  # (columns,)
    names: tuple[str, ...]
    is_complete: bool = False  # known to have no NaN, which saves looking for one

    def take(self, rows: np.ndarray) -> "Features":
        """`rows` are ascending, so that all of them need no copy."""
        if len(rows) == len(self.values):
            return self
        return replace(self, values=self.values.take(rows, axis=0))

    def of_columns(self, columns: np.ndarray) -> "Features":
        names = tuple(self.names[n] for n in columns)
        return Features(self.values[:, columns], self.categorical[columns], names)

    @cached_property
    def range(self) -> tuple[np.ndarray, np.ndarray]:
        return column_range(self.values)

    @cached_property
    def medians(self) -> np.ndarray:
        return column_quantiles(self.values, (0.5,))[0]

    @cached_property
    def means(self) -> np.ndarray:
        return column_moments(self.filled(self.values), SILENT)[0]

    @cached_property
    def modes(self) -> np.ndarray:
        """Of the categories; 0 for numbers."""
        modes = np.zeros(len(self.names))
        for column in np.flatnonzero(self.categorical):
            modes[column] = np.bincount(self.values[:, column].astype(np.intp) + 1).argmax() - 1
        return modes

    @cached_property
    def levels_seen(self) -> dict[int, np.ndarray]:
        return {int(n): np.unique(self.values[:, n]) for n in np.flatnonzero(self.categorical)}

    def filled(self, values: np.ndarray) -> np.ndarray:
        """`values` with our medians in their gaps."""
        if (self.is_complete and values is self.values) or values.dtype.kind != "f":
            return values
        if not values.size or not np.isnan(values.min()):
            return values
        return np.where(np.isnan(values), self.medians, values)


def distance_obstacle(distance: Distance, features: Features) -> Message | None:
    """Why a distance cannot be used on these columns, if it cannot."""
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
    return None


def scaling_obstacle(distance: Distance, scale: str) -> Message | None:
    if distance.takes_negatives or not SCALINGS[scale].makes_negatives:
        return None
    return Message(
        "{scaling} scaling makes negative values, which {distance} distance cannot take. "
        "Choose min-max or no scaling.",
        scaling=SCALINGS[scale].title,
        distance=distance.title,
    )


@dataclass(frozen=True, eq=False)
class Space:
    """Fitted to `train`. The distance applies `scaler` to what `encode` gives."""

    train: Features
    geometry: Geometry
    column_scaler: Scaler  # how much each of the user's own columns counts
    weights: np.ndarray  # the part of that which is not scaling
    principal: Principal | None = None

    @classmethod
    def fit(cls, train: Features, geometry: Geometry, progress: Progress = SILENT) -> "Space":
        geometry.check(train)
        scaler = SCALINGS[geometry.scale].fit(
            train.filled(train.values), train.categorical, progress
        )
        return cls(train, geometry, scaler, np.ones(len(train.names)))

    def weighted(self, weights: np.ndarray) -> "Space":
        """A weight of 0 removes the column."""
        if not (self.weights * weights).any():
            return self
        return replace(
            self, column_scaler=self.column_scaler.weighted(weights), weights=self.weights * weights
        )

    def reduced(self, count: int, progress: Progress) -> "Space":
        """With principal components in place of the number columns."""
        count = min(count, int(np.count_nonzero(self.weights[~self.train.categorical])))
        if not count:
            return self
        filled = self.train.filled(self.train.values)
        return replace(self, principal=Principal.fit(filled, self.column_scaler, count, progress))

    @cached_property
    def _passed_on(self) -> np.ndarray:
        """The columns that `encode` gives as they are, after any components."""
        return np.flatnonzero(
            (self.weights != 0) & (self.train.categorical | (self.principal is None))
        )

    @cached_property
    def scaler(self) -> Scaler:
        scaler = self.column_scaler.of_columns(self._passed_on)
        if self.principal is None:
            return scaler
        components = Scaler.identity(np.zeros(len(self.principal.explained), bool))
        parts = ((s.offset, s.factor, s.categorical) for s in (components, scaler))
        return Scaler(*map(np.concatenate, zip(*parts, strict=True)))

    def encode(self, values: np.ndarray) -> np.ndarray:
        values = self.train.filled(values)
        if self.principal is not None:
            return np.hstack([self.principal.project(values), values[:, self._passed_on]])
        return (
            values
            if len(self._passed_on) == len(self.weights)
            else values.take(self._passed_on, axis=1)
        )

    def encoded_columns(self, columns: tuple[int, ...]) -> dict[int, int] | None:
        """Where `encode` puts each of `columns` that is used, by its place in the tuple.

        None if components have taken the place of any.
        """
        if self.principal is not None and not self.train.categorical[list(columns)].all():
            return None
        start = len(self.scaler.factor) - len(self._passed_on)
        places = {int(column): start + place for place, column in enumerate(self._passed_on)}
        return {n: places[column] for n, column in enumerate(columns) if column in places}

    @cached_property
    def encoded_names(self) -> tuple[str, ...]:
        components = range(len(self.scaler.factor) - len(self._passed_on))
        return (
            *(f"PC {n + 1}" for n in components),
            *(self.train.names[n] for n in self._passed_on),
        )
