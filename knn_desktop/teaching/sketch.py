"""Painted data. It becomes a table like any other, apart from the file it may have started as."""

import csv
import io
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from knn_desktop.messages import Message
from knn_desktop.study.analysis import Study
from knn_desktop.study.settings import Settings, Testing
from knn_desktop.tables.cells.levels import coded, in_sort_order
from knn_desktop.tables.table import Column, ReadOptions, Source, Table, narrowed
from knn_desktop.teaching.generators import GENERATORS

MOST_POINTS = 20_000
MARK = " (painted)"
READING = ReadOptions(
    ",",
    ".",
    "utf-8",
    True,
    merge_spellings=False,
    kinds=((0, "number"), (1, "number"), (2, "category")),
)


@dataclass(frozen=True)
class Pattern:
    shape: str
    size: int = 300
    noise: float = 0.15
    imbalance: float = 1.0
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Sketch:
    name: str
    titles: tuple[str, ...]  # of x, y and the class
    places: np.ndarray  # (n, 2)
    labels: np.ndarray  # (n,) of text

    @classmethod
    def blank(cls, name: str) -> "Sketch":
        return cls(name, ("x", "y", "class"), np.empty((0, 2)), np.empty(0, object))

    @classmethod
    def of(cls, settings: Settings, study: Study | None) -> "Sketch | None":
        """What there is to paint on. A sketch of one class or none counts, with no study."""
        source = settings.source
        if study is not None:
            if paint_obstacle(study):
                return None
            rows = study.data.rows
            titles = *study.data.features.names, study.data.outline.label_column.name
            name = (
                rows.table.name
                if MARK in rows.table.name
                else f"{Path(rows.table.name).stem}{MARK}.csv"
            )
            return cls(
                name,
                titles,
                rows.values.astype(np.float64),
                np.array([*rows.classes, ""], object)[rows.truth],
            )
        if source is None or settings.reading != READING or source.path or source.data is None:
            return None
        header, *cells = csv.reader(io.StringIO(source.data.decode(errors="replace")))
        places = np.array([[float(cell or "nan") for cell in row[:2]] for row in cells]).reshape(
            -1, 2
        )
        return cls(source.name, tuple(header), places, np.array([row[2] for row in cells], object))

    @property
    def classes(self) -> list[str]:
        return sorted(set(self.labels) - {""})

    def next_class(self) -> str:
        used = {name.casefold() for name in self.classes}
        names = (chr(ord("A") + n % 26) * (n // 26 + 1) for n in range(len(used) + 1))
        return next(name for name in names if name.casefold() not in used)

    def with_added(self, places: np.ndarray, label: str) -> "Sketch":
        places = places[: MOST_POINTS - len(self.places)]
        labels = np.append(self.labels, np.full(len(places), label, object))
        return replace(self, places=np.vstack([self.places, places]), labels=labels)

    def with_moved(self, point: int, place: np.ndarray) -> "Sketch":
        places = self.places.copy()
        places[point] = place
        return replace(self, places=places)

    def with_label(self, points: np.ndarray, label: str) -> "Sketch":
        return replace(self, labels=np.where(points, label, self.labels))

    def without(self, points: np.ndarray) -> "Sketch":
        return replace(self, places=self.places[~points], labels=self.labels[~points])

    def generated(self, recipe: Pattern) -> "Sketch":
        places, classes = GENERATORS[recipe.shape][1](
            recipe.size, recipe.noise, recipe.seed, recipe.imbalance
        )
        return replace(self, places=places.round(4), labels=np.array(["A", "B"], object)[classes])

    def source(self) -> Source:
        text = io.StringIO()
        cells = self.places.astype(object)
        cells[np.isnan(self.places)] = ""
        csv.writer(text, lineterminator="\n").writerows(
            [self.titles, *zip(*cells.T, self.labels, strict=True)]
        )
        return Source(self.name, data=text.getvalue().encode())

    def table(self, source: Source) -> Table:
        """What reading `source` would give, in a fraction of the time."""
        numbers = [
            Column(title, "number", narrowed(values.copy()), missing=int(np.isnan(values).sum()))
            for title, values in zip(self.titles, self.places.T, strict=False)
        ]
        levels = tuple(in_sort_order(self.classes))
        codes = coded(np.arange(len(self.labels)), self.labels.tolist(), levels)
        label = Column(self.titles[2], "category", codes, levels, int((codes < 0).sum()))
        return Table(source, READING, (*numbers, label), len(codes), file_columns=(0, 1, 2))

    def applied_to(self, settings: Settings) -> Settings:
        """The model's settings stay; those that name the old table's columns or files lapse."""
        if settings.reading != READING:
            testing = settings.testing if settings.testing.mode != "file" else Testing()
            settings = replace(settings.without_column_choices(), testing=testing, leave_out=())
        return replace(
            settings,
            source=self.source(),
            reading=READING,
            label=2,
            task="classification",
            features=(0, 1),
        )


def paint_obstacle(study: Study) -> Message | None:
    columns = study.data.rows.columns
    if [column.kind for column in columns] != ["number"] * 2 or not study.data.classes:
        return Message(
            "Painting needs classes and exactly two number columns. Leave the others out, "
            "or start a blank canvas."
        )
    if len(study.data.rows.values) > MOST_POINTS:
        return Message("Painting works on up to {most:,} rows.", most=MOST_POINTS)
    return None
