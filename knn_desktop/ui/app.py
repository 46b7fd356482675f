"""Starts the application."""

import argparse
import atexit
import gc
import itertools
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from knn_desktop import __version__
from knn_desktop.progress import Progress
from knn_desktop.ui import faults, preferences
from knn_desktop.ui.main_window import MainWindow
from knn_desktop.ui.text import LANGUAGES, set_language, system_language
from knn_desktop.ui.worker import Lane, Worker

NAME = "knn-desktop"
FULL_COLLECTION_EVERY = 120  # half seconds


def ensure_application() -> QApplication:
    application = QApplication.instance() or QApplication([NAME])
    assert isinstance(application, QApplication)
    if not application.findChild(QTimer, "collector"):
        application.setApplicationName(NAME)
        application.setApplicationVersion(__version__)
        _collect_on_gui_thread(application)
        # Each call into Qt can cost the GUI thread one such interval while a worker runs.
        sys.setswitchinterval(0.0005)
        atexit.register(Worker.stop_all)
    return application


def _collect_on_gui_thread(application: QApplication) -> None:
    ticks = itertools.count(1)
    timer = QTimer(application, interval=500)
    timer.setObjectName("collector")
    timer.timeout.connect(lambda: gc.collect(1 if next(ticks) % FULL_COLLECTION_EVERY else 2))
    timer.start()


def _load_libraries(window: MainWindow) -> None:
    """pandas and SciPy are slow to import, so they load while the user chooses a file."""

    def load(progress: Progress) -> None:
        for module in ("knn_desktop.tables.reading", "scipy.spatial"):
            progress.check()
            import_module(module)

    Lane(window.interior, is_background=True).submit(load, lambda _: None)


def create_window() -> MainWindow:
    """Sets up the application and shows the window, without running the event loop."""
    ensure_application()
    faults.install_hook()
    chosen = preferences.store().value("language")
    set_language(str(chosen) if chosen in LANGUAGES else system_language())
    window = MainWindow()
    window.painted.connect(lambda: _load_libraries(window), Qt.ConnectionType.QueuedConnection)
    window.show()
    return window


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(NAME, description="k-nearest-neighbour analysis in a window.")
    parser.add_argument("file", metavar="FILE", nargs="?", help="a table, or sample:NAME")
    parser.add_argument("test", metavar="TEST_FILE", nargs="?", help="a table of test rows")
    parser.add_argument("--quit-when-painted", action="store_true", help="for timing the launch")
    arguments = parser.parse_args(argv)
    window = create_window()
    if arguments.quit_when_painted:
        window.painted.connect(lambda: os._exit(0), Qt.ConnectionType.QueuedConnection)
    if arguments.file:
        window.open_files(arguments.file, arguments.test)
    return QApplication.exec()
