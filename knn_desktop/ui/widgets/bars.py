"""A few named amounts, as bars."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.ui.widgets.text import as_html
from knn_desktop.ui.widgets.theme import Theme, mix


@dataclass(frozen=True)
class Bar:
    name: str
    share: float  # of the full length
    amount: str
    colour: QColor | None = None
    icon: QIcon | None = None
    mark: float | None = None  # a share to draw a line at


class Bars(QWidget):
    def __init__(self, title: str, size: float = 1, names: float = 0.44) -> None:
        """`names` is their share of the width."""
        super().__init__()
        self.setAccessibleName(title)
        self._size, self._names = size, names
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar]) -> None:
        is_resized, self.bars = len(bars) != len(self.bars), bars
        words = "\n".join(f"{bar.name}: {bar.amount}" for bar in bars)
        self.setAccessibleDescription(words)
        self.setToolTip(as_html(words))
        if is_resized:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, len(self.bars) * self._line())

    def _font(self) -> QFont:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * self._size)
        return font

    def _line(self) -> int:
        return round((QFontMetrics(self._font()).height() + 2) * self._size**0.8)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        theme = Theme.current()
        metrics = QFontMetrics(self._font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font())
        painter.setOpacity(1 if self.isEnabled() else 0.45)
        line = self._line()
        names = self.width() * self._names
        amounts = (
            max(map(metrics.horizontalAdvance, ["100%", *(bar.amount for bar in self.bars)])) + 10
        )
        middle = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
        for place, bar in enumerate(self.bars):
            top, left = place * line, line + 2 if bar.icon else 0
            if bar.icon:
                bar.icon.paint(painter, 0, top + 1, line - 2, line - 2)
            painter.setPen(theme.ink)
            name = metrics.elidedText(bar.name, Qt.TextElideMode.ElideMiddle, int(names - left - 6))
            painter.drawText(QRectF(left, top, names - left, line), middle, name)
            painter.drawText(
                QRectF(0, top, self.width(), line), middle | Qt.AlignmentFlag.AlignRight, bar.amount
            )
            track = QRectF(names, top + line * 0.22, self.width() - names - amounts, line * 0.56)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, share in (
                (mix(theme.paper, theme.ink, 0.14), 1),
                (bar.colour or theme.quiet, bar.share),
            ):
                painter.setBrush(colour)
                painter.drawRoundedRect(track.adjusted(0, 0, track.width() * (share - 1), 0), 2, 2)
            if bar.mark is not None:
                at = track.left() + track.width() * bar.mark
                painter.fillRect(QRectF(at - 1, top + 1, 2, line - 2), theme.ink)
