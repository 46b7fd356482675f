"""Resolves settings against data, one cached stage after another. Any thread may call."""

import codecs
from dataclasses import dataclass, field, replace

import numpy as np

from knn_desktop.core.improvements import Improvements, fit_improved
from knn_desktop.core.models import Model, Target, Voting, default_k
from knn_desktop.core.search.index import check_k
from knn_desktop.core.search.neighbors import Neighbors
from knn_desktop.core.space import Geometry
from knn_desktop.messages import InputError, Message
from knn_desktop.progress import SILENT, Progress
from knn_desktop.study.cache import Stage
from knn_desktop.study.dataset import Dataset, Outline, Rows
from knn_desktop.study.partition import Partition
from knn_desktop.study.settings import Settings
from knn_desktop.tables.table import ReadOptions, Source, Table

NO_LEAVE_ONE_OUT = Message(
    "Leave-one-out cannot be combined with learned weights, dropped columns or condensing, "
    "which would have seen each test row’s label. Test on folds instead."
)
SMALL_CELLS = 2_000_000  # below this, keeping several models costs little memory


class UnlabelledTestFile(InputError):
    pass


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Model
    rows: np.ndarray  # the table's row for each of the model's, ascending

    def without(self, row: int) -> "Fitted":
        place = int(np.searchsorted(self.rows, row))
        if place == len(self.rows) or self.rows[place] != row:
            return self
        return replace(self, model=replace(self.model, left_out=place))


@dataclass(frozen=True, eq=False)
class Trial:
    """The neighbours of some test rows, in a model fitted without them."""

    tested: np.ndarray
    neighbors: Neighbors
    voters: Target
    fitting_seconds: float
    searching_seconds: float


@dataclass(eq=False)
class DatasetStages:
    """What has been worked out from one dataset. It is freed with it."""

    data: Dataset
    partitions: Stage[Partition] = field(default_factory=lambda: Stage(2))
    test_rows: Stage[Rows] = field(default_factory=Stage)
    new_rows: Stage[Rows] = field(default_factory=Stage)
    default_axes: Stage[tuple[int, ...]] = field(default_factory=Stage)
    trials: Stage[list[Trial]] = field(default_factory=lambda: Stage(4))

    def __post_init__(self) -> None:
        self.models: Stage[Fitted] = Stage(8 if self.data.rows.values.size < SMALL_CELLS else 1)
        self.labelled_features = self.data.features.take(self.data.rows.labelled)


@dataclass(frozen=True, eq=False)
class Study:
    """One analysis, with every default decided."""

    settings: Settings
    stages: DatasetStages
    test: Rows | None
    partition: Partition
    geometry: Geometry
    voting: Voting
    improvements: Improvements

    @property
    def data(self) -> Dataset:
        return self.stages.data

    @property
    def shown_fold(self) -> int | None:
        """What the pictured model leaves out: the held-out rows, where there are any."""
        return 0 if self.partition.folds == 1 else None

    @property
    def largest_k(self) -> int:
        """The most neighbours that every test row can have."""
        return self.partition.fewest_training

    def checked(self) -> "Study":
        """Raises now what would stop the evaluation later."""
        check_k(self.voting.k, self.largest_k)
        self.check_method()
        if self.improvements.use_labels and self.settings.testing.mode == "leave-one-out":
            raise InputError(NO_LEAVE_ONE_OUT)
        return self

    def check_method(self) -> None:
        self.geometry.check(self.stages.labelled_features)
        self.improvements.check(self.geometry, self.stages.labelled_features)

    def new_rows(self, progress: Progress) -> Rows:
        settings, source = self.settings, self.settings.new_rows
        assert source is not None
        return self.stages.new_rows.get(
            (source, settings.mapping),
            lambda: read_rows(self.data, source, settings, progress, self.mapping),
            progress,
        )

    @property
    def mapping(self) -> dict[int, int]:
        return {
            ours: theirs
            for ours, theirs in self.settings.mapping
            if ours in self.data.outline.features
        }

    def model_key(self, fold: int | None) -> tuple[object, ...]:
        """Equal for equal models of one dataset."""
        wanted = self.improvements
        voting = self.voting if wanted.condense else self.voting.k if wanted.use_labels else None
        return self.geometry, wanted, voting, None if fold is None else (self.partition.key, fold)

    def fit(self, fold: int | None, progress: Progress = SILENT) -> Fitted:
        """The model without the rows of `fold`; with None, of all labelled rows."""
        rows = self.partition.training(fold)
        train = self.stages.labelled_features if fold is None else self.data.features.take(rows)
        model, kept = fit_improved(
            train, self.data.target(rows), self.geometry, self.voting, self.improvements, progress
        )
        return Fitted(model, rows[kept])

    def fitted(self, fold: int | None, progress: Progress = SILENT) -> Fitted:
        """`fit`, kept for next time."""
        return self.stages.models.get(
            self.model_key(fold), lambda: self.fit(fold, progress), progress
        )


class Pipeline:
    def __init__(self) -> None:
        self._tables: Stage[Table] = Stage()
        self._guesses: Stage[Outline] = Stage()
        self._datasets: Stage[DatasetStages] = Stage()

    def adopt(self, table: Table, options: ReadOptions) -> None:
        """Take `table` as what its source gives under those options."""
        self._tables.put((table.source, options), table)

    def fork(self) -> "Pipeline":
        """Starts from what this one has, for trying other settings without disturbing it."""
        other = Pipeline()
        vars(other).update({name: stage.copy() for name, stage in vars(self).items()})
        return other

    def outline(self, settings: Settings, progress: Progress = SILENT) -> Outline:
        table = self._table(settings, progress)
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

    def _table(self, settings: Settings, progress: Progress) -> Table:
        source, options = settings.source, settings.reading
        assert source is not None

        def read() -> Table:
            from knn_desktop.tables.reading import read_table  # pandas is slow to import

            return read_table(source, options, _reading(source, progress))

        table = self._tables.get((source, options), read, progress)
        self._tables.put((table.source, options), table)  # a bare path must be read afresh
        return table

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


def read_rows(
    data: Dataset,
    source: Source,
    settings: Settings,
    progress: Progress,
    mapping: dict[int, int] | None = None,
) -> Rows:
    """A second file, read as the training table was."""
    from knn_desktop.tables.matching import read_matched

    outline, options = data.outline, settings.second_file_reading
    if (source.data or b"").startswith(codecs.BOM_UTF8):  # such as pasted or typed text
        options = replace(options, encoding=None, delimiter=None)
    matched = read_matched(
        source,
        outline.table,
        outline.features,
        outline.label,
        options,
        mapping,
        _reading(source, progress),
    )
    return data.adopt(matched, progress.muted())


def loaded(source: Source) -> Source:
    """With all its bytes, so that it no longer depends on the disk."""
    if source.data is not None:
        return source
    from knn_desktop.tables import readers, unpacking

    return readers.completed(unpacking.loaded(source), ReadOptions())


def _reading(source: Source, progress: Progress) -> Progress:
    return progress.part(0, 1, Message("Reading {file}", file=source.name))
