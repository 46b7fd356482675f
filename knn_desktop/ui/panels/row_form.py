"""A form with a value for each feature."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import (
    QCompleter,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from knn_desktop.study.pipeline import Study
from knn_desktop.study.typed import texts_of, with_typed
from knn_desktop.ui.panels.grid import TOP, Index, Role
from knn_desktop.ui.text import shortened, tr
from knn_desktop.ui.widgets import Text, column, named
from knn_desktop.ui.worker import Lane


class FormModel(QAbstractTableModel):
    def __init__(self, parent: QWidget, study: Study, values: np.ndarray) -> None:
        super().__init__(parent)
        self.columns = study.data.rows.columns
        self.texts = texts_of(study, values)
        self.edits: dict[int, str] = {}

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.texts)

    def columnCount(self, parent: Index = TOP) -> int:
        return 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self.texts[index.row()] if role in (Role.DisplayRole, Role.EditRole) else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value != self.texts[index.row()]:
            self.texts[index.row()] = self.edits[index.row()] = value
        return True

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        return shortened(self.columns[section].name, 32) if role == Role.DisplayRole else None


class ValueEditor(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model, editor = index.model(), QLineEdit(parent)
        assert isinstance(model, FormModel)
        completer = QCompleter(list(model.columns[index.row()].levels[:2000]), editor)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        editor.setCompleter(completer)
        editor.textEdited.connect(lambda: self.commitData.emit(editor))
        return editor


class RowForm(QDialog):
    def __init__(
        self,
        parent: QWidget,
        study: Study,
        values: np.ndarray,
        on_done: Callable[[np.ndarray, list[str]], None],
    ) -> None:
        """`on_done` gets the row's values and its cells as typed."""
        super().__init__(parent)
        self.setObjectName("row form")
        self.setWindowTitle(tr("Values of the row"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._model = FormModel(self, study, values)
        view = named(QTableView(), "values")
        view.setAccessibleName(self.windowTitle())
        view.setModel(self._model)
        view.setItemDelegate(ValueEditor(self))
        view.setEditTriggers(view.EditTrigger.AllEditTriggers)
        view.setTabKeyNavigation(False)
        view.horizontalHeader().hide()
        view.horizontalHeader().setStretchLastSection(True)
        self._note = named(
            Text(tr("Leave a value empty if it is not known."), wrap=True), "form note"
        )
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.setLayout(column(view, self._note, buttons, margin=10))
        self.resize(400, min(140 + view.rowHeight(0) * len(values), 520))
        self._lane = Lane(self)
        self._read = partial(with_typed, study, values)
        self._on_done = on_done
        buttons.accepted.connect(self._submit)
        buttons.rejected.connect(self.reject)
        view.setCurrentIndex(self._model.index(0, 0))

    def _submit(self) -> None:
        self._lane.submit(
            partial(self._read, dict(self._model.edits)),
            self._finish,
            lambda error: self._note.setText(tr(error.message)),
        )

    def _finish(self, values: np.ndarray) -> None:
        self._on_done(values, self._model.texts)
        self.accept()
