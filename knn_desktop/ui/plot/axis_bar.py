"""Which two columns the scatter view shows."""

from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from knn_desktop.messages import Message
from knn_desktop.scene.picture import MAP, PRINCIPAL, best_axes, default_axes
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.state.worker import Lane
from knn_desktop.ui.widgets.controls import Picker, button, titled
from knn_desktop.ui.widgets.layouts import row
from knn_desktop.ui.widgets.text import tr

WHOLE_VIEWS = {-1: MAP, -2: PRINCIPAL}  # by their keys in the pickers


class AxisBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._view = session, session.view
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
        session.outdated.connect(self._lane.cancel)
        session.study_changed.connect(self._offer_features)
        self._view.axes_changed.connect(self._show)

    def _offer_features(self) -> None:
        study = self._session.study
        assert study is not None
        self._lane.cancel()  # a best view asked for meanwhile is of the earlier features
        names = study.data.features.names
        whole = {-1: tr("All (map)")} | ({-2: tr("All (PCA)")} if study.can_project else {})
        offer = (whole if len(names) > 2 or default_axes(study) == MAP else {}) | dict(
            enumerate(names)
        )
        for picker in self._pickers:
            picker.offer(offer, offer.values())
            picker.setEnabled(len(names) > 1)
        self._best.setVisible(len(names) > 2)
        self._show()

    def use_only_these(self) -> None:
        if study := self._session.study:
            features = study.data.outline.features
            self._session.document.edit(
                features=tuple(sorted(features[n] for n in self._view.axes))
            )

    def _show(self) -> None:
        whole = [key for key, axes in WHOLE_VIEWS.items() if axes == self._view.axes]
        for picker, feature in zip_longest(self._pickers, whole * 2 or self._view.axes):
            picker.show_key(feature)

    def _choose(self, axis: int, feature: int) -> None:
        axes = list(self._view.axes) if len(self._view.axes) == 2 else [int(not feature)] * 2
        if axes[1 - axis] == feature:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        self._view.set_axes(WHOLE_VIEWS.get(feature, tuple(axes)))

    def _find_best(self) -> None:
        if study := self._session.study:
            self._lane.submit(partial(best_axes, study), self._view.set_axes)
