"""A row's texts as a few numbers: what they suggest for the label, and what they are about."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.model.automatic.channels import Channels
from knn_desktop.model.automatic.margins import fit_linear
from knn_desktop.model.automatic.outcome import Outcome
from knn_desktop.model.automatic.ridge import ridge
from knn_desktop.model.automatic.sample import Sample
from knn_desktop.model.examples import Examples
from knn_desktop.model.tasks.classes import Classes
from knn_desktop.model.text.corpus import Corpus
from knn_desktop.model.text.terms import Sparse, count_pieces
from knn_desktop.model.text.vocabulary import Vocabulary
from knn_desktop.progress import Progress

TOPICS, FEW_TOPICS, TOPIC_ROWS = 16, 4, 3000
MOST_SLOPES, MOST_TERMS = 12_000_000, 300_000
MOST_OTHERS, OTHERS_WEIGHT = 50, 0.15  # the other columns in the texts' fit
SHARPNESSES = 1, 1.5, 2, 3, 4, 5, 6.5, 8


@dataclass(frozen=True, eq=False)
class Wording:
    columns: tuple[int, ...]
    vocabularies: tuple[Vocabulary, ...]
    others: Channels | None  # the other columns, if they are fitted along with the terms
    coefficients: np.ndarray  # (terms + 1, topics + scores), the last a constant
    topics: int
    sharpness: float  # from margins to chances; 0 for a number
    is_one_of: bool  # the chances sum to 1
    is_score: bool  # the texts carry the table. Otherwise their scores are numbers like any other
    narrowing: np.ndarray | None = None  # from many classes' chances to an outcome's columns

    @classmethod
    def fit(
        cls, examples: Examples, sample: Sample, outcome: Outcome, progress: Progress
    ) -> tuple["Wording", np.ndarray]:
        """With the held-out numbers of all the shuffled rows."""
        features, corpora = examples.features, examples.features.corpora
        values, labels = features.values[sample.shuffled], examples.target.values[sample.shuffled]
        target = outcome.columns(labels)
        is_one_of = isinstance(examples.target.task, Classes) and len(outcome.corners) > 2
        marks = labels[:, None] == np.arange(len(outcome.corners)) if is_one_of else target
        marks = marks if outcome.is_number else marks > 0.5
        most = min(MOST_SLOPES // marks.shape[1], MOST_TERMS) // len(corpora)
        vocabularies = tuple(
            Vocabulary.of_pieces(corpus.counts(values[:, n], count_pieces), most)
            for n, corpus in corpora.items()
        )
        others = np.setdiff1d(np.arange(values.shape[1]), list(corpora))
        wording = cls(tuple(corpora), vocabularies, None, np.empty(0), 0, 0.0, is_one_of, True)
        alone, joined = progress.parts(1, bool(len(others)))
        rows = wording._rows(values, corpora)
        slopes, fits = fit_linear(rows, marks, sample.apart, alone)
        wording = wording._sharpened(fits, marks)
        if len(others):
            scores = wording._scores(fits[: sample.size])
            scores = scores @ outcome.corners if is_one_of else scores
            sampled = replace(features, values=values[: sample.size])
            channels = Channels.fit(sampled, others[:MOST_OTHERS], np.empty((sample.size, 0)))
            known, apart = target[: sample.size], sample.apart.take(slice(sample.size))
            rivals = ridge(_basis(channels, sampled.values), known, apart)[1]
            leads = np.square(scores - known).sum() < np.square(rivals - known).sum()
            if not leads or outcome.is_number or len(others) > MOST_OTHERS:
                narrowing = outcome.corners if is_one_of else None
                wording = replace(wording, is_score=False, narrowing=narrowing)
        topics = _topics(rows[:TOPIC_ROWS], TOPICS if wording.is_score else FEW_TOPICS)
        places = rows @ topics
        if len(others) and wording.is_score:
            del rows
            wording = replace(wording, others=channels)
            slopes, fits = fit_linear(wording._rows(values, corpora), marks, sample.apart, joined)
            wording = wording._sharpened(fits, marks)
        coefficients = np.zeros((len(slopes), topics.shape[1] + slopes.shape[1]), np.float32)
        coefficients[: len(topics), : topics.shape[1]] = topics
        coefficients[:, topics.shape[1] :] = slopes
        wording = replace(wording, coefficients=coefficients, topics=topics.shape[1])
        return wording, wording._finished(np.hstack([places, fits]))

    @property
    def width(self) -> int:
        """How many of its numbers get a channel. Any others are the score."""
        scores = self.coefficients.shape[1] - self.topics
        scores = scores if self.narrowing is None else self.narrowing.shape[1]
        return self.topics + scores * (not self.is_score)

    def numbers(self, values: np.ndarray, corpora: dict[int, Corpus]) -> np.ndarray:
        rows = self._rows(values, corpora)
        return self._finished(rows @ self.coefficients[:-1] + self.coefficients[-1])

    def _rows(self, values: np.ndarray, corpora: dict[int, Corpus]) -> Sparse:
        from scipy import sparse

        parts = [
            vocabulary.vectors(corpora[n].counts(values[:, n], count_pieces))
            for n, vocabulary in zip(self.columns, self.vocabularies, strict=True)
        ]
        if self.others:
            parts.append(sparse.csr_array(_basis(self.others, values) * np.float32(OTHERS_WEIGHT)))
        return sparse.hstack(parts, "csr") if len(parts) > 1 else parts[0]

    def _finished(self, sums: np.ndarray) -> np.ndarray:
        places, scores = sums[:, : self.topics], self._scores(sums[:, self.topics :])
        places = places / (np.linalg.norm(places, axis=1, keepdims=True) + 1e-6)
        scores = scores if self.narrowing is None else scores @ self.narrowing
        return np.hstack([places, scores], dtype=np.float32)

    def _scores(self, fits: np.ndarray) -> np.ndarray:
        if not self.sharpness:
            return fits
        if not self.is_one_of:
            return (1 + np.tanh(self.sharpness / 2 * fits)) / 2
        odds = np.exp(self.sharpness * (fits - fits.max(axis=1, keepdims=True)))
        return odds / odds.sum(axis=1, keepdims=True)

    def _sharpened(self, fits: np.ndarray, marks: np.ndarray) -> "Wording":
        if marks.dtype != bool:
            return self
        tried = (replace(self, sharpness=float(each)) for each in SHARPNESSES)
        return min(tried, key=lambda w: np.square(w._scores(fits[:3000]) - marks[:3000]).sum())


def _basis(channels: Channels, values: np.ndarray) -> np.ndarray:
    return channels.basis(channels.cells(values, np.empty((len(values), 0))))


def _topics(rows: Sparse, count: int) -> np.ndarray:
    """(terms, few): roughly the main directions in which texts differ."""
    mixes = np.random.default_rng(0).normal(size=(rows.shape[0], count)).astype(np.float32)
    for _ in range(2):
        mixes = rows @ (rows.T @ (mixes - mixes.mean(axis=0)))
        mixes = np.linalg.qr(mixes - mixes.mean(axis=0))[0]
    return rows.T @ mixes
