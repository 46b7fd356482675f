"""Where the test rows come from."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.study.partition import DEFAULT_FOLDS, default_first
from knn_desktop.study.settings import TEST_MODES
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.widgets.controls import Counter, Picker, button, form
from knn_desktop.ui.widgets.text import as_html, as_menu_text, shortened, tr

MANY = 999_999_999


class TestingForm(QWidget):
    file_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._mode = Picker("test mode", TEST_MODES)
        self._folds = Counter("folds", 2, 9999)
        self._share = Counter("holdout", 1, 99)
        self._share.setSuffix("%")
        self._first = Counter("first", 1, MANY)
        self._file = button("", "test file", self.file_requested.emit)
        self._file.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._limit = Counter("limit", 0, MANY)
        self._limit.setSpecialValueText(tr("All rows"))
        self._limit.setSingleStep(100)
        self._limit.setToolTip(as_html(tr("Test only this many of the test rows, from the top.")))
        self._fields = {
            "folds": self._folds,
            "holdout": self._share,
            "first": self._first,
            "file": self._file,
        }
        self._form = form(
            (tr("Test on"), self._mode),
            (tr("How many"), self._folds),
            (tr("Share"), self._share),
            (tr("Rows"), self._first),
            (tr("File"), self._file),
            (tr("At most"), self._limit),
        )
        self.setLayout(self._form)

        edit = session.document.edit_testing
        self._mode.chosen.connect(self._choose_mode)
        self._folds.valueChanged.connect(lambda folds: edit("folds", folds=folds))
        self._share.valueChanged.connect(lambda share: edit("holdout", holdout=share / 100))
        self._first.valueChanged.connect(lambda first: edit("first", first=first))
        self._limit.valueChanged.connect(lambda limit: edit("limit", limit=limit or None))
        session.outdated.connect(self._show)
        session.study_changed.connect(self._show)
        self._show()

    def _choose_mode(self, mode: str) -> None:
        if mode == "file" and self._session.settings.testing.source is None:
            self._show()  # the mode changes once a file has been read
            self.file_requested.emit()
        else:
            self._session.document.edit_testing(mode=mode)

    def _show(self) -> None:
        testing, study = self._session.settings.testing, self._session.study
        self._mode.show_key(testing.mode)
        for mode, field in self._fields.items():
            self._form.setRowVisible(field, mode == testing.mode)
        labelled = len(study.partition.rows) if study else DEFAULT_FOLDS
        self._folds.show_value(testing.folds or min(DEFAULT_FOLDS, labelled))
        self._share.show_value(round(testing.holdout * 100))
        self._first.show_value(testing.first or (default_first(study.data) if study else 1))
        self._limit.show_value(testing.limit or 0)
        name = testing.source.name if testing.source else ""
        self._file.setText(as_menu_text(shortened(name, 22)))
        self._file.setToolTip(as_html(tr("{file}: click to choose another", file=name)))
