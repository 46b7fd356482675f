"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from knn_desktop.study.samples import PREFIX, SAMPLES
from knn_desktop.ui.text import tr

if TYPE_CHECKING:
    from knn_desktop.ui.main_window import MainWindow

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._document = document = window.session.document
        self._needing_data: list[QAction] = []
        bar = window.menuBar()

        file = bar.addMenu(tr("&File"))
        self._add(file, tr("&Open…"), window.choose_files, Key.Open)
        self._add(file, tr("Open &test file…"), window.choose_test_file, needs_data=True)
        self._add(file, tr("&Reload"), window.opener.reload, Key.Refresh, needs_data=True)
        file.addSeparator()
        self._add(file, tr("&Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

        edit = bar.addMenu(tr("&Edit"))
        self._undo = self._add(edit, tr("&Undo"), document.undo, Key.Undo)
        self._redo = self._add(edit, tr("&Redo"), document.redo, Key.Redo)

        edit.addSeparator()
        self._add(edit, tr("&Paste a table"), window.paste, Key.Paste)

        view = bar.addMenu(tr("&View"))
        self._add(view, tr("Rows as &pictures…"), window.choose_image_width, needs_data=True)

        samples = bar.addMenu(tr("&Samples"))
        for name, sample in SAMPLES.items():
            self._add(samples, tr(sample.title), partial(window.open_files, PREFIX + name))

        document.changed.connect(self._update)
        self._update()

    def _add(
        self,
        menu: QMenu,
        title: str,
        act: Callable[[], object],
        keys: QKeySequence.StandardKey | str = "",
        needs_data: bool = False,
    ) -> QAction:
        action = menu.addAction(title)
        action.triggered.connect(lambda: act())
        action.setShortcuts(
            [QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys)
        )
        if needs_data:
            self._needing_data.append(action)
        return action

    def _update(self) -> None:
        self._undo.setEnabled(self._document.can_undo)
        self._redo.setEnabled(self._document.can_redo)
        for action in self._needing_data:
            action.setEnabled(self._document.settings.source is not None)
