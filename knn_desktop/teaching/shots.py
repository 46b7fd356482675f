"""One moment of an explanation that unfolds on the scatter view."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from knn_desktop.messages import Message


@dataclass(frozen=True, eq=False)
class Shot:
    """Points are rows of the training table, and places are on the plane."""

    text: Message
    detail: str = ""  # such as a formula
    rays: tuple[int, ...] = ()  # thin lines from the probe
    focus: int | None = None  # a thick one
    tags: Mapping[int, str] = field(default_factory=dict)
    walls: tuple[np.ndarray, ...] = ()  # each (2, 2): from and to
    ruled_out: tuple[np.ndarray, ...] = ()  # each (2, 2): opposite corners
    radius: float | None = None  # of a circle about the probe
    shows_neighbors: bool = False
    shows_verdict: bool = False
    rows: np.ndarray = field(default_factory=lambda: np.arange(0))  # listed beside the plot
    distances: np.ndarray = field(default_factory=lambda: np.empty(0))  # theirs
    kept: int = 0  # how many of them are marked
