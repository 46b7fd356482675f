"""Everything the user has chosen. None means: decide from the data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from knn_desktop.choices import Choice, look_up
from knn_desktop.messages import Message
from knn_desktop.model.improvements import Improvements
from knn_desktop.model.space import Geometry
from knn_desktop.search.metrics import DISTANCES
from knn_desktop.tables.edits import Edits
from knn_desktop.tables.table import WHITESPACE, ReadOptions, Source, TaskName

USUAL_DELIMITERS = ",", "\t", ";", "|", WHITESPACE

TEST_MODES = {
    "folds": Choice(
        Message("Folds"),
        Message("Stratified k-fold cross-validation: each part is tested by a model of the rest."),
    ),
    "holdout": Choice(
        Message("Random share"),
        Message("Stratified hold-out: a random share of the rows is kept back for testing."),
    ),
    "first": Choice(Message("First rows"), Message("The first rows are kept back for testing.")),
    "leave-one-out": Choice(
        Message("One at a time"),
        Message("Leave-one-out: each row is predicted from all the others."),
    ),
    "file": Choice(
        Message("A second file"), Message("All rows train, and another file's rows are tested.")
    ),
}


@dataclass(frozen=True)
class Testing:
    __test__ = False  # pytest collects classes whose names start with "Test"

    mode: str = "folds"
    folds: int | None = None
    holdout: float = 0.2
    first: int | None = None
    source: Source | None = None
    limit: int | None = None
    seed: int = 0


@dataclass(frozen=True)
class Settings:
    source: Source | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    edits: Edits = field(default_factory=Edits)
    label: int | None = None
    task: TaskName | None = None
    features: tuple[int, ...] | None = None
    leave_out: tuple[str, ...] = ()  # among EXCLUSIONS
    testing: Testing = field(default_factory=Testing)
    k: int | None = None
    metric: str = "euclidean"
    p: float = 2.0
    scale: str | None = None
    vote: str = "uniform"
    balance: str = "none"
    learn_weights: bool = False
    select_features: bool = False
    pca: int = 0
    condense: bool = False
    weights: tuple[tuple[int, float], ...] = ()  # set by hand, by column position
    new_rows: Source | None = None  # to predict; None for the table's own unlabelled rows
    mapping: tuple[tuple[int, int], ...] = ()  # the user's matches of our columns to theirs

    @property
    def geometry(self) -> Geometry:
        distance = look_up(DISTANCES, self.metric, "distance")
        p = self.p if distance.fixed_p is None else distance.fixed_p
        return Geometry(self.metric, p, self.scale or distance.default_scale)

    def improvements(self, features: tuple[int, ...]) -> Improvements:
        chosen = dict(self.weights)
        weights = tuple(chosen.get(column, 1.0) for column in features)
        by_hand = weights if set(weights) != {1.0} else ()
        return Improvements(
            self.learn_weights, self.select_features, self.pca, self.condense, by_hand
        )

    @property
    def second_file_reading(self) -> ReadOptions:
        """The reading choices that another file's own content might not reveal."""
        reading = replace(self.reading, sheet=None, kinds=(), header=None)
        return (
            replace(reading, delimiter=None) if reading.delimiter in USUAL_DELIMITERS else reading
        )

    @property
    def sources(self) -> dict[str, Source]:
        sources = {"training": self.source, "test": self.testing.source, "new": self.new_rows}
        return {role: source for role, source in sources.items() if source}

    def with_sources(self, sources: Mapping[str, Source]) -> "Settings":
        testing = replace(self.testing, source=sources.get("test"))
        return replace(
            self, source=sources.get("training"), testing=testing, new_rows=sources.get("new")
        )

    def with_model_of(self, other: "Settings") -> "Settings":
        """These data, with the other's choices that mean the same for any table."""
        names = "k", "metric", "p", "scale", "vote"
        return replace(self, **{name: getattr(other, name) for name in names})

    def without_column_choices(self) -> "Settings":
        reading = replace(self.reading, kinds=())
        return replace(
            self, reading=reading, label=None, task=None, features=None, weights=(), mapping=()
        )

    def with_columns_moved(self, moved: Mapping[int, int]) -> "Settings":
        """For a new version of the table, where `moved` gives each old column's new place."""
        kinds = tuple(sorted((moved[n], kind) for n, kind in self.reading.kinds if n in moved))
        return replace(
            self,
            reading=replace(self.reading, kinds=kinds),
            weights=tuple(sorted((moved[n], w) for n, w in self.weights if n in moved)),
            mapping=(),
            label=None if self.label is None else moved.get(self.label),
            features=self.features and tuple(sorted(moved[n] for n in self.features if n in moved)),
        )
