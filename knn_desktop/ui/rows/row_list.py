"""Some rows of a table. Choosing one leads to its neighbours."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractListModel, QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QListView, QStackedWidget, QWidget

from knn_desktop.study.dataset import Rows
from knn_desktop.study.probe import Probe, RowRef
from knn_desktop.ui.rows.fields import cell_field, row_numbers
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.widgets.controls import named
from knn_desktop.ui.widgets.grid import TOP, Field, GridView, Index, Role
from knn_desktop.ui.widgets.thumbnails import SIDE, thumbnail

MOST_VALUES = 40


class GalleryModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._count = 0
        self._picture: Callable[[int], QImage] = lambda _: QImage()
        self._caption: Callable[[int], str] = str

    def show(
        self, count: int, picture: Callable[[int], QImage], caption: Callable[[int], str]
    ) -> None:
        self.beginResetModel()
        self._count, self._picture, self._caption = count, picture, caption
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return self._count

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DecorationRole:
            return self._picture(index.row())
        return self._caption(index.row()) if role == Role.DisplayRole else None


class RowList(QStackedWidget):
    """A grid or, where rows are pictures, a gallery."""

    def __init__(self, session: Session, name: str, title: str) -> None:
        super().__init__()
        self._session = session
        self._rows: Rows | None = None
        self._which = np.arange(0)
        self._as_tested = False
        self.grid = GridView(name, title)
        self._pictures = GalleryModel(self)
        self.gallery = named(QListView(uniformItemSizes=True), f"{name} gallery")
        self.gallery.setAccessibleName(title)
        self.gallery.setViewMode(QListView.ViewMode.IconMode)
        self.gallery.setMovement(QListView.Movement.Static)
        self.gallery.setResizeMode(QListView.ResizeMode.Adjust)
        self.gallery.setLayoutMode(QListView.LayoutMode.Batched)
        self.gallery.setModel(self._pictures)
        self.addWidget(self.grid)
        self.addWidget(self.gallery)
        self.grid.row_chosen.connect(self._choose)
        self.gallery.selectionModel().currentChanged.connect(
            lambda index: self._choose(index.row())
        )

    def show_list(
        self,
        rows: Rows,
        which: np.ndarray,
        leading: Sequence[Field],
        as_tested: bool = False,
        as_gallery: bool = True,
    ) -> None:
        self._rows, self._which, self._as_tested = rows, which, as_tested
        shape = self._session.view.image_shape if as_gallery else None
        self.grid.show_chosen(None)
        values = (cell_field(entry, which) for entry in rows.table.columns[:MOST_VALUES])
        self.grid.show_rows([*leading, *values], len(which), row_numbers(which))
        line = self.fontMetrics().height()
        self.gallery.setGridSize(QSize(max(SIDE + 14, line * 7 // 2), SIDE + 10 + line))
        self._pictures.show(
            len(which) if shape else 0,
            lambda n: thumbnail(shape, rows.values[which[n]]) if shape else QImage(),
            lambda n: " → ".join(field.text(n) for field in leading),
        )
        self.setCurrentWidget(self.gallery if shape else self.grid)

    def choose(self, place: int) -> None:
        """As a click on that row does."""
        self.grid.show_chosen(place)
        self._choose(place)

    def clear_list(self) -> None:
        self._rows = None
        self.grid.show_rows((), 0)
        self._pictures.show(0, lambda _: QImage(), str)

    def _choose(self, place: int) -> None:
        if self._rows is not None and place >= 0:
            self._session.view.set_probe(
                Probe.on(RowRef(self._rows, int(self._which[place])), self._as_tested)
            )
