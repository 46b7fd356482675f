"""The textbook's distance where some columns are text: each differs by 1 - the cosine of TF-IDF."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_desktop.model.text.corpus import Corpus
from knn_desktop.model.text.terms import Sparse, count_words
from knn_desktop.model.text.vocabulary import Vocabulary
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import SILENT
from knn_desktop.search.job import SHORTLIST_CELLS, Job
from knn_desktop.search.metrics.norms import Minkowski, lp_length
from knn_desktop.search.ragged import smallest
from knn_desktop.search.ranking import in_order, take_each
from knn_desktop.search.scaling import Scaler

ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class TextColumn:
    corpus: Corpus
    training: np.ndarray  # codes

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary.of_words(self.corpus.counts(self.training, count_words))

    def vectors(self, codes: np.ndarray) -> Sparse:
        return self._vocabulary.vectors(self.corpus.counts(codes, count_words))


def _gaps(cosines: np.ndarray, is_same: np.ndarray) -> np.ndarray:
    gaps = np.subtract(1, cosines, out=cosines)
    gaps[is_same | (gaps < ROUNDING)] = 0
    return gaps


@dataclass(frozen=True, eq=False)
class TextScaler(Scaler):
    texts: dict[int, TextColumn]  # by coordinate

    def differences(self, rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
        rows, queries = (each.copy() for each in np.broadcast_arrays(rows, queries))
        gaps = super().differences(rows, queries)
        for n, text in self.texts.items():
            ours, theirs = rows[..., n].ravel(), queries[..., n].ravel()
            cosines = text.vectors(ours).multiply(text.vectors(theirs)).sum(axis=1)
            gaps[..., n] = _gaps(cosines, ours == theirs).reshape(gaps.shape[:-1]) * self.factor[n]
        return gaps


class WithTexts(Minkowski):
    """No bound holds for it, so every pair is measured, by sparse products."""

    absolute_tolerance = ROUNDING
    scaler: TextScaler

    def __init__(
        self, train: np.ndarray, scaler: Scaler, p: float, texts: dict[int, TextColumn]
    ) -> None:
        with_texts = TextScaler(scaler.offset, scaler.factor, scaler.categorical, texts)
        super().__init__(train, with_texts, p, SILENT)
        self.own_search = _search


def _search(job: Job) -> None:
    metric, points = job.metric, job.points
    assert isinstance(metric, WithTexts)
    texts = metric.scaler.texts
    others = np.setdiff1d(np.arange(points.shape[1]), list(texts))
    plain = metric.scaler.of_columns(others)
    holders = {n: text.vectors(points[:, n]).T.tocsr() for n, text in texts.items()}

    def search_block(span: slice) -> None:
        queries = job.queries[span]
        parts = []
        for n, text in texts.items():
            cosines = (text.vectors(queries[:, n]) @ holders[n]).toarray()
            parts.append(_gaps(cosines, queries[:, n, None] == points[:, n]))
            parts[-1] *= metric.scaler.factor[n]
        if len(others):
            everyone = np.tile(points[:, others], (len(queries), 1, 1))
            gaps = plain.differences(everyone, metric.prepare(queries)[:, None, others])
            parts.append(lp_length(gaps, metric.p))
        distances = lp_length(np.stack(parts, 2), metric.p) if len(parts) > 1 else parts[0]
        reach = job.reach(np.partition(distances, job.k - 1, axis=1)[:, job.k - 1 : job.k])
        width = int((distances <= reach).sum(axis=1).max())
        nearest = smallest(distances, width)
        found = in_order(take_each(distances, nearest), nearest)
        job.ranking.add(np.arange(span.start, span.stop), *found)

    blocks = spans(len(job.queries), max(SHORTLIST_CELLS // points.size, 1))
    run_blocks(search_block, blocks, job.progress)
