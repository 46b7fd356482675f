"""Reads the files again from the disk, asking wherever that is not plainly what was meant."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from knn_desktop.messages import Message
from knn_desktop.progress import Progress
from knn_desktop.study.carrying import Carried, reloaded
from knn_desktop.study.project.originals import doubt_about
from knn_desktop.study.sources import loaded
from knn_desktop.tables.table import Source
from knn_desktop.ui.state.session import Session
from knn_desktop.ui.state.worker import Lane
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.text import tr


class Reloader(QObject):
    def __init__(self, window: QWidget, session: Session, lane: Lane) -> None:
        super().__init__(window)
        self._window, self._session, self._lane = window, session, lane
        session.document.sheets_wanted.connect(self._fetch_sheets)

    def reload(self) -> None:
        settings = self._session.settings
        is_tested = settings.testing.mode == "file"
        self._find([role for role in settings.sources if role != "test" or is_tested], {})

    def _fetch_sheets(self) -> None:
        self._find(["training"], {}, must_fetch=True)

    def _find(self, roles: list[str], found: dict[str, Source], must_fetch: bool = False) -> None:
        """Settles where each of `roles` is to be read from, one after another."""
        if self._session.outline is None:
            return
        if not roles:
            self._read(found)
            return
        source = self._session.settings.sources[roles[0]]
        origin = source.origin

        def use(chosen: Source) -> None:
            self._find(roles[1:], found | {roles[0]: chosen}, must_fetch)

        if origin is None:
            use(Source.of(source.path) if source.path else source)
            return

        def choose() -> None:
            if path := dialogs.ask_table(self._window, tr("Find {file}", file=source.name)):
                use(Source.of(path))

        def settle(doubt: Message | None) -> None:
            if doubt is None:
                use(Source.of(origin.path) if must_fetch else source)
                return
            answers = {tr("Use it as it is now"): partial(use, Source.of(origin.path))}
            answers = answers if origin.path.exists() else {}
            others = {tr("Find the file…"): choose}
            if len(roles) + len(found) > 1:
                others[tr("Keep the saved rows")] = partial(use, source)
            dialogs.ask(self._window, tr("Reload"), [doubt], {**answers, **others})

        self._lane.submit(lambda _: doubt_about(origin), settle)

    def _read(self, found: dict[str, Source]) -> None:
        session = self._session
        pipeline, settings = session.pipeline, session.settings

        def read(progress: Progress) -> Carried:
            sources = settings.sources | {role: loaded(s) for role, s in found.items()}
            if sources == settings.sources:
                return Carried(settings, [])
            return reloaded(pipeline, settings, sources, progress)

        def take(carried: Carried) -> None:
            apply = partial(session.document.apply, carried.settings)
            dialogs.confirm(self._window, tr("Reload"), carried.doubts, apply)

        self._lane.submit(read, take)
