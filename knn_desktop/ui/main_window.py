"""The window: menus, messages and either the welcome page or the workspace."""

from pathlib import Path

from PySide6.QtCore import QFileInfo, QMimeData, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from knn_desktop.messages import InputError
from knn_desktop.study.samples import locate
from knn_desktop.ui import dialogs
from knn_desktop.ui.menus import Menus
from knn_desktop.ui.opening import Opened, Opener
from knn_desktop.ui.panels.welcome import Welcome
from knn_desktop.ui.session import Session
from knn_desktop.ui.status import Banner, ProgressBar
from knn_desktop.ui.text import tr
from knn_desktop.ui.watching import FileWatcher
from knn_desktop.ui.widgets import boxed, column
from knn_desktop.ui.worker import Lane
from knn_desktop.ui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self)
        self.opener = Opener(self.session)
        self.notice = Banner("notice")  # about something that was tried
        self.problem = Banner("problem")  # about the settings as they stand
        self.welcome = Welcome()
        self.workspace = Workspace(self.session)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.workspace)
        layout = column(self.notice, self.problem, self._pages, grow=self._pages)
        layout.setSpacing(0)
        self.setCentralWidget(boxed(layout))
        self.progress = ProgressBar(self)
        self.setStatusBar(self.progress)
        self.menus = Menus(self)
        self.setAcceptDrops(True)
        self.setWindowTitle(QApplication.applicationName())
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))

        self.progress.watch(self._lanes())
        for lane in self._lanes():
            lane.problem.connect(self.complain)
        FileWatcher(self.session.document).changed.connect(self._offer_reload)
        self.opener.opened.connect(self._show_workspace)
        self.opener.refused.connect(self._offer_anyway)
        self.session.told.connect(lambda message: self.notice.say(tr(message)))
        self.session.problem_changed.connect(self._show_problem)
        self.welcome.open_requested.connect(self.choose_files)
        self.welcome.data_chosen.connect(self.open_files)
        self.workspace.data.test_file_requested.connect(self.choose_test_file)

    def open_files(self, train: str | Path, test: str | Path | None = None) -> None:
        """Returns at once; the files are read on a worker."""
        self.notice.dismiss()
        try:
            self.opener.open(locate(str(train)), None if test is None else locate(str(test)))
        except InputError as error:
            self.complain(error)

    def is_idle(self) -> bool:
        """No job is running or waiting, and every result has been handed to its view."""
        return all(lane.is_idle for lane in self._lanes())

    def choose_files(self) -> None:
        self._open_paths(dialogs.ask_tables(self))

    def choose_test_file(self) -> None:
        if path := dialogs.ask_table(self, tr("Open test rows")):
            self.notice.dismiss()
            self.opener.open_test_file(locate(str(path)))

    def paste(self) -> None:
        self.notice.dismiss()
        self.opener.open(dialogs.clipboard_source())

    def choose_image_width(self) -> None:
        session = self.session
        if session.study is None:
            return
        count = len(session.study.data.rows.columns)
        widths = [width for width in range(2, count // 2 + 1) if count % width == 0]
        choices = {0: tr("Not pictures")} | {
            width: f"{width} × {count // width}" for width in widths
        }
        now = session.image_shape.width if session.image_shape else 0
        chosen = dialogs.ask_choice(
            self, tr("Rows as pictures"), tr("Width × height"), choices, now
        )
        if chosen is not None:
            session.set_image_width(chosen)

    def complain(self, error: InputError) -> None:
        self.notice.say(tr(error.message))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._open_paths(_local_files(event.mimeData()))
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        for lane in self._lanes():
            lane.cancel()
        self.hide()
        for lane in self._lanes():
            lane.shut_down()

    def _lanes(self) -> list[Lane]:
        return list(dict.fromkeys([self.opener.lane, *self.findChildren(Lane)]))

    def _open_paths(self, paths: list[Path]) -> None:
        if len(paths) > 2:
            self.notice.say(tr("Open one table, or a training table and a test table together."))
        elif paths:
            self.open_files(*sorted(paths, key=_test_likeness))

    def _show_workspace(self) -> None:
        source = self.session.settings.source
        self.setWindowTitle(f"{source.name if source else ''} – {QApplication.applicationName()}")
        self._pages.setCurrentWidget(self.workspace)

    def _offer_anyway(self, opened: Opened) -> None:
        self.notice.say(
            tr(opened.problem or ""), tr("Open anyway"), lambda: self.opener.show(opened)
        )

    def _offer_reload(self, path: str) -> None:
        text = tr("{file} has changed on the disk.", file=Path(path).name)
        self.notice.say(text, tr("Reload"), self.opener.reload)

    def _show_problem(self) -> None:
        document = self.session.document
        if self.session.problem:
            undo = document.undo if document.can_undo else None
            self.problem.say(tr(self.session.problem), tr("Undo"), undo)
        else:
            self.problem.dismiss()


def _local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _test_likeness(path: Path) -> tuple[int, int]:
    """Of two files, the test file is the one so named, or else the smaller."""
    name = path.name.lower()
    return ("test" in name) - ("train" in name), -QFileInfo(path).size()
