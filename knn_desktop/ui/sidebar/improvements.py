"""The sidebar's switches for kNN's known weaknesses, each with what it brings."""

from collections.abc import Iterator

from PySide6.QtWidgets import QCheckBox

from knn_desktop.messages import Message
from knn_desktop.model.improvements import IMPROVEMENTS, improvement_obstacle
from knn_desktop.model.voting import BALANCES
from knn_desktop.progress import Progress
from knn_desktop.study.analysis import NO_LEAVE_ONE_OUT
from knn_desktop.study.evaluation import Evaluation
from knn_desktop.study.review import active_improvements, effect_of
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.state.worker import Lane
from knn_desktop.ui.widgets.controls import Counter, Fold, Line, Picker, Text, form, named
from knn_desktop.ui.widgets.layouts import STRETCH, boxed, column, row
from knn_desktop.ui.widgets.text import as_html, tr


def measure_effects(evaluation: Evaluation, progress: Progress) -> Iterator[tuple[str, Message]]:
    names = active_improvements(evaluation.study)
    for place, name in enumerate(names):
        part = progress.part(place / len(names), (place + 1) / len(names))
        yield name, effect_of(evaluation, [name], part)


class ImprovementsPanel(Fold):
    def __init__(self, session: Session) -> None:
        self._balance = Picker("balance", BALANCES)
        self._switches = {
            name: named(QCheckBox(tr(entry.title)), name) for name, entry in IMPROVEMENTS.items()
        }
        self._dimensions = Counter("dimensions", 1, 9999)
        self._dimensions.setAccessibleName(tr("PCA dimensions"))
        self._effects = {
            name: named(Line(quiet=True), f"{name} effect") for name in ("balance", *IMPROVEMENTS)
        }
        layout = column(form((tr("Unequal classes"), self._balance)), self._effects["balance"])
        for name, switch in self._switches.items():
            extras = (self._dimensions, Text(tr("directions"))) if name == "pca" else ()
            layout.addLayout(row(switch, *extras, STRETCH))
            layout.addWidget(self._effects[name])
        layout.setSpacing(3)
        super().__init__("improvements", boxed(layout))
        self._session = session
        self._lane = Lane(self, Message("Measuring the improvements"), delay_ms=100)

        edit = session.document.edit
        self._balance.chosen.connect(lambda balance: edit(balance=balance))
        for name, switch in self._switches.items():
            switch.clicked.connect(lambda is_on, name=name: self._switch(name, is_on))
        self._dimensions.valueChanged.connect(lambda count: edit("pca", pca=count))
        for effect in self._effects.values():
            effect.setContentsMargins(20, 0, 0, 2)
        session.outdated.connect(self._show)
        session.study_changed.connect(self._show)
        session.evaluated.connect(self._measure)
        self._show()

    def _switch(self, name: str, is_on: bool) -> None:
        value = self._dimensions.value() * is_on if name == "pca" else is_on
        self._session.document.edit(None, **{name: value})

    def _show(self) -> None:
        settings, study = self._session.settings, self._session.study
        self._lane.cancel()
        self._balance.show_key(settings.balance)
        self._balance.setEnabled(study is None or bool(study.data.classes))
        if not self._balance.isEnabled():
            self._balance.setToolTip(as_html(tr("A numeric target has no classes to balance.")))
        self._dimensions.show_value(settings.pca or self._dimensions.value())
        for name, switch in self._switches.items():
            reason = study and improvement_obstacle(
                name, settings.geometry, study.stages.labelled_features
            )
            if name != "pca" and settings.testing.mode == "leave-one-out":
                reason = NO_LEAVE_ONE_OUT
            switch.setChecked(bool(getattr(settings, name)))
            switch.setEnabled(switch.isChecked() or not reason)
            switch.setToolTip(as_html(tr(reason or IMPROVEMENTS[name].explanation)))
        self._dimensions.setEnabled(bool(settings.pca))
        if study and not settings.pca:
            numbers = int((~study.data.features.categorical).sum())
            self._dimensions.show_value(min(max(numbers // 2, 1), 50))
        active = [name for name, switch in self._switches.items() if switch.isChecked()]
        active += ["balance"] * (settings.balance != "none" and self._balance.isEnabled())
        for name, effect in self._effects.items():
            effect.setVisible(name in active)
            effect.setText("…")
        count = len(active) + bool(settings.weights)
        self.set_title(
            tr("Improvements ({count} on)", count=count) if count else tr("Improvements")
        )

    def _measure(self) -> None:
        if (evaluation := self._session.evaluation) and active_improvements(evaluation.study):
            self._lane.stream(
                lambda progress: measure_effects(evaluation, progress),
                lambda found: self._effects[found[0]].setText(tr(found[1])),
            )
