"""Results of one stage of the pipeline, kept by the settings they depend on."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from knn_desktop.progress import Progress

Value = TypeVar("Value")


class Stage(Generic[Value]):
    """Any thread may ask. One computes while the others wait, so no work is done twice.

    Keys are compared, not hashed: they can hold a whole file's bytes.
    """

    def __init__(self, capacity: int = 1) -> None:
        self._capacity = capacity
        self._entries: tuple[tuple[object, Value], ...] = ()
        self._computing = threading.Lock()

    def copy(self) -> "Stage[Value]":
        other: Stage[Value] = Stage(self._capacity)
        other._entries = self._entries
        return other

    def find(self, key: object) -> Value | None:
        return next((value for known, value in self._entries if known == key), None)

    def put(self, key: object, value: Value) -> None:
        others = [entry for entry in self._entries if entry[0] != key]
        self._entries = ((key, value), *others)[: self._capacity]

    def get(self, key: object, compute: Callable[[], Value], progress: Progress) -> Value:
        if (value := self.find(key)) is not None:
            return value
        with progress.holding(self._computing):
            if (value := self.find(key)) is None:
                self._entries = self._entries[: self._capacity - 1]  # free the memory first
                value = compute()
                self.put(key, value)
            return value
