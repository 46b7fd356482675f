"""The part of a project that changes no result."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.model.space import LARGEST_VALUE
from knn_desktop.study.analysis import Study
from knn_desktop.study.probe import Probe, RowRef
from knn_desktop.study.settings import Settings

MAP = (-1,)  # in place of two columns: a map of the model's own distance


@dataclass(frozen=True)
class View:
    """Where the user was looking. What does not fit the data is passed over."""

    tab: str = "explore"
    axes: tuple[int, ...] | None = None  # among the features; empty for the PCA plane
    ranges: tuple[tuple[float, float], tuple[float, float]] | None = None
    shaded: bool = False
    image_width: int | None = None
    probe_values: tuple[float | None, ...] | None = None
    probe_place: tuple[float, float] | None = None
    probe_row: int | None = None
    pinned: Settings | None = None  # for comparison, without their files

    def with_probe(self, probe: Probe, study: Study) -> "View":
        values = (
            None
            if probe.anchor is None
            else tuple(None if np.isnan(v) else v for v in probe.anchor.tolist())
        )
        row = probe.row.index if probe.row and probe.row.rows is study.data.rows else None
        place = probe.place and (float(probe.place[0]), float(probe.place[1]))
        return replace(self, probe_values=values, probe_place=place, probe_row=row)

    def fitted_to(self, study: Study) -> "View":
        count, axes = len(study.data.rows.columns), self.axes
        if axes == MAP:
            return replace(self, probe_place=None)
        if axes is None or not (
            len(set(axes) & set(range(count))) == len(axes) == min(count, 2)
            if axes
            else study.can_project
        ):
            return replace(self, axes=None, ranges=None, probe_place=None)
        is_sound = all(
            -LARGEST_VALUE < low < high < LARGEST_VALUE for low, high in self.ranges or ()
        )
        return self if is_sound else replace(self, ranges=None)

    def probe(self, study: Study) -> Probe | None:
        """None if it was never moved."""
        rows, categorical = study.data.rows, study.data.features.categorical
        if self.probe_row is not None and 0 <= self.probe_row < len(rows.values):
            return Probe.on(RowRef(rows, self.probe_row))
        values = np.array(self.probe_values or (), float)
        is_sound = len(values) == len(categorical) and not np.isnan(values[categorical]).any()
        for n, corpus in study.data.features.corpora.items() if is_sound else ():
            values[n] = values[n] if values[n] < len(corpus.own) else -1  # such a code is not kept
        return (
            Probe(values if is_sound else None, self.probe_place)
            if is_sound or self.probe_place
            else None
        )
