"""The page shown before any table is open."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QPushButton, QWidget

from knn_desktop.study.samples import PREFIX, SAMPLES
from knn_desktop.ui.text import as_html, tr
from knn_desktop.ui.theme import Theme, mix
from knn_desktop.ui.widgets import STRETCH, Text, boxed, column, row


class Card(QAbstractButton):
    """A title with a line about it."""

    def __init__(self, title: str, detail: str) -> None:
        super().__init__()
        self._title, self._detail = title, detail
        self.setAccessibleName(title)
        self.setToolTip(as_html(detail))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        return QSize(200, 2 * self.fontMetrics().height() + 16)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self), Theme.current()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.accent if self.hasFocus() or self.underMouse() else theme.faint)
        painter.setBrush(mix(theme.paper, theme.accent, 0.12 * self.underMouse()))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        inside, font = self.rect().adjusted(12, 7, -10, -7), self.font()
        for text, colour, edge in (
            (self._title, theme.ink, Qt.AlignmentFlag.AlignTop),
            (self._detail, theme.quiet, Qt.AlignmentFlag.AlignBottom),
        ):
            font.setBold(edge == Qt.AlignmentFlag.AlignTop)
            painter.setFont(font)
            painter.setPen(colour)
            fitted = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, inside.width()
            )
            painter.drawText(inside, edge, fitted)


class DropZone(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self), Theme.current()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.accent, 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(mix(theme.paper, theme.accent, 0.05))
        painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 10, 10)


class Welcome(QWidget):
    open_requested = Signal()
    data_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        button = QPushButton(tr("Open a table…"))
        button.clicked.connect(self.open_requested)
        title = Text(tr("Drop a table here"), size=1.9, bold=True)
        hint = Text(
            tr("One row for each example. Drop two files to train on one and test on the other."),
            quiet=True,
        )
        zone = DropZone()
        centred = (row(STRETCH, part, STRETCH) for part in (title, hint, button))
        zone.setLayout(column(*centred, margin=26))
        samples = QGridLayout()
        for place, (name, sample) in enumerate(SAMPLES.items()):
            card = Card(tr(sample.title), tr(sample.description))
            card.setObjectName(PREFIX + name)
            card.clicked.connect(lambda _=False, data=PREFIX + name: self.data_chosen.emit(data))
            samples.addWidget(card, *divmod(place, 2))
        content = column(zone, Text(tr("Or try a sample"), bold=True), samples)
        content.setSpacing(12)
        page = boxed(content)
        page.setMaximumWidth(980)
        centre = row(STRETCH, page, STRETCH)
        centre.setStretch(1, 20)
        self.setLayout(column(STRETCH, centre, STRETCH, margin=12))
