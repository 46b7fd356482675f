"""The menu bar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from knn_desktop.study.samples import PREFIX, SAMPLES
from knn_desktop.ui.text import as_menu_text, tr

if TYPE_CHECKING:
    from knn_desktop.ui.main_window import MainWindow

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._document = window, window.session.document
        self._needing_data: list[QAction] = []
        bar = window.menuBar()
        self._fill_file(bar.addMenu(tr("&File")))
        self._fill_edit(bar.addMenu(tr("&Edit")))
        self._fill_view(bar.addMenu(tr("&View")))
        samples = bar.addMenu(tr("&Samples"))
        for name, sample in SAMPLES.items():
            self._add(samples, tr(sample.title), partial(window.open_files, PREFIX + name))
        self._document.changed.connect(self._update)
        self._update()

    def _fill_file(self, menu: QMenu) -> None:
        window, desk, exporter = self._window, self._window.desk, self._window.exporter
        add = partial(self._add, menu, needs_data=True)
        self._add(menu, tr("&Open…"), desk.choose_files, Key.Open)
        recent = menu.addMenu(tr("Open &recent"))
        recent.aboutToShow.connect(partial(self._fill_recent, recent))
        add(tr("Open &test rows…"), desk.choose_test_file)
        add(tr("Open rows to &predict…"), desk.choose_new_rows)
        add(tr("Re&load"), desk.opener.reload, Key.Refresh)
        menu.addSeparator()
        add(tr("&Save project"), desk.saver.save, Key.Save)
        add(tr("Save project &as…"), partial(desk.saver.save, choose_name=True), "Ctrl+Shift+S")
        menu.addSeparator()
        add(
            tr("Save r&eport…"),
            lambda: exporter.report(window.workspace.explore.axis_bar.axes),
            "Ctrl+E",
        )
        add(tr("Save pl&ot…"), lambda: exporter.save_plot(window.workspace.main_plot()))
        add(tr("E&xport table…"), exporter.table)
        menu.addSeparator()
        self._add(menu, tr("&Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for title, detail, act in self._window.desk.recent():
            self._add(menu, as_menu_text(f"{title}  ({detail})"), act)
        if menu.isEmpty():
            menu.addAction(tr("Nothing yet")).setEnabled(False)

    def _fill_edit(self, menu: QMenu) -> None:
        window = self._window
        self._undo = self._add(menu, tr("&Undo"), self._document.undo, Key.Undo)
        self._redo = self._add(menu, tr("&Redo"), self._document.redo, Key.Redo)
        menu.addSeparator()
        self._add(
            menu,
            tr("&Copy plot"),
            lambda: window.exporter.copy_plot(window.workspace.main_plot()),
            Key.Copy,
            needs_data=True,
        )
        self._add(menu, tr("&Paste a table"), window.paste, Key.Paste)

    def _fill_view(self, menu: QMenu) -> None:
        self._add(
            menu,
            tr("Rows as &pictures…"),
            lambda: self._window.workspace.choose_image_width(),
            needs_data=True,
        )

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
        action.setMenuRole(QAction.MenuRole.NoRole)  # macOS would guess one from the words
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
