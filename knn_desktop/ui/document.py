"""The user's settings, and their history."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from knn_desktop.study.settings import Settings

MERGE_SECONDS = 0.8
HISTORY = 500


class Document(QObject):
    changed = Signal()
    state_changed = Signal()  # saved, with the same settings

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = Settings()
        self.path: Path | None = None  # of its project file
        self.identity = object()  # new for each thing that is opened
        self._saved: Settings | None = None
        self._past: list[Settings] = []
        self._future: list[Settings] = []
        self._last_gesture: tuple[object, float] = None, 0.0

    def edit(self, gesture: object = None, **changes: Any) -> None:
        self.apply(replace(self.settings, **changes), gesture)

    def edit_testing(self, gesture: object = None, **changes: Any) -> None:
        self.edit(gesture, testing=replace(self.settings.testing, **changes))

    def apply(self, settings: Settings, gesture: object = None) -> None:
        """Quick edits with the same `gesture`, such as a slider's, undo as one."""
        if settings == self.settings:
            return
        last, when = self._last_gesture
        if gesture is None or gesture != last or time.monotonic() - when > MERGE_SECONDS:
            self._past = [*self._past[-HISTORY:], self.settings]
        self._future.clear()
        self._become(settings, gesture)

    @property
    def is_dirty(self) -> bool:
        return self.settings.source is not None and self.settings != self._saved

    def mark_saved(self, settings: Settings, path: Path) -> None:
        self._saved, self.path = settings, path
        self.state_changed.emit()

    def start_afresh(self, settings: Settings, path: Path | None, is_saved: bool) -> None:
        self.path, self.identity, self._saved = path, object(), settings if is_saved else None
        self._past.clear()
        self._future.clear()
        self._become(settings)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        if self._past:
            self._future.append(self.settings)
            self._become(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self.settings)
            self._become(self._future.pop())

    def _become(self, settings: Settings, gesture: object = None) -> None:
        self.settings = settings
        self._last_gesture = gesture, time.monotonic()
        self.changed.emit()
