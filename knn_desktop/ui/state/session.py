"""Turns each new state of the settings into results, and announces them to the views."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from knn_desktop.messages import InputError, Message
from knn_desktop.progress import Progress
from knn_desktop.scene.picture import default_axes
from knn_desktop.study.analysis import Study
from knn_desktop.study.dataset import Outline
from knn_desktop.study.evaluation import SPARE_K, Evaluation, evaluate, free_depth
from knn_desktop.study.pipeline import Pipeline
from knn_desktop.study.project import View
from knn_desktop.study.settings import Settings
from knn_desktop.ui.state.document import Document, History
from knn_desktop.ui.state.view_state import ViewState
from knn_desktop.ui.state.worker import Lane

DIMMING_MS = 150  # dimming a whole view at once would make every quick change flash


class Session(QObject):
    """Holds the latest results. `study` and `evaluation` may be older than the settings."""

    outdated = Signal()  # the settings changed, or no longer give a result
    outline_changed = Signal()
    study_changed = Signal()
    evaluated = Signal()
    mentioned = Signal(str)  # in passing
    told = Signal(object)  # a Message for the user
    problem_changed = Signal()
    interrupted = Signal()  # the user cancelled something that `refresh` takes up again

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(self)
        self.pipeline = Pipeline()
        self.outline: Outline | None = None
        self.study: Study | None = None
        self.evaluation: Evaluation | None = None
        self.view = ViewState(self)
        self.problem: Message | None = None  # why the settings give no result
        self.is_current = False  # whether `study` is of the present settings
        self.resolving = Lane(self, Message("Preparing"), is_urgent=True)
        self.scoring = Lane(self, Message("Testing"))
        for lane in (self.resolving, self.scoring):
            lane.stopped.connect(self.interrupted)
        self.document.changed.connect(self.refresh)

    @property
    def settings(self) -> Settings:
        return self.document.settings

    @property
    def current_evaluation(self) -> Evaluation | None:
        evaluation = self.evaluation
        return (
            evaluation
            if self.is_current and evaluation and evaluation.study is self.study
            else None
        )

    def start_afresh(self, pipeline: Pipeline, history: History, view: View) -> None:
        self.pipeline = pipeline
        self.outline = self.study = self.evaluation = None
        self.view.start_afresh(view)
        self.resolving.cancel()
        self._set_problem(None)
        self.document.start_afresh(history)
        self.view.show_tab(view.tab)

    def refresh(self) -> None:
        settings, pipeline = self.settings, self.pipeline
        self.is_current = False
        self.scoring.cancel()
        self.view.select(None)
        self.outdated.emit()
        if settings.source is None:
            return

        def resolve(progress: Progress) -> Iterator[Outline | Study]:
            yield pipeline.outline(settings, progress)
            yield ready_study(pipeline, settings, progress)

        self.resolving.stream(resolve, self._take_stage, self._set_problem)

    def _take_stage(self, stage: Outline | Study) -> None:
        if isinstance(stage, Outline):
            self.outline = stage
            self.outline_changed.emit()
            return
        previous, self.study, self.is_current = self.study, stage, True
        self.view.follow(stage)
        self._set_problem(None)
        self.study_changed.emit()
        is_trying_k = previous is not None and previous.voting.k != stage.voting.k
        spare_k = max(SPARE_K, 2 * stage.voting.k) if is_trying_k else free_depth(stage)
        self.scoring.submit(
            lambda progress: evaluate(stage, progress, spare_k),
            self._take_evaluation,
            self._set_problem,
        )

    def _take_evaluation(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.evaluated.emit()

    def _set_problem(self, error: InputError | None) -> None:
        self.problem = error.message if error else None
        self.problem_changed.emit()


def ready_study(pipeline: Pipeline, settings: Settings, progress: Progress) -> Study:
    study = pipeline.study(settings, progress).checked()
    # The sidebar and the axes ask for these, and each takes a pass over the table.
    _ = study.data.examples.features.range, default_axes(study)
    return study
