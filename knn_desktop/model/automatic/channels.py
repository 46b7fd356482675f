"""The user's columns as channels: numbers on rulers, and codes that match or do not."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_desktop.model.examples import Features
from knn_desktop.search.scaling import real_gap

CUTS = 0, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97, 1  # the quantiles at which a ruler may bend
MOST_LEVELS, ALL_LEVELS = 64, 400  # with a column of their own in a basis

# How a channel follows from its column's values.
PLAIN, IS_GAP, DAY_OF_YEAR, TIME_OF_DAY, WEEKDAY = range(5)
_DERIVATIONS = {
    IS_GAP: np.isnan,
    DAY_OF_YEAR: lambda days: days % 365.2425,
    TIME_OF_DAY: lambda days: (days % 1).round(6),
    WEEKDAY: lambda days: np.nan_to_num((np.floor(days) + 3) % 7, nan=-1),
}


def _derived(values: np.ndarray, columns: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    channels = values.take(columns, axis=1).astype(np.float64, copy=False)
    for place in np.flatnonzero(kinds):
        channels[:, place] = _DERIVATIONS[kinds[place]](channels[:, place])  # type: ignore[operator]
    return channels


@dataclass(frozen=True, eq=False)
class Rulers:
    """Each number's range, cut into stretches. A wild value is no farther than the last mark."""

    medians: np.ndarray
    spreads: np.ndarray
    owners: np.ndarray  # each stretch's number, ascending
    starts: np.ndarray
    widths: np.ndarray
    lengths: np.ndarray  # before learning: half by value and half by rank, in standard deviations

    @classmethod
    def fit(cls, numbers: np.ndarray) -> "Rulers":
        medians, spreads = np.zeros(numbers.shape[1]), np.ones(numbers.shape[1])
        stretches = [np.empty((0, 4))]
        for place, column in enumerate(numbers.T):
            values, counts = np.unique(column[~np.isnan(column)], return_counts=True)
            ranks = (np.cumsum(counts) - counts / 2) / max(counts.sum(), 1)
            medians[place] = values[np.abs(ranks - 0.5).argmin()] if len(values) else 0
            at, marks = _marks(values, ranks)
            if len(marks) > 1:
                spreads[place] = np.nanstd(column.clip(marks[0], marks[-1]))
                widths = np.diff(marks)
                lengths = (np.minimum(widths / spreads[place], 3) + np.diff(ranks[at]) * 3.46) / 2
                stretches.append(np.column_stack([0 * widths + place, marks[:-1], widths, lengths]))
            else:  # one stretch that counts for nothing
                stretches.append(np.array([[place, medians[place], 1, 0]]))
                spreads[place] = 1e300
        owners, *others = np.vstack(stretches).T
        return cls(medians, spreads, owners.astype(np.intp), *others)

    def filled(self, numbers: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(numbers), self.medians, numbers)

    def ramps(self, filled: np.ndarray) -> np.ndarray:
        """(n, stretches): how far along each a value is, from 0 to 1."""
        ramps = filled.take(self.owners, axis=1)
        ramps -= self.starts
        ramps *= (self.lengths > 0) / self.widths
        return ramps.clip(0, 1, out=ramps).astype(np.float32)

    def lines(self, filled: np.ndarray) -> np.ndarray:
        return ((filled - self.medians) / self.spreads).clip(-6, 6).astype(np.float32)

    def folded(self, ramps: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """(n, numbers): each value's place on its ruler, whose stretches have those lengths."""
        if not len(self.medians):
            return ramps
        firsts = np.flatnonzero(np.diff(self.owners, prepend=-1))
        return np.add.reduceat(ramps * lengths.astype(np.float32), firsts, axis=1)


def _marks(values: np.ndarray, ranks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Places among the distinct values, and the marks there."""
    at, marks = np.arange(len(values)), values
    if len(values) > len(CUTS):
        # Counting distinct values too, so that a column of mostly zeros still gets marks.
        mixed = 0.7 * ranks + 0.3 * (at + 0.5) / len(values)
        inner = np.searchsorted(mixed, CUTS[1:-1]).clip(1, len(values) - 2)
        at = np.unique([0, *inner, len(values) - 1])
        marks = values[at]
        reach = marks[-2] - marks[1] or np.ptp(values)
        marks = marks.clip(marks[1] - reach, marks[-2] + 2 * reach)
    is_apart = np.append(True, real_gap(marks[:-1], marks[1:]) > 1e-200)[: len(marks)]
    return at[is_apart], marks[is_apart]


@dataclass(frozen=True, eq=False)
class Cells:
    """Some rows, by channel."""

    numbers: np.ndarray  # with no gaps
    ramps: np.ndarray
    codes: np.ndarray
    marks: np.ndarray  # (n, levels): 1 where the row has that level
    scores: np.ndarray  # of no columns, unless texts give the score

    def take(self, rows: np.ndarray | slice) -> "Cells":
        return Cells(*(part[rows] for part in vars(self).values()))


@dataclass(frozen=True, eq=False)
class Channels:
    number_columns: np.ndarray  # the feature of each number, but for the extra ones
    number_kinds: np.ndarray
    code_columns: np.ndarray
    code_kinds: np.ndarray
    rulers: Rulers
    level_owners: np.ndarray  # the commonest levels of each code, end to end
    levels: np.ndarray

    @classmethod
    def fit(cls, sample: Features, columns: np.ndarray, extra: np.ndarray) -> "Channels":
        """Of those `columns`, and then of (n, more) `extra` numbers."""
        numbers, codes = [], []
        for column in columns.tolist():
            values = sample.values[:, column]
            if sample.categorical[column]:
                codes.append((column, PLAIN))
                continue
            numbers += [(column, PLAIN), *[(column, IS_GAP)] * bool(np.isnan(values).any())]
            if sample.places[column] in sample.dates:
                span = np.fmax.reduce(values) - np.fmin.reduce(values)
                numbers += [(column, DAY_OF_YEAR)] * bool(span > 400)
                numbers += [(column, TIME_OF_DAY)] * bool(np.nansum(values % 1) and span > 1)
                codes += [(column, WEEKDAY)] * bool(span > 7)
        (number_columns, number_kinds), (code_columns, code_kinds) = (
            np.array(pairs, np.intp).reshape(-1, 2).T for pairs in (numbers, codes)
        )
        rulers = Rulers.fit(
            np.hstack([_derived(sample.values, number_columns, number_kinds), extra])
        )
        most = int(np.clip(ALL_LEVELS // max(len(codes), 1), 4, MOST_LEVELS))
        levels = [np.empty(0)]
        for column in _derived(sample.values, code_columns, code_kinds).T:
            values, counts = np.unique(column, return_counts=True)
            levels.append(values[np.argsort(-counts, kind="stable")[:most]])
        owners = np.repeat(np.arange(len(codes)), [len(each) for each in levels[1:]])
        return cls(
            number_columns,
            number_kinds,
            code_columns,
            code_kinds,
            rulers,
            owners,
            np.concatenate(levels),
        )

    def cells(self, values: np.ndarray, extra: np.ndarray) -> Cells:
        numbers = _derived(values, self.number_columns, self.number_kinds)
        numbers = self.rulers.filled(np.hstack([numbers, extra]))
        codes = _derived(values, self.code_columns, self.code_kinds)
        marks = (codes.take(self.level_owners, axis=1) == self.levels).astype(np.float32)
        return Cells(numbers, self.rulers.ramps(numbers), codes, marks, marks[:, :0])

    def basis(self, cells: Cells) -> np.ndarray:
        """In which a sum of one curve for each channel is linear."""
        return np.hstack([cells.ramps / 2, self.rulers.lines(cells.numbers), cells.marks])

    @cached_property
    def basis_owners(self) -> np.ndarray:
        """The channel of each column of the basis. Codes count after numbers."""
        count = len(self.rulers.medians)
        return np.concatenate([self.rulers.owners, np.arange(count), count + self.level_owners])

    @property
    def count(self) -> int:
        return len(self.rulers.medians) + len(self.code_columns)
