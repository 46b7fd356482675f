"""Which two columns the scatter view shows."""

from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from knn_desktop.messages import Message
from knn_desktop.scene.picture import PRINCIPAL, best_axes
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.state.worker import Lane
from knn_desktop.ui.widgets.controls import Picker, button, titled
from knn_desktop.ui.widgets.layouts import row
from knn_desktop.ui.widgets.text import tr

PCA = -1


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
        offer = ({PCA: tr("All (PCA)")} if study.can_project else {}) | dict(enumerate(names))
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
        for picker, feature in zip_longest(self._pickers, self._view.axes or (PCA, PCA)):
            picker.show_key(feature)

    def _choose(self, axis: int, feature: int) -> None:
        axes = list(self._view.axes or [int(not feature)] * 2)
        if axes[1 - axis] == feature:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        self._view.set_axes(PRINCIPAL if feature == PCA else tuple(axes))

    def _find_best(self) -> None:
        if study := self._session.study:
            self._lane.submit(partial(best_axes, study), self._view.set_axes)
