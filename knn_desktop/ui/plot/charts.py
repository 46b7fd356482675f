"""The line and dot charts of the Evaluate and Tune tabs."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from knn_desktop.model.tasks.classes import Roc
from knn_desktop.sampling import sample_rows
from knn_desktop.study.evaluation import Evaluation
from knn_desktop.study.tuning import Curve, measure_name
from knn_desktop.ui.plot.axes import Plot
from knn_desktop.ui.widgets.text import as_html, shortened, tr
from knn_desktop.ui.widgets.theme import Theme

DASHED = Qt.PenStyle.DashLine
MOST_CURVES, MOST_NAMED, MOST_DOTS = 30, 6, 2000


class PixelCurve(pg.PlotCurveItem):
    """Drawn in pixels, so that its width grows with an enlarged figure."""

    def paint(self, painter: QPainter, *_: object) -> None:
        path, pen = painter.transform().map(self.getPath()), QPen(self.opts["pen"])
        pen.setCosmetic(False)
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(path, pen)


class Chart(Plot):
    """Redraws itself from `_drawing` when the theme changes."""

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title)
        self.box.setMouseEnabled(False, False)
        self._drawing: Callable[[], None] = lambda: None
        self._legend = self.addLegend(offset=(-8, -8), verSpacing=-4)
        self._legend.mouseDragEvent = lambda event: None

    def draw(self, drawing: Callable[[], None]) -> None:
        self._drawing = drawing
        self.getPlotItem().clear()
        self._legend.clear()
        self._legend.setLabelTextColor(self.theme.ink)
        self._legend.setLabelTextSize(f"{self.font().pointSizeF()}pt")
        drawing()

    def apply_theme(self, theme: Theme) -> None:
        super().apply_theme(theme)
        if "_drawing" in vars(self):
            self.draw(self._drawing)

    def line(
        self, x: object, y: object, colour: QColor, name: str = "", **style: object
    ) -> pg.PlotCurveItem:
        pen = pg.mkPen(colour, **{"width": 2, **style})
        item = PixelCurve(
            np.array(x, float),
            np.array(y, float),
            pen=pen,
            antialias=True,
            name=as_html(name) if name else None,
        )
        self.addItem(item)
        return item


class RocChart(Chart):
    def __init__(self) -> None:
        super().__init__("roc", tr("ROC curves"))
        for axis, title in zip(
            self.axes, (tr("False positive rate"), tr("True positive rate")), strict=True
        ):
            axis.is_percent = True
            axis.show_scale(title)
        self.box.setRange(xRange=(0, 1), yRange=(0, 1), padding=0.03)

    def show_curves(self, curves: list[Roc | None], classes: tuple[str, ...]) -> None:
        def drawing() -> None:
            self.line([0, 1], [0, 1], self.theme.quiet, width=1, style=DASHED)
            for code, curve in enumerate(curves[:MOST_CURVES]):
                if curve:
                    name = (
                        f"{shortened(classes[code], 18)} ({curve.auc:.3f})"
                        if len(curves) <= MOST_NAMED
                        else ""
                    )
                    kept = np.unique(np.linspace(0, len(curve.true_rates) - 1, 300).astype(int))
                    self.line(
                        curve.false_rates[kept],
                        curve.true_rates[kept],
                        self.theme.class_colour(code),
                        name,
                    )

        self.draw(drawing)


class FitChart(Chart):
    def __init__(self) -> None:
        super().__init__("fit chart", tr("Predicted against actual"))

    def show_evaluation(self, evaluation: Evaluation) -> None:
        shown = sample_rows(len(evaluation.tested), MOST_DOTS)
        actual = evaluation.rows.truth[evaluation.tested[shown]]
        predicted = evaluation.answers.predicted[shown]
        ends = min(actual.min(), predicted.min()), max(actual.max(), predicted.max())
        label = evaluation.study.data.outline.label_column
        title = (
            tr("Actual")
            if len(shown) == len(evaluation.tested)
            else tr("Actual (a sample of {count:,} rows)", count=len(shown))
        )
        self.axes[0].show_scale(title, label)
        self.axes[1].show_scale(tr("Predicted"), label)

        def drawing() -> None:
            self.line(ends, ends, self.theme.quiet, width=1, style=DASHED)
            colour = self.theme.class_colour(0)
            colour.setAlphaF(0.6)
            self.addItem(
                pg.ScatterPlotItem(actual, predicted, pen=None, brush=pg.mkBrush(colour), size=6)
            )
            self.box.setRange(xRange=ends, yRange=ends, padding=0.04)

        self.draw(drawing)


class KChart(Chart):
    k_chosen = Signal(int)

    def __init__(self, name: str = "k curve") -> None:
        super().__init__(name, tr("Score against k. The arrow keys change k."))
        self.curve: Curve | None = None
        self._k = 1
        self._as_error = False
        self._automatic: float | None = None
        self._marker = pg.InfiniteLine()
        self.axes[0].is_whole = True
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_curve(self, curve: Curve | None, as_error: bool = False) -> None:
        self.curve, self._as_error = curve, as_error
        if curve is None:
            for axis in self.axes:
                axis.show_scale("")
        self.draw(lambda: self._draw_curve(curve, as_error) if curve else None)

    def show_automatic(self, score: float | None) -> None:
        """A level line for the automatic model, which has no k."""
        if score != self._automatic:
            self._automatic = score
            self.show_curve(self.curve, self._as_error)

    def show_k(self, k: int) -> None:
        self._k = k
        self._marker.setValue(k)

    def _draw_curve(self, curve: Curve, as_error: bool) -> None:
        theme, is_share = self.theme, bool(curve.study.data.classes)
        ks, *scores, spread = np.array(
            [(p.recipe.k, p.score, p.training, p.spread) for p in curve.points]
        ).T
        as_error &= is_share
        validation, training = (1 - s if as_error else s for s in scores)
        colour, tint = theme.class_colour(0), theme.class_colour(0)
        tint.setAlphaF(0.18)
        edges = [
            np.clip(validation + sign * spread, 0 if is_share else -np.inf, 1) for sign in (-1, 1)
        ]
        self.addItem(
            pg.FillBetweenItem(*(pg.PlotCurveItem(ks, edge) for edge in edges), brush=tint)
        )
        self.line(ks, validation, colour, tr("Unseen rows, ± spread"))
        self.line(ks, training, theme.class_colour(1), tr("Training rows"), style=DASHED)
        best = curve.points.index(curve.best)
        self.addItem(
            pg.ScatterPlotItem(
                [ks[best]], [validation[best]], pen=theme.paper, brush=colour, size=11
            )
        )
        self._marker = pg.InfiniteLine(self._k, pen=pg.mkPen(theme.ink, width=1))
        self.addItem(self._marker)
        self.axes[1].is_percent = is_share
        self.axes[0].show_scale(tr("Neighbours k"))
        self.axes[1].show_scale(tr("Error") if as_error else tr(measure_name(curve.study)))
        low = min(edges[0].min(), training.min())
        high = max(edges[1].max(), training.max())
        if (level := self._automatic) is not None and np.isfinite(level):
            self.line((0.5, ks[-1] + 0.5), (level, level), theme.class_colour(2), tr("Automatic"))
            low, high = min(low, level), max(high, level)
        room = max(high - low, 0.01)
        limits = (
            (low - 0.04 * room, high + 0.4 * room)
            if as_error
            else (low - 0.3 * room, high + 0.04 * room)
        )
        self._legend.anchor(*[(1, int(not as_error))] * 2, (-12, 6 if as_error else -6))
        self.box.setRange(xRange=(0.5, ks[-1] + 0.5), yRange=limits, padding=0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._choose(round(self.box.mapSceneToView(event.position()).x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())):
            self._choose(self._k + step)
        else:
            event.ignore()

    def _choose(self, k: int) -> None:
        if self.curve:
            self.k_chosen.emit(int(np.clip(k, 1, self.curve.points[-1].recipe.voting.k)))
