"""Frees memory at moments when that is safe, and too short to notice."""

import ctypes
import gc
import platform
import sys
import time

from PySide6.QtCore import QObject, QTimer

from knn_desktop.ui.state.worker import Worker

INTERVAL_MS = 100
FULL_PASS_SECONDS = 60
M_ARENA_MAX = -8

_glibc = (
    ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
)


class Collector(QTimer):
    """Stands in for Python's own, which crashes if it frees a Qt object on a worker."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=INTERVAL_MS)
        gc.freeze()  # the libraries stay to the end, and walking them would pause the window
        if _glibc:  # with a heap for each thread, what one job frees is of no use to the next
            _glibc.mallopt(M_ARENA_MAX, 1)
        self._due = time.monotonic() + FULL_PASS_SECONDS
        self.timeout.connect(self._collect)
        self.start()

    def _collect(self) -> None:
        # Competing with workers for a core, a full pass would be long enough to notice.
        if Worker.running or time.monotonic() < self._due:
            gc.collect(1)
        else:
            collect_fully()
            self._due = time.monotonic() + FULL_PASS_SECONDS


def collect_fully() -> None:
    gc.collect()
    if _glibc:
        _glibc.malloc_trim(0)
