"""The grid columns that several views show."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QIcon

from knn_desktop.model.tasks.base import Task
from knn_desktop.study.dataset import Dataset
from knn_desktop.study.wording import estimate_text
from knn_desktop.tables.table import Column
from knn_desktop.ui.plot.markers import class_icon
from knn_desktop.ui.widgets.grid import Field
from knn_desktop.ui.widgets.text import said


def cell_field(column: Column, rows: np.ndarray, tip: str = "") -> Field:
    return Field(
        column.name, lambda n: column.format(column.values[rows[n]]), column.is_numeric, tip=tip
    )


def outcome_field(
    title: str,
    data: Dataset,
    task: Task,
    outcome: Callable[[int], float | None],
    is_estimate: bool = False,
) -> Field:
    """A class with its marker, or a number."""

    def text(row: int) -> str:
        value = outcome(row)
        if value is None:
            return ""
        return said(
            estimate_text(data, value, task) if is_estimate else data.outcome_text(value, task)
        )

    def icon(row: int) -> QIcon | None:
        value = outcome(row)
        mark = -1 if value is None else int(task.marks(np.asarray(value)))
        return None if mark < 0 else class_icon(mark)

    return Field(title, text, not task.classes, icon if task.classes else None)


def row_numbers(rows: np.ndarray) -> Callable[[int], str]:
    return lambda n: str(rows[n] + 1)
