"""A few named amounts, as bars."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from knn_desktop.ui.text import as_html
from knn_desktop.ui.theme import Theme, mix


@dataclass(frozen=True)
class Bar:
    name: str
    share: float  # of the full length
    amount: str
    colour: QColor | None = None
    icon: QIcon | None = None


class Bars(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        words = "\n".join(f"{bar.name}: {bar.amount}" for bar in bars)
        self.setAccessibleDescription(words)
        self.setToolTip(as_html(words))
        self.setFixedHeight(len(bars) * (self.fontMetrics().height() + 2))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, metrics = QPainter(self), Theme.current(), self.fontMetrics()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(1 if self.isEnabled() else 0.45)
        line, names, amounts = (
            metrics.height() + 2,
            self.width() * 0.44,
            metrics.horizontalAdvance("0.0000"),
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
