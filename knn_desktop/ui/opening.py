"""Opens files. What is open stays open unless the new file gives a model."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from knn_desktop.messages import InputError, Message
from knn_desktop.progress import Progress
from knn_desktop.study.pipeline import Pipeline
from knn_desktop.study.settings import Settings, Testing
from knn_desktop.tables.table import Source
from knn_desktop.ui.session import Session
from knn_desktop.ui.worker import Lane


@dataclass(frozen=True)
class Opened:
    pipeline: Pipeline
    settings: Settings
    problem: Message | None = None  # the table was read, but gives no model as it stands


class Opener(QObject):
    opened = Signal()
    refused = Signal(object)  # an Opened with a problem, which the user may still want to see

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.lane = Lane(self, Message("Opening"))

    def open(self, train: Source, test: Source | None = None) -> None:
        settings = Settings(train, testing=Testing("file", source=test) if test else Testing())
        self.lane.submit(partial(_read, settings), partial(self._take, self._session.settings))

    def open_test_file(self, source: Source) -> None:
        session = self._session
        pipeline, settings = session.pipeline, session.settings
        settings = replace(settings, testing=replace(settings.testing, mode="file", source=source))
        self.lane.submit(
            lambda progress: pipeline.study(settings, progress).settings.testing.source,
            lambda read: session.document.edit_testing(mode="file", source=read),
        )

    def reload(self) -> None:
        """Read the files again from the disk. Choices follow their columns by name."""
        session = self._session
        pipeline, settings, outline = session.pipeline, session.settings, session.outline
        if outline is not None:
            names = [column.name for column in outline.table.columns]
            settings = replace(settings, label=outline.label, task=outline.task)
            self.lane.submit(
                partial(_read_again, pipeline, settings, names), session.document.apply
            )

    def show(self, opened: Opened) -> None:
        self._session.start_afresh(opened.pipeline, opened.settings)
        self.opened.emit()

    def _take(self, earlier: Settings, opened: Opened) -> None:
        latest = self._session.settings
        if (
            latest != earlier or latest.source is None
        ):  # what was just chosen is meant for this table
            opened = replace(opened, settings=opened.settings.with_model_of(latest))
        if opened.problem and latest.source is not None:
            self.refused.emit(opened)
        else:
            self.show(opened)


def _read(settings: Settings, progress: Progress) -> Opened:
    pipeline = Pipeline()
    share = 0.8 if settings.testing.source else 1
    settings = replace(
        settings, source=pipeline.outline(settings, progress.part(0, share)).table.source
    )
    try:
        settings = pipeline.study(settings, progress.part(share, 1)).settings
    except InputError as error:
        if settings.testing.source and _works(
            pipeline, replace(settings, testing=Testing()), progress
        ):
            raise  # the fault is the test file's
        return Opened(pipeline, settings, error.message)
    return Opened(pipeline, settings)


def _read_again(
    pipeline: Pipeline, settings: Settings, names: list[str], progress: Progress
) -> Settings:
    def from_disk(source: Source | None) -> Source | None:
        return Source.of(source.path) if source and source.path else source

    testing = replace(settings.testing, source=from_disk(settings.testing.source))
    fresh = replace(settings, source=from_disk(settings.source), testing=testing)
    table = pipeline.outline(fresh.without_column_choices(), progress).table
    places = {column.name: place for place, column in enumerate(table.columns)}
    moved = {old: places[name] for old, name in enumerate(names) if name in places}
    return pipeline.study(
        replace(fresh, source=table.source).with_columns_moved(moved), progress
    ).settings


def _works(pipeline: Pipeline, settings: Settings, progress: Progress) -> bool:
    try:
        pipeline.study(settings, progress.muted()).checked()
    except InputError:
        return False
    return True
