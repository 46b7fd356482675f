"""The manual and the About box. Neither follows a link out of the application."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from knn_desktop.locations import DOCS, RESOURCES
from knn_desktop.ui.widgets.controls import named
from knn_desktop.ui.widgets.dialogs import message_box
from knn_desktop.ui.widgets.layouts import row
from knn_desktop.ui.widgets.text import tr
from knn_desktop.version import __version__

FIRST_PAGE = "first-analysis.md"


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._paths = sorted(
            DOCS.glob("*.md"), key=lambda path: (path.name != FIRST_PAGE, path.name)
        )
        self._contents = named(QListWidget(), "manual pages")
        self._contents.setAccessibleName(tr("Pages"))
        self._contents.addItems(
            [path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in self._paths]
        )
        self._contents.setFixedWidth(self._contents.sizeHintForColumn(0) + 24)
        self._page = named(QTextBrowser(openLinks=False), "manual")
        self._page.setAccessibleName(self.windowTitle())
        self._page.document().setDocumentMargin(14)
        self.setLayout(row(self._contents, self._page, margin=8, grow=self._page))
        self.resize(1060, 640)
        self._contents.currentRowChanged.connect(
            lambda n: self._page.setSource(QUrl.fromLocalFile(self._paths[n]))
        )
        self._page.anchorClicked.connect(self._follow)
        self._contents.setCurrentRow(0)

    def _follow(self, link: QUrl) -> None:
        names = [path.name for path in self._paths]
        if link.fileName() in names:
            self._contents.setCurrentRow(names.index(link.fileName()))


def show_about(parent: QWidget) -> None:
    text = f"knn-desktop {__version__}\n\n" + tr(
        "Exact k-nearest-neighbour analysis, offline. The Chinese text is model-translated.\n\n"
        "It is built on Qt and PySide6 (LGPL 3), NumPy, SciPy, pandas and pyqtgraph. "
        "The details give the credits and licences."
    )
    box = message_box(parent, "about", tr("About knn-desktop"), text)
    box.setIconPixmap(parent.windowIcon().pixmap(64))
    notices = RESOURCES / "samples" / "README.md", RESOURCES / "THIRD-PARTY-LICENCES.txt"
    box.setDetailedText("\n\n".join(path.read_text("utf-8") for path in notices if path.exists()))
    box.open()
