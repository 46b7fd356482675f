"""Where the test rows come from."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.study.dataset import Outline
from knn_desktop.study.plan import default_first
from knn_desktop.study.settings import TEST_MODES, Dependence
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.widgets.controls import Counter, Picker, button, form, named
from knn_desktop.ui.widgets.text import as_html, as_menu_text, shortened, tr
from knn_desktop.validate.splitters import DEFAULT_FOLDS

MANY = 999_999_999
MOST_OFFERED = 100  # columns


def _splits(outline: Outline, present: Dependence | None) -> dict[Dependence, str]:
    columns = outline.table.columns

    def title(split: Dependence) -> str:
        name = shortened(", ".join(columns[n].name for n in split.columns), 24)
        if split.kind == "time":
            return tr("Later rows, by “{column}”", column=name) if name else tr("Later rows")
        if name:
            return tr("Each “{column}” as a whole", column=name)
        return tr("Random rows") if split.kind == "random" else tr("Copies together")

    places = [n for n in range(len(columns))[:MOST_OFFERED] if n not in outline.labels]
    offered = [Dependence("random"), Dependence("copies"), Dependence("time")]
    offered += [Dependence("groups", (n,)) for n in places]
    offered += [Dependence("time", (n,)) for n in places if columns[n].is_numeric]
    return {split: title(split) for split in (*offered, present) if split}


class TestingForm(QWidget):
    file_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._mode = Picker("test mode", TEST_MODES)
        self._split = named(
            Picker("split"),
            "split",
            tr(
                "A score is true only if the model has not seen a test row’s subject, "
                "its copy or its future."
            ),
        )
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
            (tr("Split"), self._split),
            (tr("How many"), self._folds),
            (tr("Share"), self._share),
            (tr("Rows"), self._first),
            (tr("File"), self._file),
            (tr("At most"), self._limit),
        )
        self.setLayout(self._form)

        edit = session.document.edit_testing
        self._mode.chosen.connect(self._choose_mode)
        self._split.chosen.connect(lambda split: edit(split=split))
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
        elif mode == "leave-one-out":
            testing = replace(self._session.settings.testing, mode=mode)
            self._session.document.edit(model="textbook", testing=testing)
        else:
            self._session.document.edit_testing(mode=mode)

    def _show(self) -> None:
        testing, study = self._session.settings.testing, self._session.study
        self._mode.show_key(testing.mode)
        for mode, field in self._fields.items():
            self._form.setRowVisible(field, mode == testing.mode)
        self._folds.show_value(
            testing.folds
            or (
                len(study.plan.splits)
                if study and study.plan.testing.mode == "folds"
                else DEFAULT_FOLDS
            )
        )
        self._form.setRowVisible(self._split, testing.mode not in ("file", "first"))
        if outline := self._session.outline:
            split = testing.split or (study.plan.dependence if study else None)
            split = split if split and max(split.columns, default=0) < len(outline.roles) else None
            offer = _splits(outline, split)
            self._split.offer(offer, offer.values())
            self._split.show_key(split)
        self._share.show_value(round(testing.holdout * 100))
        self._first.show_value(
            testing.first or (default_first(study.plan.examples.rows) if study else 1)
        )
        self._limit.show_value(testing.limit or 0)
        name = testing.source.name if testing.source else ""
        self._file.setText(as_menu_text(shortened(name, 22)))
        self._file.setToolTip(as_html(tr("{file}: click to choose another", file=name)))
