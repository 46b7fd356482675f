"""A read-only grid that asks only for the cells in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from knn_desktop.ui.widgets.text import as_html
from knn_desktop.ui.widgets.theme import Theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
TOP = QModelIndex()
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
FITTED_COLUMNS = 40
BAR_TEXT = 3  # line heights kept beside a bar for its number
BACKGROUND = int(Role.BackgroundRole)
# Looking up an enum member is slow, and a view asks for seven roles of every cell.
DISPLAY, ALIGNMENT, DECORATION, TOOL_TIP = map(
    int, (Role.DisplayRole, Role.TextAlignmentRole, Role.DecorationRole, Role.ToolTipRole)
)


@dataclass(frozen=True)
class Field:
    title: str
    text: Callable[[int], str]
    is_number: bool = False
    icon: Callable[[int], QIcon | None] | None = None
    tip: str = ""
    shade: Callable[[int], QColor] | None = None
    bar: Callable[[int], float] | None = None  # its length, up to 1
    width: int = 0  # in characters, where the first cells are no guide


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.fields: Sequence[Field] = ()
        self.count = 0
        self.row_title: Callable[[int], str] = str

    def rowCount(self, parent: Index = TOP) -> int:
        return self.count

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.fields)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == DISPLAY:
            return self.fields[index.column()].text(index.row())[:500]
        if role == ALIGNMENT:
            field = self.fields[index.column()]
            return RIGHT if field.is_number or field.bar else LEFT
        if role == DECORATION and (icon := self.fields[index.column()].icon):
            return icon(index.row())
        if role == BACKGROUND and (shade := self.fields[index.column()].shade):
            return shade(index.row())
        if role == TOOL_TIP and len(text := self.fields[index.column()].text(index.row())) > 12:
            return as_html(text[:500])
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return self.row_title(section) if role == DISPLAY and section < self.count else None
        if section >= len(self.fields):
            return None
        field = self.fields[section]
        if role == TOOL_TIP:
            return as_html(f"{field.title}\n{field.tip}".strip())
        if role == ALIGNMENT:
            return RIGHT if field.is_number else LEFT
        return field.title if role == DISPLAY else None


class BarDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = index.model()
        assert isinstance(model, GridModel)
        length, theme = model.fields[index.column()].bar, Theme.current()
        assert length is not None
        super().paint(painter, option, index)
        track = QRectF(option.rect).adjusted(2, 5, -BAR_TEXT * option.fontMetrics.height(), -5)
        painter.fillRect(track, theme.faint)
        track.setWidth(track.width() * length(index.row()))
        painter.fillRect(track, theme.class_colour(index.column() - 1))


class GridView(QTableView):
    row_chosen = Signal(int)  # by the user, with the mouse or the keys

    def __init__(self, name: str, title: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(title)
        self._model = GridModel(self)
        self._bars = BarDelegate(self)
        self._is_quiet = False
        self.setModel(self._model)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setCornerButtonEnabled(False)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        across.setDefaultSectionSize(self.fontMetrics().horizontalAdvance("Column 0000") + 10)
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setMinimumSectionSize(0)
        self._fit_rows()
        down.setDefaultAlignment(RIGHT)
        for header in (across, down):
            header.setHighlightSections(False)
        self.selectionModel().selectionChanged.connect(self._announce)

    def show_rows(
        self, fields: Sequence[Field], count: int, row_title: Callable[[int], str] | None = None
    ) -> None:
        model = self._model
        same_fields = [f.title for f in fields] == [f.title for f in model.fields]
        reshaped = not same_fields or count != model.count
        if reshaped:
            model.beginResetModel()
        model.fields, model.count, model.row_title = fields, count, row_title or str
        if reshaped:
            model.endResetModel()
        self.verticalHeader().setVisible(row_title is not None)
        if not same_fields:
            self._fit_columns()
        if count and row_title:
            model.headerDataChanged.emit(Qt.Orientation.Vertical, 0, count - 1)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Keeps Python's lock throughout. Otherwise each cell queues for it behind a worker."""
        super().paintEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()
            self._fit_columns()

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)

    def height_for(self, rows: int) -> int:
        parts = self.horizontalHeader(), self.horizontalScrollBar()
        borders = sum(part.sizeHint().height() for part in parts) + 2 * self.frameWidth()
        return self.verticalHeader().defaultSectionSize() * rows + borders

    def show_chosen(self, row: int | None) -> None:
        self._is_quiet = True
        if row is None:
            self.clearSelection()
        elif row != self.currentIndex().row() or not self.selectionModel().hasSelection():
            self.setCurrentIndex(self._model.index(row, max(self.columnAt(0), 0)))
        self._is_quiet = False

    def _announce(self) -> None:
        ranges = self.selectionModel().selection()
        if not self._is_quiet and not ranges.isEmpty():
            self.row_chosen.emit(ranges.first().top())

    def _fit_columns(self) -> None:
        """From a few cells each: Qt's own fitting asks for thousands."""
        metrics, count = self.fontMetrics(), self._model.count
        for place, field in enumerate(self._model.fields[:FITTED_COLUMNS]):
            texts = (field.text(row)[:40] for row in range(0, count, count // 12 + 1))
            cells = max(map(metrics.horizontalAdvance, texts), default=0) + 24 * bool(field.icon)
            letter = metrics.horizontalAdvance("0")
            later = 3 * letter * field.is_number  # the numbers change, and the widths do not
            width = max(cells, later, metrics.horizontalAdvance(field.title)) + 18
            self.setColumnWidth(place, field.width * letter or min(width, 26 * letter))
            if field.bar:
                self.setItemDelegateForColumn(place, self._bars)
