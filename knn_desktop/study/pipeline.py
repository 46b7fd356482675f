"""Resolves settings against data, one cached stage after another. Any thread may call."""

from dataclasses import replace

from knn_desktop.messages import InputError, Message
from knn_desktop.model.fitted import Voting, default_k
from knn_desktop.progress import SILENT, Progress
from knn_desktop.study.analysis import DatasetStages, Study
from knn_desktop.study.cache import Stage
from knn_desktop.study.dataset import Dataset, Outline, Rows
from knn_desktop.study.loading import TableLoader
from knn_desktop.study.partition import Partition
from knn_desktop.study.settings import Settings
from knn_desktop.study.sources import read_rows


class UnlabelledTestFile(InputError):
    pass


class Pipeline:
    def __init__(self) -> None:
        self.tables = TableLoader()
        self._guesses: Stage[Outline] = Stage()
        self._datasets: Stage[DatasetStages] = Stage()

    def fork(self) -> "Pipeline":
        """Starts from what this one has, for trying other settings without disturbing it."""
        other = Pipeline()
        vars(other).update({name: stage.copy() for name, stage in vars(self).items()})
        return other

    def outline(self, settings: Settings, progress: Progress = SILENT) -> Outline:
        table = self.tables.edited(settings, progress)
        label = settings.label if (settings.label or 0) < len(table.columns) else None
        guess = self._guesses.get((table, label), lambda: Outline.guess(table, label), progress)
        features = settings.features
        if features is not None:
            features = tuple(n for n in features if n < len(table.columns))
        return guess.adjusted(settings.task, features)

    def study(self, settings: Settings, progress: Progress = SILENT) -> Study:
        reading_test = settings.testing.mode == "file"
        outline = self.outline(settings, progress)
        stages = self._datasets.get(
            (outline.table, outline.label, outline.task, outline.features, settings.leave_out),
            lambda: DatasetStages(
                Dataset.build(outline, progress.muted()).leaving_out(
                    settings.leave_out, progress.muted()
                )
            ),
            progress,
        )
        testing = settings.testing
        test = self._test_rows(stages, settings, progress) if reading_test else None
        partition = stages.partitions.get(
            replace(testing, source=None, limit=None),
            lambda: Partition.of(stages.data, testing),
            progress,
        )
        k = default_k(partition.fewest_training) if settings.k is None else settings.k
        voting = Voting(k, settings.vote, settings.balance if stages.data.classes else "none")
        # From here on the settings hold the files' bytes, and no longer depend on the disk.
        settings = replace(settings, source=outline.table.source)
        if test is not None:
            settings = replace(settings, testing=replace(testing, source=test.table.source))
        return Study(
            settings,
            stages,
            test,
            partition,
            settings.geometry,
            voting,
            settings.improvements(outline.features),
        )

    def _test_rows(self, stages: DatasetStages, settings: Settings, progress: Progress) -> Rows:
        source, data = settings.testing.source, stages.data
        if source is None:
            raise InputError(Message("Choose the file that holds the test rows."))

        def read() -> Rows:
            rows = read_rows(data, source, settings, progress)
            if not len(rows.labelled):
                raise UnlabelledTestFile(
                    Message(
                        "{file} has no values for “{column}”, so it cannot test the model. "
                        "Add that column, or use the file as rows to predict.",
                        file=source.name,
                        column=data.outline.label_column.name,
                    )
                )
            return rows

        rows = stages.test_rows.get(source, read, progress)
        stages.test_rows.put(rows.table.source, rows)
        return rows
