"""One analysis with every default decided, and the models that it fits. Any thread may call."""

from dataclasses import dataclass, field, replace

import numpy as np

from knn_desktop.messages import InputError, Message
from knn_desktop.model.fitted import Model, Target, Voting
from knn_desktop.model.improvements import Improvements, fit_improved
from knn_desktop.model.space import Geometry
from knn_desktop.progress import SILENT, Progress
from knn_desktop.search.index import check_k
from knn_desktop.search.neighbors import Neighbors
from knn_desktop.study.cache import Stage
from knn_desktop.study.dataset import Dataset, Rows
from knn_desktop.study.partition import Partition
from knn_desktop.study.settings import Settings
from knn_desktop.study.sources import read_rows

NO_LEAVE_ONE_OUT = Message(
    "Leave-one-out cannot be combined with learned weights, dropped columns or condensing, "
    "which would have seen each test row’s label. Test on folds instead."
)
SMALL_CELLS = 2_000_000  # below this, keeping several models costs little memory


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
class FoldResult:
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
    fold_results: Stage[list[FoldResult]] = field(default_factory=lambda: Stage(4))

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
