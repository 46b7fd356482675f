"""The sidebar's main settings."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from knn_desktop.model.recipe import OPTIONS
from knn_desktop.ui.sidebar.options import OptionForm
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.widgets.controls import Text, named
from knn_desktop.ui.widgets.layouts import row
from knn_desktop.ui.widgets.text import tr

SLIDER_K = 50


class ModelPanel(OptionForm):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session, (option for option in OPTIONS.values() if option.group == "textbook")
        )
        self._slider = named(QSlider(Qt.Orientation.Horizontal), "k slider")
        self._slider.setMinimum(1)
        self._slider.setPageStep(2)
        self._slider.setAccessibleName(tr("Number of neighbours, k"))
        self._slider.valueChanged.connect(lambda k: session.document.edit("k", k=k))
        self.form.removeWidget(k := self.controls["k"])
        self.form.setLayout(
            0, self.form.ItemRole.FieldRole, row(k, self._slider, grow=self._slider)
        )
        self.title = Text(tr("Model"), bold=True)
        self.form.insertRow(0, self.title)
        self.show_recipe()

    def show_recipe(self) -> None:
        super().show_recipe()
        recipe, study = self._session.settings.recipe, self._session.study
        k = self.controls["k"].property("value")
        with QSignalBlocker(self._slider):
            if not self._slider.isSliderDown():
                self._slider.setMaximum(
                    min(max(SLIDER_K, k), study.largest_k if study else SLIDER_K)
                )
            self._slider.setValue(k)
        self.form.setRowVisible(self.controls["p"], recipe.geometry.distance.fixed_p is None)
