"""The learned distance: rulers, mismatches and a score, in one Manhattan sum."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from knn_desktop.model.automatic.channels import Cells, Channels
from knn_desktop.model.automatic.digests import LevelEffects, ManyColumns
from knn_desktop.model.automatic.score import Score
from knn_desktop.model.automatic.weights import Weights
from knn_desktop.model.automatic.wording import Wording
from knn_desktop.model.encoders.base import LearnedEncoder
from knn_desktop.model.text.corpus import Corpus
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import Progress
from knn_desktop.search.scaling import Scaler

BLOCK = 1024  # rows
JUDGED_CELLS, JUDGED_COLUMNS = 4000, 100  # for the importance of the columns


@dataclass(frozen=True, eq=False)
class Reading:
    """From a row's values to its cells."""

    effects: tuple[LevelEffects, ...]
    many: ManyColumns | None
    channels: Channels
    wording: Wording | None = None

    @property
    def corpora(self) -> dict[int, Corpus]:
        return self.__dict__.get("_corpora", {})

    def with_corpora(self, corpora: dict[int, Corpus]) -> "Reading":
        """They belong to the table, and so are no field: a project stores the fields."""
        reading = replace(self)
        reading.__dict__["_corpora"] = corpora
        return reading

    def cells(self, values: np.ndarray) -> Cells:
        digests = filter(None, (*self.effects, self.many))
        extra = [np.empty((len(values), 0)), *(digest.numbers(values) for digest in digests)]
        if self.wording:
            numbers, width = self.wording.numbers(values, self.corpora), self.wording.width
            cells = self.channels.cells(values, np.hstack([*extra, numbers[:, :width]]))
            return replace(cells, scores=numbers[:, width:])
        return self.channels.cells(values, np.hstack(extra))

    @cached_property
    def columns(self) -> np.ndarray:
        """The feature that each channel follows from; -1 where it is many."""
        effects = [[each.column] * each.effects.shape[1] for each in self.effects]
        many = [-1] * (self.many.coefficients.shape[1] if self.many else 0)
        parts: list[Iterable[int]] = [
            self.channels.number_columns,
            *effects,
            many,
            [-1] * (self.wording.width if self.wording else 0),
            self.channels.code_columns,
        ]
        return np.fromiter(chain(*parts), np.intp)


@dataclass(frozen=True, eq=False)
class LearnedDistance(LearnedEncoder):
    """Its coordinates are the channels that count, and then the score."""

    reading: Reading
    score: Score
    weights: Weights
    used: np.ndarray  # of the channels
    importance: np.ndarray  # each feature's share in the score

    @cached_property
    def scaler(self) -> Scaler:  # type: ignore[override]
        weights, width = self.weights, len(self.score.mean)
        factors = np.append(np.ones(len(weights.numbers)), weights.codes)[self.used]
        is_code = np.append(self.used >= len(weights.numbers), np.zeros(width, bool))
        return Scaler(np.zeros(len(is_code)), np.append(factors, [weights.score] * width), is_code)

    def points(
        self, values: np.ndarray, scores: np.ndarray | None, progress: Progress
    ) -> np.ndarray:
        """With those scores, or else with the ones that new rows get."""
        channels = self.reading.channels
        points = np.empty((len(values), len(self.scaler.factor)), np.float32)

        def fill(span: slice) -> None:
            cells = self.reading.cells(values[span])
            places = channels.rulers.folded(cells.ramps, self.weights.lengths)
            points[span, : len(self.used)] = np.hstack([places, cells.codes])[:, self.used]
            own = self.score.of(cells, channels) if scores is None else scores[span]
            points[span, len(self.used) :] = own

        run_blocks(fill, spans(len(values), BLOCK), progress)
        return points

    def coordinates_of(self, columns: tuple[int, ...]) -> np.ndarray:
        """Those that move with any of these features."""
        owners = np.append(self.reading.columns[self.used], [-1] * len(self.score.mean))
        return np.flatnonzero(np.isin(owners, [*columns, -1]))

    def credit(self, parts: np.ndarray, names: tuple[str, ...]) -> dict[str, float]:
        """What no one column owns is shared out by their importance."""
        owners = self.reading.columns[self.used]
        own = np.bincount(owners[owners >= 0], parts[: len(owners)][owners >= 0], len(names))
        return dict(
            zip(names, (own + (parts.sum() - own.sum()) * self.importance).tolist(), strict=True)
        )


def rough_scores(
    reading: Reading, score: Score, values: np.ndarray, progress: Progress
) -> np.ndarray:
    def scores(span: slice) -> np.ndarray:
        return score.of(reading.cells(values[span]), reading.channels, True).astype(np.float32)

    blocks = run_blocks(scores, spans(len(values), 4 * BLOCK), progress)
    return np.vstack([np.empty((0, len(score.mean)), np.float32), *blocks])


def importance_of(
    reading: Reading, score: Score, values: np.ndarray, progress: Progress
) -> np.ndarray:
    """Each feature's share of how far the score moves when it alone takes another row's value."""
    columns, shares = np.unique(reading.columns[reading.columns >= 0]), np.zeros(values.shape[1])
    rows = values[: int(np.clip(JUDGED_CELLS // max(len(columns), 1), 60, 250))]
    mixed = np.tile(rows, (len(columns) + 1, 1, 1))
    mixed[np.arange(len(columns)), :, columns] = np.roll(rows, 1, axis=0).T[columns]
    scores = rough_scores(reading, score, mixed.reshape(-1, values.shape[1]), progress)
    scores = scores.reshape(len(mixed), -1)
    shares[columns] = np.square(scores[:-1] - scores[-1]).mean(axis=1)
    if many := reading.many:  # the others count by their part in its sums
        sums = np.square(many.coefficients[:-1, -len(score.mean) :]).sum(axis=1)
        shares[many.columns] = np.where(shares[many.columns] > 0, shares[many.columns], sums)
    return shares / shares.sum() if shares.any() else np.full(len(shares), 1 / len(shares))
