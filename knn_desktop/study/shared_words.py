"""The words that a row's texts share with its neighbours'."""

import re
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from knn_desktop.model.examples import Features
from knn_desktop.model.text.terms import IDEOGRAPH, LETTER, sort_of

SHOWN = 400  # characters

Marked = tuple[tuple[str, bool], ...]  # a text in parts, each with whether it is shared


@dataclass(frozen=True)
class Likeness:
    """Of one text column."""

    column: str
    own: str
    neighbors: tuple[Marked, ...]

    def words(self, neighbor: int) -> list[str]:
        return list(dict.fromkeys(part for part, shared in self.neighbors[neighbor] if shared))


def likenesses(features: Features, values: np.ndarray, rows: np.ndarray) -> list[Likeness]:
    found = []
    for n, corpus in features.corpora.items():
        own = corpus.text(values[n])
        known = {word for word, _ in _words(own[: 10 * SHOWN])}
        texts = (_cut(corpus.text(code)) for code in features.values[rows, n])
        found.append(
            Likeness(features.names[n], _cut(own), tuple(_marked(t, known) for t in texts))
        )
    return found


def _cut(text: str) -> str:
    return " ".join(text[:SHOWN].split()) + "…" * (len(text) > SHOWN)


def _words(text: str) -> list[tuple[str, slice]]:
    """In a script without spaces, each pair of characters stands for a word."""
    found, start = [], 0
    for sort, run in groupby(text, sort_of):
        stop = start + len(list(run))
        if sort == IDEOGRAPH:
            found += [slice(n, min(n + 2, stop)) for n in range(start, max(stop - 1, start + 1))]
        elif sort == LETTER and stop > start + 1 and not re.fullmatch(r"\d+", text[start:stop]):
            found.append(slice(start, stop))
        start = stop
    return [(text[span].casefold(), span) for span in found]


def _marked(text: str, known: set[str]) -> Marked:
    is_shared = np.zeros(len(text), bool)
    for word, span in _words(text):
        is_shared[span] |= word in known
    runs = groupby(zip(text, is_shared.tolist(), strict=True), lambda pair: pair[1])
    return tuple(("".join(letter for letter, _ in run), shared) for shared, run in runs)
