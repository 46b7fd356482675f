"""Rows as small pictures."""

import base64
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from knn_desktop.scene.images import ImageShape
from knn_desktop.ui.widgets.text import tr
from knn_desktop.ui.widgets.theme import Theme

SIDE = 42


def thumbnail(shape: ImageShape, values: np.ndarray, side: int = SIDE) -> QImage:
    grey = np.rint(255 * (1 - shape.darkness(values))).astype(np.uint8)
    image = QImage(
        grey.data, shape.width, shape.height, shape.width, QImage.Format.Format_Grayscale8
    )
    return image.copy().scaled(
        side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


def thumbnail_html(shape: ImageShape, values: np.ndarray) -> str:
    buffer = QBuffer()
    thumbnail(shape, values, 84).save(buffer, "PNG")  # type: ignore[call-overload]
    return f'<img src="data:image/png;base64,{base64.b64encode(buffer.data().data()).decode()}">'


class Thumbnails(QWidget):
    """The probe, then its neighbours, each over its label."""

    MOST = 18

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("thumbnails")
        self.setAccessibleName(tr("The probe and its neighbours as pictures"))
        self.pictures: Sequence[tuple[QImage, str]] = ()

    def show_pictures(self, pictures: Sequence[tuple[QImage, str]]) -> None:
        self.pictures = pictures
        self.setVisible(bool(pictures))
        self.setFixedHeight(
            self._place(len(pictures) - 1).bottom() + self.fontMetrics().height() + 2
            if pictures
            else 0
        )
        self.update()

    def _place(self, number: int) -> QRect:
        parent = self.parentWidget()
        line, place = divmod(number, max((parent.width() if parent else 0) // (SIDE + 3), 6))
        return QRect(
            place * (SIDE + 3), line * (SIDE + self.fontMetrics().height() + 2), SIDE, SIDE
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self), Theme.current()
        for number, (image, label) in enumerate(self.pictures):
            area = self._place(number)
            painter.drawImage(area.topLeft(), image)
            painter.setPen(theme.faint if number else theme.accent)
            painter.drawRect(area.adjusted(0, 0, -1, -1))
            painter.setPen(theme.ink)
            text = self.fontMetrics().elidedText(label, Qt.TextElideMode.ElideRight, SIDE)
            painter.drawText(area.translated(0, SIDE), Qt.AlignmentFlag.AlignHCenter, text)
