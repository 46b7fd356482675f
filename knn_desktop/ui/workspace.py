"""Data on the left, the model on the right, and the views between them."""

from PySide6.QtWidgets import QSplitter, QTabWidget

from knn_desktop.ui.panels.data import DataPanel
from knn_desktop.ui.panels.evaluate import EvaluateTab
from knn_desktop.ui.panels.improvements import ImprovementsPanel
from knn_desktop.ui.panels.model import ModelPanel
from knn_desktop.ui.panels.score import ScorePanel
from knn_desktop.ui.panels.table import TableTab
from knn_desktop.ui.panels.tune import TuneTab
from knn_desktop.ui.panels.why import WhyPanel
from knn_desktop.ui.plot.explore import ExploreTab
from knn_desktop.ui.session import Session
from knn_desktop.ui.text import tr
from knn_desktop.ui.widgets import boxed, column, rule


class Workspace(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.data = DataPanel(session)
        self.explore = ExploreTab(session)
        self.evaluate = EvaluateTab(session)
        self.tune = TuneTab(session)
        self.improvements = ImprovementsPanel(session)
        self.explore.add_pane(self.evaluate.pane)
        self.table = TableTab(session)
        self.model = ModelPanel(session)
        self.score = ScorePanel(session)
        self.why = WhyPanel(session)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName(tr("Views"))
        self.tabs.addTab(self.explore, tr("Explore"))
        self.tabs.addTab(self.evaluate, tr("Evaluate"))
        self.tabs.addTab(self.tune, tr("Tune"))
        self.tabs.addTab(self.table, tr("Table"))
        sidebar = column(
            self.model,
            self.improvements,
            rule(),
            self.score,
            rule(),
            self.why,
            margin=8,
            grow=self.why,
        )
        line = self.fontMetrics().height()
        for widget, least in ((self.data, 15), (self.tabs, 0), (boxed(sidebar), 21)):
            widget.setMinimumWidth(least * line)
            self.addWidget(widget)
        self.setChildrenCollapsible(False)
        for place, stretch in enumerate((0, 1, 0)):
            self.setStretchFactor(place, stretch)
        self.setSizes([17 * line, 40 * line, 22 * line])
        self.explore.pane.explained.connect(self.why.show_explanation)
        self.data.options_requested.connect(self._show_import_options)

    def _show_import_options(self) -> None:
        self.tabs.setCurrentWidget(self.table)
        self.table.options.setFocus()
