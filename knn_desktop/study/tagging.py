"""From the label columns of a table to codes for sets of tags."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from knn_desktop.model.tasks.tags import Tags
from knn_desktop.tables import tags as cells
from knn_desktop.tables.cells.levels import in_sort_order
from knn_desktop.tables.table import MISSING_CODE, Column


def read_tags(
    columns: Sequence[Column], file: str, known: Tags | None = None
) -> tuple[Tags, np.ndarray]:
    """With each row's code. A second file's tags and sets follow those that are `known`."""
    names, separator = known.classes if known else (), known.separator if known else ""
    if len(columns) > 1:
        names = names or tuple(column.name for column in columns)
        sets, codes = cells.flagged_sets(columns, names, file)
    else:
        if not (separator and any(separator in level for level in columns[0].levels)):
            separator = cells.separator_of(columns[0], names)
        sets, codes = cells.listed_sets(columns[0], separator)
    counts = np.bincount(codes[codes != MISSING_CODE], minlength=len(sets))
    used, spellings = np.flatnonzero(counts).tolist(), Counter[str]()
    for code in used:
        spellings.update(dict.fromkeys(sets[code], int(counts[code])))
    usual = {name.casefold(): name for name, _ in reversed(spellings.most_common())}
    for name in names:
        usual.pop(name.casefold(), None)
    names += tuple(in_sort_order(list(usual.values())))
    cells.check_count(len(names), columns[0].name)

    places = {name.casefold(): n for n, name in enumerate(names)}
    places |= {name: n for n, name in enumerate(names)}  # columns may differ only in case
    own = [
        tuple(sorted({places.get(name, places[name.casefold()]) for name in sets[code]}))
        for code in used
    ]
    earlier = [tuple(np.flatnonzero(row).tolist()) for row in known.members] if known else []
    numbers = {each: n for n, each in enumerate(dict.fromkeys(earlier + sorted(own)))}
    members = np.zeros((len(numbers), len(names)), bool)
    for each, number in numbers.items():
        members[number, list(each)] = True
    recoded = np.full(len(sets) + 1, MISSING_CODE)
    recoded[used] = [numbers[each] for each in own]
    may_be_empty = known.may_be_empty if known else () in numbers
    return Tags(names, members, may_be_empty, separator), recoded[codes]
