"""The Explore tab: the scatter view and its controls."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from knn_desktop.study.dataset import Dataset
from knn_desktop.study.picture import PRINCIPAL, Probe, can_project, default_axes
from knn_desktop.ui.plot.legend import Legend, legend_entries
from knn_desktop.ui.plot.pane import Pane
from knn_desktop.ui.plot.points import Emphasis
from knn_desktop.ui.session import Session
from knn_desktop.ui.text import tr
from knn_desktop.ui.widgets import STRETCH, Picker, button, column, row, titled

PCA = -1


class ExploreTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._data: Dataset | None = None
        self.axes: tuple[int, ...] = PRINCIPAL
        self._pickers = Picker("x"), Picker("y")
        self.pane = Pane("scatter")
        self._only_two = button(
            tr("Use only these two"),
            "only two",
            self._use_only_these,
            tr("Leave the other columns out, so that the picture is the whole model."),
        )
        self._home = button(
            tr("Fit"),
            "fit",
            self.pane.reset_view,
            tr("Show all points again. Drag to pan, and scroll to zoom."),
        )
        self.legend = Legend()
        x, y = self._pickers
        bar = row(titled(tr("X"), x), x, titled(tr("Y"), y), y, self._only_two, STRETCH, self._home)
        self.setLayout(column(bar, self.pane, self.legend, margin=6, grow=self.pane))
        # Dimming at once would make every quick change flash.
        self._dimming = QTimer(self, singleShot=True, interval=200)

        for axis, picker in enumerate(self._pickers):
            picker.setMinimumContentsLength(13)
            picker.chosen.connect(lambda feature, axis=axis: self._choose_axis(axis, feature))
        self.legend.class_isolated.connect(lambda code: self.pane.emphasise(Emphasis(code)))
        self.pane.scene_changed.connect(self._show_scene)
        self.pane.canvas.probe_moved.connect(self._move_probe)
        self.pane.canvas.point_clicked.connect(self._choose_point)
        self._dimming.timeout.connect(lambda: self.pane.set_stale(True))
        self.pane.canvas.theme_changed.connect(self.legend.redraw)
        session.outdated.connect(self._outdate)
        session.study_changed.connect(self._follow_study)
        session.probe_changed.connect(self._show)
        session.evaluated.connect(lambda: self.pane.show_evaluation(session.evaluation))

    def show_axes(self, axes: tuple[int, ...]) -> None:
        scene, probe = self.pane.scene, self._session.probe
        if scene and probe.place is not None:  # a place means nothing on another plane
            self._session.probe = Probe(scene.probe_values(probe))
        self.axes = axes
        self._show()

    def _outdate(self) -> None:
        if self._session.study is None:
            self._data = None
            self.pane.clear()
            self.legend.show_entries([])
        elif not self._dimming.isActive():
            self._dimming.start()

    def _follow_study(self) -> None:
        study = self._session.study
        assert study is not None
        if study.data is not self._data:
            names = study.data.features.names
            before = [self._data.features.names[n] for n in self.axes] if self._data else []
            is_kept = (
                before
                and all(name in names for name in before)
                and len(before) == min(len(names), 2)
            )
            self.axes = tuple(map(names.index, before)) if is_kept else default_axes(study)
            self._data = study.data
            offer = ({PCA: tr("All columns (PCA)")} if can_project(study) else {}) | dict(
                enumerate(names)
            )
            for picker in self._pickers:
                picker.offer(offer, offer.values())
        if (evaluation := self._session.evaluation) and evaluation.study is not study:
            self.pane.show_evaluation(None)
        self._show()

    def _show(self) -> None:
        study = self._session.study
        if study is None or not self._session.is_current:
            return
        for picker, feature in zip(
            self._pickers, [*self.axes, None] if self.axes else (PCA, PCA), strict=False
        ):
            picker.show_key(feature)
            picker.setEnabled(len(study.data.rows.columns) > 1)
        self._only_two.setVisible(len(self.axes) == 2 < len(study.data.rows.columns))
        self.pane.show_study(study, self.axes, self._session.probe)

    def _show_scene(self) -> None:
        scene = self.pane.scene
        assert scene is not None
        if self._session.is_current and scene.study is self._session.study:
            self._dimming.stop()
            self.pane.set_stale(False)
        self.legend.show_entries(legend_entries(scene))

    def _choose_axis(self, axis: int, feature: int) -> None:
        if feature == PCA:
            self.show_axes(PRINCIPAL)
            return
        axes = list(self.axes or [int(not feature)] * 2)
        if axes[1 - axis] == feature:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        self.show_axes(tuple(axes))

    def _use_only_these(self) -> None:
        if self._data:
            features = self._data.outline.features
            self._session.document.edit(features=tuple(sorted(features[n] for n in self.axes)))

    def _move_probe(self, place: tuple[float, float]) -> None:
        if self.pane.scene and self.pane.scene.layout.axes == self.axes:
            self._session.set_probe(self._session.probe.moved_to(place))

    def _choose_point(self, point: int) -> None:
        scene = self.pane.scene
        if scene and scene.study is self._session.study:
            self._session.set_probe(Probe.on(scene.layout.row_of(point)))
