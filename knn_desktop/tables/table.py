"""Typed columns: what every reader returns. Importing this does not load pandas."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from knn_desktop.messages import Message

Kind = Literal["number", "category", "date", "text"]
Role = Literal["feature", "label", "id", "ignored"]
Task = Literal["classification", "regression"]

WHITESPACE = "whitespace"
MISSING_CODE = -1


@dataclass(frozen=True)
class Source:
    """A file on disk, or its bytes in memory."""

    name: str
    path: Path | None = None
    data: bytes | None = None

    @classmethod
    def of(cls, path: str | Path) -> "Source":
        return cls(Path(path).name, Path(path))


@dataclass(frozen=True)
class ReadOptions:
    """How to read a source. None means: find out from the content."""

    delimiter: str | None = None  # one character, or WHITESPACE for runs of it
    decimal: str | None = None
    encoding: str | None = None
    header: bool | None = None
    sheet: str | None = None
    day_first: bool | None = None
    merge_spellings: bool = True
    kinds: tuple[tuple[int, Kind], ...] = ()  # the user's choices, by column position


@dataclass(frozen=True, eq=False)
class Column:
    """One column, with a value for each row.

    Numbers are float64 with NaN for missing, or the smallest integer type that holds them.
    Dates are float64 days since 1970. Categories and text are integer codes into `levels`,
    with MISSING_CODE for missing.
    """

    name: str
    kind: Kind
    values: np.ndarray
    levels: tuple[str, ...] = ()
    missing: int = 0

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "date")

    def format(self, value: float) -> str:
        """One of this column's values as users read it; empty where it is missing."""
        if not self.is_numeric:
            return "" if value == MISSING_CODE else self.levels[int(value)]
        if np.isnan(value):
            return ""
        if self.kind == "date":
            moment = np.datetime64(round(float(value) * 86_400), "s")
            return str(moment).removesuffix("T00:00:00").replace("T", " ")
        return f"{value:.15g}"


@dataclass(frozen=True, eq=False)
class Table:
    source: Source  # with its bytes, so that cells can be given back as typed
    options: ReadOptions  # as used, with what was found out filled in
    columns: tuple[Column, ...]
    rows: int
    notes: tuple[Message, ...] = ()
    sheets: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.source.name
