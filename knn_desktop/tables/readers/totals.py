"""Telling a total from a row that is only called one, such as a firm's."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from knn_desktop.tables.cells.numbers import (
    decided_mark,
    decimal_votes,
    is_number,
    parse_number,
    parse_numbers,
)
from knn_desktop.tables.grid import Cells, Piece
from knn_desktop.tables.readers.layout import TOTAL

_SUBTOTAL = re.compile(r"sub.?total|\w total\W*$|zwischensumme|小计|小計", re.I)
_JUDGED_COLUMNS = 12
_ROUNDING = 0.005
_FEW_ROWS = 8  # among so few, one sum may be chance


def holds_sums(last: list[str], blocks: Iterable[Sequence[Piece]]) -> bool:
    """`blocks` are all the rows as text, the `last` too."""
    places = [place for place, cell in enumerate(last) if is_number(cell)]
    places = places[:: 1 + len(places) // _JUDGED_COLUMNS]
    named = next(place for place, cell in enumerate(last) if cell.strip())
    sums: dict[tuple[int, str], np.ndarray] = {}  # with the number of terms that are not 0
    for pieces in blocks:
        columns = [piece for piece in pieces if isinstance(piece, Cells)]
        names = columns[named]
        is_subtotal = np.array(
            [bool(_SUBTOTAL.search(t) and not TOTAL.match(t)) for t in names.texts]
        )
        for place in places:
            cells = columns[place]
            for mark in decided_mark(decimal_votes(cells.texts[:200])) or ".,":
                terms = parse_numbers(cells.texts, mark)[cells.codes][~is_subtotal[names.codes]]
                found = np.array([np.nansum(terms), np.count_nonzero(np.nan_to_num(terms))])
                sums[place, mark] = sums.get((place, mark), 0) + found
    summed = {}
    for (place, mark), (total, count) in sums.items():
        value = parse_number(last[place], mark)
        if count > 2 and abs(total - 2 * value) <= _ROUNDING * abs(value):
            summed[place] = count
    return bool(summed) and (2 * len(summed) >= len(places) or max(summed.values()) > _FEW_ROWS)
