"""The texts behind a column's codes."""

import threading
import zlib
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from knn_desktop.model.text.terms import Sparse

Counter = Callable[[Sequence[str]], Sparse]
_ADDING, _COUNTING = threading.Lock(), threading.Lock()


class Corpus:
    """A table's own texts, and then any that are met later. Equal texts have one code."""

    def __init__(self, own: Sequence[str]) -> None:
        self.own, self._texts = own, list(own)
        self._counts: dict[Counter, Sparse] = {}

    @cached_property
    def digest(self) -> int:
        return zlib.crc32("\0".join(self.own).encode(errors="replace"))

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {text: code for code, text in enumerate(self.own)}

    def text(self, code: float) -> str:
        return self._texts[int(code)] if 0 <= code < len(self._texts) else ""

    def adopt(self, codes: np.ndarray, texts: Sequence[str]) -> np.ndarray:
        """Our codes for codes into other `texts`. A gap stays -1."""
        ours = np.full(len(texts) + 1, -1, np.int32)
        with _ADDING:
            for code in np.unique(codes[codes >= 0]).tolist():
                ours[code] = self._codes.setdefault(texts[code], len(self._texts))
                if ours[code] == len(self._texts):
                    self._texts.append(texts[code])
        return ours[codes]

    def counts(self, codes: np.ndarray, count: Counter) -> Sparse:
        """Its own texts are counted once, for all folds: no text's counts depend on another's."""
        codes = codes.astype(np.intp).clip(-1)
        if codes.max(initial=0) >= len(self.own):
            distinct, which = np.unique(codes, return_inverse=True)
            return count([self.text(code) for code in distinct.tolist()])[which]
        with _COUNTING:
            if count not in self._counts:
                self._counts[count] = count([*self.own, ""])
        return self._counts[count][codes]
