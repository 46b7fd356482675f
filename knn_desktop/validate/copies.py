"""Rows that are copies of each other, told from rows that agree because few rows are possible.

Values are (n, features) of any real type, with NaN for missing and categories as codes.
"""

import math
from functools import cached_property

import numpy as np

from knn_desktop.parallel import map_rows, row_spans
from knn_desktop.progress import SILENT, Progress
from knn_desktop.sampling import sample_rows

COPIES_SHARE = 0.02
_MARGIN = 3  # how far a table's columns may outdo our estimate of chance
_JUDGED_CELLS = 150_000


def find_copies(values: np.ndarray, progress: Progress) -> np.ndarray | None:
    """A group number for each row, if over 2% are copies that chance does not explain."""
    known = KnownRows(values, progress)
    if known.chance_if_copied is None:
        return None
    return np.unique(known.keys, return_inverse=True)[1]


def are_copies(known: int, expected: float, count: int) -> bool:
    """Whether `known` matches among `count` rows are over 2%, and far more than `expected`."""
    if known <= COPIES_SHARE * count or known <= expected:
        return False
    spread = math.sqrt(expected * (1 - expected / count))
    # As rates, which do not level off at "every row" as shares do.
    rate, by_chance = -math.log1p(-known / (count + 0.5)), -math.log1p(-expected / count)
    return known > expected + 3.5 * spread and rate > 2 * by_chance


class KnownRows:
    """The training rows, to look a second file's rows up in.

    A row's key is a fingerprint of a few telling columns, or of all where those are not enough.
    """

    def __init__(self, train_values: np.ndarray, progress: Progress = SILENT) -> None:
        self._values, self._progress = train_values, progress.muted()
        self._columns, self._possible_bits = _telling_columns(train_values)
        self.keys = _fingerprints(train_values, self._columns, self._progress)
        self._sorted = np.sort(self.keys)
        self._unclear = self._sorted[:0]
        if len(self._columns) < train_values.shape[1]:
            self._unclear = self._sorted[1:][self._sorted[1:] == self._sorted[:-1]]
            if self._refine(self.keys, train_values, self._progress):
                self._sorted = np.sort(self.keys)

    def match(self, values: np.ndarray, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        """Whether each row equals a training row, and the chance that a new row would."""
        keys = _fingerprints(values, self._columns, progress)
        self._refine(keys, values, progress.muted())
        found = _among(keys, self._sorted)
        rows = np.flatnonzero(found)
        for span in row_spans(values[: len(rows)]):
            progress.check()
            here = rows[span]
            ours = self._values[self._order[np.searchsorted(self._sorted, keys[here])]]
            theirs = values[here]
            found[here] = ((ours == theirs) | (np.isnan(ours) & np.isnan(theirs))).all(axis=1)
        return found, np.full(len(values), self._chance)

    @cached_property
    def chance_if_copied(self) -> float | None:
        """The share of rows that chance would give a twin, if the rows hold copies beyond that."""
        values = self._values
        if np.count_nonzero(self._repeats) <= max(COPIES_SHARE * len(values), 2):
            return None
        part = values[_rows_to_judge(values, self._columns, self._progress)]
        twins, expected = _twins_and_chance(part, self._progress)
        # Twins come in pairs, so they are half as much evidence as their number.
        if are_copies(twins // 2, expected / 2, len(part) // 2):
            return expected / len(part)
        return None

    @cached_property
    def _chance(self) -> float:
        """A new row has a twin as often as a training row has, unless those were copied."""
        if self.chance_if_copied is not None:
            return self.chance_if_copied
        twins = np.append(self._repeats, False) | np.append(False, self._repeats)
        return max(float(twins.mean()), -math.expm1(-len(self.keys) * 2**-self._possible_bits))

    @cached_property
    def _repeats(self) -> np.ndarray:
        return self._sorted[1:] == self._sorted[:-1]

    @cached_property
    def _order(self) -> np.ndarray:
        return np.argsort(self.keys)

    def _refine(self, keys: np.ndarray, values: np.ndarray, progress: Progress) -> bool:
        rows = np.flatnonzero(_among(keys, self._unclear))
        for span in row_spans(values[: len(rows)], 65_536):
            progress.check()
            keys[rows[span]] = _cell_prints(values[rows[span]]).sum(axis=0)
        return bool(len(rows))


def _cell_prints(values: np.ndarray) -> np.ndarray:
    """(features, n) scrambled cells, the same for equal numbers of any type."""
    cells = np.add(values.T, 0.0, dtype=np.float64, order="C")  # adding 0 turns -0 into 0
    if values.dtype.kind == "f":
        cells[np.isnan(cells)] = np.nan  # NaN has many bit patterns
    bits = cells.view(np.uint64)
    bits ^= bits >> 32
    bits += np.arange(1, len(bits) + 1, dtype=np.uint64)[:, None] * 0x9E3779B97F4A7C15
    bits *= 0xBF58476D1CE4E5B9
    bits ^= bits >> 29
    bits *= 0x94D049BB133111EB
    return bits


def _fingerprints(values: np.ndarray, columns: np.ndarray, progress: Progress) -> np.ndarray:
    return map_rows(lambda rows: _cell_prints(rows[:, columns]).sum(axis=0), values, progress)


def _among(keys: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    if len(keys) < len(ordered) or not len(ordered):
        return np.searchsorted(ordered, keys, "right") > np.searchsorted(ordered, keys)
    # A table of leading bits spares most keys the binary search.
    shift = 58 - min(len(ordered).bit_length(), 17)
    marks = np.zeros(2 ** (64 - shift), bool)
    marks[ordered >> shift] = True
    found = marks[(keys >> shift).view(np.int64)]
    rows = np.flatnonzero(found)
    rows = rows[np.argsort(keys[rows])]
    found[rows] = ordered.take(np.searchsorted(ordered, keys[rows]), mode="clip") == keys[rows]
    return found


def _telling_columns(values: np.ndarray) -> tuple[np.ndarray, float]:
    """Enough columns to tell most rows apart, and log2 of how many rows all columns allow."""
    sample = values[sample_rows(len(values), 256)].astype(np.float64)
    sample[np.isnan(sample)] = np.inf
    half = len(sample) // 2
    agree = sum((sample[half:][:half] == np.roll(sample[:half], n, 0)).sum(0) for n in range(4))
    bits = -np.log2((agree + 0.5) / (4 * half + 0.5))
    best = np.argsort(-bits, kind="stable")
    needed = np.searchsorted(np.cumsum(bits[best]), 2 * len(values).bit_length() + 8) + 1
    return np.sort(best[:needed]), float(bits.sum())


def _rows_to_judge(values: np.ndarray, columns: np.ndarray, progress: Progress) -> np.ndarray:
    """Part of a large table, chosen by value so that twins and most near misses stay together."""
    size = max(_JUDGED_CELLS // values.shape[1], 1000)
    if len(values) <= 2 * size:
        return np.arange(len(values))
    prints = _fingerprints(values, columns[: (len(columns) + 1) // 2], progress)
    rows = np.flatnonzero(prints <= np.partition(prints, size)[size])
    return rows[sample_rows(len(rows), 2 * size)]


def _free_columns(values: np.ndarray) -> np.ndarray:
    """Codes, with one column for a one-hot run or for synonyms: those have no near misses."""
    merged: list[np.ndarray] = []
    in_run = False
    for number, column in enumerate(values.T, 1):
        is_flag = bool(((column == 0) | (column == 1)).all())
        coded = column * np.float64(number) if is_flag else column
        if is_flag and in_run and not (merged[-1] * coded).any():
            merged[-1] += coded
        else:
            merged.append(coded)
        in_run = is_flag
    distinct = len(np.unique(_cell_prints(values).sum(axis=0)))
    free: dict[bytes | int, np.ndarray] = {}
    for number, column in enumerate(merged):
        _, firsts, codes = np.unique(column, return_index=True, return_inverse=True)
        # Measurements that each tell every row apart are no synonyms.
        free[firsts[codes].tobytes() if 2 * len(firsts) <= distinct else number] = codes
    return np.array(list(free.values())).T


def _twins_and_chance(values: np.ndarray, progress: Progress) -> tuple[int, float]:
    """How many rows have a twin, and a generous estimate of how many would by chance.

    A row expects twins from how common its values are. Columns that go together give it more,
    which its near misses show: the rows that equal it in all but one column.
    """
    cells = _cell_prints(_free_columns(values))
    prints, firsts, sizes = np.unique(cells.sum(axis=0), return_index=True, return_counts=True)

    def others_alike(keys: np.ndarray) -> np.ndarray:
        codes = np.unique(keys, return_inverse=True)[1]
        return np.bincount(codes, sizes)[codes] - sizes

    # A row's own copies must not make its values look common.
    others = len(values) - sizes
    independent, near = np.full(len(sizes), float(len(values))), np.zeros(len(sizes))
    for column in cells[:, firsts]:
        progress.check()
        share = (others_alike(column) + 0.5) / (others + 1)
        independent *= share
        near = np.maximum(near, others_alike(prints - column) * share / (1 - share))
    chances = -np.expm1(-_MARGIN * np.maximum(independent, near))
    chances[sizes > max(len(values) / 20, 10)] = 1  # a common row, such as all zeros
    return int(sizes[sizes > 1].sum()), float(chances @ sizes)
