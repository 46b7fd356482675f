"""Similar and odd rows, as plain values."""

import numpy as np

from knn_desktop.output.summaries import Summary
from knn_desktop.study.dataset import Dataset
from knn_desktop.study.unlabelled import OddRows


def _row(data: Dataset, row: int) -> Summary:
    return {"row": row + 1, "name": data.outline.row_name(data.rows.table, row)}


def summarise_similar(data: Dataset, row: int, rows: np.ndarray, distances: np.ndarray) -> Summary:
    pairs = zip(rows.tolist(), distances.tolist(), strict=True)
    listed = [_row(data, n) | {"distance": d if np.isfinite(d) else None} for n, d in pairs]
    return _row(data, row) | {"neighbours": listed}


def summarise_odd(odd: OddRows, count: int) -> Summary:
    rows = []
    for place, row in enumerate(odd.found.rows[:count].tolist()):
        cells, score = odd.cells(place), float(odd.found.scores[place])
        about = {"columns": [cell.column for cell in cells], "cells": list(map(vars, cells))}
        rows.append(_row(odd.data, row) | {"score": score} | about)
    return {"verdict": odd.verdict, "rows": rows}
