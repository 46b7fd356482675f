"""Notices when a file that is open changes on the disk."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QTimer, Signal

from knn_desktop.output.exports import inputs_of
from knn_desktop.ui.state.document import Document


class FileWatcher(QFileSystemWatcher):
    changed = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._paths: set[str] = set()
        self._latest = ""
        # A program that saves often writes in steps, or swaps in a new file.
        self._settling = QTimer(self, singleShot=True, interval=300)
        self._settling.timeout.connect(self._announce)
        self.fileChanged.connect(self._notice)
        document.changed.connect(self._follow)

    def _follow(self) -> None:
        paths = {str(path) for path in inputs_of(self._document.settings) if isinstance(path, Path)}
        if paths != self._paths:
            self._paths = paths
            self._watch()

    def _watch(self) -> None:
        if self.files():
            self.removePaths(self.files())
        if self._paths:
            self.addPaths(list(self._paths))

    def _notice(self, path: str) -> None:
        self._latest = path
        self._settling.start()

    def _announce(self) -> None:
        self._watch()
        if self._latest in self.files():
            self.changed.emit(self._latest)
