"""Learns the distance, step by step. docs/method.md tells the same in words."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.model.automatic import digests
from knn_desktop.model.automatic.channels import Cells, Channels
from knn_desktop.model.automatic.distance import (
    LearnedDistance,
    Reading,
    importance_of,
    rough_scores,
)
from knn_desktop.model.automatic.outcome import Outcome
from knn_desktop.model.automatic.sample import Sample
from knn_desktop.model.automatic.score import Curves, Score
from knn_desktop.model.automatic.voters import Learned, Voters
from knn_desktop.model.automatic.weights import Learner, Pool, Votes
from knn_desktop.model.automatic.wording import Wording
from knn_desktop.model.examples import Examples
from knn_desktop.progress import Progress

FIRST_ROUNDS, MOST_ROUNDS, LAST_ROUNDS = 3, 7, 2
SETTLED = 0.02  # a gain in log-likelihood, for each anchor
FIRST_POOL, LAST_POOL = 6000, 40_000  # rows
FIRST_ANCHORS, LAST_ANCHORS = 1300, 2200
NEGLIGIBLE = 0.002  # of the usual distance between two rows
TEXT_LIKENESS, TEXT_SCORE = 2, 5  # weights to start from, where texts give the score


@dataclass(frozen=True, eq=False)
class _Lesson:
    """The shuffled rows, as far as they have been read."""

    examples: Examples
    sample: Sample
    reading: Reading
    cells: Cells  # of the sample, with held-out digests
    outcome: Outcome

    def pool(self, size: int, anchors: int) -> tuple[Pool, np.ndarray]:
        """Of the first rows, and the row that stands for each of its voters."""
        sample, apart = self.sample, self.sample.apart
        voters = sample.voter_of[sample.shuffled[:size]]
        _, firsts, own, counts = np.unique(voters, True, True, True)
        order = np.argsort(firsts)
        firsts, own, counts = firsts[order], np.argsort(order)[own], counts[order]
        cells = self.cells.take(firsts[firsts < sample.size])
        if len(later := sample.shuffled[firsts[firsts >= sample.size]]):
            more = self.reading.cells(self.examples.features.values[later])
            cells = Cells(
                *map(np.vstack, zip(vars(cells).values(), vars(more).values(), strict=True))
            )
        labels = self.examples.target.values[sample.shuffled[firsts]]
        labels = self.outcome.columns(labels)[:, 0] if self.outcome.is_number else labels
        labels = self.outcome.corners[labels] if self.outcome.tags else labels
        judged = own[: sample.size]
        if apart.is_series and (apart.fold[firsts[judged]] > 0).any():
            judged = judged[apart.fold[firsts[judged]] > 0]
        return Pool(cells, labels, counts, apart.take(firsts), judged[:anchors]), firsts

    def calibrated(
        self,
        distance: LearnedDistance,
        scores: np.ndarray,
        pooled: np.ndarray,
        anchors: np.ndarray,
        votes: Votes,
    ) -> Learned:
        """With how sure it may be, from the `votes` for `anchors` among the `pooled` voters."""
        learned = Learned(distance, self.sample.firsts, self.sample.voter_of, scores)
        # Twins that were not kept apart have already had their say in the weights.
        twins = self.sample.twins[pooled] * (self.examples.groups is not None)
        voters = Voters.of(learned, self.examples.target).take(pooled)
        return replace(learned, **voters.calibration(anchors, votes, twins[anchors]))


def learn(examples: Examples, progress: Progress) -> Learned:
    large = len(examples) / 20_000
    sampling, first, scoring, scoring_all, last = progress.doing(
        Message("Learning the distance")
    ).parts(0.1 + large / 10, 1, 2, large / 3, 1)
    sample = Sample.of(examples, sampling)
    outcome, apart = Outcome.of(examples.target), sample.apart.take(slice(sample.size))
    columns = outcome.columns(examples.target.values[sample.places])
    worded = Wording.fit(examples, sample, outcome, first) if examples.features.corpora else None
    reading, cells = _read(examples, sample, outcome, worded)
    lesson, channels = _Lesson(examples, sample, reading, cells, outcome), reading.channels

    if worded and worded[0].is_score:
        return _learn_from_text(lesson, worded[1][:, worded[0].width :], last)

    curves, fits = Curves.fit(channels.basis(cells), outcome, columns, apart)
    unit = float(columns.std(axis=0).sum()) or 1
    learner = Learner(channels.rulers, len(channels.code_columns), outcome.is_number, unit)
    pool, rows = lesson.pool(min(FIRST_POOL, sample.size), FIRST_ANCHORS)
    for number, part in enumerate(first.parts(*[1] * MOST_ROUNDS)):
        trial = learner.improve(pool, curves.outcome.from_fit(fits[rows]), number > 0, part)
        if number + 1 >= FIRST_ROUNDS and trial.gain < SETTLED:
            break

    score, held_out = Score.fit(
        cells, channels, columns, curves, fits, learner.weights, apart, scoring
    )
    values, scores = (
        examples.features.values,
        np.empty((len(sample.firsts), columns.shape[1]), np.float32),
    )
    others = np.setdiff1d(np.arange(len(scores)), sampled := sample.voter_of[sample.places])
    scores[others] = rough_scores(reading, score, values[sample.firsts[others]], scoring_all)
    scores[sampled[::-1]] = held_out[::-1]

    pool, rows = lesson.pool(LAST_POOL, LAST_ANCHORS)
    pooled = sample.voter_of[sample.shuffled[rows]]
    for part in last.parts(*[1] * LAST_ROUNDS):
        trial = learner.improve(pool, scores[pooled], True, part)
    votes, weights = learner.finish(trial), learner.weights

    spreads = channels.rulers.folded(cells.ramps[:1000], weights.lengths).std(axis=0)
    spreads = np.append(
        spreads, weights.codes * (cells.codes[:1000] != cells.codes[:1]).any(axis=0)
    )
    used = np.flatnonzero(spreads > NEGLIGIBLE * spreads.sum())
    importance = importance_of(reading, score, values[sample.places[:250]], progress.muted())
    distance = LearnedDistance(reading, score, weights, used, importance)
    return lesson.calibrated(distance, scores, pooled, pool.anchors, votes)


def _learn_from_text(lesson: _Lesson, held_out: np.ndarray, progress: Progress) -> Learned:
    """The texts' own scores are the score, so only the weights are left to learn."""
    examples, sample, reading = lesson.examples, lesson.sample, lesson.reading
    scores = np.empty((len(sample.firsts), held_out.shape[1]), np.float32)
    scores[sample.voter_of[sample.shuffled[::-1]]] = held_out[::-1]
    channels, is_number = reading.channels, lesson.outcome.is_number
    learner = Learner(channels.rulers, len(channels.code_columns), is_number, 1)
    learner.start_from(TEXT_LIKENESS, TEXT_SCORE * (2 if scores.shape[1] == 1 else 1))
    pool, rows = lesson.pool(sample.size, FIRST_ANCHORS)
    pooled = sample.voter_of[sample.shuffled[rows]]
    votes = learner.finish(learner.improve(pool, scores[pooled], False, progress))
    score = Score.given(lesson.outcome, scores, learner.weights)
    values, used = examples.features.values[sample.places[:250]], np.arange(channels.count)
    importance = importance_of(reading, score, values, progress.muted())
    distance = LearnedDistance(reading, score, learner.weights, used, importance)
    return lesson.calibrated(distance, scores, pooled, pool.anchors, votes)


def _read(
    examples: Examples, sample: Sample, outcome: Outcome, worded: tuple[Wording, np.ndarray] | None
) -> tuple[Reading, Cells]:
    features, count = examples.features, sample.size
    sampled = replace(features, values=features.values[sample.places])
    kept, many, effects, extra = np.arange(len(features.names)), None, [], [np.empty((count, 0))]
    columns = outcome.columns(examples.target.values[sample.places])
    if len(kept) > digests.WIDE:
        kept, summed = digests.telling_columns(sampled, columns)
    for column in (n for n in kept.tolist() if digests.has_many_levels(features, n)):
        if column in features.corpora:
            continue
        # From all rows, since a sample would hold few of each level.
        codes, labels = (
            each[sample.shuffled] for each in (features.values[:, column], examples.target.values)
        )
        effect, held_out = digests.LevelEffects.fit(
            column, codes, outcome.columns(labels), sample.apart
        )
        effects.append(effect)
        extra.append(held_out[:count])
    if len(features.names) > digests.WIDE and len(summed):
        apart = sample.apart.take(slice(count))
        many, held_out = digests.ManyColumns.fit(summed, sampled.values, columns, apart)
        extra.append(held_out)
    if worded:
        kept = np.union1d(kept, worded[0].columns)
        extra.append(worded[1][:count, : worded[0].width])
    channels = Channels.fit(sampled, kept, np.hstack(extra))
    if worded:
        reading = Reading(tuple(effects), many, channels, worded[0]).with_corpora(features.corpora)
        return reading, channels.cells(sampled.values, np.hstack(extra))
    return Reading(tuple(effects), many, channels), channels.cells(sampled.values, np.hstack(extra))
