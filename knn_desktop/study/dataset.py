"""From a table and the roles of its columns to the arrays that the core takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.fitted import Target
from knn_desktop.model.space import LARGEST_VALUE, Features
from knn_desktop.parallel import run_blocks, spans
from knn_desktop.progress import Progress
from knn_desktop.study.cache import Stage
from knn_desktop.study.exclusions import excluded, find_exclusions
from knn_desktop.tables.names import name_key
from knn_desktop.tables.roles import as_classes, as_feature, guess_label, guess_roles, guess_task
from knn_desktop.tables.table import MISSING_CODE, Column, Matched, Role, Table, TaskName


@dataclass(frozen=True, eq=False)
class Outline:
    """What each column is for. Any readable table has one, even if no model can be made."""

    table: Table
    label: int
    task: TaskName
    guessed_roles: tuple[Role, ...]
    features: tuple[int, ...]

    @classmethod
    def guess(cls, table: Table, label: int | None) -> "Outline":
        label = guess_label(table) if label is None else label
        roles = guess_roles(table, label)
        features = tuple(n for n, role in enumerate(roles) if role == "feature")
        return cls(table, label, guess_task(table.columns[label]), roles, features)

    def adjusted(self, task: TaskName | None, features: tuple[int, ...] | None) -> "Outline":
        chosen = self.features if features is None else tuple(sorted(set(features) - {self.label}))
        return replace(self, task=task or self.task, features=chosen)

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        chosen = set(self.features)
        return tuple(
            "feature" if n in chosen else "ignored" if guess == "feature" else guess
            for n, guess in enumerate(self.guessed_roles)
        )

    @property
    def label_column(self) -> Column:
        return self.table.columns[self.label]

    def is_continued_by(self, other: "Outline") -> bool:
        """Whether `other` has our features by name, and no labels: neither ours nor its own."""
        ours = [name_key(column.name) for column in self.table.columns]
        theirs = {name_key(column.name): column for column in other.table.columns if column.named}
        label = theirs.get(ours[self.label])
        return (
            {ours[n] for n in self.features} <= theirs.keys()
            and (label is None or label.missing == other.table.rows)
            and name_key(other.label_column.name) in ours
        )


@dataclass(frozen=True, eq=False)
class Rows:
    """A table's rows as the model reads them."""

    table: Table
    columns: tuple[Column, ...]  # the features
    values: np.ndarray  # (n, features)
    truth: np.ndarray  # class codes or numbers; MISSING_CODE or NaN where there is no label
    classes: tuple[str, ...]  # the training classes, then any others; empty for regression
    left_out: np.ndarray | None = None  # labelled rows that neither train nor are tested
    positions: dict[int, int] | None = None  # in a second file, of the training table's columns

    @cached_property
    def has_label(self) -> np.ndarray:
        return self.truth != MISSING_CODE if self.classes else ~np.isnan(self.truth)

    @cached_property
    def labelled(self) -> np.ndarray:
        """The labelled rows that are in use."""
        labelled = np.flatnonzero(self.has_label)
        return labelled if self.left_out is None else labelled[~self.left_out]

    def values_of(self, rows: np.ndarray) -> np.ndarray:
        """`rows` are ascending, so that all of them need no copy."""
        return self.values if len(rows) == len(self.values) else self.values.take(rows, axis=0)


@dataclass(frozen=True, eq=False)
class Dataset:
    outline: Outline
    rows: Rows
    _exclusions: Stage[dict[str, np.ndarray]] = field(default_factory=Stage)

    @classmethod
    def build(cls, outline: Outline, progress: Progress) -> "Dataset":
        table, label = outline.table, outline.label_column
        places = {"file": table.name, "column": label.name}
        if not outline.features:
            raise InputError(
                Message(
                    "{file} has no column to predict “{column}” from. Choose at least one feature.",
                    **places,
                )
            )
        if outline.task == "classification":
            label = as_classes(label)
        elif not label.is_numeric:
            raise InputError(
                Message(
                    "“{column}” in {file} does not hold numbers, so regression cannot predict it. "
                    "Choose classification, or another label column.",
                    **places,
                )
            )
        if table.rows - label.missing < 2:
            raise InputError(
                Message(
                    "Fewer than two rows of {file} have a value in “{column}”. "
                    "Add rows, or choose another label column.",
                    **places,
                )
            )
        if len(label.levels) == 1:
            raise InputError(
                Message(
                    "“{column}” in {file} has only one class, “{only}”, so there is nothing to "
                    "tell apart. Choose another label column.",
                    only=label.levels[0],
                    **places,
                )
            )
        columns = tuple(as_feature(table.columns[n]) for n in outline.features)
        _check_magnitudes(table, [label])
        truth = label.values.astype(np.intp if label.levels else np.float64)
        return cls(
            outline, Rows(table, columns, _stack(table, columns, progress), truth, label.levels)
        )

    def exclusions(self, progress: Progress) -> dict[str, np.ndarray]:
        """Which of all labelled rows each rule would leave out."""

        def find() -> dict[str, np.ndarray]:
            rows = np.flatnonzero(self.rows.has_label)
            return find_exclusions(
                self.rows.values_of(rows), self.rows.truth[rows], bool(self.classes), progress
            )

        return self._exclusions.get((), find, progress)

    def leaving_out(self, rules: tuple[str, ...], progress: Progress) -> "Dataset":
        if not rules:
            return self
        rows = replace(self.rows, left_out=excluded(self.exclusions(progress), rules))
        if len(np.unique(rows.truth[rows.labelled])) < 2:
            raise InputError(
                Message(
                    "Leaving those rows out leaves too little of {file} to learn from.",
                    file=rows.table.name,
                )
            )
        return replace(self, rows=rows)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.rows.classes

    @cached_property
    def features(self) -> Features:
        """Of every row, labelled or not."""
        columns = self.rows.columns
        categorical = np.array([not column.is_numeric for column in columns])
        is_complete = not any(column.is_numeric and column.missing for column in columns)
        names = tuple(column.name for column in columns)
        return Features(self.rows.values, categorical, names, is_complete)

    def target(self, rows: np.ndarray) -> Target:
        return Target(self.rows.truth[rows], len(self.classes))

    def adopt(self, matched: Matched, progress: Progress) -> Rows:
        """A second file's rows, with our features and class codes."""
        return replace(self._adopted(matched, progress), positions=matched.positions)

    def _adopted(self, matched: Matched, progress: Progress) -> Rows:
        table = matched.table
        columns = tuple(table.columns[matched.positions[n]] for n in self.outline.features)
        values = _stack(table, columns, progress)
        if self.outline.label not in matched.positions:
            unknown = np.full(table.rows, MISSING_CODE if self.classes else np.nan)
            return Rows(table, columns, values, unknown, self.classes)
        label = table.columns[matched.positions[self.outline.label]]
        if not self.classes:
            _check_magnitudes(table, [label])
            return Rows(table, columns, values, label.values.astype(np.float64), ())
        label = as_classes(label)
        codes = {name: code for code, name in enumerate(dict.fromkeys(self.classes + label.levels))}
        recode = np.array([*(codes[name] for name in label.levels), MISSING_CODE])
        return Rows(table, columns, values, recode[label.values], tuple(codes))

    def outcome_text(self, outcome: float, classes: Sequence[str] = ()) -> str:
        """A class code or a predicted number as users read it."""
        if self.classes:
            return "" if outcome == MISSING_CODE else (classes or self.classes)[int(outcome)]
        label = self.outline.label_column
        return label.format(outcome if label.kind == "date" else float(f"{outcome:.10g}"))


def _stack(table: Table, columns: Sequence[Column], progress: Progress) -> np.ndarray:
    """The columns side by side, in the smallest type that holds them all."""
    values = np.empty(
        (table.rows, len(columns)), np.result_type(*{c.values.dtype for c in columns})
    )
    _check_magnitudes(table, columns)

    def fill(tile: tuple[slice, slice]) -> None:
        down, across = tile
        values[down, across] = np.array([c.values[down] for c in columns[across]]).T

    tiles = [
        (down, across) for down in spans(table.rows, 8200) for across in spans(len(columns), 64)
    ]
    run_blocks(fill, tiles, progress)
    return values


def _check_magnitudes(table: Table, columns: Sequence[Column]) -> None:
    for column in columns:
        if column.values.dtype.kind == "f" and (np.abs(column.values) > LARGEST_VALUE).any():
            raise InputError(
                Message(
                    "Row {row:,} of {file} has a value in “{column}” that is too large to measure "
                    "distances with. Correct it, or leave the column out.",
                    row=int((np.abs(column.values) > LARGEST_VALUE).argmax()) + 1,
                    file=table.name,
                    column=column.name,
                )
            )
