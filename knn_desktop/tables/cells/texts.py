"""Columns of names and prose, whose cells seldom repeat and are seldom compared."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from knn_desktop.tables.cells.levels import LIKELY_MISSING, coded
from knn_desktop.tables.grid import Cells
from knn_desktop.tables.table import MISSING_CODE, Column, code_type

_SAMPLE = 20_000
_STEP = 50_000  # texts, few enough to let other threads have their turn


def sample_if_distinct(parts: Sequence[Cells]) -> Cells | None:
    """Some cells of a long column, if they show that few of all its cells repeat."""
    rows = sum(map(len, parts))
    if rows < 2 * _SAMPLE or sum(len(part.texts) for part in parts) < 0.7 * rows:
        return None
    rng = np.random.default_rng(0)
    picked = [
        part.texts[code]
        for part in parts
        for code in part.codes[rng.random(len(part)) < _SAMPLE / rows].tolist()
    ]
    filled = [text for text in picked if text not in LIKELY_MISSING]
    distinct = list(dict.fromkeys(filled))
    # A sample holds both cells of a pair only with the square of its share of the rows.
    pairs = (len(filled) - len(distinct)) * (rows / _SAMPLE) ** 2
    if len(filled) < _SAMPLE / 2 or pairs > 0.2 * rows:
        return None
    return Cells(np.arange(len(distinct)), distinct)


def text_column(name: str, parts: Sequence[Cells]) -> Column:
    """A column whose levels may repeat."""
    dtype = code_type(sum(len(part.texts) for part in parts))
    levels: list[str] = []
    values = []
    for part in parts:
        if part.is_tidy:
            values.append(part.codes.astype(dtype) + len(levels))
            levels += part.texts
            continue
        codes = np.full(len(part.texts), MISSING_CODE, dtype)
        for start in range(0, len(codes), _STEP):
            texts = list(map(str.strip, part.texts[start : start + _STEP]))
            filled = ~np.fromiter(map(LIKELY_MISSING.__contains__, texts), bool, len(texts))
            codes[start : start + _STEP][filled] = len(levels) + np.arange(filled.sum())
            levels += compress(texts, filled)
        values.append(codes[part.codes])
    codes = np.concatenate(values)
    return Column(name, "text", codes, tuple(levels), int((codes == MISSING_CODE).sum()))


def as_feature(column: Column) -> Column:
    """The column with one code for equal texts. Second files are matched to these codes."""
    if column.kind != "text":
        return column
    # Through a generator, so that other threads get their turn.
    levels = tuple(dict.fromkeys(level for level in column.levels))
    if len(levels) == len(column.levels):
        return column
    return replace(
        column, values=coded(column.values, [*column.levels, None], levels), levels=levels
    )
