"""Counts the terms of many texts at once, as hashes. No script needs a dictionary.

Projects keep these hashes, so changing how they are made would change their answers.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

Sparse = Any  # SciPy's rows, which are loaded only once there is text
Found = Iterator[tuple[np.ndarray, np.ndarray]]  # where terms start, and their hashes

LONGEST = 5000  # characters of one text
BLOCK = 100_000  # characters
PIECE_BITS, WORD_BITS = 22, 46
FIRST_WORD = 1 << PIECE_BITS - 1  # among pieces, the hashes from here up are of whole words
# Thai, Lao, Burmese, Khmer, kana and Chinese characters
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
SPACE, SIGN, LETTER, IDEOGRAPH = range(4)

_ODD = np.uint64(0x9E3779B97F4A7C15)
_POWERS = np.cumprod(np.full(LONGEST, _ODD))
_IS_UNSPACED = re.compile(f"[{UNSPACED}]").match


def sort_of(character: str) -> int:
    if character.isspace() or character == "\0":
        return SPACE
    if unicodedata.category(character)[0] not in "LMN":
        return SIGN
    return IDEOGRAPH if _IS_UNSPACED(character) else LETTER


def count_pieces(texts: Sequence[str]) -> Sparse:
    """Runs of characters, which survive misspelling and need no word breaks; words; and pairs."""
    return _counted(texts, _pieces, PIECE_BITS)


def count_words(texts: Sequence[str]) -> Sparse:
    """Words or, in a script without spaces, characters and their pairs."""
    return _counted(texts, _plain_words, WORD_BITS)


class _Characters:
    """Texts end to end, in lower case, with one 0 for any number of several digits."""

    def __init__(self, texts: Sequence[str]) -> None:
        joined = "\0".join(["", *(text[:LONGEST].replace("\0", " ") for text in texts), ""])
        joined = re.sub(r"\d\d+", "0", unicodedata.normalize("NFKC", joined).casefold())
        points = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
        sorts = np.zeros(int(points.max()) + 1, np.uint8)
        sorts[points] = 1
        seen = np.flatnonzero(sorts)
        sorts[seen] = [sort_of(chr(point)) for point in seen.tolist()]
        self.sorts = sorts[points]
        self.rows = np.cumsum(points == 0) - 1  # a text owns the break before it
        self.points = np.where(self.sorts == SPACE, 32, points).astype(np.uint64)

    def words(self) -> tuple[np.ndarray, np.ndarray]:
        """Of two letters or more."""
        is_letter = self.sorts == LETTER
        starts, ends = (np.flatnonzero(is_letter[1:] != is_letter[:-1]) + 1).reshape(-1, 2).T
        lengths = ends - starts
        firsts = np.cumsum(lengths) - lengths
        within = np.arange(lengths.sum()) - np.repeat(firsts, lengths)
        parts = self.points[is_letter] * _POWERS.take(within, mode="wrap")
        return starts[lengths > 1], np.add.reduceat(parts, firsts)[lengths > 1]


def _mixed(hashes: np.ndarray, bits: int) -> np.ndarray:
    return (hashes ^ hashes >> 29) * _ODD >> 64 - bits


def _pieces(text: _Characters) -> Found:
    is_filled, is_spaced = text.sorts != SPACE, text.sorts != IDEOGRAPH
    hashes = text.points * _ODD
    starts = np.flatnonzero(is_filled & (text.sorts != LETTER))
    yield starts, _mixed(hashes[starts], PIECE_BITS - 1)
    is_run = is_filled[:-1] | is_filled[1:]
    for last in range(1, 5):
        hashes = (hashes[:-1] + text.points[last:]) * _ODD
        if last > 1:  # a space may only begin or end a run
            is_run = is_run[:-1] & is_filled[last - 1 : -1]
        if last > 2:
            is_run &= is_spaced[:-last] & is_spaced[1 : 1 - last] & is_spaced[last:]
        starts = np.flatnonzero(is_run)
        yield starts, _mixed(hashes[starts], PIECE_BITS - 1)
    starts, words = text.words()
    yield starts, _mixed(words, PIECE_BITS - 1) + FIRST_WORD
    pairs = np.flatnonzero(np.diff(text.rows[starts]) == 0)
    hashes = _mixed(words[pairs], 63) + words[pairs + 1]
    yield starts[pairs], _mixed(hashes, PIECE_BITS - 1) + FIRST_WORD


def _plain_words(text: _Characters) -> Found:
    starts, words = text.words()
    yield starts, _mixed(words, WORD_BITS)
    starts = np.flatnonzero(text.sorts == IDEOGRAPH)
    yield starts, _mixed(text.points[starts] * _ODD, WORD_BITS)
    starts = starts[text.sorts[starts + 1] == IDEOGRAPH]
    yield starts, _mixed((text.points[starts] * _ODD + text.points[starts + 1]) * _ODD, WORD_BITS)


def _counted(texts: Sequence[str], find: Callable[[_Characters], Found], bits: int) -> Sparse:
    """(texts, hashes)."""
    from scipy.sparse import csr_array

    kind = np.int32 if bits < 32 else np.int64
    ends = np.cumsum([min(len(text), LONGEST) + 1 for text in texts])
    cuts = [0, *(np.flatnonzero(np.diff(ends // BLOCK)) + 1).tolist(), len(texts)]
    hashes, counts, sizes = [], [], [np.zeros(1, np.intp)]
    for start, stop in zip(cuts, cuts[1:], strict=False):  # noqa: RUF007
        text = _Characters(texts[start:stop])
        keys = np.concatenate([text.rows[at] << bits | h.view(np.int64) for at, h in find(text)])
        keys, times = np.unique(keys, return_counts=True)
        hashes.append((keys & (1 << bits) - 1).astype(kind))
        counts.append(times.astype(np.uint16))
        sizes.append(np.diff(np.searchsorted(keys, np.arange(stop - start + 1) << bits)))
    parts = np.concatenate(counts), np.concatenate(hashes), np.concatenate(sizes).cumsum(dtype=kind)
    return csr_array(parts, (len(texts), 1 << bits))
