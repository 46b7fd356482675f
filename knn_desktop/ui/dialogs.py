"""Questions that need an answer before anything else happens."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QWidget

from knn_desktop.tables.table import Source
from knn_desktop.ui.text import tr

TABLE_PATTERNS = "*.csv *.tsv *.txt *.data *.dat *.xlsx *.xls *.ods *.arff *.tab *.gz *.zip *-ubyte"


def _table_filter() -> str:
    return f"{tr('Tables')} ({TABLE_PATTERNS});;{tr('All files')} (*)"


def ask_tables(parent: QWidget) -> list[Path]:
    title = tr("Open a table, or a training and a test table")
    return [Path(p) for p in QFileDialog.getOpenFileNames(parent, title, "", _table_filter())[0]]


def ask_table(parent: QWidget, title: str) -> Path | None:
    path = QFileDialog.getOpenFileName(parent, title, "", _table_filter())[0]
    return Path(path) if path else None


def clipboard_source() -> Source:
    return Source(tr("Clipboard"), data=QApplication.clipboard().text().encode(errors="replace"))


def ask_choice(
    parent: QWidget, title: str, question: str, choices: dict[int, str], now: int
) -> int | None:
    titles = list(choices.values())
    chosen, is_made = QInputDialog.getItem(
        parent, title, question, titles, list(choices).index(now), False
    )
    return list(choices)[titles.index(chosen)] if is_made else None
