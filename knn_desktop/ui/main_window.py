"""The window: menus, messages and either the welcome page or the workspace."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from knn_desktop.study.project import View
from knn_desktop.tables.table import Source
from knn_desktop.ui import dialogs, preferences
from knn_desktop.ui.files.desk import Desk
from knn_desktop.ui.files.exporting import Exporter
from knn_desktop.ui.menus import Menus
from knn_desktop.ui.panels.welcome import Welcome
from knn_desktop.ui.session import Session
from knn_desktop.ui.status import Banner, ProgressBar
from knn_desktop.ui.text import tr
from knn_desktop.ui.widgets import boxed, column
from knn_desktop.ui.worker import Lane
from knn_desktop.ui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(self)
        self.notice = Banner("notice")  # about something that was tried
        self.problem = Banner("problem")  # about the settings as they stand
        self.desk = Desk(self, session, self.notice, lambda: self.workspace.view())
        self.exporter = Exporter(self, session)
        self.welcome = Welcome(self.desk)
        self.workspace = Workspace(session, self.desk, self.exporter)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.workspace)
        layout = column(self.notice, self.problem, self._pages, grow=self._pages)
        layout.setSpacing(0)
        self.setCentralWidget(boxed(layout))
        self.progress = ProgressBar(self)
        self.setStatusBar(self.progress)
        self.menus = Menus(self)
        self._may_close = False
        self.setAcceptDrops(True)
        self._show_title()
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        if isinstance(geometry := preferences.store().value("window"), QByteArray):
            self.restoreGeometry(geometry)

        self.progress.watch(self._lanes())
        for lane in self._lanes():
            lane.problem.connect(lambda error: self.notice.say(tr(error.message)))
        self.desk.arrived.connect(self._show_workspace)
        self.desk.saver.saved.connect(
            lambda path: session.mentioned.emit(tr("Saved {file}", file=path))
        )
        self.exporter.done.connect(session.mentioned)
        session.mentioned.connect(self.progress.mention)
        session.told.connect(lambda message: self.notice.say(tr(message)))
        session.problem_changed.connect(self._show_problem)
        session.document.changed.connect(self._show_title)
        session.document.state_changed.connect(self._show_title)
        self.desk.offer_recovery()

    def open_files(self, train: str | Path, test: str | Path | None = None) -> None:
        """Returns at once; the files are read on a worker."""
        self.desk.open_files(train, test)

    def is_idle(self) -> bool:
        """No job is running or waiting, and every result has been handed to its view."""
        return all(lane.is_idle or lane.is_background for lane in self._lanes())

    def paste(self) -> None:
        if self._wants_new_rows():
            self.desk.opener.open_new_rows(dialogs.clipboard_source())
        else:
            self.desk.paste_table()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = _local_files(event.mimeData())
        if self._wants_new_rows() and len(paths) == 1 and paths[0].suffix.lower() != ".knn":
            self.desk.opener.open_new_rows(Source.of(paths[0]))
        else:
            self.desk.open_together(paths)
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.document.is_dirty and not self._may_close:
            event.ignore()
            self.desk.saver.ask_before_closing(self.close_without_asking)
            return
        preferences.store().setValue("window", self.saveGeometry())
        self.workspace.remember_layout()
        self.hide()
        self.desk.recovery.forget()
        lanes = self._lanes()
        for lane in lanes:
            if not lane.is_essential:
                lane.cancel()
        for lane in lanes:
            lane.shut_down()

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def _wants_new_rows(self) -> bool:
        return self.workspace.predict.isVisible()

    def _lanes(self) -> list[Lane]:
        return list(dict.fromkeys([self.desk.opener.lane, *self.findChildren(Lane)]))

    def _show_workspace(self, view: View) -> None:
        self.workspace.show_view(view)
        self._pages.setCurrentWidget(self.workspace)

    def _show_title(self) -> None:
        document, title = self.session.document, QApplication.applicationName()
        if source := document.settings.source:
            name = document.path.name if document.path else source.name
            title = f"{name.replace('[*]', '[*][*]')}[*] – {title}"
        self.setWindowTitle(title)
        self.setWindowModified(document.is_dirty)

    def _show_problem(self) -> None:
        document = self.session.document
        if self.session.problem:
            undo = document.undo if document.can_undo else None
            self.problem.say(tr(self.session.problem), tr("Undo"), undo)
        else:
            self.problem.dismiss()


def _local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
