"""A form with a value for each feature."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QDialog, QDialogButtonBox, QLineEdit, QWidget

from knn_desktop.parallel import spans
from knn_desktop.study.analysis import Study
from knn_desktop.study.typed import texts_of, with_typed
from knn_desktop.ui.state.worker import Lane
from knn_desktop.ui.widgets.controls import Picker, Scroller, Text, form, named
from knn_desktop.ui.widgets.layouts import STRETCH, column
from knn_desktop.ui.widgets.text import shortened, tr

PAGE = 40
MOST_SUGGESTIONS = 2000
Button = QDialogButtonBox.StandardButton


class RowForm(QDialog):
    def __init__(
        self,
        parent: QWidget,
        lane: Lane,
        study: Study,
        values: np.ndarray,
        on_done: Callable[[np.ndarray, list[str]], None],
    ) -> None:
        """`on_done` gets the row's values and its cells as typed."""
        super().__init__(parent)
        self.setObjectName("row form")
        self.setWindowTitle(tr("Values of the row"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._columns, self._texts = study.data.rows.columns, texts_of(study, values)
        self._edits: dict[int, str] = {}
        self._read, self._on_done = partial(with_typed, study, values), on_done
        pages, picker = spans(len(values), PAGE), Picker("form page")
        picker.setAccessibleName(tr("Columns"))
        picker.offer(
            range(len(pages)),
            (tr("Columns {first} to {last}", first=p.start + 1, last=p.stop) for p in pages),
        )
        picker.show_key(0)
        self._fields = Scroller(column())
        self._note = named(
            Text(tr("Leave a value empty if it is not known."), wrap=True), "form note"
        )
        buttons = QDialogButtonBox(Button.Ok | Button.Cancel)
        self.setLayout(
            column(picker, self._fields, self._note, buttons, margin=10, grow=self._fields)
        )
        picker.setVisible(len(pages) > 1)
        self._show_page(pages[0])
        self.resize(400, min(self.sizeHint().height() + 20, 560))
        self._lane = lane
        picker.chosen.connect(lambda page: self._show_page(pages[page]))
        buttons.accepted.connect(self._submit)
        buttons.rejected.connect(self.reject)

    def done(self, result: int) -> None:
        self._lane.cancel()
        super().done(result)

    def _show_page(self, page: slice) -> None:
        fields = []
        for place in range(page.start, page.stop):
            entry = self._columns[place]
            editor = named(QLineEdit(self._texts[place]), f"value {place}")
            if entry.levels:
                completer = QCompleter(list(entry.levels[:MOST_SUGGESTIONS]), editor)
                completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
                editor.setCompleter(completer)
            editor.setPlaceholderText(
                "2030-12-31" if entry.kind == "date" else ", ".join(entry.levels[:5])
            )
            editor.textChanged.connect(partial(self._edit, place))
            fields.append((shortened(entry.name, 30), editor))
        self._fields.show_layout(column(form(*fields), STRETCH))
        fields[0][1].setFocus()

    def _edit(self, place: int, text: str) -> None:
        self._texts[place] = self._edits[place] = text

    def _submit(self) -> None:
        self._lane.submit(
            partial(self._read, dict(self._edits)),
            self._finish,
            lambda error: self._note.setText(tr(error.message)),
        )

    def _finish(self, values: np.ndarray) -> None:
        self.accept()
        self._on_done(values, self._texts)
