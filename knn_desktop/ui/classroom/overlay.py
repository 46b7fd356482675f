"""Draws a shot over the scatter view."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QApplication

from knn_desktop.study.teaching.shots import Shot
from knn_desktop.ui.plot.layers import Layers, translucent


def paint_shot(shot: Shot, places: np.ndarray, painter: QPainter, layers: Layers) -> None:
    if layers.probe_place is None:
        return
    theme, zoom, centre = layers.theme, layers.zoom, layers.pixel_points(layers.probe_place)[0]
    for corners in shot.ruled_out:
        painter.fillRect(QRectF(*layers.pixel_points(corners)), translucent(theme.ink, 0.16))
    painter.setPen(QPen(theme.ink, 2 * zoom))
    for wall in shot.walls:
        painter.drawLine(*layers.pixel_points(wall))
    if shot.radius:
        painter.setPen(QPen(theme.accent, 2 * zoom))
        painter.setBrush(translucent(theme.accent, 0.1))
        painter.drawEllipse(
            QRectF(*layers.pixel_points(layers.probe_place + np.array([[-1], [1]]) * shot.radius))
        )
    painter.setPen(QPen(translucent(theme.ink, 0.5 if len(shot.rays) < 20 else 0.14), zoom))
    for end in layers.pixel_points(places[list(shot.rays)]):
        painter.drawLine(centre, end)
    if shot.focus is not None:
        painter.setPen(QPen(theme.accent, 3 * zoom))
        painter.drawLine(centre, layers.pixel_points(places[shot.focus])[0])
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * 1.25)
    font.setBold(True)
    painter.setFont(font)
    taken: list[QRectF] = []
    for point, tag in shot.tags.items():
        area = QRectF(painter.fontMetrics().boundingRect(tag)).adjusted(-3, 0, 4, 0)
        spot, reach = layers.pixel_points(places[point])[0], 10 * zoom
        for offset in (
            QPointF(reach, -area.height()),
            QPointF(reach, 0),
            QPointF(-reach - area.width(), -area.height()),
            QPointF(-reach - area.width(), 0),
        ):
            area.moveTopLeft(spot + offset)
            if layers.rect.contains(area) and not any(map(area.intersects, taken)):
                taken.append(QRectF(area))
                painter.fillRect(area, translucent(QColor(theme.paper), 0.8))
                painter.setPen(theme.ink)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, tag)
                break
