"""Which two columns the scatter view shows."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from knn_desktop.messages import Message
from knn_desktop.scene.picture import PRINCIPAL, best_axes, can_project, default_axes
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.state.worker import Lane
from knn_desktop.ui.widgets.controls import Picker, button, titled
from knn_desktop.ui.widgets.layouts import row
from knn_desktop.ui.widgets.text import tr

PCA = -1


class AxisBar(QWidget):
    about_to_change = Signal()
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.axes: tuple[int, ...] = PRINCIPAL
        self._names: tuple[str, ...] = ()
        self._pickers = x, y = Picker("x"), Picker("y")
        self._best = button(
            tr("Best view"),
            "best view",
            self._find_best,
            tr("Show the two columns that separate the classes best."),
        )
        self.setLayout(row(titled(tr("X"), x), x, titled(tr("Y"), y), y, self._best))
        self._lane = Lane(self, Message("Finding the best view"))
        for axis, picker in enumerate(self._pickers):
            picker.setMinimumContentsLength(11)
            picker.chosen.connect(partial(self._choose, axis))
        session.outdated.connect(self._outdate)

    def follow_study(self) -> None:
        """The axes keep their columns for as long as those are features."""
        study = self._session.study
        assert study is not None
        self._lane.cancel()  # a best view asked for meanwhile is of the earlier features
        names = study.data.features.names
        before = [self._names[n] for n in self.axes if self._names]
        if set(before) <= set(names) and len(before) == min(len(names), 2):
            self.axes = tuple(map(names.index, before))
        elif before or not self._names or not can_project(study):
            self.axes = default_axes(study)
        self._names = names
        offer = ({PCA: tr("All (PCA)")} if can_project(study) else {}) | dict(enumerate(names))
        for picker in self._pickers:
            picker.offer(offer, offer.values())
            picker.setEnabled(len(names) > 1)
        self._best.setVisible(len(names) > 2)
        self._show()

    def show_axes(self, axes: tuple[int, ...]) -> None:
        if axes != self.axes:
            self.about_to_change.emit()
            self.axes = axes
            self._show()
            self.changed.emit()

    def use_only_these(self) -> None:
        if study := self._session.study:
            features = study.data.outline.features
            self._session.document.edit(features=tuple(sorted(features[n] for n in self.axes)))

    def _outdate(self) -> None:
        self._lane.cancel()
        if self._session.study is None:
            self._names = ()

    def _show(self) -> None:
        for picker, feature in zip(
            self._pickers, [*self.axes, None] if self.axes else (PCA, PCA), strict=False
        ):
            picker.show_key(feature)

    def _choose(self, axis: int, feature: int) -> None:
        axes = list(self.axes or [int(not feature)] * 2)
        if axes[1 - axis] == feature:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        self.show_axes(PRINCIPAL if feature == PCA else tuple(axes))

    def _find_best(self) -> None:
        if study := self._session.study:
            self._lane.submit(partial(best_axes, study), self.show_axes)
