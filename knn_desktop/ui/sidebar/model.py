"""The sidebar's settings."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QWidget

from knn_desktop.model.fitted import DEFAULT_K
from knn_desktop.model.space import distance_obstacle, scaling_obstacle
from knn_desktop.model.voting import VOTE_RULES
from knn_desktop.search.metrics import DISTANCES
from knn_desktop.search.scaling import SCALINGS
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.widgets.controls import Counter, Picker, Text, form, named
from knn_desktop.ui.widgets.layouts import boxed, column, row
from knn_desktop.ui.widgets.text import as_html, tr

SLIDER_K = 50


class ModelPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._k = Counter("k", 1, 999_999)
        self._k.setAccessibleName(tr("Number of neighbours, k"))
        self._k.setToolTip(as_html(tr("How many of the nearest training rows vote.")))
        self._slider = named(QSlider(Qt.Orientation.Horizontal), "k slider")
        self._slider.setMinimum(1)
        self._slider.setPageStep(2)
        self._slider.setAccessibleName(self._k.accessibleName())
        self._metric = Picker("metric", DISTANCES)
        self._p = named(QDoubleSpinBox(minimum=1, maximum=99, singleStep=0.5), "p")
        self._scale = Picker("scale", SCALINGS)
        self._vote = Picker("vote", VOTE_RULES)
        self._form = form(
            (tr("Neighbours k"), boxed(row(self._k, self._slider, grow=self._slider))),
            (tr("Distance"), self._metric),
            (tr("Power p"), self._p),
            (tr("Scaling"), self._scale),
            (tr("Vote"), self._vote),
        )
        self.title = Text(tr("Model"), bold=True)
        self.setLayout(column(self.title, self._form))

        edit = session.document.edit
        self._k.valueChanged.connect(lambda k: edit("k", k=k))
        self._slider.valueChanged.connect(lambda k: edit("k", k=k))
        self._p.valueChanged.connect(lambda p: edit("p", p=p))
        self._metric.chosen.connect(self._choose_metric)
        self._scale.chosen.connect(lambda scale: edit(scale=scale))
        self._vote.chosen.connect(lambda vote: edit(vote=vote))
        session.outdated.connect(self._show)
        session.study_changed.connect(self._show)
        self._show()

    def _choose_metric(self, metric: str) -> None:
        settings = replace(self._session.settings, metric=metric)
        if settings.scale and scaling_obstacle(DISTANCES[metric], settings.scale):
            settings = replace(settings, scale=None)
        self._session.document.apply(settings)

    def _show(self) -> None:
        settings, study = self._session.settings, self._session.study
        k = settings.k or (study.voting.k if study else DEFAULT_K)
        distance = settings.geometry.distance
        self._k.show_value(k)
        with QSignalBlocker(self._slider), QSignalBlocker(self._p):
            if not self._slider.isSliderDown():
                self._slider.setMaximum(
                    min(max(SLIDER_K, k), study.largest_k if study else SLIDER_K)
                )
            self._slider.setValue(k)
            if self._p.value() != settings.p:
                self._p.setValue(settings.p)
        self._metric.show_key(settings.metric)
        self._form.setRowVisible(self._p, distance.fixed_p is None)
        self._scale.show_key(settings.geometry.scale)
        self._scale.set_obstacles({name: scaling_obstacle(distance, name) for name in SCALINGS})
        self._vote.show_key(settings.vote)
        if study:
            features = study.stages.labelled_features
            self._metric.set_obstacles(
                {name: distance_obstacle(entry, features) for name, entry in DISTANCES.items()}
            )
