"""Odd cells: each is judged against the rows that are nearest on the other columns."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.examples import Features
from knn_desktop.model.unlabelled.likeness import GEOMETRY
from knn_desktop.model.unlabelled.sums import MOST_TERMS, REACH, Scale, Suggestion, Sums
from knn_desktop.parallel import single_threaded_blas, spans
from knn_desktop.progress import SILENT, Progress
from knn_desktop.sampling import sample_rows
from knn_desktop.search.index import Index
from knn_desktop.search.scaling import Scaler

NEIGHBOURS, BEARING = 20, 4  # rows, and the columns that they are nearest on
JUDGED_CELLS, PEER_CELLS = 160_000, 150_000
TAILS = 4  # degrees of freedom of the misses
REPAIRED_ROWS, REPAIRS = 200, 6
ODD = 5.0  # the score from which a second cell is named too: five usual misses, or so
WORTH_A_LOOK = 8  # a row's score


@dataclass(frozen=True, eq=False)
class Oddities:
    """Rows, oddest first."""

    rows: np.ndarray
    scores: np.ndarray
    columns: np.ndarray  # (n, few) of the features, oddest first; -1 where there are no more
    expected: np.ndarray  # for those cells


class _Judge:
    """Of one column."""

    def __init__(
        self, panel: "_Panel", column: int, peers: np.ndarray, suggestion: Suggestion
    ) -> None:
        self._panel, self._column, self._scale = panel, column, panel.scales[column]
        is_known = ~self._scale.is_gap(panel.values[peers, column])
        self._rows, values = peers[is_known], panel.values[peers[is_known]].astype(np.float64)
        self._places, self._fits = self._scale.places(values[:, column]), suggestion.fits[is_known]
        self._k = min(NEIGHBOURS, max((len(values) - 1) // 3, 2))
        self._bearing = bearing = panel.sums.bearing(column)
        self._others = np.argsort(-bearing, kind="stable")[: min(BEARING, len(bearing) - 1)]
        self._usual: tuple[float, float, float] | None = None
        self._index = None
        if len(values) > 3 and np.ptp(self._places):
            self._axes = np.linalg.eigh(np.atleast_2d(np.cov(self._fits.T)))[1][:, -3:]
            is_code = np.array([panel.scales[n].is_category for n in self._others], bool)
            weights = (bearing[self._others] + 0.1 * bearing.max() + 1e-6) * (1 + is_code)
            weights = np.append(weights, [1] * self._axes.shape[1])
            is_code = np.append(is_code, [False] * self._axes.shape[1])
            scaler = Scaler(np.zeros(len(weights)), weights, is_code)
            metric = GEOMETRY.distance.fit(self._points(values, self._fits), scaler)
            self._index = Index(metric, None)

    def _points(self, values: np.ndarray, fits: np.ndarray) -> np.ndarray:
        scales = [(self._panel.scales[n], values[:, n]) for n in self._others]
        places = (
            s.places(v) if s.is_category else s.places(v).clip(-REACH, REACH) for s, v in scales
        )
        return np.column_stack([*places, fits @ self._axes])

    def judge(
        self,
        rows: np.ndarray,
        values: np.ndarray,
        gaps: np.ndarray,
        suggestion: Suggestion,
        fair: int,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Scores and expected values. The first call's first `fair` rows set the usual miss."""
        own, is_known = values[:, self._column], ~gaps[:, self._column]
        if self._index is None:
            return np.zeros(len(rows)), own
        found = self._index.search(self._points(values, suggestion.fits), self._k + 1)
        others = np.argsort(self._rows[found.rows] == rows[:, None], axis=1, kind="stable")[:, :-1]
        near, distances = (np.take_along_axis(a, others, 1) for a in (found.rows, found.distances))
        votes = 1 / (distances + 0.3 * distances[:, -1:] + 1e-9) ** 2
        votes /= votes.sum(axis=1, keepdims=True)
        is_fair = is_known & (np.arange(len(rows)) < fair)
        if self._usual is None and not is_fair.any():
            is_fair = np.ones(len(rows), bool)
        places, unknown = self._scale.places(own), gaps @ self._bearing**2
        if self._scale.is_category:
            scores, expected = self._of_levels(places, near, votes, is_fair, unknown)
        else:
            scores, expected = self._of_numbers(places, near, votes, is_fair, unknown, suggestion)
        return scores * is_known, self._scale.values(expected)

    def _of_numbers(
        self,
        own: np.ndarray,
        near: np.ndarray,
        votes: np.ndarray,
        is_fair: np.ndarray,
        unknown: np.ndarray,
        suggestion: Suggestion,
    ) -> tuple[np.ndarray, np.ndarray]:
        def offers(share: float, rows: np.ndarray | slice) -> np.ndarray:
            shifts = suggestion.fits[rows] - self._fits[near[rows], 0]
            return self._places[near[rows]] + share * shifts

        def miss(share: float) -> float:
            rows = np.flatnonzero(is_fair)[:2000]
            return _typical(np.abs(own[rows] - _median(offers(share, rows), votes[rows])))

        share = self._usual[0] if self._usual else min((1.0, 0.5, 0.0), key=miss)
        offered = offers(share, slice(None))
        expected = _median(offered, votes)
        misses, gaps = np.abs(own - expected), np.abs(offered - expected[:, None])
        usual = self._usual[1] if self._usual else _typical(misses[is_fair])
        # Wider where the neighbours disagree, and for a row that has few like it or has gaps.
        local = np.vecdot(np.minimum(gaps, np.sort(gaps, axis=1)[:, -2:-1]), votes)
        spread = (local**2 + 3 * usual**2) / 4 * (1 + 2 * suggestion.leverage) + unknown
        misses /= np.sqrt(spread + (0.2 * self._scale.step) ** 2 + 1e-6)
        if self._usual is None:  # in some columns, large misses are common
            tame = np.sort(misses[is_fair])[: max(is_fair.sum() - 2, 1)]
            self._usual = share, usual, max(*np.quantile(tame, [0.9, 0.985]) / [1.8, 3.2], 0.7)
        return (TAILS + 1) / 2 * np.log1p((misses / self._usual[2]) ** 2 / TAILS), expected

    def _of_levels(
        self,
        own: np.ndarray,
        near: np.ndarray,
        votes: np.ndarray,
        is_fair: np.ndarray,
        unknown: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        offered, each = self._places[near], np.arange(len(own))
        support = np.column_stack([np.vecdot(offered == o[:, None], votes) for o in offered.T])
        expected, lead = offered[each, support.argmax(axis=1)], support.max(axis=1)
        ours = np.vecdot(offered == own[:, None], votes)
        if self._usual is None:  # how often neighbours who agree are wrong
            is_sure = is_fair & (lead > 0.9)
            self._usual = 0, ((is_sure & (ours == 0)).sum() + 0.5) / (is_sure.sum() + 10), 0
        floor = self._usual[1] + (1 - lead) / self._k + unknown
        ordered = np.sort(self._places)
        common, rare = (
            np.searchsorted(ordered, v, "right") - np.searchsorted(ordered, v) + 1
            for v in (expected, own)
        )
        # A rare level is seldom among the neighbours, even where it is right.
        rarity = np.log(common / rare).clip(0) / 3
        return (np.log((lead + floor) / (ours + floor)) - rarity).clip(0), expected


def _typical(misses: np.ndarray) -> float:
    return float(np.minimum(misses, np.quantile(misses, 0.95, method="lower")).mean())


def _median(values: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """The weighted mean of each row's middle half."""
    order = np.argsort(values, axis=1)
    ends = np.take_along_axis(votes, order, 1).cumsum(axis=1).clip(0.25, 0.75)
    return 2 * np.vecdot(np.take_along_axis(values, order, 1), np.diff(ends, prepend=0.25))


class _Panel:
    """The judges of some columns, who consult a sample of the rows."""

    def __init__(self, values: np.ndarray, categorical: np.ndarray) -> None:
        self.values, (count, width) = values, values.shape
        self._peers = sample_rows(count, int(np.clip(PEER_CELLS // width, 1500, 10_000)))
        sample = values[self._peers].astype(np.float64)
        terms = max(min(MOST_TERMS, len(sample) // 6) // width, 1)
        self.scales = [Scale(*pair, terms) for pair in zip(sample.T, categorical, strict=True)]
        self.sums = Sums(self.scales, sample)
        self._is_fitted = np.zeros(count, bool)
        self._is_fitted[self._peers] = True
        misses = self._rough_misses(self._peers)
        self._units = np.quantile(misses, 0.98, axis=0) + 1e-3
        # Slips would blunt the fit that is to find them.
        worst = np.argsort(-(misses / self._units).max(axis=1))[: len(sample) // 40 + 1]
        self._is_fitted[self._peers[worst]] = False
        self.sums = Sums(self.scales, sample[self._is_fitted[self._peers]])
        suggestions = self.sums.suggest(sample, self._is_fitted[self._peers])
        self._suggestions, self._judges = suggestions, dict[int, _Judge]()

    def _gaps(self, values: np.ndarray) -> np.ndarray:
        return np.column_stack([s.is_gap(v) for s, v in zip(self.scales, values.T, strict=True)])

    def _rough_misses(self, rows: np.ndarray) -> np.ndarray:
        values = np.asfortranarray(self.values[rows], np.float64)
        found = self.sums.suggest(values, self._is_fitted[rows])
        return np.column_stack([np.abs(s.misses).max(axis=1) for s in found]) * ~self._gaps(values)

    def suspects(self, count: int, columns: np.ndarray, progress: Progress) -> np.ndarray:
        """The rows that the fit alone misses most."""
        rows, worst = np.arange(len(self.values)), []
        blocks = spans(len(rows), 4096)
        for span, part in zip(blocks, progress.parts(*[1] * len(blocks)), strict=True):
            part.check()
            worst.append((self._rough_misses(rows[span]) / self._units)[:, columns].max(axis=1))
        return np.argsort(-np.concatenate(worst), kind="stable")[:count]

    def judge(
        self,
        rows: np.ndarray,
        values: np.ndarray,
        columns: np.ndarray,
        fair: int,
        progress: Progress,
    ) -> tuple[np.ndarray, np.ndarray]:
        scores, expected, gaps = np.zeros(values.shape), values.copy(), self._gaps(values)
        found = self.sums.suggest(values, self._is_fitted[rows])
        for n, part in zip(columns.tolist(), progress.parts(*[1] * len(columns)), strict=True):
            part.check()
            if n not in self._judges:
                self._judges[n] = _Judge(self, n, self._peers, self._suggestions[n])
            scores[:, n], expected[:, n] = self._judges[n].judge(rows, values, gaps, found[n], fair)
        return scores, expected


def find_oddities(
    features: Features, only: int | None = None, wanted: int = 0, progress: Progress = SILENT
) -> Oddities:
    """Of every column or `only` one. Of a large table, at least the `wanted` oddest rows."""
    width, parts = len(features.names), []
    groups = np.array_split(np.arange(width), -(-width // 1000))
    is_judged = np.array([only in (None, n) and n not in features.corpora for n in range(width)])
    if not (groups := [group for group in groups if is_judged[group].any()]):
        raise InputError(Message("Odd rows are found by their numbers and categories, not text."))
    with single_threaded_blas():
        for group, part in zip(groups, progress.parts(*[1] * len(groups)), strict=True):
            values = features.values[:, group[0] : group[-1] + 1]
            judged = np.flatnonzero(is_judged[group])
            found = _oddities(_Panel(values, features.categorical[group]), judged, wanted, part)
            columns = np.where(found.columns < 0, -1, found.columns + group[0])
            parts.append((found.rows, found.scores, columns, found.expected))
    rows, scores, columns, expected = map(np.concatenate, zip(*parts, strict=True))
    order = np.lexsort((rows, -scores))
    order = order[np.sort(np.unique(rows[order], return_index=True)[1])]
    return Oddities(rows[order], scores[order], columns[order], expected[order])


def _oddities(panel: _Panel, columns: np.ndarray, wanted: int, progress: Progress) -> Oddities:
    count, most = len(panel.values), max(JUDGED_CELLS // len(columns), 400, 2 * wanted)
    screening, judging, repairing = progress.parts(2 * (count > most), 4, 1)
    rows = sample_rows(count, most if count <= most else most // 2)
    fair = len(rows)
    if count > most:
        rows = np.append(rows, np.setdiff1d(panel.suspects(most // 2, columns, screening), rows))
    values = panel.values[rows].astype(np.float64)
    cells, expected = panel.judge(rows, values, columns, fair, judging)
    ranked = columns[np.argsort(-cells[:, columns], axis=1, kind="stable")[:, :REPAIRS]]
    scores, listed = cells.max(axis=1), np.take_along_axis(cells, ranked, 1)
    is_odd = listed >= np.maximum(ODD, scores[:, None] / 2)

    # A wrong cell makes its partners look odd too. It is the one whose repair leaves least amiss.
    top = np.argsort(-scores, kind="stable")[
        : max(min(REPAIRED_ROWS, most // 10), min(wanted, 2000))
    ]
    is_tried = listed[top] >= scores[top, None] / 4
    tried, each = ranked[top][is_tried], top[is_tried.nonzero()[0]]
    repaired = values[each]
    repaired[np.arange(len(each)), tried] = expected[each, tried]
    after = np.full((*is_tried.shape, values.shape[1]), np.inf)
    after[is_tried] = panel.judge(rows[each], repaired, columns, 0, repairing)[0]
    order = np.argsort(after.sum(axis=2), axis=1, kind="stable")
    ranked[top] = np.take_along_axis(ranked[top], order, 1)
    remaining = after[np.arange(len(top)), order[:, 0]]
    is_odd[top] = np.take_along_axis(np.minimum(remaining, cells[top]), ranked[top], 1) >= ODD
    is_odd[:, 0] = True
    # Partners that the repair puts right are more evidence against that cell, though not all new.
    scores[top] += (cells[top].sum(axis=1) - remaining.sum(axis=1) - scores[top]).clip(0) / 2
    padding = (0, 0), (0, REPAIRS - ranked.shape[1])
    named = np.pad(np.where(is_odd, ranked, -1), padding, constant_values=-1)
    return Oddities(rows, scores, named, np.take_along_axis(expected, named, 1))
