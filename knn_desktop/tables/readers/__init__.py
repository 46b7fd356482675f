"""The file formats. To add one, write its `Grid` and list it in FORMATS."""

from collections.abc import Callable
from typing import NamedTuple

from knn_desktop.tables.grid import Familiar, Grid
from knn_desktop.tables.readers.delimited import DelimitedGrid
from knn_desktop.tables.table import ReadOptions, Source


class Format(NamedTuple):
    recognises: Callable[[Source], bool]  # by content: see `unpacking.unpacked`
    open: Callable[[Source, ReadOptions, Familiar], Grid]


# The first that recognises a source reads it. Delimited text has no signature, so it is last.
FORMATS = (Format(lambda source: True, DelimitedGrid),)


def open_grid(source: Source, options: ReadOptions, familiar: Familiar) -> Grid:
    reader = next(reader for reader in FORMATS if reader.recognises(source))
    return reader.open(source, options, familiar)
