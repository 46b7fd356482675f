"""The user's settings, and their history."""

import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from knn_desktop.output.exports import Input, inputs_of
from knn_desktop.study.project.replacing import Stamp
from knn_desktop.study.settings import Settings

MERGE_SECONDS = 0.8
HISTORY = 500


@dataclass(frozen=True)
class History:
    """All of a document, for putting it away and taking it out again."""

    settings: Settings
    saved: Settings | None
    path: Path | None = None  # of its project file
    is_scratch: bool = False  # a lesson's, whose changes are not worth asking about
    past: tuple[Settings, ...] = ()
    future: tuple[Settings, ...] = ()
    inputs: frozenset[Input] = frozenset()  # every file it has read, which no export may replace
    stamp: Stamp = ()  # of its project file, as it was opened or saved


class Document(QObject):
    changed = Signal()
    state_changed = Signal()  # saved, with the same settings
    sheets_wanted = Signal()  # those of the training file that its project does not hold

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history = History(Settings(), None)
        self.identity = object()  # new for each thing that is opened
        self._last_gesture: tuple[object, float] = None, 0.0

    @property
    def settings(self) -> Settings:
        return self.history.settings

    @property
    def path(self) -> Path | None:
        return self.history.path

    def edit(self, gesture: object = None, **changes: Any) -> None:
        self.apply(self.settings.changed(**changes), gesture)

    def edit_testing(self, gesture: object = None, **changes: Any) -> None:
        self.edit(gesture, testing=replace(self.settings.testing, **changes))

    def apply(self, settings: Settings, gesture: object = None) -> None:
        """Edits with the same `gesture` undo as one; if it is a name, only quick ones."""
        if settings == self.settings:
            return
        (last, when), past = self._last_gesture, self.history.past
        has_paused = isinstance(gesture, str | tuple) and time.monotonic() - when > MERGE_SECONDS
        if gesture is None or gesture != last or has_paused:
            past = (*past[-HISTORY:], self.settings)
        self._become(replace(self.history, settings=settings, past=past, future=()), gesture)

    @property
    def is_dirty(self) -> bool:
        history = self.history
        return (
            history.settings.source is not None
            and not history.is_scratch
            and history.settings != history.saved
        )

    def mark_saved(self, settings: Settings, path: Path, stamp: Stamp) -> None:
        self.history = replace(self.history, saved=settings, path=path, stamp=stamp)
        self.state_changed.emit()

    def start_afresh(self, history: History) -> None:
        self.identity = object()
        self._become(history)

    @property
    def can_undo(self) -> bool:
        return bool(self.history.past)

    @property
    def can_redo(self) -> bool:
        return bool(self.history.future)

    def undo(self) -> None:
        if past := self.history.past:
            future = (*self.history.future, self.settings)
            self._become(replace(self.history, settings=past[-1], past=past[:-1], future=future))

    def redo(self) -> None:
        if future := self.history.future:
            past = (*self.history.past, self.settings)
            self._become(replace(self.history, settings=future[-1], past=past, future=future[:-1]))

    def _become(self, history: History, gesture: object = None) -> None:
        self.history = replace(history, inputs=history.inputs.union(inputs_of(history.settings)))
        self._last_gesture = gesture, time.monotonic()
        self.changed.emit()
