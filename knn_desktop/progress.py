"""The one object through which long functions report and are cancelled."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise


class Cancelled(Exception):
    """Raised inside a long function whose result is no longer wanted."""


@dataclass(frozen=True)
class Progress:
    """Covers the span `start` to `end` of a whole job. Any thread may call it."""

    on_report: Callable[[float, str], None] = lambda fraction, activity: None
    is_cancelled: Callable[[], bool] = lambda: False
    start: float = 0.0
    end: float = 1.0
    activity: str = ""

    def check(self) -> None:
        if self.is_cancelled():
            raise Cancelled

    def report(self, fraction: float) -> None:
        """Say how much of this span is done, from 0 to 1. Raises `Cancelled`."""
        self.check()
        self.on_report(self._within(fraction), self.activity)

    def part(self, start: float, end: float) -> "Progress":
        """The progress of one step, which covers `start` to `end` of this span."""
        return replace(self, start=self._within(start), end=self._within(end))

    def parts(self, *costs: float) -> list["Progress"]:
        """The progress of steps that follow each other, and cost about so much."""
        edges = [done / sum(costs) for done in accumulate(costs)]
        return [self.part(start, end) for start, end in pairwise([0, *edges])]

    def doing(self, activity: str) -> "Progress":
        return replace(self, activity=activity)

    def muted(self) -> "Progress":
        """Cancels with this one, but reports nothing."""
        return Progress(is_cancelled=self.is_cancelled)

    @contextmanager
    def holding(self, lock: threading.Lock) -> Iterator[None]:
        """Take a lock that another long job may hold, and stay cancellable while waiting."""
        while not lock.acquire(timeout=0.02):
            self.check()
        try:
            yield
        finally:
            lock.release()

    def _within(self, fraction: float) -> float:
        return self.start + fraction * (self.end - self.start)


SILENT = Progress()
