"""Tags in cells: one column of lists, or several columns of 0 and 1."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.tables.limits import MAX_CLASSES
from knn_desktop.tables.table import MISSING_CODE, Column

SEPARATORS = ";", "|", "；", "、", ",", "，"
NO_TAGS = frozenset({"none", "no tags", "(no tags)", "无", "（无标签）"})
YES = frozenset({"1", "yes", "y", "true", "t", "x", "✓", "是"})
NO = frozenset({"0", "no", "n", "false", "f", "否"})
_SAMPLE, _LONGEST = 2000, 60  # rows; characters

TagSets = tuple[list[tuple[str, ...]], np.ndarray]  # some sets, and each row's code or MISSING_CODE


def _parts(cell: str, separator: str) -> tuple[str, ...]:
    parts = map(str.strip, cell.split(separator) if separator else [cell])
    return tuple(part for part in parts if part)


def _sampled(column: Column) -> list[str]:
    codes = () if column.is_numeric else column.values[:: len(column.values) // _SAMPLE + 1]
    return [column.levels[code] for code in codes if code != MISSING_CODE]


def lists_tags(column: Column) -> bool:
    cells = _sampled(column)
    return any(_are_lists(cells, separator) for separator in SEPARATORS)


def _are_lists(cells: list[str], separator: str) -> bool:
    if sum(separator in cell for cell in cells) < max(2, 0.02 * len(cells)):
        return False
    lists = [_parts(cell.casefold(), separator) for cell in cells]
    counts = Counter(part for parts in lists for part in parts)
    repeated = sum(n for part, n in counts.items() if n > 1 and len(part) <= _LONGEST)
    # A tag may stand anywhere. What follows the comma in "Smith, John" or "Yes, often" never leads.
    leaders = {parts[0] for parts in lists if parts}
    later = Counter(part for parts in lists for part in parts[1:])
    free = sum(n for part, n in later.items() if part in leaders)
    # But a few names are both first and last, and names always come in twos.
    needed = 0.6 if len(set(map(len, lists))) == 1 else 0.4
    return repeated >= 0.75 * counts.total() and free > needed * later.total()


def separator_of(column: Column, tags: Sequence[str] = ()) -> str:
    """Never one that is part of a known tag."""
    cells, names = _sampled(column), "".join(tags)
    present = [s for s in SEPARATORS if s not in names and any(s in c for c in column.levels)]
    return next((s for s in present if _are_lists(cells, s)), present[0] if present else "")


def listed_sets(column: Column, separator: str) -> TagSets:
    cells, codes = list(column.levels), column.values
    if column.is_numeric:
        values, codes = np.unique(column.values, return_inverse=True)
        cells, codes = (
            list(map(column.format, values)),
            np.where(np.isnan(column.values), -1, codes),
        )
    return [() if c.casefold() in NO_TAGS else _parts(c, separator) for c in cells], codes


def _answers(column: Column) -> np.ndarray:
    """For each row 1, 0, NaN for an empty cell, or some other number."""
    if column.is_numeric:
        return column.values
    words = (level.casefold() for level in column.levels)
    return np.array([*(1 if w in YES else 0 if w in NO else 2 for w in words), np.nan])[
        column.values
    ]


def _strays(answers: np.ndarray) -> np.ndarray:
    return (answers != 0) & (answers != 1) & ~np.isnan(answers)


def is_flag(column: Column) -> bool:
    is_short = len(column.levels) <= 6 and column.missing < len(column.values)
    return is_short and not _strays(_answers(column)[:_SAMPLE]).any()


def flagged_sets(columns: Sequence[Column], names: Sequence[str], file: str) -> TagSets:
    """An empty cell is 0, unless all of the row's are empty."""
    flags = np.empty((len(columns[0].values), len(columns)), bool)
    is_empty = np.ones(len(flags), bool)
    for place, column in enumerate(columns):
        if (strays := _strays(answers := _answers(column))).any():
            raise InputError(
                Message(
                    "Row {row:,} of {file} has “{value}” in “{column}”. Several label columns "
                    "are tags, so each must hold 0 and 1, or yes and no.",
                    row=int(strays.argmax()) + 1,
                    file=file,
                    value=column.format(column.values[strays.argmax()]),
                    column=column.name,
                )
            )
        flags[:, place], is_empty = answers == 1, is_empty & np.isnan(answers)
    packed = np.packbits(flags, axis=1)
    _, firsts, codes = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), True, True)
    sets = [tuple(names[n] for n in np.flatnonzero(row).tolist()) for row in flags[firsts]]
    return sets, np.where(is_empty, MISSING_CODE, codes)


def check_count(tags: int, column: str) -> None:
    if not 0 < tags <= MAX_CLASSES:
        raise InputError(
            Message(
                "“{column}” has {count:,} different tags, and there must be from 1 to {limit:,}. "
                "Choose another label.",
                column=column,
                count=tags,
                limit=MAX_CLASSES,
            )
        )
