"""TF-IDF: terms weighted by how rare they are in the training rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knn_desktop.model.text.terms import FIRST_WORD, PIECE_BITS, Sparse
from knn_desktop.parallel import spans

WORD_WEIGHT = 2.5  # so that a text's few words count about as much as its many runs
AT_ONCE = 4096  # rows


@dataclass(frozen=True, eq=False)
class Vocabulary:
    hashes: np.ndarray  # ascending
    weights: np.ndarray

    @classmethod
    def of_words(cls, counts: Sparse) -> "Vocabulary":
        hashes, holders = np.unique(counts.indices, return_counts=True)
        return cls(hashes, _rarity(holders, counts.shape[0]))

    @classmethod
    def of_pieces(cls, counts: Sparse, most: int) -> "Vocabulary":
        hashes, holders = np.unique(counts.indices, return_counts=True)
        if len(hashes) > most:
            kept = np.sort(np.argsort(-holders, kind="stable")[:most])
            hashes, holders = hashes[kept], holders[kept]
        weights = _rarity(holders, counts.shape[0]) * np.where(hashes < FIRST_WORD, 1, WORD_WEIGHT)
        return cls(hashes, weights.astype(np.float32))

    @cached_property
    def _table(self) -> np.ndarray:
        table = np.zeros(1 << PIECE_BITS, np.int32)
        table[self.hashes] = np.arange(1, len(self.hashes) + 1)
        return table

    def vectors(self, counts: Sparse) -> Sparse:
        """Rows of length 1, or 0 where no term is known. The first column is always 0."""
        from scipy.sparse import csr_array

        are_pieces, starts = counts.shape[1] == 1 << PIECE_BITS, counts.indptr
        weights = np.insert(self.weights, 0, 0)
        places, sizes = np.empty(counts.nnz, np.int32), np.empty(counts.nnz, weights.dtype)
        for span in spans(counts.shape[0], AT_ONCE):
            edges = starts[span.start : span.stop + 1]
            cells, lengths = slice(edges[0], edges[-1]), np.diff(edges)
            hashes, times = counts.indices[cells], counts.data[cells]
            if are_pieces:
                places[cells], times = self._table.take(hashes), 1 + np.log(times)
            else:
                at = np.searchsorted(self.hashes, hashes)
                places[cells] = (at + 1) * (np.append(self.hashes, -1)[at] == hashes)
            own, norms = weights.take(places[cells]) * times, np.ones(len(lengths), weights.dtype)
            norms[lengths > 0] = np.add.reduceat(own * own, edges[:-1][lengths > 0] - edges[0])
            sizes[cells] = own / np.repeat(np.sqrt(norms) + 1e-30, lengths)
        return csr_array((sizes, places, starts), (counts.shape[0], len(weights)))


def _rarity(holders: np.ndarray, rows: int) -> np.ndarray:
    return np.log((1 + rows) / (1 + holders)) + 1
