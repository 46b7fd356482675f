"""Weights under which each row's neighbours, without it, vote nearest to its label.

Log-weights take Gauss-Newton steps on a few dozen candidates for each anchor row, which are then
found again. A prior pulls the channels' weights together, and each ruler towards straight.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from knn_desktop.model.automatic.channels import Cells, Rulers
from knn_desktop.model.automatic.cityblock import roughly_nearest
from knn_desktop.model.automatic.cutoffs import best_heat_and_adjustment
from knn_desktop.model.automatic.sample import Apart
from knn_desktop.model.tasks.tags import unlikeness
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import Progress

VOTERS, CANDIDATES, STEPS = 40, 52, 2
BENT_RULERS = 8  # the heaviest ones
SHARED, OWN, BEND, SCORE, ADJUSTMENT = 2, 0.3, 0.25, 2, 1  # variances of the prior
STAY = 10  # the candidates suit the present weights, and flatter any that are far from them
HEATS = 0.03, 0.08, 0.15, 0.25, 0.35, 0.5, 0.7, 1, 1.3


@dataclass(frozen=True, eq=False)
class Weights:
    numbers: np.ndarray
    lengths: np.ndarray  # of the rulers' stretches, weighted
    codes: np.ndarray
    score: float
    adjustment: float  # the share of a difference in score by which a voter's value is moved


@dataclass(frozen=True, eq=False)
class Pool:
    """Voters, and some rows of theirs that are to be predicted."""

    cells: Cells
    labels: np.ndarray  # class codes, standardised numbers, or (voters, tags) flags
    counts: np.ndarray
    apart: Apart
    anchors: np.ndarray


@dataclass(frozen=True, eq=False)
class Votes:
    """What the anchors' voters would be if no anchor had helped to learn its own weights."""

    voters: np.ndarray  # (anchors, VOTERS), in the pool
    shares: np.ndarray
    tag_adjustment: float = 0.0


@dataclass(eq=False)
class Learner:
    rulers: Rulers
    code_count: int
    is_number: bool
    unit: float  # of the score
    logs: np.ndarray = field(init=False)  # of the numbers' weights, the codes' and the score's
    bends: np.ndarray = field(init=False)
    adjustment: float = 0.7
    tag_adjustment: float = 0.0

    def __post_init__(self) -> None:
        count = len(self.rulers.medians) + self.code_count
        self._start = np.log(np.append(np.full(count, 6 / (count + 1) ** 0.75), 2))
        self.logs, self.bends = self._start.copy(), np.zeros(len(self.rulers.owners))
        self._room = np.empty(0, np.float32)

    def start_from(self, others: float, score: float) -> None:
        """For a score that is known to say nearly all: the channels' total weight, and its own."""
        count = len(self.logs) - 1
        self._start = np.log(np.append(np.full(count, others / count), score * self.unit))
        self.logs = self._start.copy()

    def room(self, shape: tuple[int, ...]) -> np.ndarray:
        """For one round at a time. Touching fresh memory takes longer than filling it."""
        if len(self._room) < (size := math.prod(shape)):
            self._room = np.empty(3 * size, np.float32)
        return self._room[:size].reshape(shape)

    @property
    def weights(self) -> Weights:
        numbers, codes, score = np.split(np.exp(self.logs), [len(self.rulers.medians), -1])
        lengths = self.rulers.lengths * np.exp(self.bends) * numbers[self.rulers.owners]
        adjustment = self.adjustment if self.is_number else self.tag_adjustment
        return Weights(numbers, lengths, codes, score[0] / self.unit, adjustment)

    def improve(self, pool: Pool, scores: np.ndarray, bends: bool, progress: Progress) -> "_Round":
        """`scores` are held out, one row for each voter of the pool."""
        owners, count = self.rulers.owners, len(self.logs)
        heaviest = np.argsort(-self.logs[: len(self.rulers.medians)])[: BENT_RULERS * bends]
        bent = np.flatnonzero(np.isin(owners, heaviest) & (np.bincount(owners)[owners] > 1))
        straight = np.setdiff1d(np.arange(count - 1), owners[bent])
        # Each column of the gaps has the weight exp(sums @ x); the last of x is the adjustment.
        sums = np.zeros((len(straight) + len(bent) + 1, count + len(bent) + 1))
        sums[np.arange(len(sums)), np.concatenate([owners[bent], straight, [count - 1]])] = 1
        sums[np.arange(len(bent)), count + np.arange(len(bent))] = 1
        trial = _Round(self, pool, scores, bent, straight, sums, progress)
        prior = np.diag([*[OWN] * (count - 1), SCORE, *[BEND] * len(bent), ADJUSTMENT])
        prior[: count - 1, : count - 1] += SHARED
        usual = np.concatenate([self._start, np.zeros(len(bent)), [0.7]])
        x = np.concatenate([self.logs, self.bends[bent], [self.adjustment]])
        precision, stay = np.linalg.inv(prior), np.eye(len(x)) * STAY * bends
        usual = np.linalg.solve(precision + stay, precision @ usual + stay @ x)
        x = trial.descend(x, usual, precision + stay)
        self.logs, self.bends[bent], self.adjustment = x[:count], x[count:-1], float(x[-1])
        return trial

    def finish(self, trial: "_Round") -> Votes:
        """Weights that fit their own anchors are too sharp, so all are cooled to suit new rows."""
        heat, votes = trial.unbiased_votes()
        self.logs = self.logs + np.log(heat)
        self.tag_adjustment = votes.tag_adjustment
        return votes


class _Round:
    """The anchors' candidates under the present weights, and their gaps in every channel."""

    def __init__(
        self,
        learner: Learner,
        pool: Pool,
        scores: np.ndarray,
        bent: np.ndarray,
        straight: np.ndarray,
        sums: np.ndarray,
        progress: Progress,
    ) -> None:
        rulers, weights, cells, anchors = learner.rulers, learner.weights, pool.cells, pool.anchors
        self._sums, self._is_number = sums, learner.is_number
        self._groups = pool.apart.take(anchors).groups
        places = rulers.folded(cells.ramps, rulers.lengths * np.exp(learner.bends))
        numbers = np.hstack([places * weights.numbers, scores * weights.score])
        count = min(CANDIDATES + 1, len(places))
        barred = (
            None
            if pool.apart.rows_stand_alone
            else lambda span: _barred(pool.apart, anchors[span, None], slice(None))
        )
        self.rows = rows = roughly_nearest(
            numbers, cells.codes, weights.codes, anchors, count, barred, progress
        )
        sizes = (pool.counts[rows] - (rows == anchors[:, None])) * ~_barred(
            pool.apart, anchors[:, None], rows
        )
        self._handicaps = -np.log(sizes + 1e-20).astype(np.float32)
        stretches = cells.ramps[:, bent] * rulers.lengths[bent].astype(np.float32)
        flat = np.hstack([places, cells.codes])[:, straight]
        values = np.hstack([stretches, flat, scores[:, :1] / learner.unit], dtype=np.float32)
        codes = slice(len(bent) + int((straight < places.shape[1]).sum()), -1)
        self._gaps = learner.room((*rows.shape, values.shape[1]))

        def fill(span: slice) -> None:
            gaps = values.take(rows[span], axis=0, out=self._gaps[span], mode="clip")
            gaps -= values[anchors[span], None]
            np.abs(gaps, out=gaps)
            np.minimum(gaps[..., codes], 1, out=gaps[..., codes])
            if scores.shape[1] > 1:
                apart = np.abs(scores.take(rows[span], axis=0) - scores[anchors[span], None])
                gaps[..., -1] = np.einsum("akc->ak", apart) / learner.unit

        run_blocks(fill, spans(len(rows), 2**17 // self._gaps[0].size), progress.muted())
        own, theirs = pool.labels[anchors, None], pool.labels[rows]
        # What each candidate offers: the miss of its value, or whether it has the right class.
        self._tags = (anchors, pool.labels, scores) if own.ndim > 2 else None
        if self._tags:  # or how much of the right set
            self._offers, own = 1 - unlikeness(theirs, own), own[..., 0]
        else:
            self._offers = (theirs - own if self._is_number else theirs == own).astype(np.float32)
        self._shifts = (scores[anchors, :1] - scores[rows, 0]) * self._is_number
        self._noise = max(8 * float(np.median(np.square(own - scores[anchors, :1]))), 1e-6)

    def descend(self, x: np.ndarray, usual: np.ndarray, precision: np.ndarray) -> np.ndarray:
        def judged(x: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
            weights = np.exp(self._sums @ x).astype(np.float32)
            distances = (self._gaps.reshape(-1, len(weights)) @ weights).reshape(self.rows.shape)
            shares = vote_shares(distances + self._handicaps)
            results = np.vecdot(shares, self._offered(x))
            return self._loss(results) + (x - usual) @ precision @ (x - usual) / 2, shares, results

        loss, shares, results = judged(x)
        before = loss
        for _ in range(STEPS):
            pulls = shares * (results[:, None] - self._offered(x))
            slopes = (pulls[:, None] @ self._gaps)[:, 0] * np.exp(self._sums @ x) @ self._sums
            slopes[:, -1] = np.vecdot(shares, self._shifts)
            first, second = self._derivatives(results)
            inverse = np.linalg.inv(slopes.T @ (slopes * second[:, None]) + precision)
            self._last = slopes, first, second, inverse
            step = -inverse @ (first @ slopes + precision @ (x - usual))
            for length in np.array([1, 0.4, 0.1]) / max(1, np.abs(step).max() / 2):
                tried = x + length * step
                tried[-1] = np.clip(tried[-1], 0, 1)
                if (found := judged(tried))[0] < loss:
                    x, (loss, shares, results) = tried, found
                    break
            else:
                break
        self._x, self.gain = x, (before - loss) / len(results)
        return x

    def unbiased_votes(self) -> tuple[float, Votes]:
        """Each anchor votes under the weights of one Newton step away from its own pull."""
        slopes, first, second, inverse = self._last
        moves = slopes @ inverse
        pulls = np.column_stack([moves * first[:, None], np.vecdot(moves, slopes) * second])
        if self._groups is not None:  # a subject's rows pull together
            which, totals = np.unique(self._groups, return_inverse=True)[1], np.zeros_like(pulls)
            np.add.at(totals, which, pulls)
            pulls = totals[which]
        leverage = np.minimum(pulls[:, -1:], 0.7)
        # Half as far again, since the candidates and the score were also chosen with it.
        own = self._x + (1.5 * pulls[:, :-1] / (1 - leverage)).clip(-1, 1)
        weights = np.exp(own @ self._sums.T).astype(np.float32)
        distances = (self._gaps @ weights[..., None])[..., 0]
        is_barred = self._handicaps > 40
        nearest = np.argsort(np.where(is_barred, np.inf, distances), axis=1)[:, :VOTERS]
        distances, handicaps, offers, rows = (
            np.take_along_axis(each, nearest, axis=1)
            for each in (distances, self._handicaps, self._offered(self._x), self.rows)
        )
        tried = {heat: vote_shares(heat * distances + handicaps) for heat in HEATS}
        if self._tags:
            heat, adjustment = best_heat_and_adjustment(tried, rows, *self._tags)
            return heat, Votes(rows, tried[heat], adjustment)
        heat = min(tried, key=lambda heat: self._error(np.vecdot(tried[heat], offers)))
        return heat, Votes(rows, tried[heat])

    def _offered(self, x: np.ndarray) -> np.ndarray:
        return self._offers + np.float32(x[-1]) * self._shifts if self._is_number else self._offers

    def _loss(self, results: np.ndarray) -> float:
        """Student's, which a few wild labels cannot steer; for classes, the log loss."""
        results = results.astype(np.float64)
        if self._is_number:
            return 2.5 * float(np.log(results**2 + self._noise).sum())
        return -float(np.log(results + 0.01).sum())

    def _derivatives(self, results: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self._is_number:
            curvature = 5 / (results**2 + self._noise)
            return results * curvature, curvature
        return -1 / (results + 0.01), 1 / (results + 0.01) ** 2

    def _error(self, results: np.ndarray) -> float:
        return float(results @ results) if self._is_number else self._loss(results + 0.01)


def vote_shares(distances: np.ndarray) -> np.ndarray:
    """Each voter counts as exp(-distance)."""
    weights = np.exp(np.maximum(distances.min(axis=1, keepdims=True) - distances, -60))
    return weights / np.einsum("ij->i", weights)[:, None]


def _barred(apart: Apart, anchors: np.ndarray, rows: np.ndarray | slice) -> np.ndarray:
    barred = np.zeros(1, bool)
    if apart.groups is not None:
        barred = apart.groups[anchors] == apart.groups[rows]
    return barred | (apart.fold[rows] >= apart.fold[anchors]) if apart.is_series else barred
