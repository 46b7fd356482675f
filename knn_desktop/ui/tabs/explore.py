"""The Explore tab: the scatter view and its controls."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox, QToolTip, QWidget

from knn_desktop.messages import Message
from knn_desktop.study.analysis import Study
from knn_desktop.study.probe import Probe
from knn_desktop.study.project import View
from knn_desktop.ui.plot.axis_bar import AxisBar
from knn_desktop.ui.plot.compare import PinnedView, Titled
from knn_desktop.ui.plot.hover import point_tip
from knn_desktop.ui.plot.legend import Legend, legend_entries
from knn_desktop.ui.plot.pane import Pane
from knn_desktop.ui.plot.points import Emphasis
from knn_desktop.ui.state.session import DIMMING_MS, Session, ready_study
from knn_desktop.ui.state.worker import Lane
from knn_desktop.ui.tabs.pad import DrawingPad
from knn_desktop.ui.widgets.controls import button, named, small_button, toggle
from knn_desktop.ui.widgets.layouts import STRETCH, boxed, column, row
from knn_desktop.ui.widgets.text import tr


class ExploreTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.pane = Pane("scatter")
        self.axis_bar = AxisBar(session)
        self._current = Titled(self.pane, tr("Now"))
        self._current.set_titled(False)
        self.pinned = PinnedView(self.pane)
        self.pinned.set_against(self.pane)
        self._current.set_against(self.pinned.pane)
        self.pad = DrawingPad(session)
        self.pad.hide()
        self.legend = Legend()
        self.shading = named(
            QCheckBox(tr("Shade")), "shade", tr("Paler regions where the vote is closer.")
        )
        self.compare = toggle(
            tr("Compare"),
            "compare",
            self._pin,
            tr("Pin these settings, and see them beside the next ones."),
        )
        self.draw = toggle(
            tr("Draw"),
            "draw",
            lambda _: self._offer_pad(),
            tr("Draw a digit and see it classified."),
        )
        self._only_two = button(
            tr("Use only these two"),
            "only two",
            self.axis_bar.use_only_these,
            tr("Leave the other columns out, so that the picture is the whole model."),
        )
        self._unlight = button(tr("Show all rows"), "show all", lambda: session.light_up(None))
        self._unlight.hide()
        self.pane.add_beside_caption(self._unlight, self._only_two)
        fit = small_button(
            tr("Fit"),
            "fit",
            self.pane.reset_view,
            tr("Show all points again. Drag to pan, and scroll to zoom."),
        )
        self.bar = boxed(row(self.axis_bar, STRETCH, self.draw, self.shading, self.compare, fit))
        self.beside = plots = row(self.pad, self.pinned, self._current)
        for place in (1, 2):
            plots.setStretch(place, 1)
        self._plots = boxed(column(plots, self.legend, grow=plots))
        self._is_spare, self._marks_mistakes = False, True
        self.page = column(self.bar, self._plots, margin=6, grow=self._plots)
        self.setLayout(self.page)
        self._dimming = QTimer(self, singleShot=True, interval=DIMMING_MS)
        self._pinning = Lane(self)
        self._panes: list[Pane] = []
        self.add_pane(self.pane)
        self._connect_pointer(self.pinned.pane)

        self.axis_bar.changed.connect(self._show)
        self.axis_bar.about_to_change.connect(self._fix_probe)
        self.shading.toggled.connect(self._shade)
        self.legend.class_isolated.connect(self._emphasise)
        self.pane.scene_changed.connect(self._show_scene)
        self.pane.canvas.theme_changed.connect(self.legend.redraw)
        self._dimming.timeout.connect(lambda: self._set_stale(self.pane.scene is not None))
        session.outdated.connect(self._outdate)
        session.study_changed.connect(self._follow_study)
        session.image_shape_changed.connect(self._offer_pad)
        session.probe_changed.connect(self._show)
        session.lit_changed.connect(self._emphasise)
        session.evaluated.connect(lambda: self._current.show_score(session.evaluation))

    def add_pane(self, pane: Pane) -> None:
        """Make a pane, which may be in another tab, show the same as ours."""
        self._panes.append(pane)
        pane.builder = self.pane.builder
        pane.shown.connect(self._show)
        pane.interrupted.connect(self._session.interrupted)
        self._connect_pointer(pane)
        self._session.evaluated.connect(lambda: pane.show_evaluation(self._session.evaluation))

    def set_plots_visible(self, is_visible: bool) -> None:
        self._plots.setVisible(is_visible)
        self.set_spare(self._is_spare)

    def mark_mistakes(self, marks_mistakes: bool) -> None:
        self._marks_mistakes = marks_mistakes
        self._emphasise()

    def set_spare(self, is_spare: bool) -> None:
        self._is_spare = is_spare
        self.bar.setVisible(not is_spare and not self._plots.isHidden())
        self.pane.footer.setVisible(not is_spare or self._has_hidden_columns())

    def _has_hidden_columns(self) -> bool:
        study = self._session.study
        return study is not None and len(study.data.rows.columns) > 2

    def view(self, view: View) -> View:
        """`view`, with what this tab shows."""
        study, (across, up) = self._session.study, self.pane.canvas.layers.ranges
        if study is None or self.pane.scene is None:
            return view
        view = replace(view, axes=self.axis_bar.axes, shaded=self.shading.isChecked())
        pinned = self.pinned.study
        if (
            pinned
            and pinned.data.rows.table is study.data.rows.table
            and _is_tested_alike(pinned, study)
        ):
            view = replace(view, pinned=pinned.settings.with_sources({}))
        return replace(view, ranges=((across[0], across[1]), (up[0], up[1]))).with_probe(
            self._session.probe, study
        )

    def show_view(self, view: View) -> None:
        study = self._session.study
        assert study is not None
        view = view.fitted_to(study)
        self.shading.setChecked(view.shaded)
        if view.axes is not None:
            self.axis_bar.show_axes(view.axes)
        self.pane.due_ranges = view.ranges and (view.axes, view.ranges)
        self._session.set_probe(view.probe(study) or Probe())
        if view.pinned:
            settings = view.pinned.with_sources(study.settings.sources)
            pipeline = self._session.pipeline.fork()
            self._pinning.submit(partial(ready_study, pipeline, settings), self._compare_with)

    def _connect_pointer(self, pane: Pane) -> None:
        pane.canvas.probe_moved.connect(partial(self._move_probe, pane))
        pane.canvas.point_clicked.connect(self._choose_point)
        pane.canvas.point_hovered.connect(partial(self._hover, pane))

    def _set_stale(self, is_stale: bool) -> None:
        for pane in self._panes:
            pane.set_stale(is_stale)

    def _shade(self, is_shaded: bool) -> None:
        for pane in (*self._panes, self.pinned.pane):
            pane.set_shaded(is_shaded)

    def _emphasise(self) -> None:
        lit = self._session.lit
        self._unlight.setVisible(lit is not None)
        for pane in (*self._panes, self.pinned.pane):
            pane.emphasise(Emphasis(self.legend.isolated, lit, self._marks_mistakes))

    def _offer_pad(self) -> None:
        has_images = self._session.image_shape is not None
        self.draw.setVisible(has_images)
        self.pad.setVisible(self.draw.isChecked() and has_images)

    def _pin(self, is_pinned: bool) -> None:
        self._compare_with(self._session.study if is_pinned else None)

    def _compare_with(self, study: Study | None) -> None:
        with QSignalBlocker(self.compare):
            self.compare.setChecked(study is not None)
        self.pinned.pin(study)
        self._current.set_titled(study is not None)
        self._current.show_score(self._session.current_evaluation)
        self._show()

    def _fix_probe(self) -> None:
        scene, probe = self.pane.scene, self._session.probe
        if scene and probe.place is not None:  # a place means nothing on another plane
            study = self._session.study
            is_current = study is not None and scene.study.data is study.data
            self._session.probe = Probe(scene.probe_values(probe) if is_current else probe.anchor)

    def _outdate(self) -> None:
        self._current.show_score(None)
        for pane in self._panes:
            pane.stop_sharpening()
        if self._session.study is None:
            self._pinning.cancel()
            self.compare.setChecked(False)
            for pane in self._panes:
                pane.clear()
            self.legend.show_entries([])
        elif not self._dimming.isActive():
            self._dimming.start()

    def _follow_study(self) -> None:
        scene, study = self.pane.scene, self._session.study
        if scene and study and not scene.layout.axes and scene.study.geometry != study.geometry:
            self._fix_probe()  # the components move with the scaling
        self.axis_bar.follow_study()
        for pane in self._panes:
            pane.resume()
            pane.show_evaluation(None)
        self._show()

    def _show(self) -> None:
        study, axes = self._session.study, self.axis_bar.axes
        if study is None or not self._session.is_current:
            return
        self._only_two.setVisible(
            len(axes) == 2 < len(study.data.rows.columns) and not self.pinned.study
        )
        self.shading.setEnabled(bool(study.data.classes))
        for pane in self._panes:
            if pane is self.pane or pane.isVisible():
                pane.show_study(study, axes, self._session.probe)
        self._show_pinned()
        self.set_spare(self._is_spare)

    def _show_pinned(self) -> None:
        scene = self.pane.scene
        is_due = (
            self.pinned.study
            and scene
            and scene.study is self._session.study
            and scene.layout.axes == self.axis_bar.axes
        )
        if is_due and scene and not self.pinned.follow(scene, self._session.probe):
            self.compare.setChecked(False)
            self._session.told.emit(
                Message(
                    "The comparison has ended: the pinned model does not have these axes or this "
                    "label."
                )
            )

    def _show_scene(self) -> None:
        scene = self.pane.scene
        assert scene is not None
        if self._session.is_current and scene.study is self._session.study:
            self._dimming.stop()
            self._set_stale(False)
        self.legend.show_entries(legend_entries(scene, self._marks_mistakes))
        self._show_pinned()

    def _move_probe(self, pane: Pane, place: tuple[float, float]) -> None:
        if pane.scene and self.pane.scene and self.pane.scene.layout.axes == self.axis_bar.axes:
            self._session.set_probe(self._session.probe.moved_to(place))

    def _choose_point(self, point: int) -> None:
        scene = self.pane.scene
        if scene and scene.study is self._session.study and point < len(scene.layout.places):
            self._session.set_probe(Probe.on(scene.layout.row_of(point)))

    def _hover(self, pane: Pane, point: int, position: QPoint) -> None:
        if pane.scene and 0 <= point < len(pane.scene.layout.places):
            QToolTip.showText(
                position,
                point_tip(pane.scene, point, pane.evaluation, self._session.image_shape),
                pane,
            )
        else:
            QToolTip.hideText()


def _is_tested_alike(pinned: Study, study: Study) -> bool:
    """A project holds one test file."""
    return pinned.test is None or pinned.settings.testing.source == study.settings.testing.source
