"""Unexpected errors: logged and shown, never fatal."""

import logging
import sys
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QThread
from PySide6.QtWidgets import QApplication, QMessageBox

from knn_desktop.ui.state import preferences
from knn_desktop.ui.widgets.dialogs import message_box
from knn_desktop.ui.widgets.text import tr

log = logging.getLogger("knn_desktop")


def log_path() -> Path:
    return preferences.data_folder() / "knn-desktop.log"


def install_hook() -> None:
    sys.excepthook = report


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if isinstance(error, KeyboardInterrupt):
        QApplication.exit(130)
        return
    details = "".join(traceback.format_exception(kind, error, trace))
    _write_log(details)
    application = QApplication.instance()
    if application is None or QThread.currentThread() != application.thread():
        return
    windows = [w for w in QApplication.topLevelWidgets() if w.isVisible()]
    if not windows or any(w.objectName() == "fault" for w in windows):
        return  # a fault in painting would otherwise open dialogs without end
    text = tr(
        "Something went wrong in knn-desktop. Your files are untouched, and you can carry on."
        "\n\nThe details are in {log}",
        log=log_path(),
    )
    parent = QApplication.activeWindow() or windows[0]
    box = message_box(parent, "fault", tr("Unexpected error"), text)
    box.setIcon(QMessageBox.Icon.Warning)
    box.setDetailedText(details)
    box.open()


def _write_log(details: str) -> None:
    try:
        preferences.data_folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), maxBytes=10**6, backupCount=1, encoding="utf-8")
    except OSError:
        log.error(details)
        return
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
    log.error(details)
    log.removeHandler(handler)
    handler.close()
