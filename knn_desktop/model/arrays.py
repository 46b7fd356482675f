"""Checks on the arrays, lists and data frames that Python callers pass in."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.examples import Features
from knn_desktop.model.space import LARGEST_VALUE
from knn_desktop.parallel import row_spans, run_blocks

MIXED_LABELS = Message("labels must all be text or all numbers, with none missing.")


def column_names(table: Any) -> list[Any] | None:
    return list(table.columns) if hasattr(table, "columns") else None


def as_rows(table: Any, what: str) -> np.ndarray:
    """A finite, C-ordered matrix, in its own real type. Copies only if it must."""
    try:
        rows = np.asarray(table)
        if rows.dtype.kind in "Ob" or rows.dtype == np.float16:
            rows = rows.astype(np.uint8 if rows.dtype.kind == "b" else np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(
            Message("{what} must be rows of numbers, all as long: {error}", what=what, error=error)
        ) from error
    if rows.dtype.kind not in "iuf":
        raise InputError(Message("{what} must hold real numbers only.", what=what))
    if rows.ndim != 2 or not rows.shape[1]:
        raise InputError(
            Message(
                "{what} must have the shape (rows, columns), not {shape}. "
                "Write a single row as [[1, 2, 3]].",
                what=what,
                shape=rows.shape,
            )
        )
    rows = np.ascontiguousarray(rows)
    if rows.dtype.kind == "f":
        _refuse_non_finite(rows, what)
    return rows


def _refuse_non_finite(rows: np.ndarray, what: str) -> None:
    def check(span: slice) -> None:
        block = rows[span]
        if not -LARGEST_VALUE < float(block.min()) <= float(block.max()) < LARGEST_VALUE:
            row, column = np.argwhere(~(np.abs(block) < np.float64(LARGEST_VALUE)))[0]
            raise InputError(
                Message(
                    "{what} holds {value} in row {row:,}, column {column:,}, counting from 1. "
                    "Replace NaN, infinity and values beyond ±1e100 first.",
                    what=what,
                    value=block[row, column],
                    row=span.start + row + 1,
                    column=column + 1,
                )
            )

    run_blocks(check, row_spans(rows, 2**19))


def as_features(table: Any) -> Features:
    rows = as_rows(table, "train")
    if not len(rows):
        raise InputError(Message("train has no rows."))
    places = tuple(range(rows.shape[1]))
    names = tuple(map(str, column_names(table) or [f"column {n + 1}" for n in places]))
    return Features(rows, np.zeros(len(places), bool), names, places, is_complete=True)


def places_in(table: Any, names: list[Any] | None, wanted: Iterable[int]) -> list[int] | None:
    """Where a data frame has those of the training columns. None if they go by position."""
    given = column_names(table)
    if names is None or given is None or given == names:
        return None
    places = {name: place for place, name in enumerate(given)}
    if absent := [names[n] for n in wanted if names[n] not in places]:
        raise InputError(Message("queries lacks the column “{name}”.", name=absent[0]))
    return [places[names[n]] for n in wanted]


def as_queries(table: Any, width: int, names: list[Any] | None) -> np.ndarray:
    """Queries with the training columns. Two data frames are matched by column name."""
    if places_in(table, names, range(width)):
        table = table[names]
    rows = as_rows(table, "queries")
    if rows.shape[1] != width:
        raise InputError(
            Message(
                "queries and train differ in their number of columns: {given} and {width}.",
                given=rows.shape[1],
                width=width,
            )
        )
    return rows


def as_labels(labels: Any, count: int) -> np.ndarray:
    values = np.asarray(labels)
    if values.dtype.kind == "U" and not all(
        isinstance(v, str) for v in np.asarray(labels, object).flat
    ):
        raise InputError(MIXED_LABELS)  # NumPy has just turned NaN into "nan"
    if values.shape not in ((count,), (count, 1)):
        raise InputError(
            Message(
                "labels must have one value for each row of train: "
                "the shape ({count},), not {shape}.",
                count=count,
                shape=values.shape,
            )
        )
    return values.ravel()


def as_numbers(labels: np.ndarray) -> np.ndarray:
    return as_rows(labels[:, None], "labels")[:, 0]


def as_classes(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The classes in sort order, and each label's code."""
    try:
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError as error:
        raise InputError(MIXED_LABELS) from error
    if (classes != classes).any():
        raise InputError(MIXED_LABELS)
    return classes, codes
