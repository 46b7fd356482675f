"""Everything inside the scatter view's axes, from the back to the front."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem

from knn_desktop.scene.refinement import Viewport
from knn_desktop.ui.plot.markers import Marker
from knn_desktop.ui.plot.points import Points
from knn_desktop.ui.plot.rasters import Raster
from knn_desktop.ui.widgets.theme import Theme

OFF_SCREEN = 1e5  # pixels; Qt's rasteriser misdraws much longer lines
PROBE_RADIUS = 9

Overlay = Callable[[QPainter, "Layers"], None]


@dataclass(frozen=True, eq=False)
class Neighborhood:
    place: np.ndarray  # the probe's
    marker: Marker  # of its prediction
    ends: np.ndarray  # (w, 2) the neighbours' places
    votes: np.ndarray
    voters: list[Marker]
    outline: np.ndarray | None


class Layers:
    """Draws in the view box's pixels, which keeps Qt away from numbers like 1e30."""

    def __init__(self) -> None:
        self.rect = QRectF()
        self.ranges: list[list[float]] = [[0, 1], [0, 1]]
        self.theme = Theme.current()
        self.zoom = 1.0  # of markers and lines
        self.regions: list[Raster] = []
        self.points: Points | None = None
        self.stamped: Raster | None = None
        self.as_shapes = False  # for a figure, in place of `stamped`
        self.neighborhood: Neighborhood | None = None
        self.probe_place: np.ndarray | None = None  # ahead of `neighborhood` during a drag
        self.is_stale = False
        self.overlay: Overlay | None = None
        self.shows_neighbors = self.shows_verdict = True  # a step-through holds them back

    def viewport(self, pixel_ratio: float) -> Viewport:
        (left, right), (bottom, top) = self.ranges
        width, height = (
            max(round(n * pixel_ratio), 1) for n in (self.rect.width(), self.rect.height())
        )
        return Viewport(left, right, bottom, top, width, height)

    def to_pixels(self, places: np.ndarray) -> np.ndarray:
        (left, right), (bottom, top) = self.ranges
        scale = self.rect.width() / (right - left), self.rect.height() / (bottom - top)
        return (places - [left, top]) * scale

    def to_place(self, pixel: QPointF) -> tuple[float, float]:
        (left, right), (bottom, top) = self.ranges
        return (
            left + pixel.x() / self.rect.width() * (right - left),
            top + pixel.y() / self.rect.height() * (bottom - top),
        )

    def pixel_points(self, places: np.ndarray) -> list[QPointF]:
        pixels = self.to_pixels(places).reshape(-1, 2)
        pixels /= np.maximum(np.abs(pixels).max(axis=1, keepdims=True) / OFF_SCREEN, 1)
        return [QPointF(x, y) for x, y in pixels.tolist()]

    def paint(self, painter: QPainter) -> None:
        painter.setClipRect(self.rect, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for sheet in self.regions if self.shows_verdict else ():
            self._paint_sheet(painter, sheet)
        if self.stamped:
            self._paint_sheet(painter, self.stamped)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.as_shapes and (points := self.points):
            inside = self.viewport(1).pixels(points.places)[0]
            for centre, kind in zip(
                self.pixel_points(points.places[inside]), points.kinds[inside], strict=True
            ):
                points.markers[kind].paint(painter, centre, points.size * self.zoom, self.theme)
        if self.overlay:
            self.overlay(painter, self)
        if near := self.neighborhood:
            centre = self.pixel_points(
                near.place if self.probe_place is None else self.probe_place
            )[0]
            if self.shows_neighbors:
                self._paint_neighbors(painter, near, centre)
            self._paint_probe(painter, near.marker, centre)
        if self.is_stale:
            painter.fillRect(self.rect, translucent(self.theme.paper, 0.6))

    def _paint_sheet(self, painter: QPainter, sheet: Raster) -> None:
        view = sheet.view
        corners = self.to_pixels(np.array([[view.left, view.top], [view.right, view.bottom]]))
        if np.abs(corners).max() < OFF_SCREEN:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not sheet.is_final)
            target = QRectF(*(QPointF(x, y) for x, y in corners.round(3).tolist()))
            painter.drawImage(target, sheet.image)

    def _paint_neighbors(self, painter: QPainter, near: Neighborhood, centre: QPointF) -> None:
        theme, zoom = self.theme, self.zoom
        if near.outline is not None:
            # Smoothing the fill, or a line over a pixel wide, would take most of a frame.
            outline = QPolygonF(self.pixel_points(near.outline))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(translucent(theme.paper, 0.22))
            painter.drawPolygon(outline)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.ink, 1 if zoom == 1 else 1.3 * zoom))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(outline)
        ends = self.pixel_points(near.ends)
        thickest = float(np.interp(len(ends), [5, 60], [2.4, 1])) * zoom
        for end, vote in zip(ends, near.votes / (near.votes.max(initial=0) or 1), strict=True):
            painter.setPen(
                QPen(translucent(theme.ink, 0.3 + 0.45 * vote), max(thickest * vote, 0.7))
            )
            painter.drawLine(centre, end)
        size = max(self.points.size if self.points else 0, 8) * 1.2 * zoom
        for end, voter in zip(ends, near.voters, strict=True):
            voter.paint(painter, end, size, theme)

    def _paint_probe(self, painter: QPainter, marker: Marker, centre: QPointF) -> None:
        theme = self.theme
        radius = PROBE_RADIUS * self.zoom * (1.5 if self.theme.probe_colour else 1)
        painter.setPen(
            QPen(
                QColor(theme.probe_colour or theme.ink),
                radius / (2.5 if theme.probe_colour else 4.5),
            )
        )
        painter.setBrush(theme.paper)
        painter.drawEllipse(centre, radius, radius)
        if self.shows_verdict:
            marker.paint(painter, centre, radius, theme)
        else:
            font = painter.font()
            font.setPixelSize(round(radius * 1.5))
            font.setBold(True)
            painter.setFont(font)
            painter.drawText(
                QRectF(centre, centre).adjusted(-radius, -radius, radius, radius),
                Qt.AlignmentFlag.AlignCenter,
                "?",
            )


class LayersItem(QGraphicsItem):
    def __init__(self, box: pg.ViewBox, layers: Layers) -> None:
        super().__init__(box)
        self._box, self._layers = box, layers

    def follow_box(self) -> None:
        self.prepareGeometryChange()
        self._layers.rect = QRectF(self._box.rect())
        self._layers.ranges = [[float(end) for end in ends] for ends in self._box.viewRange()]

    def boundingRect(self) -> QRectF:
        return self._layers.rect

    def paint(self, painter: QPainter, *_: object) -> None:
        self._layers.paint(painter)


def translucent(colour: QColor, opacity: float) -> QColor:
    colour.setAlphaF(opacity)
    return colour
